import { z } from 'zod';
import { ENTITY_TYPES } from '../domain/fact.js';
import { compilePattern } from '../values/pattern.js';
import { FINDERS } from './candidates/finders.js';
import { checkLinks, linkKeys, roleSchema } from './link-schema.js';
import { checkSources, sourcesSchema } from './ratings/source-schema.js';
import { recordsSchema } from './record-schema.js';
import { IS_RESERVED, name, namedList, oneOf, phrases, unit } from './schema-terms.js';

/** Matching takes time in proportion to a pattern's size, with its repetitions written out. */
const MAX_INSTRUCTIONS = 2000;

// "mention_" is the prefix of the labels of mentions, and every JavaScript object inherits "constructor".
const labelName = name.regex(/^(?!mention_|constructor$)/, IS_RESERVED);

function patternProblem(pattern?: string): string | undefined {
  if (pattern === undefined) return "the type pattern needs one, such as 'PO-\\d{6}'";
  if (/^[‘’‚“”„]/.test(pattern)) return `it is in curly quotes; use straight ones, as in 'PO-\\d{6}'`;
  try {
    const compiled = compilePattern(pattern);
    if (compiled.programSize() > MAX_INSTRUCTIONS) return 'it repeats too much; use smaller counts';
    return compiled.matches('') ? 'it matches the empty text; use + in place of *' : undefined;
  } catch (error) {
    return `${(error as Error).message}. Patterns are in RE2's syntax, which has no look-around and no back-references`;
  }
}

const choice = z.strictObject({
  aliases: phrases('What documents call this value, in any language. Without any, its name is looked for.'),
  signs: phrases('Phrases that do not name it, but are typical of its documents.'),
});

const label = z
  .strictObject({
    description: z
      .string()
      .optional()
      .describe('What the field means. Without examples, its words help to find the value.'),
    type: oneOf(Object.keys(FINDERS)).describe('The type of its values.'),
    cardinality: oneOf(['one', 'many'])
      .default('one')
      .describe('Whether a document has one value at most, or any number.'),
    aliases: phrases('Captions and column headers under which the value is printed, in any language.'),
    unlike: phrases('Captions of look-alikes that are not this field.'),
    codes: phrases('Numbers that mark the field in any language, as INID codes do on a patent.'),
    unit: unit.optional().describe('For the type quantity: its unit, such as V, dB or V/µs.'),
    largest: z.coerce
      .number('give a number, such as 300')
      .positive('give a number above 0')
      .optional()
      .describe('For the type quantity: no true value is further from zero than this, in the base unit.'),
    among: sourcesSchema,
    pattern: z.string().optional().describe("For the type pattern: a regular expression in RE2's syntax."),
    choices: z
      .record(name, choice)
      .transform(namedList)
      .optional()
      .describe('For the type choice: its values, by name.'),
    entity: oneOf(ENTITY_TYPES)
      .optional()
      .describe('The kind of entity that a value names, to be linked across documents.'),
    role: roleSchema,
  })
  .superRefine(({ type, unit, largest, pattern, choices }, context) => {
    const report = (key: string, message?: string): void =>
      void (message && context.addIssue({ code: 'custom', path: [key], message }));
    if (unit && type !== 'quantity') report('unit', 'only the type quantity has a unit; remove it, or change the type');
    if (largest && !unit) report('largest', 'this needs a quantity with a unit; add the unit, or remove this');
    if (type === 'choice' && !choices?.length)
      report('choices', 'the type choice needs some, such as { paid: {}, due: {} }');
    if (choices && type !== 'choice')
      report('choices', 'only the type choice has them; remove them, or change the type');
    if (type === 'pattern') report('pattern', patternProblem(pattern));
    else if (pattern !== undefined) report('pattern', 'only the type pattern has one; remove it, or change the type');
  })
  .meta({
    if: { properties: { type: { const: 'pattern' } } },
    then: { required: ['pattern'] },
  });

export const labelsSchema = z.record(labelName, label);

export const classSchema = z
  .strictObject({
    name: name.describe('The name of the class.'),
    description: z.string().optional().describe('Which documents belong to it.'),
    signs: phrases('Phrases that set its documents apart from others.'),
    unlike: phrases('Titles of look-alike documents that are not of this class.'),
    pages: z.coerce
      .number('give a whole number from 1')
      .int()
      .min(1)
      .default(3)
      .describe('How many pages, from the first, can hold facts.'),
    dates: oneOf(['day-first', 'month-first']).optional().describe('How its documents mean a date such as 03/04/2001.'),
    labels: labelsSchema
      .refine((labels) => Object.keys(labels).length, 'a class needs at least one label')
      .meta({ minProperties: 1, description: 'Its fields, by name.' }),
    records: recordsSchema.optional(),
    ...linkKeys,
  })
  .superRefine(checkLinks)
  .superRefine(checkSources)
  .meta({ title: 'A Factloom document class' });

/** What `classes/class.schema.json` holds. */
export const classJsonSchema = (): object => z.toJSONSchema(classSchema, { io: 'input', target: 'draft-7' });
