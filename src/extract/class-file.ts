import { existsSync, readFileSync } from 'node:fs';
import { LineCounter, parseDocument } from 'yaml';
import { z } from 'zod';
import type { DocumentClass } from '../domain/document-class.js';
import { FactloomError } from '../domain/errors.js';
import { ENTITY_TYPES } from '../domain/fact.js';
import { KINDS } from './candidates/kinds.js';

const name = z
  .string()
  .regex(/^[a-z][a-z0-9_-]*$/, 'use lower-case letters, digits, "_" and "-", starting with a letter');
const phrases = z.array(z.string().trim().min(1)).default([]);

const labelSchema = z.strictObject({
  description: z.string().optional(),
  type: z.enum(Object.keys(KINDS)),
  cardinality: z.enum(['one', 'many']).default('one'),
  aliases: phrases,
  unlike: phrases,
  codes: phrases,
  unit: z.string().optional(),
  entity: z.enum(ENTITY_TYPES).optional(),
});

const classSchema = z.strictObject({
  name,
  description: z.string().optional(),
  signs: phrases,
  pages: z.coerce.number().int().min(1).default(3),
  labels: z
    .record(name, labelSchema)
    .refine((labels) => Object.keys(labels).length, 'a class needs at least one label'),
});

/** Reads a class's YAML file. A mistake is reported with its line. */
export function readClassFile(path: string): DocumentClass {
  if (!existsSync(path)) throw new FactloomError('NOT_FOUND', `There is no class file at ${path}. Check the path.`);
  const lineCounter = new LineCounter();
  // The failsafe schema keeps every scalar a string, so that the code 01 and the alias "No" stay as typed.
  const yaml = parseDocument(new TextDecoder().decode(readFileSync(path)), {
    lineCounter,
    schema: 'failsafe',
    prettyErrors: false,
  });
  const mistake = (offset: number, message: string): FactloomError =>
    new FactloomError('INVALID_CLASS', `${path}, line ${lineCounter.linePos(offset).line}: ${message}`);
  if (yaml.errors[0]) throw mistake(yaml.errors[0].pos[0], yaml.errors[0].message);
  const parsed = classSchema.safeParse(yaml.toJS());
  if (!parsed.success) {
    const issue = parsed.error.issues[0]!;
    const where = issue.code === 'unrecognized_keys' ? [...issue.path, issue.keys[0]] : issue.path;
    const nodes = where.map(
      (_, depth) => yaml.getIn(where.slice(0, depth + 1), true) as { range?: number[] } | undefined,
    );
    throw mistake(
      nodes.findLast((node) => node?.range)?.range?.[0] ?? 0,
      `${where.join('.') || 'the file'}: ${issue.message}`,
    );
  }
  return {
    ...parsed.data,
    labels: Object.entries(parsed.data.labels).map(([label, definition]) => ({ name: label, ...definition })),
  };
}
