import { storable } from './sort-key.js';

/** Collects the values of a statement that is built in parts, so that no value ever becomes part of its text. */
export class Parameters {
  readonly values: Record<string, unknown> = {};
  private count = 0;

  /** Returns the placeholder, which SQL and Cypher write alike. */
  bind(value: unknown): string {
    const name = `p${this.count++}`;
    this.values[name] = typeof value === 'string' ? storable(value) : value;
    return `$${name}`;
  }
}

export const allOf = (conditions: readonly string[]): string => conditions.join(' AND ') || 'true';

/** Writes constants of the program as the items of a list. Never pass it a user's text. */
export const quoted = (constants: readonly string[]): string => `'${constants.join("', '")}'`;

/** The keyword of a sort order, and the operator that selects the rows after a given one. */
export const sortOrder = (descending = false) =>
  descending ? { direction: 'DESC', beyond: '<' } : { direction: 'ASC', beyond: '>' };

/** How each FactOrder is sorted. `sign` turns the column's value into an ascending rank. */
export const FACT_ORDERS = {
  score: { column: 'score', sign: -1, ...sortOrder(true) },
  doubt: { column: 'confidence', sign: 1, ...sortOrder(false) },
} as const;
