import { type DocumentLinks, hubOf, type RelationType } from '../domain/document-graph.js';
import type { EntityWithHandle } from './rows.js';
import { ascending, sortKey } from './sort-key.js';

/** A document's mentions of one entity, under all its spellings. */
export interface EntityMention {
  entity: EntityWithHandle;
  spellings: string[];
  describes: boolean;
  filed: string | null;
  /** Keys of the facts that refer to the entity, and of those that apply to it. */
  facts: string[];
  ratings: string[];
}

/**
 * One document's support for a relation. `hubKey` and `leafKey` sort each end in the other end's list. They come from
 * spellings, which never change, so renaming an entity rewrites no relation. `filed` and `doubtful` are copied from the
 * Statement, if it has either. A succession stores its date in `filed`, and only it has a `source`.
 */
export type Support = [
  document: string,
  facts: string[],
  confidence: number,
  hubKey: string,
  leafKey: string,
  filed?: string,
  doubtful?: boolean,
  source?: string,
];

/** A relation's type and two ends. `hubOf` says which end is the hub, and the other is the leaf. */
export interface RelationEnds {
  type: RelationType;
  hub: EntityWithHandle;
  leaf: EntityWithHandle;
}

export interface SupportedRelation extends RelationEnds {
  supports: Support[];
}

/** A relation as it is stored: its best confidence, its smallest keys and date, and each Support as JSON. */
export interface RelationRow extends RelationEnds {
  confidence: number;
  hubKey: string;
  leafKey: string;
  /** Empty if any support has no date. */
  filed: string;
  /** Whether every support is in doubt. */
  doubtful: boolean;
  supports: string[];
}

export interface Attachment {
  document: string;
  mentions: EntityMention[];
}

/** Returns a spelling's text and its current entity. */
export type ResolveSpelling = (spelling: string) => { text: string; owner: EntityWithHandle };

const union = (a: readonly string[], b: readonly string[] = []): string[] =>
  a.length + b.length < 2 ? a.concat(b) : [...new Set(a.concat(b))].sort();
const minText = (a: string, b: string): string => (ascending(a, b) <= 0 ? a : b);

export const relationKey = ({ type, hub, leaf }: RelationEnds): string => `${type} ${hub.handle} ${leaf.handle}`;

export function entityMentions({ mentions, statements }: DocumentLinks, resolve: ResolveSpelling): EntityMention[] {
  const related = new Set(statements.flatMap(({ from, to }) => [from, to]));
  const byEntity = new Map<number, EntityMention>();
  for (const { spelling, facts, describes = false, filed, ratings } of mentions) {
    if (facts.length === 0 && !describes && !related.has(spelling)) continue;
    const entity = resolve(spelling).owner;
    const known = byEntity.get(entity.handle);
    const spellings = union([spelling], known?.spellings);
    if (entity.dismissed) {
      // Keep only enough to find the document, so that an undo of the dismissal can attach it again.
      byEntity.set(entity.handle, { entity, spellings, describes: false, filed: null, facts: [], ratings: [] });
      continue;
    }
    byEntity.set(entity.handle, {
      entity,
      spellings,
      describes: describes || (known?.describes ?? false),
      filed: known?.filed ?? filed ?? null,
      facts: union(facts, known?.facts),
      ratings: union(known?.ratings ?? [], ratings),
    });
  }
  return [...byEntity.values()];
}

/** A document supports a relation once, however many of its statements lead to the same two entities. */
export function supportedRelations(
  document: string,
  links: DocumentLinks,
  resolve: ResolveSpelling,
): SupportedRelation[] {
  const relations = new Map<string, SupportedRelation>();
  for (const { type, from, to, facts, confidence, filed = '', doubtful = false } of links.statements) {
    const [hubId, leafId] = hubOf(type) === 'from' ? [from, to] : [to, from];
    const [hub, leaf] = [resolve(hubId), resolve(leafId)];
    if (hub.owner.handle === leaf.owner.handle || hub.owner.dismissed || leaf.owner.dismissed) continue;
    const relation: SupportedRelation = { type, hub: hub.owner, leaf: leaf.owner, supports: [] };
    const [key, hubKey, leafKey] = [relationKey(relation), sortKey(hub.text, hubId), sortKey(leaf.text, leafId)];
    const known = relations.get(key)?.supports[0] ?? [document, [], confidence, hubKey, leafKey, filed, doubtful];
    const support: Support = [
      document,
      union(facts, known[1]),
      Math.max(confidence, known[2]),
      minText(hubKey, known[3]),
      minText(leafKey, known[4]),
    ];
    const [earliest, isDoubtful] = [minText(filed, known[5] ?? ''), doubtful && known[6] === true];
    if (earliest || isDoubtful) support.push(earliest, isDoubtful);
    relation.supports.push(support);
    relations.set(key, relation);
  }
  return [...relations.values()];
}

export function relationRow({ type, hub, leaf, supports }: SupportedRelation): RelationRow {
  return {
    type,
    hub,
    leaf,
    confidence: supports.reduce((best, support) => Math.max(best, support[2]), 0),
    hubKey: supports.map((support) => support[3]).reduce(minText),
    leafKey: supports.map((support) => support[4]).reduce(minText),
    filed: supports.map((support) => support[5] ?? '').reduce(minText),
    doubtful: supports.every((support) => support[6]),
    supports: supports.map((support) => JSON.stringify(support)),
  };
}
