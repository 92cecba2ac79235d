import { CLAIMS } from '../domain/claim.js';
import type { DocumentGraph, DocumentLayout, DocumentState } from '../domain/document-graph.js';
import type { Entity, Spelling } from '../domain/entity.js';
import { type Fact, type Origin, isHeld } from '../domain/fact.js';
import { RULE_VERSIONS, type RuleVersions } from '../domain/rule-versions.js';
import { typoMarkers } from '../search/typos.js';
import { documentMarker, indexedTerms } from '../search/terms.js';
import { type FlatFact, flatFact } from './flat-fact.js';
import { type FlatRecord, flatRecord, kindOfKey } from './flat-record.js';
import { type KeyRows, keyRowsFor } from './key-rows.js';
import { encodePage } from './page-encoding.js';
import { packTable } from './packed-table.js';
import { ascending, indexable, namePrefix, sortKey, storable } from './sort-key.js';

/** `handle` is an internal number that stays the same when the entity's id or name changes. */
export interface EntityWithHandle extends Entity {
  handle: number;
}

export interface EntityRow extends EntityWithHandle {
  sortKey: string;
}

export interface NewSpelling {
  id: string;
  text: string;
  blocks: readonly string[];
  terms: string;
  /** The whole Spelling, as JSON. */
  json: string;
  entity: EntityWithHandle;
}

export interface FactRow extends FlatFact {
  label: string;
  magnitude: number | null;
  /** For a held fact: its label and value as one index key, and its search terms. */
  lookup: string | null;
  terms: string | null;
}

/** The columns of a document's own row that an update can change. */
export interface HeadRow {
  id: string;
  class: string | null;
  reviewed: boolean;
  versions: RuleVersions;
}

export interface LayoutRow {
  pages: { number: number; text: string; terms: string; packed: Uint8Array }[];
  tables: { rank: number; page: number; title: string | null; packed: Uint8Array }[];
}

export interface DocumentRow extends HeadRow, LayoutRow {
  name: string;
  mediaType: string;
  origin?: Origin;
  sortKey: string;
  /** DocumentLinks with the review, as JSON. */
  links: string;
  facts: FactRow[];
  records: FlatRecord[];
  keyRows: KeyRows[];
}

/** A record's id is made from its key in the same way. */
export const factId = (document: string, key: string): string => `${document}:${key}`;

export const byLabelAndRank = (a: Fact, b: Fact): number => ascending(a.label, b.label) || a.rank - b.rank;

/** Has no case or accents, because lists are sorted by it. It only narrows a search: the value itself is tested too. */
export const lookupKey = (label: string, value: string): string =>
  indexable(`${label}=${namePrefix(indexable(value))}`);

export const entityRow = ({ id, type, name, dismissed }: Entity, handle: number): EntityRow => ({
  id,
  type,
  name: storable(name),
  handle,
  sortKey: sortKey(name, id),
  dismissed,
});

export function newSpelling({ id, type, text, blocks, context }: Spelling, entity: EntityWithHandle): NewSpelling {
  const json = JSON.stringify({ id, type, text, blocks, context });
  return { id, text: storable(text), blocks: [...new Set(blocks)], terms: nameTerms({ type, text }), json, entity };
}

/** A value can be found as it is printed and in its canonical form. */
export const searchedText = ({ value, text }: Pick<Fact, 'value' | 'text'>): string =>
  value.includes(text) ? value : `${value} (${text})`;

export const valueTerms = (fact: Pick<Fact, 'value' | 'text'>): string => indexedTerms('value', searchedText(fact));

export const nameTerms = ({ type, text }: Pick<Spelling, 'type' | 'text'>, otherName?: string): string =>
  [text, otherName ?? []]
    .flat()
    .map((name) => indexedTerms('name', name, typoMarkers(type, name)))
    .join(' ');

export const pageTerms = (document: string, { text }: { text: string }): string =>
  indexedTerms('page', text, [documentMarker(document)]);

/** Claims are the only records that are searched, in their corrected wording. Null for a rejected one. */
export function claimTerms({ key, status, otherColumns: { text, dependsOn } = {} }: FlatRecord): string | null {
  const counts = kindOfKey(key) === CLAIMS && status !== 'rejected' && Array.isArray(dependsOn);
  return counts && typeof text === 'string' ? indexedTerms('claim', text) : null;
}

export const magnitudeOf = ({ quantity }: Fact): number | null =>
  quantity ? Math.max(Math.abs(quantity.min), Math.abs(quantity.max)) : null;

export function factRow(fact: Fact): FactRow {
  const held = isHeld(fact);
  const row = flatFact(fact) as FactRow;
  row.label = fact.label;
  row.magnitude = magnitudeOf(fact);
  row.lookup = held ? lookupKey(fact.label, fact.value) : null;
  row.terms = held ? valueTerms(fact) : null;
  return row;
}

export const headRow = ({ id, class: documentClass, review, versions = RULE_VERSIONS }: DocumentState): HeadRow => ({
  id,
  class: documentClass,
  reviewed: review !== undefined,
  versions,
});

export const linksJson = ({ mentions, statements, resting, review }: DocumentState): string =>
  JSON.stringify({ mentions, statements, resting, review });

export const layoutRow = (id: string, { pages, tables = [] }: DocumentLayout): LayoutRow => ({
  pages: pages.map((page) => ({
    number: page.number,
    text: storable(page.text),
    terms: pageTerms(id, page),
    packed: encodePage(page),
  })),
  tables: tables.map((table, index) => ({
    rank: index + 1,
    page: table.page,
    title: table.title === undefined ? null : storable(table.title),
    packed: packTable(table),
  })),
});

function documentRow(document: DocumentGraph, layout = layoutRow(document.id, document)): DocumentRow {
  const { id, name, mediaType, origin, facts } = document;
  const records = document.records?.map(flatRecord) ?? [];
  return {
    ...headRow(document),
    ...layout,
    name: storable(name),
    mediaType,
    origin,
    sortKey: sortKey(name, id),
    links: linksJson(document),
    facts: facts.map(factRow),
    records,
    keyRows: keyRowsFor(records),
  };
}

/**
 * Builds the rows before the transaction, to hold the write lock for less time. The result must not be changed. Pass
 * `layout` if the pages and tables are already encoded.
 */
export const withRow = (document: DocumentGraph, layout?: LayoutRow): DocumentGraph & { row: DocumentRow } => ({
  ...document,
  row: documentRow(document, layout),
});

export const rowOf = (document: DocumentGraph & { row?: DocumentRow }): DocumentRow =>
  document.row ?? documentRow(document);
