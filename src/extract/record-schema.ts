import { z } from 'zod';
import { CLAIMS, OTHER_CLAIMS } from '../domain/claim.js';
import { keysOfCategory } from '../domain/document-class.js';
import { ENTITY_TYPES } from '../domain/fact.js';
import { ORDERABLES } from '../domain/orderable.js';
import { categoriesSchema } from './category-schema.js';
import { COLUMN_TYPES } from './records/column-types.js';
import { PARAMETER_COLUMNS } from './records/parameter-columns.js';
import { IS_RESERVED, name, namedList, oneOf, phrases, unit } from './schema-terms.js';

/** A record has these beside its columns, in `extract --json` and in an export. */
const RESERVED = 'page|box|score|confidence|status|id|document|kind|constructor';
const columnName = z
  .string('give a name')
  .regex(/^[a-z][\w-]*$/, 'use letters, digits, "_" and "-", starting with a lower-case letter')
  .regex(new RegExp(`^(?!(?:${RESERVED})$)`), IS_RESERVED);
const ownName = name.regex(/^(?!constructor$)/, IS_RESERVED);

/** `export --only` uses these names for the graph's own lists. */
const kindName = ownName.regex(/^(?!(?:facts|documents|entities|relations|decisions|parts)$)/, IS_RESERVED);

const column = z.strictObject({
  description: z.string().optional().describe('What the column holds.'),
  type: oneOf(Object.keys(COLUMN_TYPES)).default('text').describe('The type of its cells.'),
  aliases: phrases('The headers under which it is printed, in any language.'),
  required: z
    .stringbool('use true or false')
    .default(false)
    .meta({ type: 'boolean', description: 'Whether a row without it is no record.' }),
  entity: oneOf(ENTITY_TYPES).optional().describe('The kind of entity that a cell names.'),
});

const flag = (description: string) =>
  z.stringbool('use true or false').optional().meta({ type: 'boolean', description });

const key = z.strictObject({
  aliases: phrases('The names under which the parameter is printed.'),
  unlike: phrases('Names of look-alikes that are not this parameter.'),
  symbols: phrases('Its symbols, such as VCEO.'),
  units: z
    .array(unit, 'give a list, such as [V]')
    .default([])
    .describe('The units in which it is given. Leave it out for a plain ratio.'),
  largest: z.coerce.number().positive().optional().describe('The largest believable figure, in the base unit.'),
  better: oneOf(['more', 'less', 'wider', 'equal'])
    .optional()
    .describe('What makes a figure better: wider for a range, equal for a nominal value.'),
  operating: flag('Whether its absolute maximum is only a stress limit, which a search leaves out unless asked.'),
  distinct_symbols: flag('Whether each of its symbols is a rating of its own, as VR and VRM are.'),
  depends_on: phrases('The symbols of the test conditions that two parts must share to be compared.')
    .unwrap()
    .optional(),
});

const kindSchema = z.strictObject({
  description: z.string().optional().describe('What one row is.'),
  from: oneOf(['claims', 'ordering']).optional().describe('Reads a patent’s claims, or a datasheet’s order numbers.'),
  titles: phrases('The titles under which its tables are printed.'),
  unlike: phrases('Phrases in the titles or headers of look-alike tables, which list something else.')
    .unwrap()
    .optional(),
  columns: z
    .record(columnName, column)
    .refine((columns) => Object.keys(columns).length, 'a kind of record needs at least one column')
    .meta({ minProperties: 1, description: 'Its columns, by name.' }),
  keys: z.record(ownName, key).optional().describe('Makes its rows parameters: what each can mean, by name.'),
  sections: z
    .record(ownName, phrases('The titles of such tables.'))
    .optional()
    .describe('For parameters: the kinds of table that they stand in.'),
  categories: categoriesSchema.optional(),
  synonyms: z.array(phrases('Names of one pin.')).optional().describe('For pins: names that mean the same.'),
});

const checkedKind = (schema: z.ZodType<z.output<typeof kindSchema>>) =>
  schema
    .superRefine(({ columns, keys, sections, categories = [] }, context) => {
      const report = (path: string[], message: string): void => context.addIssue({ code: 'custom', path, message });
      if (sections && !keys) report(['sections'], 'only parameters have sections; remove them, or add keys');
      for (const category of categories) {
        for (const own of [...keysOfCategory(category), ...(category.synonyms ?? []).flat()])
          if (!Object.hasOwn(keys ?? {}, own)) report(['categories', category.name], `"${own}" is not among the keys`);
      }
      for (const own of keys ? Object.keys(columns) : []) {
        if (!(PARAMETER_COLUMNS as readonly string[]).includes(own))
          report(['columns', own], `a parameter's columns are ${PARAMETER_COLUMNS.join(', ')}`);
      }
    })
    .transform(({ columns, keys, sections, ...rest }) => ({
      ...rest,
      columns: namedList(columns),
      ...(keys && { keys: namedList(keys) }),
      ...(sections && { sections: Object.entries(sections).map(([name, titles]) => ({ name, titles })) }),
    }));

const KINDS_FROM = { claims: [CLAIMS, OTHER_CLAIMS], ordering: [ORDERABLES] };

export const recordsSchema = z
  .record(kindName, checkedKind(kindSchema))
  .describe('What its documents list row by row, by name.')
  .superRefine((kinds, context) => {
    for (const [own, { from }] of Object.entries(kinds)) {
      if (!from || KINDS_FROM[from].includes(own)) continue;
      const message = `only ${KINDS_FROM[from].join(' and ')} can be read from ${from}; remove it`;
      context.addIssue({ code: 'custom', path: [own, 'from'], message });
    }
  })
  .transform(namedList);

/** An extension lists only what it adds to a shipped kind, so it may have no columns. */
const addedColumns = z.record(columnName, column).default({}).describe('Its new columns, by name.');

export const addedRecordsSchema = z
  .record(kindName, checkedKind(kindSchema.omit({ from: true }).extend({ columns: addedColumns })))
  .describe('New kinds of record, and the keys or columns that are added to shipped kinds, by name.')
  .transform(namedList);
