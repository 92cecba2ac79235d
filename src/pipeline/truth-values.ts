import type { DocumentClass, Label } from '../domain/document-class.js';
import { FactloomError } from '../domain/errors.js';
import { parseValue } from '../extract/given-value.js';
import { alternativesOf } from '../extract/judge.js';
import { findDates } from '../values/date.js';
import type { TruthEntry } from './truth-table.js';

/** What a spreadsheet makes of a long number: 1.23457E+11. */
const ROUNDED = /^\d[.,]\d+E\+\d+$/;
const TIME = /[T ]\d\d?:\d\d.*$/;

function canonical(label: Label, item: string, documentClass: Pick<DocumentClass, 'dates'>): string {
  if (ROUNDED.test(item))
    throw new FactloomError(
      'BAD_INPUT',
      `A spreadsheet has rounded ${label.name} to ${item}. Format that column as text, and type it again.`,
    );
  if (label.type !== 'date' && label.type !== 'money') return item;
  const parsed = (text: string): string =>
    parseValue(label, label.type === 'date' ? text.replace(TIME, '') : text, documentClass).value;
  return alternativesOf(item).map(parsed).join(' | ');
}

/** Writes the dates and amounts of a class's truths in canonical form. Their own dates may prove the order of day and month. */
export function settleValues(entries: readonly TruthEntry[], { labels, dates }: DocumentClass): void {
  const dated = labels.filter(({ type }) => type === 'date');
  const texts = entries.flatMap(({ truth }) => dated.flatMap(({ name }) => truth.fields?.[name] ?? []));
  const proven = new Set(texts.flatMap((text) => findDates(text).flatMap(({ proves }) => proves ?? [])));
  const order = proven.size > 1 ? undefined : ([...proven][0] ?? dates);
  for (const {
    truth: { fields = {} },
    source,
  } of entries) {
    for (const label of labels.filter(({ name }) => fields[name])) {
      try {
        fields[label.name] = fields[label.name]!.map((item) => canonical(label, item, { dates: order }));
      } catch (error) {
        if (!(error instanceof FactloomError)) throw error;
        throw new FactloomError('INVALID_TRUTH', `${source}: ${error.message}`);
      }
    }
  }
}
