import { readFile } from 'node:fs/promises';
import { format, parse } from 'node:path';
import { z } from 'zod';
import type { DocumentClass } from '../domain/document-class.js';
import { FactloomError } from '../domain/errors.js';
import type { Truth } from '../extract/truth.js';
import { findDocuments } from './files.js';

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

/** The documents in some folders that have a truth file: `a.json` beside `a.pdf`. */
export async function findTruths(folders: readonly string[]): Promise<Map<string, Truth>> {
  const truths = new Map<string, Truth>();
  for (const file of (await findDocuments(folders)).files) {
    const truth = await readTruth(format({ ...parse(file), base: undefined, ext: '.json' }));
    if (truth) truths.set(file, truth);
  }
  if (truths.size) return truths;
  throw new FactloomError(
    'NOT_FOUND',
    `No document in ${folders.join(', ')} has a truth file. Put a.json beside a.pdf.`,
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
