import { z } from 'zod';
import type { DocumentClass, RecordKind } from '../../domain/document-class.js';
import { labelsSchema } from '../class-schema.js';
import { checkLinks, linkKeys } from '../link-schema.js';
import { checkSources } from '../ratings/source-schema.js';
import { addedRecordsSchema } from '../record-schema.js';
import { name, namedList } from '../schema-terms.js';
import { extensionOf, findByName, mergedClass } from './merged-class.js';

const fileSchema = z
  .strictObject({
    extends: name.describe('The shipped class that this file adds to, such as datasheet.'),
    name: z.never('its documents keep the class that it extends; remove the name').optional(),
    description: z.string().optional().describe('What it adds.'),
    labels: labelsSchema.optional().describe('The new fields, by name.'),
    records: addedRecordsSchema.optional(),
    relations: linkKeys.relations,
  })
  .meta({ title: 'An extension of a Factloom document class' });

/** Where in the file a mistake is, and what to do about it. */
type Problem = [path: string[], message: string];

function* labelProblems({ labels }: DocumentClass, base: DocumentClass): Generator<Problem> {
  for (const { name, role, entity } of labels) {
    if (findByName(base.labels, name))
      yield [['labels', name], `${base.name} has this label already; remove it, or give yours another name`];
    if (role) yield [['labels', name, 'role'], `a role would change how ${base.name} is linked; remove it`];
    if (entity === 'Part' && base.describes === 'Part')
      yield [['labels', name, 'entity'], 'its documents would be taken to describe these parts too; remove it'];
  }
}

function* kindProblems(kind: RecordKind, base: DocumentClass): Generator<Problem> {
  const at = (...path: string[]): string[] => ['records', kind.name, ...path];
  const shipped = findByName(base.records, kind.name);
  if (!shipped) {
    const known = base.records?.map(({ name }) => name).join(', ');
    const remedy = known ? `; or add to one of ${known}` : '';
    if (!kind.columns.length) yield [at(), `a new kind of record needs at least one column${remedy}`];
    return;
  }
  if (shipped.from) return yield [at(), `${kind.name} are not read from tables, so nothing can be added; remove this`];
  const open = shipped.keys ? 'keys' : 'columns';
  for (const key of ['titles', 'unlike', 'sections', 'columns', 'keys', 'categories', 'synonyms'] as const)
    if (key !== open && kind[key]?.length) yield [at(key), `only ${open} can be added to ${kind.name}; remove this`];
  for (const { name, required } of shipped.keys ? [] : kind.columns) {
    if (findByName(shipped.columns, name))
      yield [at('columns', name), `${kind.name} has this column already; remove it, or give yours another name`];
    if (required) yield [at('columns', name, 'required'), 'an added column cannot be required; remove this'];
  }
}

export const addsNothing = ({ labels, records = [], relations = [] }: DocumentClass): boolean =>
  !labels.length && !relations.length && records.every(({ columns, keys }) => !columns.length && !keys?.length);

function* problemsOf(extension: DocumentClass, base: DocumentClass): Generator<Problem> {
  if (addsNothing(extension)) yield [['extends'], 'the file adds nothing; give it labels, records or relations'];
  yield* labelProblems(extension, base);
  for (const kind of extension.records ?? []) yield* kindProblems(kind, base);
}

/** A file that extends one of the `shipped` classes. It can only add to that class. */
export const extensionSchema = (shipped: readonly DocumentClass[]): z.ZodType<DocumentClass> =>
  fileSchema.transform(({ extends: baseName, labels = {}, records, relations }, context) => {
    const report = ([path, message]: Problem): void => context.addIssue({ code: 'custom', path, message });
    const base = findByName(shipped, baseName);
    if (!base) {
      const names = shipped.map(({ name }) => name).join(', ');
      report([['extends'], `"${baseName}" is no shipped class; use one of ${names}`]);
      return z.NEVER;
    }
    const extension = extensionOf(base, { labels: namedList(labels), records, relations });
    for (const problem of problemsOf(extension, base)) report(problem);
    const whole = mergedClass(extension);
    const byName = Object.fromEntries(whole.labels.map((label) => [label.name, label]));
    for (const check of [checkLinks, checkSources]) check({ ...whole, labels: byName, relations }, context);
    return extension;
  });

/** What `classes/extension.schema.json` holds. */
export const extensionJsonSchema = (): object => z.toJSONSchema(fileSchema, { io: 'input', target: 'draft-7' });
