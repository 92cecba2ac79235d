import { isDeepStrictEqual } from 'node:util';
import type { DocumentState } from '../domain/document-graph.js';
import type { Entity, StoredSpelling } from '../domain/entity.js';
import { FactloomError } from '../domain/errors.js';
import type { EntityType, ExtractedDocument, Origin } from '../domain/fact.js';
import type { LinkTransaction } from '../domain/link-transaction.js';
import { fileOf, siblingIds } from '../domain/origin.js';
import type { Revision } from '../domain/review.js';
import { classLinks } from '../extract/class-links.js';
import type { GraphReader, GraphStore } from '../graph/graph-store.js';
import { Aliases } from '../link/aliases.js';
import { documentLinks } from '../link/document-links.js';
import type { SpelledLinks } from '../link/link-builder.js';
import { linkSpellings, rehost, unlink } from '../link/linker.js';
import { entitiesNamed } from '../link/named.js';
import { spellingsOrdered } from '../link/order-numbers.js';
import { areSuccessionsLinked, linkSuccessions } from '../link/read-ownership.js';
import { holdsDecision, revisedLinks } from '../link/revision.js';
import { evenlySpaced } from '../link/rules/rules.js';
import { printedAmong } from '../link/spelling.js';
import { plain } from '../search/words.js';
import { applyAliases } from './alias-file.js';
import { catchUpLinks } from './catch-up.js';
import { GroupCommit } from './group-commit.js';
import { originalKey } from './originals.js';
import type { Sharing } from './shared-originals.js';
import type { FileStore } from './file-store.js';
import { type Prepared, prepared } from './prepared-document.js';
import { CLASSES, presentClasses } from './trained-classes.js';

const MOST_NAMESAKES = 20;

/** The graph as a whole: a store, with the linking that keeps its entities right through every change. */
export class KnowledgeGraph {
  private readonly arrivals = new GroupCommit(
    (document: ExtractedDocument) => this.prepared(document),
    (documents, onCommitting) => this.addPrepared(documents, onCommitting),
  );

  private constructor(
    readonly store: GraphStore,
    readonly aliases: Aliases,
    readonly files?: FileStore,
    readonly sharing?: Sharing,
    private readonly classes = presentClasses(undefined),
  ) {}

  /**
   * `files` holds the originals, the trained classes and `aliases.yaml`, which takes effect here on what is already
   * stored. Documents that older rules linked catch up here too.
   */
  static async open(store: GraphStore, files?: FileStore, sharing?: Sharing): Promise<KnowledgeGraph> {
    const aliases = files ? await applyAliases(store, files) : new Aliases();
    const graph = new KnowledgeGraph(store, aliases, files, sharing, presentClasses(await files?.mirror(CLASSES)));
    await catchUpLinks(graph);
    // The aliases or the shipped cases may have changed.
    if (!(await areSuccessionsLinked(store, aliases)))
      await store.write((transaction) => linkSuccessions(transaction, aliases));
    return graph;
  }

  async hasDocument(id: string): Promise<boolean> {
    return Boolean((await this.store.documents([id]))[0]);
  }

  /** Writes and links a document, whole or not at all, and says whether it was new. */
  addDocument(document: ExtractedDocument): Promise<boolean> {
    return this.arrivals.add(document);
  }

  /** Writes and links documents in one transaction. Says of each whether it was new; one already stored is left alone. */
  async addDocuments(documents: readonly ExtractedDocument[]): Promise<boolean[]> {
    return this.addPrepared(documents.map((document) => this.prepared(document)));
  }

  private addPrepared(all: readonly Prepared[], onCommitting?: () => void): Promise<boolean[]> {
    const ids = all.map(({ graph }) => graph.id);
    const spellings = all.flatMap((each) => each.spellings.map(({ id }) => id));
    return this.store.write(async (transaction) => {
      // Linking asks for the spellings next, and the transaction remembers them.
      const [stored] = await Promise.all([transaction.hasDocuments(ids), transaction.spellings(spellings)]);
      const seen = new Set<string>();
      const isNew = ids.map((id, i) => !stored[i] && !seen.has(id) && !!seen.add(id));
      await this.write(
        transaction,
        all.filter((_, i) => isNew[i]),
      );
      onCommitting?.();
      return isNew;
    });
  }

  /**
   * Puts the documents of a file in place of the one as which it was stored. Says false, and changes nothing, where that
   * could lose a person's decision: one on the document, or on a name that only it prints.
   */
  replaceUnreviewed(id: string, documents: readonly ExtractedDocument[]): Promise<boolean> {
    const all = documents.map((document) => this.prepared(document));
    return this.store.write(async (transaction) => {
      const [state] = await transaction.documentStates([id]);
      if (!state || state.review || state.origin) return false;
      if (await holdsDecision(transaction, state)) return false;
      await unlink(transaction, this.aliases, (await transaction.removeDocument(id))!);
      await this.write(transaction, all);
      return true;
    });
  }

  private async write(transaction: LinkTransaction, documents: Prepared[]): Promise<void> {
    const unsettled = await linkSpellings(
      transaction,
      this.aliases,
      documents.flatMap(({ spellings }) => spellings),
    );
    await transaction.addDocuments(documents.map(({ graph }) => graph));
    await rehost(transaction, this.aliases, unsettled);
  }

  /**
   * Gives stored documents another class, facts or review in one transaction, and links them anew. `revised` gets
   * each as it stands under the write lock, and returns nothing to leave it alone, but for links that its
   * class no longer declares that way. Returns those that it changed.
   */
  async reviseDocuments(
    ids: readonly string[],
    revised: (state: DocumentState) => Revision | undefined,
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

  /** Whether a stored document has just the links that its facts and its class give by the present rules. */
  isLinkedAsDeclared(state: DocumentState): boolean {
    const { mentions, statements } = this.linksOf(state);
    return isDeepStrictEqual([mentions, statements], [state.mentions, state.statements]);
  }

  /** Writes a stored document, revised or as it is, with new links. People's decisions follow its mentions. */
  async relink(transaction: LinkTransaction, former: DocumentState, revision?: Revision): Promise<DocumentState> {
    const revised = { ...former, ...revision };
    const { spellings, successors, ...links } = await revisedLinks(
      transaction,
      former,
      revised.facts,
      this.linksOf(revised),
    );
    const state = { ...revised, ...links };
    const unsettled = await linkSpellings(transaction, this.aliases, spellings);
    await unlink(transaction, this.aliases, await transaction.reviseDocument(state, successors));
    await rehost(transaction, this.aliases, unsettled);
    return state;
  }

  /** Removes a document and all that only it supported. The original goes with the last document that needs it. */
  async deleteDocument(id: string): Promise<void> {
    if (await this.deleteIf(id, () => true)) return;
    throw new FactloomError('NOT_FOUND', `There is no document "${id}". List the ids with the query "documents".`);
  }

  /** The same, unless it is gone or a person has worked on it. */
  async deleteUnreviewed(id: string): Promise<void> {
    await this.deleteIf(id, ({ review }) => !review);
  }

  /**
   * Removes the original of a document, unless this store or the other holds a document of that file. Under the write
   * lock, none can arrive here between the look and the removal.
   */
  dropOriginal(id: string, origin?: Origin): Promise<void> {
    const [hash, ids] = [fileOf({ id, origin }), siblingIds({ id, origin })];
    return this.store.write(async (transaction) => {
      // A weekly file has thousands. Its last document is the likeliest to be there still.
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

  /** A display name need be no spelling. */
  private async entitiesShownAs(name: string, type?: EntityType): Promise<Entity[]> {
    const text = evenlySpaced(name);
    if (!text) return [];
    // Those that have just this name come before those whose names go on.
    const { items } = await this.store.findEntities({ type, namePrefix: text }, { first: MOST_NAMESAKES });
    return items.map(({ item }) => item).filter((entity) => plain(entity.name) === plain(text));
  }

  private async entitiesAmong(ids: readonly string[]): Promise<Entity[]> {
    return (await this.store.entities(ids)).filter((entity) => entity !== null).filter(({ dismissed }) => !dismissed);
  }

  private prepared(document: ExtractedDocument): Prepared {
    return prepared(document, this.linksOf(document));
  }

  private linksOf(document: Pick<DocumentState, 'id' | 'name' | 'class' | 'facts' | 'records'>): SpelledLinks {
    return documentLinks(document, classLinks(document.class, this.classes()));
  }

  private async deleteIf(id: string, isToGo: (state: DocumentState) => boolean): Promise<boolean> {
    const deleted = await this.store.write(async (transaction) => {
      const [state] = await transaction.documentStates([id]);
      if (!state || !isToGo(state)) return undefined;
      await unlink(transaction, this.aliases, (await transaction.removeDocument(id))!);
      return state;
    });
    if (deleted) await this.dropOriginal(id, deleted.origin);
    return deleted !== undefined;
  }
}
