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

/** Quick reads, which are batched into shared statements. */
export interface SharedLookups {
  /** The projection of each node that has one of these ids. */
  project<T>(label: Label, ids: readonly string[], projection: Projection): Promise<{ of: string; found: T }[]>;
  /** Runs a statement that returns one `result`. Calls share it if they differ only in the placeholders `own`. */
  result<T>(statement: string, values: Values, own: readonly string[]): Promise<T>;
}

interface ProjectionBatch {
  projections: Projection[];
  deadline: number;
  results: Promise<(unknown[] | undefined)[]>;
}

const PARAMETER = /\$\w+/g;

/** Each projection's parameters get its index as a suffix, so that their names cannot clash. */
function projectionClauses(label: Label, projections: readonly Projection[]): [clauses: string, values: Values] {
  const all: Values = {};
  const expressions = projections.map(({ expression, values }, number) => {
    for (const name in values) all[`${name}_${number}`] = values[name];
    return values ? expression.replace(PARAMETER, `$&_${number}`) : expression;
  });
  return [`MATCH (${VARIABLES[label]}:${label} {id: asked}) WITH at, [${expressions.join()}] AS result`, all];
}

/**
 * Everything that is asked about the same nodes in the same tick, such as a patent's holders and inventors, becomes one
 * statement. Requests of the same shape then share that statement. The result makes the look-ups for a deadline.
 */
export function sharedLookups(runner: (deadline?: number) => Run): (deadline?: number) => SharedLookups {
  const statements = new SharedStatements(runner);
  const batches = new Map<string, ProjectionBatch>();

  function batchFor(label: Label, ids: readonly string[]): ProjectionBatch {
    const key = label + JSON.stringify(ids);
    const open = batches.get(key);
    if (open) return open;
    const batch: ProjectionBatch = {
      projections: [],
      deadline: 0,
      // The loaders of one request dispatch in callbacks that are already queued, and this one runs after them.
      results: new Promise((resolve) => process.nextTick(resolve)).then(() => {
        batches.delete(key);
        return statements.each<unknown[]>(...projectionClauses(label, batch.projections), ids, batch.deadline);
      }),
    };
    batches.set(key, batch);
    return batch;
  }

  return (deadline = Infinity) => ({
    async project<T>(label: Label, ids: readonly string[], projection: Projection) {
      const batch = batchFor(label, ids);
      const { projections } = batch;
      batch.deadline = Math.max(batch.deadline, deadline);
      if (!projections.includes(projection)) projections.push(projection);
      const place = projections.indexOf(projection);
      return (await batch.results).flatMap((result, at) => (result ? { of: ids[at]!, found: result[place] as T } : []));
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
