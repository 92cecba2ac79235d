import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { DocumentClass } from '../domain/document-class.js';
import { FactloomError } from '../domain/errors.js';
import type { Truth } from './truth.js';
import { findDocuments } from '../pipeline/files.js';
import { truthError, type TruthEntry } from './truth-entry.js';
import { readTruthsBeside } from './truth-json.js';
import { readTruthTable } from './truth-table.js';
import { normaliseTruths } from './truth-values.js';

export interface FoundTruths {
  /** By document, in the order of the documents. */
  truths: Map<string, Truth>;
  /** The documents that have no truth. */
  without: string[];
}

const isTable = (path: string): boolean => /\.[ct]sv$/i.test(path);

/** The truths in the CSV file at `path`, or in all CSV files of the folder at `path`. */
async function truthsInTables(
  path: string,
  documents: readonly string[],
  classes: readonly DocumentClass[],
): Promise<TruthEntry[]> {
  if (isTable(path)) {
    const entries = readTruthTable(path, documents, classes);
    if (entries) return entries;
    throw truthError(path, 'it has no header row. Give it one, with "file" and the names of the labels');
  }
  const names = await readdir(path).catch(() => []);
  // Office programs keep lock files beside an open table, named ".~lock…" or "~$…".
  const tables = names.filter((name) => isTable(name) && !/^(?:\.|~\$)/.test(name)).sort();
  return tables.flatMap((name) => readTruthTable(join(path, name), documents, classes) ?? []);
}

/** The truths of the documents in some folders: `a.json` beside `a.pdf`, or a row in a CSV file of one of `classes`. */
export async function findTruths(paths: readonly string[], classes: readonly DocumentClass[]): Promise<FoundTruths> {
  const absent = paths.find((path) => !existsSync(path));
  if (absent !== undefined)
    throw new FactloomError('NOT_FOUND', `There is no file or folder ${absent}. Check the path.`);
  const [tables, folders] = [paths.filter(isTable), paths.filter((path) => !isTable(path))];
  const { files } = await findDocuments(folders.length ? folders : tables.map((table) => dirname(table)));
  const entries = await readTruthsBeside(files);
  for (const path of tables.length ? tables : folders) entries.push(...(await truthsInTables(path, files, classes)));
  if (!entries.length)
    throw new FactloomError(
      'NOT_FOUND',
      `No document in ${paths.join(', ')} has a truth. Add a CSV file whose header has "file" and the labels, or put a.json beside a.pdf.`,
    );

  const byFile = new Map<string, TruthEntry>();
  for (const entry of entries) {
    const earlier = byFile.get(entry.file)?.source;
    if (earlier)
      throw truthError(entry.source, `${entry.file} already has its truth in ${earlier}. Remove one of the two`);
    byFile.set(entry.file, entry);
  }
  for (const documentClass of classes) {
    const unnamed = classes.length === 1 ? documentClass.name : undefined;
    normaliseTruths(
      entries.filter(({ truth }) => (truth.class ?? unnamed) === documentClass.name),
      documentClass,
    );
  }
  return {
    truths: new Map(files.flatMap((file) => (byFile.has(file) ? [[file, byFile.get(file)!.truth]] : []))),
    without: files.filter((file) => !byFile.has(file)),
  };
}
