import { parse } from 'csv-parse/sync';
import { basename, dirname, extname, relative, resolve } from 'node:path';
import type { DocumentClass } from '../domain/document-class.js';
import { FactloomError } from '../domain/errors.js';
import type { Fields, Truth } from '../extract/truth.js';
import { readText } from '../ingest/formats/transcript/text-file.js';

/** A document's truth, and where it is written. */
export interface TruthEntry {
  file: string;
  truth: Truth;
  source: string;
}

interface Row {
  cells: string[];
  line: number;
}

const FILE_COLUMNS = ['file', 'filename', 'document'];
const OTHER_COLUMNS = ['class', 'issuer', 'notes', 'remarks', 'comments'];
/** Spreadsheets choose among these by their locale. */
const DELIMITERS = [',', ';', '\t', '|'];
/** In a cell: nobody has looked. An empty cell says that the document lacks the field. */
const UNKNOWN = '?';

const keyOf = (heading: string): string => heading.toLowerCase().replace(/[\s_-]/g, '');
const mistake = (source: string, message: string): FactloomError =>
  new FactloomError('INVALID_TRUTH', `${source}: ${message}.`);
const isHeader = ({ cells }: Row): boolean =>
  cells.filter(Boolean).length > 1 && cells.some((cell) => FILE_COLUMNS.includes(keyOf(cell)));

/** The header row and those below it, by the delimiter that gives a header; nothing where none does. */
function tableOf(path: string, text: string): Row[] | undefined {
  for (const delimiter of DELIMITERS) {
    const rows: Row[] = [];
    try {
      parse(text, {
        delimiter,
        trim: true,
        relax_quotes: true,
        relax_column_count: true,
        skip_records_with_empty_values: true,
        on_record: (cells: string[], { lines }) =>
          void rows.push({ cells: cells.map((cell) => cell.trim()), line: lines }),
      });
    } catch (error) {
      if (rows.some(isHeader)) throw mistake(path, `${(error as Error).message}. Check its quotes`);
    }
    if (rows.some(isHeader)) return rows.slice(rows.findIndex(isHeader));
  }
  return undefined;
}

/** A file may be named by its path from the table, by its name, or by its name without the ending. */
function finderOf(table: string, documents: readonly string[]): (name: string) => string[] {
  const keyFor = (name: string): string => name.replaceAll('\\', '/').replace(/^\.\//, '').normalize().toLowerCase();
  const names = [
    (file: string) => relative(dirname(table), file),
    (file: string) => resolve(file),
    (file: string) => basename(file),
    (file: string) => basename(file, extname(file)),
  ].map((nameOf) => {
    const files = new Map<string, string[]>();
    for (const file of documents) files.set(keyFor(nameOf(file)), [...(files.get(keyFor(nameOf(file))) ?? []), file]);
    return files;
  });
  return (name) => names.map((files) => files.get(keyFor(name))).find(Boolean) ?? [];
}

function classFor(
  source: string,
  named: string | undefined,
  headings: string[],
  classes: readonly DocumentClass[],
): DocumentClass | undefined {
  if (named) return classes.find(({ name }) => name === named.toLowerCase());
  const fits = classes.map(({ labels }) => labels.filter(({ name }) => headings.includes(keyOf(name))).length);
  const best = classes.filter((_, i) => fits[i] === Math.max(...fits));
  if (best.length === 1) return best[0];
  throw mistake(source, 'its columns do not tell which class is meant. Add a column "class"');
}

/** One CSV file with a row for each document and a column for each label. Undefined where the file is no such table. */
export async function readTruthTable(
  path: string,
  documents: readonly string[],
  classes: readonly DocumentClass[],
): Promise<TruthEntry[] | undefined> {
  const text = await readText(path).catch((error: Error) => {
    throw mistake(
      path,
      error instanceof FactloomError ? 'it is not UTF-8. Save it as "CSV UTF-8"' : 'it cannot be read. Check the path',
    );
  });
  const [header, ...rows] = tableOf(path, text.replace(/\r\n?/g, '\n')) ?? [];
  if (!header) return undefined;
  const headings = header.cells.map(keyOf);
  const repeated = headings.find((heading, i) => heading && headings.indexOf(heading) < i);
  if (repeated)
    throw mistake(
      `${path}, line ${header.line}`,
      `two columns are called "${repeated}". Put all of a label's values in one cell, a line each`,
    );
  const fileColumn = headings.indexOf(FILE_COLUMNS.find((heading) => headings.includes(heading))!);
  const filesNamed = finderOf(path, documents);

  return rows.map(({ cells, line }) => {
    const source = `${path}, line ${line}`;
    const name = cells[fileColumn] ?? '';
    const [file, ...namesakes] = filesNamed(name);
    if (!file) throw mistake(source, `there is no document "${name}". Correct the name, or remove the row`);
    if (namesakes.length)
      throw mistake(source, `several documents are called "${name}". Give its path from the table's folder`);
    const extra = (heading: string): string | undefined =>
      classes.some(({ labels }) => labels.some((label) => label.name === heading))
        ? undefined
        : cells[headings.indexOf(heading)] || undefined;
    const documentClass = classFor(source, extra('class'), headings, classes);
    if (!documentClass) return { file, source, truth: { class: extra('class') } };

    const fields: Fields = {};
    for (let column = 0; column < Math.max(cells.length, headings.length); column++) {
      const [heading = '', cell = ''] = [headings[column], cells[column]];
      const label = documentClass.labels.find((each) => keyOf(each.name) === heading && column !== fileColumn);
      if (label && cell !== UNKNOWN)
        fields[label.name] = (label.cardinality === 'many' ? cell.split(/[\n;]/) : [cell])
          .map((value) => value.trim())
          .filter(Boolean);
      else if (!label && cell && column !== fileColumn && !OTHER_COLUMNS.includes(heading)) {
        const labels = documentClass.labels.map((each) => each.name).join(', ');
        throw mistake(
          source,
          heading
            ? `"${header.cells[column]}" is no label of ${documentClass.name}. Use ${labels}, or "notes"`
            : `"${cell}" is under no heading. Quote a value that holds the delimiter`,
        );
      }
    }
    return { file, source, truth: { class: documentClass.name, issuer: extra('issuer'), fields } };
  });
}
