import { isDeepStrictEqual } from 'node:util';
import type { DocumentLinks, DocumentState } from '../domain/document-graph.js';
import type { Entity, Spelling, StoredSpelling } from '../domain/entity.js';
import type { LinkLookup } from '../domain/link-transaction.js';
import { RULE_VERSIONS } from '../domain/rule-versions.js';
import { decisionsFromRows } from './decision-rows.js';
import type { Flag, FoundDocument, Lookups, OwnedSpelling, SpellingsBy, StateRow } from './engine.js';
import { factFromRow } from './flat-fact.js';
import { recordFromRow } from './flat-record.js';
import type { StoredDocument } from './queries.js';
import { byLabelAndRank, type EntityWithHandle } from './rows.js';
import { ascending } from './sort-key.js';
import { toSuccessionLinks } from './succession-rows.js';

export const withDismissed = <T extends Entity>(entity: T, dismissed: Flag | undefined): T =>
  dismissed ? { ...entity, dismissed: true } : entity;

/** Built field by field: V8 gives objects made by spreading different shapes, which slows the code that reads them. */
const storedSpelling = (
  { id, type, text, blocks, context }: Spelling,
  entity: string,
  documents: number,
): StoredSpelling =>
  context ? { id, type, text, blocks, context, entity, documents } : { id, type, text, blocks, entity, documents };

export function withOwner(spelling: Spelling, documents: number, owner: EntityWithHandle): OwnedSpelling {
  const own = storedSpelling(spelling, owner.id, documents) as OwnedSpelling;
  own.owner = owner;
  return own;
}

export async function findSpellings(
  engine: Lookups,
  by: SpellingsBy,
  keys: readonly string[],
): Promise<OwnedSpelling[]> {
  if (keys.length === 0) return [];
  const rows = await engine.spellings(by, [...new Set(keys)]);
  return rows.map(({ json, documents, entity, name, handle, dismissed }) => {
    const spelling = JSON.parse(json) as Spelling;
    return withOwner(spelling, documents, withDismissed({ id: entity, type: spelling.type, name, handle }, dismissed));
  });
}

export const withoutOwners = (spellings: readonly OwnedSpelling[]): StoredSpelling[] =>
  spellings.map((each) => storedSpelling(each, each.entity, each.documents)).sort((a, b) => ascending(a.id, b.id));

export function storedDocument(found: FoundDocument): StoredDocument {
  const { id, name, mediaType, pageCount } = found;
  const document: StoredDocument = { id, name, mediaType, class: found.class || null, pageCount };
  if (found.origin === '') return document;
  const [file, index, count, firstPage] = found.origin.split(' ');
  const origin = { file: file!, index: Number(index), count: Number(count), firstPage: Number(firstPage) };
  return { ...document, origin };
}

function stateOf(row: StateRow): DocumentState {
  const { id, name, mediaType, class: className, origin } = storedDocument(row);
  const versions = { layout: row.layout, extraction: row.extraction, linking: row.linking };
  const records = row.records.map(recordFromRow).sort((a, b) => ascending(a.kind, b.kind) || a.rank - b.rank);
  return {
    ...{ id, name, mediaType, class: className, facts: row.facts.map(factFromRow).sort(byLabelAndRank) },
    ...(origin && { origin }),
    ...(records.length > 0 && { records }),
    ...(!isDeepStrictEqual(versions, RULE_VERSIONS) && { versions }),
    ...(JSON.parse(row.links) as DocumentLinks),
  };
}

export async function statesOf(engine: Lookups, ids: readonly string[]): Promise<DocumentState[]> {
  if (ids.length === 0) return [];
  return (await engine.states(ids)).map(stateOf).sort((a, b) => ascending(a.id, b.id));
}

/** A transaction passes its own `find`, which caches the spellings. */
export function linkLookup(
  engine: Lookups,
  find = (by: SpellingsBy, keys: readonly string[]) => findSpellings(engine, by, keys),
): LinkLookup {
  const decisionsBy = (by: 'id' | 'spelling' | 'kind') => async (keys: readonly string[]) =>
    keys.length === 0 ? [] : decisionsFromRows(await engine.decisions(by, keys));
  return {
    spellings: async (ids) => withoutOwners(await find('id', ids)),
    spellingsInBlocks: async (blocks) => withoutOwners(await find('block', blocks)),
    spellingsOf: async (entities) => withoutOwners(await find('entity', entities)),
    // An entity's id is that of one of its spellings.
    entitiesOf: async (ids) =>
      (await find('id', ids))
        .map(({ owner: { id, type, name, dismissed } }) => withDismissed({ id, type, name }, dismissed))
        .sort((a, b) => ascending(a.id, b.id)),
    documentStates: (ids) => statesOf(engine, ids),
    outdatedDocuments: async (by, limit) => (await engine.outdatedDocuments(by, limit)).sort(ascending),
    decisions: decisionsBy('id'),
    decisionsOn: decisionsBy('spelling'),
    decisionsOfKind: decisionsBy('kind'),
    successionLinks: async () => toSuccessionLinks(await engine.successions()),
  };
}
