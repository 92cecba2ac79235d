import { isDeepStrictEqual } from 'node:util';
import type { DocumentState } from '../domain/document-graph.js';
import type { Entity, StoredSpelling } from '../domain/entity.js';
import { FactloomError } from '../domain/errors.js';
import type { EntityType, ExtractedDocument, Origin } from '../domain/fact.js';
import type { LinkTransaction } from '../domain/link-transaction.js';
import { fileOf, siblingIds } from '../domain/origin.js';
import type { DocumentUpdate } from '../domain/review.js';
import { classLinks } from '../extract/class-links.js';
import type { GraphReader, GraphStore } from '../graph/graph-store.js';
import { Aliases } from '../link/aliases.js';
import { documentLinks } from '../link/document-links.js';
import type { SpelledLinks } from '../link/link-builder.js';
import { linkSpellings, relinkSeparatedAnchors, unlink } from '../link/linker.js';
import { entitiesNamed } from '../link/name-lookup.js';
import { spellingsOrdered } from '../link/order-numbers.js';
import { areSuccessionsLinked, linkSuccessions } from '../link/read-ownership.js';
import { holdsDecision, revisedLinks } from '../link/revised-links.js';
import { normalizeSpaces } from '../link/rules/rules.js';
import { printedAmong } from '../link/spelling.js';
import { plain } from '../search/words.js';
import { applyAliases } from './alias-file.js';
import { relinkOutdatedDocuments } from './relink-outdated.js';
import { GroupCommit } from './group-commit.js';
import { originalKey } from './originals.js';
import type { SharedOriginals } from './shared-originals.js';
import type { FileStore } from './file-store.js';
import { type PreparedDocument, prepareDocument } from './prepared-document.js';
import { CLASSES, classLoader } from './trained-classes.js';

const MAX_NAMESAKES = 20;

/** A graph store together with the linking that keeps its entities correct through every change. */
export class KnowledgeGraph {
  private readonly groupCommit = new GroupCommit(
    (document: ExtractedDocument) => this.prepare(document),
    (documents, onCommitting) => this.addPrepared(documents, onCommitting),
  );

  private constructor(
    readonly store: GraphStore,
    readonly aliases: Aliases,
    readonly files?: FileStore,
    readonly sharing?: SharedOriginals,
    private readonly classes = classLoader(undefined),
  ) {}

  /**
   * `files` holds the originals, the trained classes and `aliases.yaml`. Opening applies the aliases to what is already
   * stored, and relinks documents that were linked by older rules.
   */
  static async open(store: GraphStore, files?: FileStore, sharing?: SharedOriginals): Promise<KnowledgeGraph> {
    const aliases = files ? await applyAliases(store, files) : new Aliases();
    const graph = new KnowledgeGraph(store, aliases, files, sharing, classLoader(await files?.mirror(CLASSES)));
    await relinkOutdatedDocuments(graph);
    // The aliases or the shipped cases may have changed.
    if (!(await areSuccessionsLinked(store, aliases)))
      await store.write((transaction) => linkSuccessions(transaction, aliases));
    return graph;
  }

  async hasDocument(id: string): Promise<boolean> {
    return Boolean((await this.store.documents([id]))[0]);
  }

  /** Writes and links a document atomically, and returns whether it was new. */
  addDocument(document: ExtractedDocument): Promise<boolean> {
    return this.groupCommit.add(document);
  }

  /** Writes and links documents in one transaction. Returns for each whether it was new. Stored ones are left alone. */
  async addDocuments(documents: readonly ExtractedDocument[]): Promise<boolean[]> {
    return this.addPrepared(documents.map((document) => this.prepare(document)));
  }

  private addPrepared(all: readonly PreparedDocument[], onCommitting?: () => void): Promise<boolean[]> {
    const ids = all.map(({ graph }) => graph.id);
    const spellings = all.flatMap((each) => each.spellings.map(({ id }) => id));
    return this.store.write(async (transaction) => {
      // Linking needs the spellings next. Fetching them now shares a round trip, and the transaction caches them.
      const [stored] = await Promise.all([transaction.hasDocuments(ids), transaction.spellings(spellings)]);
      const seen = new Set<string>();
      const isNew = ids.map((id, i) => !stored[i] && !seen.has(id) && !!seen.add(id));
      const added = all.filter((_, i) => isNew[i]);
      await this.write(transaction, added);
      onCommitting?.();
      return isNew;
    });
  }

  /**
   * Replaces a file that was stored as one document with the several that it contains. Returns false and changes
   * nothing if that could lose a person's decision, either on the document or on a name that only it prints.
   */
  replaceUnreviewed(id: string, documents: readonly ExtractedDocument[]): Promise<boolean> {
    const all = documents.map((document) => this.prepare(document));
    return this.store.write(async (transaction) => {
      const [state] = await transaction.documentStates([id]);
      if (!state || state.review || state.origin) return false;
      if (await holdsDecision(transaction, state)) return false;
      await unlink(transaction, this.aliases, (await transaction.removeDocument(id))!);
      await this.write(transaction, all);
      return true;
    });
  }

  private async write(transaction: LinkTransaction, documents: PreparedDocument[]): Promise<void> {
    const spellings = documents.flatMap((document) => document.spellings);
    const unsettled = await linkSpellings(transaction, this.aliases, spellings);
    await transaction.addDocuments(documents.map(({ graph }) => graph));
    await relinkSeparatedAnchors(transaction, this.aliases, unsettled);
  }

  /**
   * Updates the class, facts or review of stored documents in one transaction, and relinks them. `revised` is called
   * with each document under the write lock. If it returns nothing, the document is only relinked, and only if its
   * class now declares other links. Returns the documents that `revised` changed.
   */
  async reviseDocuments(
    ids: readonly string[],
    revised: (state: DocumentState) => DocumentUpdate | undefined,
  ): Promise<DocumentState[]> {
    return this.store.write(async (transaction) => {
      const changed: DocumentState[] = [];
      for (const state of await transaction.documentStates(ids)) {
        const revision = revised(state);
        if (revision) changed.push(await this.relink(transaction, state, revision));
        else if (!this.isLinkedAsDeclared(state)) await this.relink(transaction, state);
      }
      return changed;
    });
  }

  /** Whether a document's stored links are exactly those that the current rules derive from its facts and class. */
  isLinkedAsDeclared(state: DocumentState): boolean {
    const { mentions, statements } = this.linksOf(state);
    return isDeepStrictEqual([mentions, statements], [state.mentions, state.statements]);
  }

  /** Applies the update, if any, and rewrites the document's links. People's decisions follow its mentions. */
  async relink(transaction: LinkTransaction, former: DocumentState, revision?: DocumentUpdate): Promise<DocumentState> {
    const revised = { ...former, ...revision };
    const declared = this.linksOf(revised);
    const { spellings, successors, ...links } = await revisedLinks(transaction, former, revised.facts, declared);
    const state = { ...revised, ...links };
    const unsettled = await linkSpellings(transaction, this.aliases, spellings);
    await unlink(transaction, this.aliases, await transaction.reviseDocument(state, successors));
    await relinkSeparatedAnchors(transaction, this.aliases, unsettled);
    return state;
  }

  /** Removes a document and all that only it supported. Its original goes too, unless another document needs it. */
  async deleteDocument(id: string): Promise<void> {
    if (await this.deleteIf(id, () => true)) return;
    throw new FactloomError('NOT_FOUND', `There is no document "${id}". List the ids with the query "documents".`);
  }

  /** Like `deleteDocument`, but does nothing if the document is missing or has been reviewed. */
  async deleteUnreviewed(id: string): Promise<void> {
    await this.deleteIf(id, ({ review }) => !review);
  }

  /**
   * Removes a document's original, unless SQLite or Neo4j still has a document from that file. It takes the write lock,
   * so that no such document can be added between the check and the removal.
   */
  dropOriginal(id: string, origin?: Origin): Promise<void> {
    const [hash, ids] = [fileOf({ id, origin }), siblingIds({ id, origin })];
    return this.store.write(async (transaction) => {
      // An office's weekly file has thousands of documents. The last is the most likely to remain, so try it first.
      for (const some of [ids.slice(-1), ids]) if ((await transaction.hasDocuments(some)).includes(true)) return;
      if (!(await this.sharing?.release(hash, ids))) await this.files?.remove(originalKey(hash));
    });
  }

  /** The entities that a name means under any spelling; several where it is ambiguous. */
  async entitiesNamed(name: string, type?: EntityType): Promise<Entity[]> {
    const ids = await entitiesNamed(this.store, this.aliases, name, type);
    const found = await this.entitiesAmong(ids);
    if (found.length === 0) return this.entitiesShownAs(name, type);
    // Another document's mention of an order number does not hide the part that it orders.
    if (found.length !== 1 || found[0]!.type !== 'Part' || (await this.store.describing(ids))[0]!.length > 0)
      return found;
    const ordered = await spellingsOrdered(this.store, [name]);
    return ordered.length > 0 ? this.entitiesAmong([...new Set(ordered.map(({ entity }) => entity))].sort()) : found;
  }

  /** The spellings of these entities that documents print. */
  async printedSpellings(ids: readonly string[], reader: GraphReader): Promise<StoredSpelling[]> {
    return printedAmong(await reader.spellingsOf(ids));
  }

  /** Finds entities by their display name, which need not be one of their spellings. */
  private async entitiesShownAs(name: string, type?: EntityType): Promise<Entity[]> {
    const text = normalizeSpaces(name);
    if (!text) return [];
    // Exact names sort before longer names with the same start.
    const { items } = await this.store.findEntities({ type, namePrefix: text }, { first: MAX_NAMESAKES });
    return items.map(({ item }) => item).filter((entity) => plain(entity.name) === plain(text));
  }

  private async entitiesAmong(ids: readonly string[]): Promise<Entity[]> {
    return (await this.store.entities(ids)).filter((entity) => entity !== null).filter(({ dismissed }) => !dismissed);
  }

  private prepare(document: ExtractedDocument): PreparedDocument {
    return prepareDocument(document, this.linksOf(document));
  }

  private linksOf(document: Pick<DocumentState, 'id' | 'name' | 'class' | 'facts' | 'records'>): SpelledLinks {
    return documentLinks(document, classLinks(document.class, this.classes()));
  }

  private async deleteIf(id: string, shouldDelete: (state: DocumentState) => boolean): Promise<boolean> {
    const deleted = await this.store.write(async (transaction) => {
      const [state] = await transaction.documentStates([id]);
      if (!state || !shouldDelete(state)) return undefined;
      await unlink(transaction, this.aliases, (await transaction.removeDocument(id))!);
      return state;
    });
    if (deleted) await this.dropOriginal(id, deleted.origin);
    return deleted !== undefined;
  }
}
