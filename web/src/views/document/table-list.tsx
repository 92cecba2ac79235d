import { PAGING } from '../../graphql.ts';
import { BOX, type Box } from '../../types.ts';
import { counted } from '../../wording.ts';
import { Item } from './item.tsx';
import { useAllNodes } from './all-nodes.ts';

type Cell = Record<'row' | 'column' | 'rowSpan' | 'columnSpan', number> & { text: string };

export interface Table {
  /** Its place in the document, from 1. */
  id: string;
  page: number;
  box: Box;
  title: string | null;
  subtitle: string | null;
  continued: boolean;
  headerRows: number;
  cells: Cell[];
  footnotes: { mark: string; text: string }[];
}

const TABLES = `query ($id: ID!, $after: String) { document(id: $id) { list: tables(first: 50, after: $after) { nodes {
  page ${BOX} title subtitle continued headerRows cells { row column rowSpan columnSpan text } footnotes { mark text } } ${PAGING} } } }`;

export function useTables(id: string, isWanted: boolean): { tables?: Table[]; error: Error | null } {
  const { data, error } = useAllNodes<Omit<Table, 'id'>>(TABLES, isWanted ? { id } : undefined);
  return { tables: data?.map((table, i) => ({ ...table, id: String(i + 1) })), error };
}

const heightOf = (cells: Cell[]): number => Math.max(0, ...cells.map(({ row, rowSpan }) => row + rowSpan));

/** Empty cells are not stored. Without them, a figure would slide under another column's header. */
function rowsOf(cells: Cell[]): Cell[][] {
  const width = Math.max(0, ...cells.map(({ column, columnSpan }) => column + columnSpan));
  return Array.from({ length: heightOf(cells) }, (_, row) => {
    const crossing = cells.filter((cell) => cell.row <= row && row < cell.row + cell.rowSpan);
    return Array.from({ length: width }, (_, column) => {
      const cell = crossing.find((each) => each.column <= column && column < each.column + each.columnSpan);
      if (!cell) return { row, column, rowSpan: 1, columnSpan: 1, text: '' };
      return cell.row === row && cell.column === column ? cell : [];
    }).flat();
  });
}

const Cells = ({ table: { subtitle, headerRows, cells, footnotes } }: { table: Table }) => (
  <>
    {subtitle && <p>{subtitle}</p>}
    <div className="wide" role="group" aria-label="Cells" tabIndex={0}>
      <table className="cells">
        <tbody>
          {rowsOf(cells).map((row, i) => (
            <tr key={i}>
              {row.map(({ column, rowSpan, columnSpan, text }) => {
                const Tag = i < headerRows && text ? 'th' : 'td';
                return (
                  <Tag key={column} rowSpan={rowSpan} colSpan={columnSpan}>
                    {text}
                  </Tag>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
    {footnotes.map(({ mark, text }, i) => (
      <small key={i} className="notes">
        <sup>{mark}</sup> {text}
      </small>
    ))}
  </>
);

export const TableList = ({
  tables,
  chosen,
  onChoose,
}: {
  tables: Table[];
  chosen?: Table;
  onChoose(table: Table): void;
}) => (
  <ul>
    {tables.map((table) => (
      <Item
        key={table.id}
        isChosen={table === chosen}
        onChoose={() => onChoose(table)}
        summary={
          <>
            <span className="value">{table.title ?? 'Without a title'}</span>
            <small className="notes">
              Page {table.page} · {counted(heightOf(table.cells) - table.headerRows, 'row')}
              {table.continued && ' · continued'}
            </small>
          </>
        }
      >
        <Cells table={table} />
      </Item>
    ))}
  </ul>
);
