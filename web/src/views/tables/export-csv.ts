import { ask, type Connection } from '../../graphql.ts';
import { saveFile } from '../../save-file.ts';
import type { TableDefinition } from './filtered-table.tsx';
import type { Cells } from './row-table.tsx';

const ROWS_PER_QUERY = 200;

/** Saves all the rows that fit. A heading that no row has a value for is left out, unless it is a column's own. */
export async function exportCsv<Row>(table: TableDefinition<Row>, variables: Record<string, unknown>): Promise<void> {
  const [{ stringify }, { CSV_OPTIONS }] = await Promise.all([
    import('csv-stringify/sync'),
    import('../../../../src/transfer/export/csv-options.ts'),
  ]);
  const lines: Cells[][] = [];
  for (let after: string | null = null, more = true; more;) {
    const { list }: { list: Connection<Row> } = await ask(table.rows, { ...variables, first: ROWS_PER_QUERY, after });
    for (const row of list.nodes)
      lines.push(table.columns.map(({ name, text, exported }) => ({ [name]: text?.(row), ...exported?.(row) })));
    [after, more] = [list.pageInfo.endCursor, list.pageInfo.hasNextPage];
  }
  const columns = table.columns.flatMap((_, i) => {
    const headings = new Set(lines.flatMap((line) => Object.keys(line[i]!)));
    return [...headings].filter((heading) => lines.some((line) => line[i]![heading] !== undefined));
  });
  const rows = lines.map((line): Cells => Object.assign({}, ...line));
  const csv = stringify([columns, ...rows.map((row) => columns.map((heading) => row[heading]))], {
    ...CSV_OPTIONS,
    bom: true,
  });
  saveFile(`${table.title.toLowerCase()}.csv`, new Blob([csv], { type: 'text/csv' }));
}
