import { readdir, readFile } from 'node:fs/promises';
import { dirname, format, join, parse } from 'node:path';
import { z } from 'zod';
import type { DocumentClass } from '../domain/document-class.js';
import { FactloomError } from '../domain/errors.js';
import type { Truth } from '../extract/truth.js';
import { findDocuments } from './files.js';
import { readTruthTable, type TruthEntry } from './truth-table.js';
import { settleValues } from './truth-values.js';

const value = z.union([z.string(), z.number().transform(String)]);
const values = z.union([z.array(value), value.transform((one) => [one])], 'give a list of values');
const fields = z.record(
  z.string(),
  values.transform((all) => all.map((one) => one.trim()).filter(Boolean)),
);
const truthSchema = z
  .object({
    class: z.string().optional(),
    issuer: z.string().optional(),
    fields: fields.optional(),
    parts: z.record(z.string(), fields).optional(),
  })
  .refine((truth) => truth.fields ?? truth.parts, 'it needs "fields" or "parts"');

async function readTruth(path: string): Promise<Truth | undefined> {
  const mistake = (cause: string): FactloomError =>
    new FactloomError('INVALID_TRUTH', `${path}: ${cause}. Correct the truth file.`);
  let json: unknown;
  try {
    json = JSON.parse(new TextDecoder().decode(await readFile(path)));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw mistake((error as Error).message);
  }
  const { data, error } = truthSchema.safeParse(json);
  if (data) return data;
  const { path: where, message } = error.issues[0]!;
  throw mistake(where.length ? `${where.join('.')}: ${message}` : message);
}

const isTable = (path: string): boolean => /\.[ct]sv$/i.test(path);

/** A table that is named, or one that lies in a folder. Its documents are beside it, or in the other folders. */
async function tabledTruths(
  path: string,
  documents: readonly string[],
  classes: readonly DocumentClass[],
): Promise<TruthEntry[]> {
  if (isTable(path)) {
    const entries = await readTruthTable(path, documents, classes);
    if (entries) return entries;
    throw new FactloomError(
      'INVALID_TRUTH',
      `${path} has no header row. Give it one, with "file" and the names of the labels.`,
    );
  }
  const names = await readdir(path).catch(() => []);
  const tables = names.filter((name) => isTable(name) && !name.startsWith('.')).sort();
  const entries = await Promise.all(tables.map((name) => readTruthTable(join(path, name), documents, classes)));
  return entries.flatMap((some) => some ?? []);
}

/** The documents in some folders that have a truth: `a.json` beside `a.pdf`, or a row in a CSV file of one of `classes`. */
export async function findTruths(
  paths: readonly string[],
  classes: readonly DocumentClass[] = [],
): Promise<Map<string, Truth>> {
  const folders = paths.filter((path) => !isTable(path));
  const { files } = await findDocuments(folders.length ? folders : paths.map((table) => dirname(table)));
  const entries: TruthEntry[] = [];
  for (const file of files) {
    const source = format({ ...parse(file), base: undefined, ext: '.json' });
    const truth = await readTruth(source);
    if (truth) entries.push({ file, truth, source });
  }
  const tables = paths.filter(isTable);
  for (const path of tables.length ? tables : folders) entries.push(...(await tabledTruths(path, files, classes)));

  const sources = new Map<string, string>();
  for (const { file, source } of entries) {
    if (sources.has(file))
      throw new FactloomError(
        'INVALID_TRUTH',
        `${source}: ${file} already has its truth in ${sources.get(file)}. Remove one of the two.`,
      );
    sources.set(file, source);
  }
  for (const documentClass of classes) {
    const unnamed = classes.length === 1 ? documentClass.name : undefined;
    settleValues(
      entries.filter(({ truth }) => (truth.class ?? unnamed) === documentClass.name),
      documentClass,
    );
  }
  if (entries.length) return new Map(entries.map(({ file, truth }) => [file, truth]));
  throw new FactloomError(
    'NOT_FOUND',
    `No document in ${paths.join(', ')} has a truth. Add a CSV file whose header has "file" and the labels, or put a.json beside a.pdf.`,
  );
}

/** A mistyped label would otherwise be neither learned nor scored, without a word. */
export function checkLabels(file: string, { fields = {}, parts = {} }: Truth, { name, labels }: DocumentClass): void {
  const names = labels.map((label) => label.name);
  const stranger = [fields, ...Object.values(parts)]
    .flatMap((known) => Object.keys(known))
    .find((key) => !names.includes(key));
  if (stranger === undefined) return;
  throw new FactloomError(
    'INVALID_TRUTH',
    `The truth of ${file} has "${stranger}", which is no label of ${name}. Use ${names.join(', ')}.`,
  );
}
