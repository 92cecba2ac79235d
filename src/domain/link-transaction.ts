import type { DocumentGraph, DocumentLayout, DocumentState } from './document-graph.js';
import type { DocumentVector } from './document-vector.js';
import type { Cluster, Decision, Entity, Spelling, StoredSpelling, Suggestion } from './entity.js';
import type { SuccessionLink } from './ownership.js';
import type { Outdated } from './rule-versions.js';

/** The look-ups that linking needs. Each is one indexed query, or none for an empty list; results are sorted by id. */
export interface LinkLookup {
  /** Those of these spellings that exist. */
  spellings(ids: readonly string[]): Promise<StoredSpelling[]>;
  /** The spellings that have any of these blocking keys. */
  spellingsInBlocks(blocks: readonly string[]): Promise<StoredSpelling[]>;
  /** Every spelling of these entities, which are named by their current ids. */
  spellingsOf(entities: readonly string[]): Promise<StoredSpelling[]>;
  /** Those of these entities that exist, by their current ids. */
  entitiesOf(ids: readonly string[]): Promise<Entity[]>;
  /** Those of these decisions that exist. */
  decisions(ids: readonly string[]): Promise<Decision[]>;
  /** The decisions that list any of these spellings, on any side. */
  decisionsOn(spellings: readonly string[]): Promise<Decision[]>;
  /** All decisions of these kinds. */
  decisionsOfKind(kinds: readonly Decision['kind'][]): Promise<Decision[]>;
  /** All successions between stored companies, by the ids of their ends. */
  successionLinks(): Promise<SuccessionLink[]>;
  /** Those of these documents that exist, with their facts by label and then rank. */
  documentStates(ids: readonly string[]): Promise<DocumentState[]>;
  /** The ids of at most `limit` documents that older rules made. It costs no more than their number. */
  outdatedDocuments(by: Outdated, limit: number): Promise<string[]>;
}

/** One atomic change to the graph. It sees its own writes, and no other writer runs beside it. */
export interface LinkTransaction extends LinkLookup {
  /** Says of each whether it is stored. */
  hasDocuments(ids: readonly string[]): Promise<boolean[]>;

  /**
   * Makes each cluster an entity with exactly those spellings, creating the ones that are new. An entity that loses
   * a spelling must have all its others placed in the same call. Mentions and relations follow their spellings, and
   * an id that falls out of use redirects to the entity that took most of its documents. Only the documents of the
   * smaller side of a merge or split are touched; a new id or name touches none.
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
   * Gives a stored document another class, facts, records, links, versions and review, and writes only what differs.
   * Its new spellings must exist. Removes and returns its former spellings as `removeDocument` does. The id of a removed one
   * goes on to resolve to its successor, where `successors` names one.
   */
  reviseDocument(state: DocumentState, successors?: ReadonlyMap<string, string>): Promise<StoredSpelling[]>;

  /** Records that the present rules give these documents the links that they have. */
  markLinked(documents: readonly string[]): Promise<void>;

  /** The ids of the documents that describe or mention an entity under any of these spellings. */
  documentsMentioning(spellings: readonly string[]): Promise<string[]>;

  /** Gives stored spellings these blocking keys. */
  refileSpellings(spellings: readonly Spelling[]): Promise<void>;

  /** Replaces a stored document's pages, with their search terms, and its tables. Its versions are left alone. */
  replaceLayout(id: string, layout: DocumentLayout): Promise<void>;

  /** Adds or replaces the vectors of those of these documents that are stored. Each goes with its document. */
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
  /** Makes ids that are out of use resolve to entities, as in a graph that is being copied. */
  putRedirects(redirects: readonly Redirect[]): Promise<void>;
}

export interface Regrouped extends Cluster {
  /** The entity is stored, and keeps its id, its name and its other spellings. The one with its id must be listed. */
  isPartial?: true;
}

export interface Redirect {
  id: string;
  /** The id of one of the entity's spellings, so that it follows that spelling through merges and splits. */
  entity: string;
}
