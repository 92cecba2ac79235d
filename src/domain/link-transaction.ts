import type { DocumentGraph, DocumentLayout, DocumentState } from './document-graph.js';
import type { DocumentVector } from './document-vector.js';
import type { Cluster, Decision, Entity, Spelling, StoredSpelling, Suggestion } from './entity.js';
import type { SuccessionLink } from './ownership.js';
import type { Outdated } from './rule-versions.js';

/**
 * The look-ups that linking needs. Each is one indexed query, or none for an empty list. Results are sorted by id, and
 * leave out ids that do not exist.
 */
export interface LinkLookup {
  spellings(ids: readonly string[]): Promise<StoredSpelling[]>;
  /** The spellings that have any of these blocking keys. */
  spellingsInBlocks(blocks: readonly string[]): Promise<StoredSpelling[]>;
  /** Every spelling of these entities, which are named by their current ids. */
  spellingsOf(entities: readonly string[]): Promise<StoredSpelling[]>;
  /** Takes current ids only: it follows no redirects. */
  entitiesOf(ids: readonly string[]): Promise<Entity[]>;
  decisions(ids: readonly string[]): Promise<Decision[]>;
  /** The decisions that list any of these spellings, on any side. */
  decisionsOn(spellings: readonly string[]): Promise<Decision[]>;
  decisionsOfKind(kinds: readonly Decision['kind'][]): Promise<Decision[]>;
  /** All successions between stored companies, by the ids of their ends. */
  successionLinks(): Promise<SuccessionLink[]>;
  /** Facts are sorted by label and then rank. */
  documentStates(ids: readonly string[]): Promise<DocumentState[]>;
  /** The ids of at most `limit` documents made by older rule versions. The cost depends only on how many it returns. */
  outdatedDocuments(by: Outdated, limit: number): Promise<string[]>;
}

/** One atomic change to the graph. It sees its own writes, and no other writer runs beside it. */
export interface LinkTransaction extends LinkLookup {
  hasDocuments(ids: readonly string[]): Promise<boolean[]>;

  /**
   * Makes each cluster an entity with exactly those spellings, creating the new ones. If an entity loses a spelling,
   * all its other spellings must be in the same call. Mentions and relations follow their spellings, and an id that
   * falls out of use redirects to the entity that took most of its documents. A merge or split rewrites only the
   * documents of its smaller side; a new id or name rewrites none.
   */
  regroup(clusters: readonly Regrouped[]): Promise<void>;

  /** Adds new spellings to entities that keep their id, their name and all their other spellings. */
  addSpellings(spellings: readonly (Spelling & { entity: string })[]): Promise<void>;

  /** Writes documents whose spellings all exist. One that is already stored is left as it is. */
  addDocuments(documents: readonly DocumentGraph[]): Promise<void>;

  /**
   * Removes a document, and the relations, spellings, suggestions and entities that only it supported. Returns its
   * spellings as they are left (`documents` is 0 for a removed one), so that their entities can be regrouped; or
   * undefined where there is no such document.
   */
  removeDocument(id: string): Promise<StoredSpelling[] | undefined>;

  /**
   * Replaces a stored document's class, facts, records, links, versions and review, writing only what differs. Its new
   * spellings must exist. Its former spellings are removed and returned as in `removeDocument`. The id of a removed
   * spelling then resolves to its entry in `successors`, if it has one.
   */
  reviseDocument(state: DocumentState, successors?: ReadonlyMap<string, string>): Promise<StoredSpelling[]>;

  /** Records that these documents' links are up to date with the current linking rules. */
  markLinked(documents: readonly string[]): Promise<void>;

  /** The ids of the documents that describe or mention an entity under any of these spellings. */
  documentsMentioning(spellings: readonly string[]): Promise<string[]>;

  /** Replaces the blocking keys of stored spellings. */
  setBlockingKeys(spellings: readonly Spelling[]): Promise<void>;

  /** Replaces a stored document's pages, with their search terms, and its tables. Its versions are left alone. */
  replaceLayout(id: string, layout: DocumentLayout): Promise<void>;

  /** Adds or replaces vectors, skipping documents that are not stored. A vector is deleted with its document. */
  putVectors(vectors: readonly DocumentVector[]): Promise<void>;

  /** Adds or replaces suggestions between existing spellings. */
  putSuggestions(suggestions: readonly Suggestion[]): Promise<void>;
  /** Removes the suggestions that have any of these spellings. */
  removeSuggestions(spellings: readonly string[]): Promise<void>;
  /** Replaces all successions. */
  putSuccessionLinks(links: readonly SuccessionLink[]): Promise<void>;
  /** Adds decisions, or adds spellings to the sides of stored ones. */
  putDecisions(decisions: readonly Decision[]): Promise<void>;
  removeDecision(id: string): Promise<void>;
  /** Makes former ids resolve to entities. Used when a graph is copied. */
  putRedirects(redirects: readonly Redirect[]): Promise<void>;
}

export interface Regrouped extends Cluster {
  /** Only adds to a stored entity, which keeps its id, name and other spellings. List the spelling that has its id. */
  isPartial?: true;
}

export interface Redirect {
  id: string;
  /** The id of one of the entity's spellings, so that it follows that spelling through merges and splits. */
  entity: string;
}
