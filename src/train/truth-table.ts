import { basename, dirname, extname, relative, resolve } from 'node:path';
import type { DocumentClass } from '../domain/document-class.js';
import { parseCsvByDelimiter, type CsvRow as Row } from '../domain/csv.js';
import { evenlyTyped, readTextFile } from '../domain/text-file.js';
import type { Fields } from './truth.js';
import { valuesIn } from './truth-cell.js';
import { headingKey, labelCalled, truthError, noSuchLabel, type TruthEntry } from './truth-entry.js';
import { groupedBy } from '../domain/grouped-by.js';

const FILE_COLUMNS = ['file', 'filename', 'document'];
const OTHER_COLUMNS = ['class', 'issuer', 'notes', 'remarks', 'comments'];
/** A cell that holds this is not labelled. An empty cell means that the document lacks the field. */
const UNKNOWN = '?';

const isHeader = ({ cells }: Row): boolean =>
  cells.filter(Boolean).length > 1 && cells.some((cell) => FILE_COLUMNS.includes(headingKey(cell)));

/** The header row and the rows below it, split at the delimiter that finds a header earliest in the file. */
function tableOf(path: string): { rows: Row[]; delimiter: string } | undefined {
  const [table] = parseCsvByDelimiter(readTextFile(path, 'INVALID_TRUTH'))
    .filter(({ rows }) => rows.some(isHeader))
    .map(({ rows, ...reading }) => ({ ...reading, rows: rows.slice(rows.findIndex(isHeader)) }))
    .sort((a, b) => a.rows[0]!.line - b.rows[0]!.line);
  if (table?.fault) throw truthError(path, `${table.fault.message}. Check its quotes`);
  return table;
}

/**
 * Returns a function that finds the documents that a row names: by the path from the table, by the file name, or by the
 * name without its extension, from which a spreadsheet may have dropped leading zeros.
 */
function finderOf(table: string, documents: readonly string[]): (name: string) => string[] {
  const keyOf = (name: string): string => name.replaceAll('\\', '/').replace(/^\.\//, '').toLowerCase();
  const stemOf = (file: string): string => basename(file, extname(file));
  const indexes = [
    (file: string) => relative(dirname(table), file),
    (file: string) => resolve(file),
    (file: string) => basename(file),
    stemOf,
    (file: string) => stemOf(file).replace(/^0+(?=\d+$)/, ''),
  ].map((nameOf) => groupedBy(documents, (file) => keyOf(evenlyTyped(nameOf(file)))));
  return (name) => indexes.map((files) => files.get(keyOf(name))).find(Boolean) ?? [];
}

function classFor(
  source: string,
  named: string | undefined,
  headings: string[],
  classes: readonly DocumentClass[],
): DocumentClass | undefined {
  if (named) return classes.find(({ name }) => name === named);
  const fits = classes.map((each) => headings.filter((heading) => labelCalled(heading, each)).length);
  const best = classes.filter((_, i) => fits[i] === Math.max(...fits));
  if (best.length === 1) return best[0];
  throw truthError(source, 'its columns do not tell which class is meant. Add a column "class"');
}

/** Refuses a row in which the comma of an unquoted amount has been read as a delimiter. */
function checkCommas({ cells }: Row, header: Row, source: string): void {
  if (cells.length <= header.cells.length) return;
  const at = cells.findIndex(
    (cell, i) => /^\D*\d+(?:\.\d{3})*$/.test(cell) && /^\d{1,3}(?:\.\d\d)?\D*$/.test(cells[i + 1] ?? ''),
  );
  if (at >= 0) throw truthError(source, `"${cells[at]},${cells[at + 1]}" has been cut at its comma. Put it in quotes`);
}

function fieldsOf(row: Row, header: Row, fileColumn: number, documentClass: DocumentClass, source: string): Fields {
  const fields: Fields = {};
  for (let column = 0; column < Math.max(row.cells.length, header.cells.length); column++) {
    const [heading = '', cell = ''] = [header.cells[column], row.cells[column]];
    const label = labelCalled(heading, documentClass);
    if (column === fileColumn || cell === UNKNOWN) continue;
    if (label) fields[label.name] = valuesIn(cell, label, source);
    else if (cell && !heading)
      throw truthError(source, `"${cell}" is under no heading. Quote a value that holds the delimiter`);
    else if (cell && !OTHER_COLUMNS.includes(headingKey(heading)))
      throw truthError(source, `${noSuchLabel(heading, documentClass)}, or "notes"`);
  }
  return fields;
}

/** One CSV file with a row for each document and a column for each label. Undefined where the file is no such table. */
export function readTruthTable(
  path: string,
  documents: readonly string[],
  classes: readonly DocumentClass[],
): TruthEntry[] | undefined {
  const table = tableOf(path);
  if (!table) return undefined;
  const [header, ...rows] = table.rows as [Row, ...Row[]];
  const headings = header.cells.map(headingKey);
  const repeated = headings.find((heading, i) => heading && headings.indexOf(heading) < i);
  if (repeated)
    throw truthError(
      `${path}, line ${header.line}`,
      `two columns are called "${repeated}". Put all of a label's values in one cell, a line each`,
    );
  const fileColumn = headings.indexOf(FILE_COLUMNS.find((heading) => headings.includes(heading))!);
  const filesNamed = finderOf(path, documents);

  return rows.map((row) => {
    const source = `${path}, line ${row.line}`;
    if (table.delimiter === ',') checkCommas(row, header, source);
    const name = row.cells[fileColumn] ?? '';
    const [file, ...namesakes] = filesNamed(name);
    if (!file) throw truthError(source, `there is no document "${name}". Correct the name, or remove the row`);
    if (namesakes.length)
      throw truthError(source, `several documents are called "${name}". Give its path from the table's folder`);
    // If the class has a label called "class" or "issuer", the column belongs to that label.
    const extra = (heading: string, owners: readonly DocumentClass[]): string | undefined =>
      owners.some(({ labels }) => labels.some((label) => label.name === heading))
        ? undefined
        : row.cells[headings.indexOf(heading)] || undefined;
    const className = extra('class', classes)?.toLowerCase();
    const documentClass = classFor(source, className, headings, classes);
    if (!documentClass) return { file, source, truth: { class: className } };
    const fields = fieldsOf(row, header, fileColumn, documentClass, source);
    return { file, source, truth: { class: documentClass.name, issuer: extra('issuer', [documentClass]), fields } };
  });
}
