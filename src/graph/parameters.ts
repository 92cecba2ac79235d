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
