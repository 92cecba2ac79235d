import type { Run } from './fragments.js';
import { SharedStatements } from './shared-statements.js';

type Values = Record<string, unknown>;

/** The variable by which a projection knows its node. */
const VARIABLES = { Document: 'd', Entity: 'e' };
type Label = keyof typeof VARIABLES;

/** A Cypher expression about the document `d` or the entity `e`, with its parameters. */
export interface Projection {
  expression: string;
  values?: Values;
}

/** Brief reads, of which many go in one statement. */
export interface SharedLookups {
  /** The projection of each node that has one of these ids. */
  project<T>(label: Label, ids: readonly string[], projection: Projection): Promise<{ of: string; found: T }[]>;
  /** Runs a statement that returns one `result`. Calls can share it if only the values of the placeholders `own` differ. */
  result<T>(statement: string, values: Values, own: readonly string[]): Promise<T>;
}

interface Gathering {
  projections: Projection[];
  deadline: number;
  results: Promise<(unknown[] | undefined)[]>;
}

const PARAMETER = /\$\w+/g;

/** Each projection's parameters get its number, so that those of two cannot clash. */
function projecting(label: Label, projections: readonly Projection[]): [clauses: string, values: Values] {
  const all: Values = {};
  const expressions = projections.map(({ expression, values }, number) => {
    for (const name in values) all[`${name}_${number}`] = values[name];
    return values ? expression.replace(PARAMETER, `$&_${number}`) : expression;
  });
  return [`MATCH (${VARIABLES[label]}:${label} {id: asked}) WITH at, [${expressions.join()}] AS result`, all];
}

/**
 * All that is asked of the same nodes at the same moment, such as a patent with its holders and its inventors, is one
 * statement. Requests of the same shape then share that. Gives the look-ups of a reader with a deadline.
 */
export function sharedLookups(runner: (deadline?: number) => Run): (deadline?: number) => SharedLookups {
  const statements = new SharedStatements(runner);
  const gatherings = new Map<string, Gathering>();

  function gatheringOf(label: Label, ids: readonly string[]): Gathering {
    const key = label + JSON.stringify(ids);
    const open = gatherings.get(key);
    if (open) return open;
    const gathering: Gathering = {
      projections: [],
      deadline: 0,
      // The loaders of one request dispatch in callbacks that are already queued, and this one runs after them.
      results: new Promise((resolve) => process.nextTick(resolve)).then(() => {
        gatherings.delete(key);
        return statements.each<unknown[]>(...projecting(label, gathering.projections), ids, gathering.deadline);
      }),
    };
    gatherings.set(key, gathering);
    return gathering;
  }

  return (deadline = Infinity) => ({
    async project<T>(label: Label, ids: readonly string[], projection: Projection) {
      const gathering = gatheringOf(label, ids);
      const { projections } = gathering;
      gathering.deadline = Math.max(gathering.deadline, deadline);
      if (!projections.includes(projection)) projections.push(projection);
      const place = projections.indexOf(projection);
      return (await gathering.results).flatMap((result, at) =>
        result ? { of: ids[at]!, found: result[place] as T } : [],
      );
    },

    async result<T>(statement: string, values: Values, own: readonly string[]) {
      const common = Object.fromEntries(Object.entries(values).filter(([name]) => !own.includes(`$${name}`)));
      const forEach = statement.replace(PARAMETER, (placeholder) =>
        own.includes(placeholder) ? `asked[${own.indexOf(placeholder)}]` : placeholder,
      );
      const asked = own.map((placeholder) => values[placeholder.slice(1)]);
      return (await statements.each<T>(`CALL (asked) { ${forEach} }`, common, [asked], deadline))[0]!;
    },
  });
}
