import { parse } from 'csv-parse/sync';

export interface CsvRow {
  cells: string[];
  /** The line of the file on which it ends. */
  line: number;
}

/** A text parsed with one delimiter. Parsing stops at a `fault`, such as a quote that is never closed. */
export interface ParsedCsv {
  delimiter: string;
  /** Without empty rows. */
  rows: CsvRow[];
  fault?: Error;
}

/** Spreadsheets choose among these by their locale. */
const DELIMITERS = [',', ';', '\t', '|'];

function parseCsv(text: string, delimiter: string): ParsedCsv {
  const rows: CsvRow[] = [];
  try {
    parse(text, {
      delimiter,
      trim: true,
      relax_quotes: true,
      relax_column_count: true,
      skip_records_with_empty_values: true,
      on_record(cells: string[], { lines }) {
        rows.push({ cells: cells.map((cell) => cell.trim()), line: lines });
        return undefined;
      },
    });
    return { delimiter, rows };
  } catch (fault) {
    return { delimiter, rows, fault: fault as Error };
  }
}

/** Parses CSV once for each possible delimiter. The caller picks the result that has the header it expects. */
export const parseCsvByDelimiter = (text: string): ParsedCsv[] =>
  DELIMITERS.filter((delimiter, i) => i === 0 || text.includes(delimiter)).map((delimiter) =>
    parseCsv(text, delimiter),
  );
