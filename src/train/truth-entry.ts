import type { DocumentClass, Label } from '../domain/document-class.js';
import { FactloomError } from '../domain/errors.js';
import type { Truth } from './truth.js';

/** A document's truth, and where it is written. */
export interface TruthEntry {
  file: string;
  truth: Truth;
  source: string;
}

export const truthError = (source: string, message: string): FactloomError =>
  new FactloomError('INVALID_TRUTH', `${source}: ${message}.`);

/** Normalises a label or a column heading, so that "Ship To" matches ship_to. */
export const headingKey = (heading: string): string => heading.toLowerCase().replace(/[\s_-]/g, '');

/** The heading under which a truth names the rows that have a key. */
export const keyHeading = (kind: string, key: string): string => `${kind}.${key}`;

/** The label that a heading means. A key's heading counts as a label whose values are printed names. */
export function labelCalled(heading: string, { labels, records = [] }: DocumentClass): Label | undefined {
  const isMeant = (name: string): boolean => headingKey(name) === headingKey(heading);
  const label = labels.find(({ name }) => name === heading) ?? labels.find(({ name }) => isMeant(name));
  if (label) return label;
  const name = records.flatMap((kind) => kind.keys?.map((key) => keyHeading(kind.name, key.name)) ?? []).find(isMeant);
  return name ? { name, type: 'line', cardinality: 'many', aliases: [], unlike: [], codes: [] } : undefined;
}

/** The message for a heading that matches no label. */
export function noSuchLabel(heading: string, { name, labels, records = [] }: DocumentClass): string {
  const keys = records.flatMap((kind) => (kind.keys ? keyHeading(kind.name, '<key>') : []));
  return `"${heading}" is no label of ${name}. Use ${[...labels.map((label) => label.name), ...keys].join(', ')}`;
}
