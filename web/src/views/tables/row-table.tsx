import type { ReactNode } from 'react';

/** Values by their headings. */
export type Cells = Record<string, string | number | undefined>;

export interface Column<Row> {
  name: string;
  /** What is shown and exported. */
  text?(row: Row): string;
  /** Where the cell is more than its text. */
  cell?(row: Row): ReactNode;
  /** What is exported beside the text, such as a range's two ends as numbers. */
  exported?(row: Row): Cells;
  /** What the server sorts by for this column. */
  order?: string;
  nowrap?: boolean;
}

export interface Sorting {
  order: string | null;
  descending: boolean;
  choose(order: string, descending: boolean): void;
}

interface Props<Row> {
  label: string;
  columns: Column<Row>[];
  rows: Row[];
  keyOf(row: Row, index: number): string | number;
  sorting?: Sorting;
}

/** A column with a longer text, such as a title, takes the whole width of a card. */
const MAX_SHORT_TEXT = 40;

function Heading({ name, order, sorting }: { name: string; order?: string; sorting?: Sorting }) {
  if (!order || !sorting) return <th>{name}</th>;
  const isChosen = order === sorting.order;
  return (
    <th aria-sort={isChosen ? (sorting.descending ? 'descending' : 'ascending') : undefined}>
      <button onClick={() => sorting.choose(order, isChosen && !sorting.descending)}>{name}</button>
    </th>
  );
}

/** A table that never widens its page. In a narrow window each row is a card, with the headings in its cells. */
export function RowTable<Row>({ label, columns, rows, keyOf, sorting }: Props<Row>) {
  const classes = columns.map(({ cell, text, nowrap }) => {
    if (nowrap) return 'nowrap';
    return !cell && rows.some((row) => (text?.(row).length ?? 0) > MAX_SHORT_TEXT) ? 'prose' : undefined;
  });
  return (
    <div className="wide rows" role="group" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {columns.map(({ name, order }, i) => (
              <Heading key={i} {...{ name, order, sorting }} />
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={keyOf(row, index)}>
              {columns.map(({ name, cell, text }, i) => (
                <td key={i} data-heading={name} className={classes[i]}>
                  {(cell ?? text)?.(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
