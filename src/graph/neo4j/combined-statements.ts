import type { Run } from './fragments.js';

/**
 * Statements that often follow each other in this order, combined into one. Its text is the same whichever parts are
 * used, so the server plans it once. Each part has one parameter, `$rows` or `$keys`, and does nothing if it is null.
 */
export interface Combination {
  parts: readonly string[];
  cypher: string;
  isRead: boolean;
}

const withOwnParameter = (part: string, place: number): string =>
  part.replace(/\$(rows|keys)\b/g, () => `$parts.part${place}`);

export const combinedWrites = (...parts: string[]): Combination => ({
  parts,
  cypher: parts.map((part, place) => `CALL () { ${withOwnParameter(part, place)} }`).join('\n'),
  isRead: false,
});

/** Each part returns the one column `result`. */
export const combinedReads = (...parts: string[]): Combination => ({
  parts,
  cypher: `RETURN [${parts.map((part, place) => `COLLECT { ${withOwnParameter(part, place)} }`).join(',\n')}] AS results`,
  isRead: true,
});

interface Pending {
  combination: Combination;
  values: Record<string, unknown>;
  lastPlace: number;
  answer: Promise<{ results: unknown[][] }[]>;
  send(): void;
}

/**
 * A statement costs about as much as a few hundred rows, so a transaction buffers the parts of a combination until a
 * statement comes that cannot join them. They take effect in the order of the calls. Reads are sent as soon as no
 * microtask is left to run, and the last writes at `flush`.
 */
export function combineStatements(run: Run, combinations: readonly Combination[]): { run: Run; flush(): void } {
  let pending: Pending | undefined;

  function flush(): void {
    pending?.send();
    pending = undefined;
  }

  function begin(combination: Combination): Pending {
    const values = {};
    let send!: () => void;
    const answer: Pending['answer'] = new Promise((resolve) => {
      send = () => resolve(run(combination.cypher, { parts: values }));
    });
    // The transaction reports the failure of a write.
    answer.catch(() => undefined);
    // A nextTick that is scheduled from a microtask runs after all other microtasks.
    if (combination.isRead) queueMicrotask(() => process.nextTick(() => pending?.values === values && flush()));
    return { combination, values, lastPlace: -1, answer, send };
  }

  function combined(cypher: string, values: Record<string, unknown> = {}): Promise<unknown[]> {
    const combination = combinations.find(({ parts }) => parts.includes(cypher));
    if (!combination) return (flush(), run(cypher, values));
    const place = combination.parts.indexOf(cypher);
    if (pending?.combination !== combination) flush();
    // Reads may come in any order.
    else if (combination.isRead ? `part${place}` in pending.values : place <= pending.lastPlace) flush();
    pending ??= begin(combination);
    pending.values[`part${place}`] = values.rows ?? values.keys;
    pending.lastPlace = place;
    if (!combination.isRead) return pending.answer;
    return pending.answer.then(([row]) => row!.results[place]!.map((result) => ({ result })));
  }

  return { run: combined as Run, flush };
}
