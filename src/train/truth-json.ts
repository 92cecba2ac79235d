import { readdir } from 'node:fs/promises';
import { basename, dirname, join, parse } from 'node:path';
import { z } from 'zod';
import { readTextFile } from '../domain/text-file.js';
import type { Truth } from './truth.js';
import { truthError, type TruthEntry } from './truth-entry.js';

const number = z.number().refine((given) => Math.abs(given) <= Number.MAX_SAFE_INTEGER, {
  error: 'so long a number loses digits; put it in quotes',
});
const value = z.union([z.string(), number]);
const fields = z.record(
  z.string(),
  z.union([z.array(value), value], 'give a list of values, or [] for none').transform((values) =>
    [values]
      .flat()
      .map((one) => String(one).trim())
      .filter(Boolean),
  ),
);
const withLowerCaseKeys = (json: unknown): unknown =>
  json instanceof Object && !Array.isArray(json)
    ? Object.fromEntries(Object.entries(json).map(([key, content]) => [key.toLowerCase(), content]))
    : json;
const truthSchema = z.preprocess(
  withLowerCaseKeys,
  z
    .object({
      class: z.string().trim().toLowerCase().optional(),
      issuer: z.string().optional(),
      fields: fields.optional(),
      parts: z.record(z.string(), fields).optional(),
    })
    .refine((truth) => truth.fields ?? truth.parts, 'it needs "fields" or "parts"'),
);

function readTruth(path: string): Truth {
  const text = readTextFile(path, 'INVALID_TRUTH');
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw truthError(path, `it is not JSON: ${(error as Error).message}. Check its quotes and commas`);
  }
  const { data, error } = truthSchema.safeParse(json);
  if (data) return data;
  const { path: where, message } = error.issues[0]!;
  throw truthError(path, `${where.length ? `${where.join('.')}: ` : ''}${message}. Correct the truth file`);
}

/** The truths of `a.pdf` and its like in `a.json` or `a.pdf.json`, whatever the case and the accents' encoding. */
export async function readTruthsBeside(documents: readonly string[]): Promise<TruthEntry[]> {
  const namesFor = (file: string): string[] =>
    [parse(file).name, basename(file)].map((name) => join(dirname(file), `${name}.json`));
  const keyOf = (path: string): string => join(dirname(path), basename(path).normalize().toLowerCase());
  const listings = await Promise.all(
    [...new Set(documents.map(dirname))].map(async (folder) =>
      (await readdir(folder)).map((name) => join(folder, name)),
    ),
  );
  const present = new Set(listings.flat());
  // If two documents' names differ only in case, one must not get the other's truth.
  const owned = new Set(documents.flatMap(namesFor));
  const loose = new Map([...present].filter((path) => !owned.has(path)).map((path) => [keyOf(path), path]));
  return documents.flatMap((file) =>
    namesFor(file).flatMap((name) => {
      const source = present.has(name) ? name : loose.get(keyOf(name));
      return source ? { file, source, truth: readTruth(source) } : [];
    }),
  );
}
