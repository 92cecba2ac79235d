import type { ColumnValue } from '../../domain/record.js';
import type { FlatRow } from '../flat-row.js';

/** The columns that belong to the IS edge. The others are properties of the Value. */
export const ON_EDGE: readonly string[] = ['status', 'rank', 'score', 'confidence'];

/** Prefixes the property of each of a record's `otherColumns`. No built-in property has an underscore. */
export const COLUMN_PREFIX = 'column_';
const OTHER_COLUMNS = `[name IN keys(v) WHERE name STARTS WITH '${COLUMN_PREFIX}' | [name, v[name]]]`;

/**
 * Reads some columns of the edge `i` and the value `v` as one list. The names are parameters, so every selection has
 * the same plan. An absent property comes as `false`, because null is reserved for a row that was deleted meanwhile
 * (see torn-reads.ts). The edge's properties are all required and are read last, so they reveal such a deletion.
 */
export class RowReader<Row extends FlatRow> {
  readonly expression: string;
  readonly values: Record<string, string[]>;
  private readonly names: string[];

  /** `name` prefixes this reader's parameters, so that one statement can have several readers. */
  constructor(name: string, columns: readonly (keyof Row & string)[]) {
    const onEdge = columns.filter((column) => ON_EDGE.includes(column));
    const onValue = columns.filter((column) => !ON_EDGE.includes(column) && column !== 'otherColumns');
    const others = (columns as readonly string[]).includes('otherColumns') ? OTHER_COLUMNS : '[]';
    this.expression = `${others} + [c IN $${name}Value | coalesce(v[c], false)] + [c IN $${name}Edge | i[c]]`;
    this.values = { [`${name}Edge`]: onEdge, [`${name}Value`]: onValue };
    this.names = [...onValue, ...onEdge];
  }

  readonly read = (list: readonly unknown[]): Row => {
    const row: Record<string, unknown> = {};
    const others = list.slice(0, -this.names.length) as [string, ColumnValue][];
    this.names.forEach((name, at) => {
      const value = list[others.length + at];
      if (value !== false) row[name] = value;
    });
    if (others.length > 0) {
      row.otherColumns = Object.fromEntries(others.map(([name, value]) => [name.slice(COLUMN_PREFIX.length), value]));
    }
    return row as Row;
  };
}

const INTEGERS = ['rank', 'page'];

/** Sends rows as lists, since the driver would spend most of its time on a map's keys. */
export class RowWriter<Row extends FlatRow> {
  /** The properties of the edge and of the value, from the list `f`, without their braces. */
  readonly edge: string;
  readonly value: string;

  /** Put the columns that most rows lack last, because trailing nulls are not sent. */
  constructor(private readonly columns: readonly (keyof Row & string)[]) {
    const properties = (onEdge: boolean): string =>
      columns
        .filter((column) => ON_EDGE.includes(column) === onEdge)
        .map((column) => `${column}: ${this.at(column)}`)
        .join(', ');
    [this.edge, this.value] = [properties(true), properties(false)];
  }

  at(column: keyof Row & string): string {
    const item = `f[${this.columns.indexOf(column)}]`;
    return INTEGERS.includes(column) ? `toInteger(${item})` : item;
  }

  readonly write = (row: Row): unknown[] => {
    const list = this.columns.map((column) => row[column] ?? null);
    while (list.at(-1) === null) list.pop();
    return list;
  };
}
