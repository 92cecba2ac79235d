import { FactloomError } from '../../domain/errors.js';
import { parseCsvByDelimiter, type ParsedCsv } from '../../domain/csv.js';
import { cellValue, headingScore, makerColumn, numberColumns } from './number-columns.js';

export interface BomRow {
  /** Padded to the width of the header. */
  cells: string[];
  number: string;
  /** Empty if the row names no maker. */
  maker: string;
  /** Equal for rows with the same number and maker, which are looked up once. */
  key: string;
}

/** A user's bill of materials, without any lines above its header. */
export interface BomFile {
  delimiter: string;
  header: string[];
  rows: BomRow[];
  /** The headings of the columns that the numbers were taken from. */
  columns: string[];
}

/** KiCad's exporters and companies' templates put some lines above the header. */
const MAX_PREAMBLE_LINES = 50;
const MAX_ROWS = 100_000;

interface Header {
  parsed: ParsedCsv;
  index: number;
  headings: number;
  width: number;
}

/**
 * Finds the header, and with it the delimiter: the row with the most known headings, or else the widest. A template's
 * "Part number: 100-12" above the header has fewer.
 */
function headerOf(candidates: readonly ParsedCsv[], chosen?: string): Header | undefined {
  const headers = candidates.flatMap((parsed) =>
    parsed.rows.slice(0, MAX_PREAMBLE_LINES).map(({ cells }, index) => ({
      parsed,
      index,
      // A row of several cells with only one filled is a title. A row of a single cell can head a list.
      headings: headingScore(cells, chosen) * Number(cells.length === 1 || cells.filter(Boolean).length > 1),
      width: cells.filter(Boolean).length,
    })),
  );
  return headers.sort(
    (a, b) => b.headings - a.headings || (a.headings ? 0 : b.width - a.width) || a.index - b.index,
  )[0];
}

/** Nexperia's numbers end in a comma and a packing code (74HC595D,118). In a plain list that is no delimiter. */
function rejoinPackingCodes(table: string[][], delimiter: string): string[][] {
  const isSingle = ({ length }: string[]): boolean => length === 1;
  const isSplit = (cells: string[]): boolean => cells.length === 2 && /^\d{3}$/.test(cells[1]!);
  const isList = delimiter === ',' && table.some(isSingle) && table.every((cells) => isSingle(cells) || isSplit(cells));
  return isList ? table.map((cells) => [cells.join(',')]) : table;
}

/** `chosen` is the heading or number of the column of part numbers. By default the headings decide. */
export function readBomFile(text: string, chosen?: string): BomFile {
  const found = headerOf(parseCsvByDelimiter(text), chosen);
  if (!found) throw new FactloomError('BAD_INPUT', 'It has no rows. Give a bill of materials that is saved as CSV.');
  const { parsed, index, headings } = found;
  if (parsed.fault) throw new FactloomError('BAD_INPUT', `${parsed.fault.message}. Check its quotes.`);
  const all = rejoinPackingCodes(
    parsed.rows.map(({ cells }) => cells),
    parsed.delimiter,
  );
  const table = all.slice(headings || all.some(({ length }) => length > 1) ? index : 0);
  if (table.length > MAX_ROWS) throw new FactloomError('BAD_INPUT', `It has more than ${MAX_ROWS} rows. Divide it.`);
  const width = table.reduce((most, { length }) => Math.max(most, length), 0);
  // A plain list has no header. It is recognised by a digit in its first line, as a part number has.
  if (!headings && width === 1 && /\d/.test(table[0]![0]!)) table.unshift(['Part number']);
  const [header, ...rows] = table.map((cells) => Array.from({ length: width }, (_, i) => cells[i] ?? '')) as [
    string[],
    ...string[][],
  ];
  // One of KiCad's exporters lists the components singly and then grouped, each time under the header.
  const isItem = (cells: string[]): boolean => cells.some((cell, i) => cell !== header[i]);
  const columns = width === 1 && !chosen ? [0] : numberColumns(header, rows.filter(isItem), chosen);
  const numberOf = (cells: string[]): string => columns.map((column) => cellValue(cells[column])).find(Boolean) ?? '';
  const makers = makerColumn(header);
  const rowOf = (cells: string[]): BomRow => {
    const number = isItem(cells) ? numberOf(cells) : '';
    const maker = number && !columns.includes(makers) ? cellValue(cells[makers]) : '';
    return { cells, number, maker, key: maker ? `${number}\0${maker}` : number };
  };
  return {
    delimiter: parsed.delimiter,
    header,
    rows: rows.map(rowOf),
    columns: columns.map((column) => header[column]!),
  };
}
