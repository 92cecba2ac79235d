import { factKey } from '../domain/document-graph.js';
import type { EntityType, Fact, Qualifiers } from '../domain/fact.js';
import { toBox, makeStorable, columnsOf, restoreExtra, extraOf, flatBox, type FlatRow } from './flat-row.js';
import type { FactField } from './queries.js';

/** A fact as columns in SQLite, and as properties in Neo4j, under the same names. */
export interface FlatFact extends FlatRow {
  value: string;
  entityType?: EntityType;
  evidence?: string;
  evidenceBox?: number[];
  date?: string;
  min?: number;
  max?: number;
  unit?: string;
  parts?: string[];
  packages?: string[];
  condition?: string;
  office?: string;
  priorityDate?: string;
  ambiguous?: true;
  replaces?: string;
}
export type FactColumn = keyof FlatFact;

/** The columns that hold each field, other than those that are always read. */
const COLUMNS_OF: Partial<Record<FactField, FactColumn[]>> = {
  score: ['score'],
  confidence: ['confidence'],
  value: ['value'],
  text: ['text'],
  page: ['page'],
  box: ['box'],
  entityType: ['entityType'],
  evidence: ['evidence', 'evidenceBox'],
  date: ['date'],
  quantity: ['min', 'max', 'unit'],
  parts: ['parts'],
  packages: ['packages'],
  qualifiers: ['condition', 'office', 'priorityDate'],
  ambiguous: ['ambiguous'],
  replaces: ['replaces'],
};

export const factColumns = (fields?: readonly FactField[]): FactColumn[] => columnsOf(COLUMNS_OF, fields);
export const FACT_COLUMNS = factColumns();

const QUALIFIERS = ['condition', 'office', 'date'];
/** Empty qualifiers do not fit, since three null columns would be read back as no qualifiers. */
const fitColumns = (qualifiers: Qualifiers): boolean =>
  Object.keys(qualifiers).every((name) => QUALIFIERS.includes(name)) &&
  Object.values(qualifiers).some((value) => value !== undefined);

export function flatFact(fact: Fact): FlatFact {
  // prettier-ignore
  const { label, serial, rank, status, score, confidence, value, text, page, box, entityType, evidence, date, quantity,
    parts, packages, qualifiers, ambiguous, replaces, ...others } = fact;
  const flat: FlatFact = {
    key: factKey({ label, rank, serial }),
    status,
    rank,
    score,
    confidence,
    value,
    text,
    page,
    box: flatBox(box),
    entityType,
    evidence: evidence?.text,
    evidenceBox: evidence && flatBox(evidence.box),
    date,
    min: quantity?.min,
    max: quantity?.max,
    unit: quantity?.unit,
    parts,
    packages,
    condition: qualifiers?.condition,
    office: qualifiers?.office,
    priorityDate: qualifiers?.date,
    ambiguous: ambiguous || undefined,
    replaces,
    extra: undefined,
  };
  const isExact = !makeStorable(flat) && ambiguous !== false && (!qualifiers || fitColumns(qualifiers));
  flat.extra = extraOf(isExact ? others : fact);
  return flat;
}

export function factFromRow(flat: FlatFact): Fact {
  const { key, status, rank, score, confidence, value, text, page, box, condition, office, priorityDate } = flat;
  const colon = key.lastIndexOf(':');
  const label = key.slice(0, colon);
  const fact: Fact = { label, value, text, score, confidence, rank, status, page, box: box && toBox(box) };
  if (flat.entityType) fact.entityType = flat.entityType;
  if (flat.evidenceBox) fact.evidence = { text: flat.evidence!, box: toBox(flat.evidenceBox) };
  if (flat.date !== undefined) fact.date = flat.date;
  if (flat.unit !== undefined) fact.quantity = { min: flat.min!, max: flat.max!, unit: flat.unit };
  if (flat.parts) fact.parts = flat.parts;
  if (flat.packages) fact.packages = flat.packages;
  if (condition !== undefined) fact.qualifiers = { condition };
  if (office !== undefined) fact.qualifiers = { ...fact.qualifiers, office };
  if (priorityDate !== undefined) fact.qualifiers = { ...fact.qualifiers, date: priorityDate };
  if (flat.ambiguous) fact.ambiguous = true;
  if (flat.replaces !== undefined) fact.replaces = flat.replaces;
  return restoreExtra(fact, flat, colon + 1);
}
