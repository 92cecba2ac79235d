import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import type { z } from 'zod';
import type { DocumentClass } from '../domain/document-class.js';
import { FactloomError } from '../domain/errors.js';
import { readTextFile } from '../domain/text-file.js';
import { classSchema } from './class-schema.js';
import { extensionSchema } from './extension/extension-schema.js';
import { loadClasses } from './model-file.js';
import { namedList } from './schema-terms.js';

/** The offset in the file of the deepest key or item of a path that exists. */
function offsetOf(yaml: Document, path: readonly PropertyKey[]): number {
  let [node, offset]: [unknown, number] = [yaml.contents, 0];
  for (const step of path) {
    const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && key.value === step) : undefined;
    const named = pair?.key ?? (isSeq(node) ? node.items[step as number] : undefined);
    if (!isNode(named)) break;
    [node, offset] = [pair ? pair.value : named, named.range![0]];
  }
  return offset;
}

/** The message for an unknown key. It is made during parsing, as only then is the object's list of keys known. */
function unknownKeyMessage({ code, inst }: z.core.$ZodRawIssue): string | undefined {
  if (code !== 'unrecognized_keys') return undefined;
  return `there is no such key; use ${Object.keys((inst as z.ZodObject).shape).join(', ')}`;
}

function mistakesOf(issue: z.core.$ZodIssue): { path: PropertyKey[]; message: string }[] {
  const { path } = issue;
  if (issue.code === 'invalid_key') return [{ path, message: issue.issues[0]!.message }];
  if (issue.code === 'invalid_type' && /object|record/.test(issue.expected))
    return [{ path, message: 'give lines of the form "key: value" here' }];
  if (issue.code !== 'unrecognized_keys') return [issue];
  return issue.keys.map((key) => ({ path: [...path, key], message: issue.message }));
}

const schemaFor = (content: unknown): z.ZodType<DocumentClass> =>
  content instanceof Object && 'extends' in content
    ? extensionSchema(loadClasses())
    : classSchema.transform((data) => ({ ...data, labels: namedList(data.labels) }));

/** Reads the YAML file of a class or of an extension. Each mistake is reported with its line. */
export function readClassFile(path: string): DocumentClass {
  const lineCounter = new LineCounter();
  const text = readTextFile(path, 'INVALID_CLASS');
  // The failsafe schema keeps every scalar a string, so that the code 01 and the alias "No" stay as typed.
  const yaml = parseDocument(text, { lineCounter, schema: 'failsafe', prettyErrors: false, logLevel: 'error' });
  const invalidClass = (mistakes: { offset: number; message: string }[]): FactloomError => {
    const lines = mistakes
      .sort((a, b) => a.offset - b.offset)
      .map(({ offset, message }) => `${path}, line ${lineCounter.linePos(offset).line || 1}: ${message}`);
    return new FactloomError('INVALID_CLASS', lines.join('\n'));
  };
  if (yaml.errors[0]) throw invalidClass([{ offset: yaml.errors[0].pos[0], message: yaml.errors[0].message }]);
  let content: unknown;
  try {
    content = yaml.toJS();
  } catch (error) {
    const remedy = 'Quote a text that starts with "*".';
    throw new FactloomError('INVALID_CLASS', `${path}: ${(error as Error).message}. ${remedy}`);
  }
  const { data, error } = schemaFor(content).safeParse(content, { error: unknownKeyMessage });
  if (error) {
    throw invalidClass(
      error.issues.flatMap(mistakesOf).map(({ path: where, message }) => ({
        offset: offsetOf(yaml, where),
        message: `${where.join('.') || 'the file'}: ${message}`,
      })),
    );
  }
  return data;
}
