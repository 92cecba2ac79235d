import type { DocumentClass, Label } from '../domain/document-class.js';
import { FactloomError } from '../domain/errors.js';
import { parseValue } from '../extract/given-value.js';
import { alternativesOf } from './judge.js';
import type { Fields } from './truth.js';
import { findDates } from '../values/date.js';
import { labelCalled, truthError, noSuchLabel, type TruthEntry } from './truth-entry.js';

/** True values of these types must parse. One that does not would match nothing, and count against every model. */
const PARSED_TYPES = ['choice', 'date', 'money', 'quantity', 'revision-date'];

/** Refuses an unknown label, which would otherwise silently be neither learned nor scored. */
function underLabelNames(fields: Fields, documentClass: DocumentClass, source: string): Fields {
  const named: Fields = {};
  for (const [key, values] of Object.entries(fields)) {
    const label = labelCalled(key, documentClass);
    if (!label) throw truthError(source, noSuchLabel(key, documentClass));
    if (named[label.name]) throw truthError(source, `${label.name} is given twice. Put its values in one list`);
    named[label.name] = values;
  }
  return named;
}

function canonical(label: Label, item: string, dates: DocumentClass['dates'], source: string): string {
  try {
    return alternativesOf(item)
      .map((text) => parseValue(label, text, { dates }).value)
      .join(' | ');
  } catch (error) {
    if (!(error instanceof FactloomError)) throw error;
    throw new FactloomError('INVALID_TRUTH', `${source}: ${error.message}`);
  }
}

/**
 * Normalises a class's truths in place: labels get their exact names, and dates, amounts and quantities their canonical
 * form. If some date shows whether day or month comes first, that order applies to all.
 */
export function normaliseTruths(entries: readonly TruthEntry[], documentClass: DocumentClass): void {
  const sets = entries.flatMap(({ truth, source }) => {
    const { fields, parts = {} } = truth;
    if (fields) truth.fields = underLabelNames(fields, documentClass, source);
    for (const [part, own] of Object.entries(parts)) parts[part] = underLabelNames(own, documentClass, source);
    return [truth.fields ?? {}, ...Object.values(parts)].map((known) => ({ known, source }));
  });
  const parsed = documentClass.labels.filter(({ type }) => PARSED_TYPES.includes(type));
  const dated = parsed.filter(({ type }) => type === 'date');
  const texts = sets.flatMap(({ known }) => dated.flatMap(({ name }) => known[name] ?? []));
  const proven = new Set(texts.flatMap((text) => findDates(text).flatMap(({ proves }) => proves ?? [])));
  const order = proven.size > 1 ? undefined : ([...proven][0] ?? documentClass.dates);
  for (const { known, source } of sets) {
    for (const label of parsed.filter(({ name }) => known[name]))
      known[label.name] = known[label.name]!.map((item) => canonical(label, item, order, source));
  }
}
