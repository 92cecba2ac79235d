import { isDeepStrictEqual } from 'node:util';
import type { DocumentLinks, DocumentState } from '../domain/document-graph.js';
import type { Entity, Spelling, StoredSpelling } from '../domain/entity.js';
import type { LinkLookup } from '../domain/link-transaction.js';
import { RULE_VERSIONS } from '../domain/rule-versions.js';
import { decisionsIn } from './decision-rows.js';
import type { Flag, FoundDocument, Lookups, OwnedSpelling, StateRow } from './engine.js';
import { factIn } from './flat-fact.js';
import { recordIn } from './flat-record.js';
import type { StoredDocument } from './queries.js';
import { byLabelAndRank, type HandledEntity } from './rows.js';
import { ascending } from './sort-key.js';
import { successionLinksIn } from './succession-rows.js';

export const flagged = <T extends Entity>(entity: T, dismissed: Flag | undefined): T =>
  dismissed ? { ...entity, dismissed: true } : entity;

/** Field by field, since V8 gives each spread with further fields a shape of its own, which slows all that reads it. */
const stored = ({ id, type, text, blocks, context }: Spelling, entity: string, documents: number): StoredSpelling =>
  context ? { id, type, text, blocks, context, entity, documents } : { id, type, text, blocks, entity, documents };

export function owned(spelling: Spelling, documents: number, owner: HandledEntity): OwnedSpelling {
  const own = stored(spelling, owner.id, documents) as OwnedSpelling;
  own.owner = owner;
  return own;
}

export async function ownedSpellings(
  engine: Lookups,
  by: 'id' | 'block' | 'entity',
  keys: readonly string[],
): Promise<OwnedSpelling[]> {
  if (keys.length === 0) return [];
  const rows = await engine.spellings(by, [...new Set(keys)]);
  return rows.map(({ json, documents, entity, name, handle, dismissed }) => {
    const spelling = JSON.parse(json) as Spelling;
    return owned(spelling, documents, flagged({ id: entity, type: spelling.type, name, handle }, dismissed));
  });
}

export const asStored = (spellings: readonly OwnedSpelling[]): StoredSpelling[] =>
  spellings.map((each) => stored(each, each.entity, each.documents)).sort((a, b) => ascending(a.id, b.id));

export function storedDocument({
  id,
  name,
  mediaType,
  class: className,
  pageCount,
  origin,
}: FoundDocument): StoredDocument {
  const document: StoredDocument = { id, name, mediaType, class: className, pageCount };
  if (origin === '') return document;
  const [file, index, count, firstPage] = origin.split(' ');
  return {
    ...document,
    origin: { file: file!, index: Number(index), count: Number(count), firstPage: Number(firstPage) },
  };
}

function stateOf(row: StateRow): DocumentState {
  const { id, name, mediaType, origin } = storedDocument(row);
  const versions = { layout: row.layout, extraction: row.extraction, linking: row.linking };
  const records = row.records.map(recordIn).sort((a, b) => ascending(a.kind, b.kind) || a.rank - b.rank);
  return {
    ...{ id, name, mediaType, class: row.class, facts: row.facts.map(factIn).sort(byLabelAndRank) },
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

/** `find` stands between the look-ups and the engine, so that a transaction can remember what it has seen. */
export function linkLookup(
  engine: Lookups,
  find = (by: 'id' | 'block' | 'entity', keys: readonly string[]) => ownedSpellings(engine, by, keys),
): LinkLookup {
  return {
    spellings: async (ids) => asStored(await find('id', ids)),
    spellingsInBlocks: async (blocks) => asStored(await find('block', blocks)),
    spellingsOf: async (entities) => asStored(await find('entity', entities)),
    // An entity's id is that of one of its spellings.
    entitiesOf: async (ids) =>
      (await find('id', ids))
        .map(({ owner: { id, type, name, dismissed } }) => flagged({ id, type, name }, dismissed))
        .sort((a, b) => ascending(a.id, b.id)),
    documentStates: (ids) => statesOf(engine, ids),
    outdatedDocuments: async (by, limit) => (await engine.outdatedDocuments(by, limit)).sort(ascending),
    decisions: async (ids) => (ids.length === 0 ? [] : decisionsIn(await engine.decisions('id', ids))),
    decisionsOn: async (ids) => (ids.length === 0 ? [] : decisionsIn(await engine.decisions('spelling', ids))),
    decisionsOfKind: async (kinds) => (kinds.length === 0 ? [] : decisionsIn(await engine.decisions('kind', kinds))),
    successionLinks: async () => successionLinksIn(await engine.successions()),
  };
}
