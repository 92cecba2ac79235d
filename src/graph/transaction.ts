import type { DocumentGraph, DocumentLayout, DocumentLinks, DocumentState } from '../domain/document-graph.js';
import type { Spelling, StoredSpelling } from '../domain/entity.js';
import { FactloomError } from '../domain/errors.js';
import type { LinkTransaction, Regrouped } from '../domain/link-transaction.js';
import type { SuccessionLink } from '../domain/ownership.js';
import { RULE_VERSIONS } from '../domain/rule-versions.js';
import { contentChange } from './content-change.js';
import { decisionRows } from './decision-rows.js';
import type { OwnedSpelling, SpellingsBy, Writes } from './engine.js';
import { withoutOwners, linkLookup, withOwner, findSpellings, statesOf } from './lookups.js';
import { planRegrouping } from './regrouping.js';
import { layoutRow, newSpelling, rowOf } from './rows.js';
import { CATEGORY } from './sheet-plan.js';
import { successionRow } from './succession-rows.js';
import { Totals } from './totals.js';
import { attach, changedEdges, detach, type DocumentEdges, documentEdgesOf } from './document-edges.js';

const spellingsIn = (documents: readonly DocumentLinks[]): string[] =>
  documents.flatMap(({ mentions }) => mentions.map(({ spelling }) => spelling));

const noDocument = (id: string): FactloomError =>
  new FactloomError('NOT_FOUND', `There is no document "${id}". Check the id.`);

/** Engines are never given an empty list: here a call that has one does nothing and returns no rows. */
const skippingEmptyLists = (writes: Writes): Writes =>
  new Proxy(writes, {
    get(_, name: keyof Writes) {
      const member = writes[name] as unknown;
      if (typeof member !== 'function') return member;
      return (...args: unknown[]): unknown =>
        args.some((arg) => Array.isArray(arg) && arg.length === 0) ? [] : member(...args);
    },
  });

const idsOf = (items: readonly { id: string }[]): string[] => items.map(({ id }) => id);

/** Keeps entities, relations and counts consistent with the documents. The write lock lets it cache its reads. */
class Transaction {
  private readonly spellings = new Map<string, OwnedSpelling | undefined>();
  private readonly stored = new Map<string, boolean>();
  /** The documents whose parts may have changed their category. */
  private readonly sheetsToIndex = new Set<string>();
  private counts: Totals | undefined;

  constructor(private readonly writes: Writes) {}

  async find(by: SpellingsBy, keys: readonly string[]): Promise<OwnedSpelling[]> {
    const unknown = by === 'id' ? keys.filter((id) => !this.spellings.has(id)) : keys;
    const found = await findSpellings(this.writes, by, unknown);
    if (by === 'id') for (const id of unknown) this.spellings.set(id, undefined);
    for (const spelling of found) this.spellings.set(spelling.id, spelling);
    return by === 'id' ? [...new Set(keys)].flatMap((id) => this.spellings.get(id) ?? []) : found;
  }

  async whichExist(ids: readonly string[]): Promise<ReadonlyMap<string, boolean>> {
    const unknown = ids.filter((id) => !this.stored.has(id));
    const found = await this.writes.documents(unknown);
    for (const id of unknown) this.stored.set(id, false);
    for (const { id } of found) this.stored.set(id, true);
    return this.stored;
  }

  async regroup(clusters: readonly Regrouped[]): Promise<void> {
    if (clusters.length === 0) return;
    const { writes } = this;
    await this.find('id', idsOf(clusters.flatMap(({ spellings }) => spellings)));
    const totals = await this.totals();
    const plan = planRegrouping(
      clusters,
      (id) => this.spellings.get(id),
      () => totals.newHandle(),
    );
    const touched = await statesOf(writes, await writes.documentsMentioning([...plan.moved, ...plan.reattached]));

    await this.find('id', spellingsIn(touched));
    await detach(writes, touched.map(this.edgesOf));
    writes.deleteEntities(plan.dropped);
    writes.renameEntities(plan.renamed);
    writes.createEntities(plan.created);
    writes.createSpellings(plan.added);
    writes.moveSpellings(plan.moved);
    writes.reindexSpellings(plan.reindexed);
    writes.putRedirects(plan.redirects);
    writes.deleteRedirects('id', idsOf([...plan.renamed, ...plan.moved.map(({ to }) => to)]));
    for (const entity of [...plan.created, ...plan.renamed]) totals.countEntity(entity, 1);
    for (const entity of [...plan.dropped, ...plan.renamed.map(({ former }) => former)]) totals.countEntity(entity, -1);

    clusters.forEach(({ spellings }, index) => {
      const owner = plan.owners[index]!;
      for (const spelling of spellings) {
        const known = this.spellings.get(spelling.id);
        this.spellings.set(spelling.id, withOwner(known ?? spelling, known?.documents ?? 0, owner));
      }
    });
    attach(writes, touched.map(this.edgesOf));
  }

  async addSpellings(spellings: readonly (Spelling & { entity: string })[]): Promise<void> {
    if (spellings.length === 0) return;
    const seen = [...this.spellings.values()].flatMap((spelling) => spelling ?? []);
    const owners = new Map(seen.map(({ owner }) => [owner.id, owner]));
    const unseen = spellings.map(({ entity }) => entity).filter((entity) => !owners.has(entity));
    for (const { owner } of await this.find('entity', unseen)) owners.set(owner.id, owner);
    const added = spellings.map((spelling) => {
      const owner = owners.get(spelling.entity);
      if (!owner)
        throw new FactloomError('INTERNAL', `A spelling joins the entity ${spelling.entity}, which does not exist.`);
      this.spellings.set(spelling.id, withOwner(spelling, 0, owner));
      return newSpelling(spelling, owner);
    });
    this.writes.createSpellings(added);
  }

  async addDocuments(documents: readonly DocumentGraph[]): Promise<void> {
    await Promise.all([this.whichExist(idsOf(documents)), this.find('id', spellingsIn(documents))]);
    const added = documents.filter(({ id }) => !this.stored.get(id) && this.stored.set(id, true));
    if (added.length === 0) return;
    this.writes.insertDocuments(added.map(rowOf));
    attach(this.writes, added.map(this.edgesOf));
    await this.updateCounts([], added);
  }

  async removeDocument(id: string): Promise<StoredSpelling[] | undefined> {
    const [former] = await statesOf(this.writes, [id]);
    if (!former) return undefined;
    await this.find('id', spellingsIn([former]));
    await detach(this.writes, [this.edgesOf(former)]);
    await this.updateCounts([former], []);
    this.writes.deleteDocument(id);
    this.stored.set(id, false);
    return this.deleteOrphans(former);
  }

  async reviseDocument(state: DocumentState, successors?: ReadonlyMap<string, string>): Promise<StoredSpelling[]> {
    const [former] = await statesOf(this.writes, [state.id]);
    if (!former) throw noDocument(state.id);
    await this.find('id', spellingsIn([former, state]));
    const { detached, attached } = changedEdges(this.edgesOf(former), this.edgesOf(state));
    await detach(this.writes, [detached]);
    this.writes.reviseContent(contentChange(former, state));
    attach(this.writes, [attached]);
    await this.updateCounts([former], [state]);
    this.writes.deleteRedirects('id', spellingsIn([state]));
    return this.deleteOrphans(former, successors);
  }

  async documentsMentioning(ids: readonly string[]): Promise<string[]> {
    const spellings = (await this.find('id', ids)).map(({ id, owner }) => ({ spelling: id, from: owner }));
    return this.writes.documentsMentioning(spellings);
  }

  async setBlockingKeys(spellings: readonly Spelling[]): Promise<void> {
    await this.find('id', idsOf(spellings));
    const refiled = spellings
      .filter(({ id, blocks }) => this.resolve(id).blocks.join() !== blocks.join())
      .map(({ id, blocks }) => Object.assign(this.resolve(id), { blocks }));
    this.writes.setBlockingKeys(refiled.map((each) => newSpelling(each, each.owner)));
  }

  async replaceLayout(id: string, layout: DocumentLayout): Promise<void> {
    if (!(await this.whichExist([id])).get(id)) throw noDocument(id);
    this.writes.replaceLayout(id, layoutRow(id, layout));
  }

  async putSuccessionLinks(links: readonly SuccessionLink[]): Promise<void> {
    await this.find('id', idsOf(links.flatMap(({ from, to }) => [from, to])));
    this.writes.deleteSuccessions();
    this.writes.addRelations(links.map((link) => successionRow(link, this.resolve)));
  }

  finish(): void {
    if (this.counts) this.writes.saveTotals(this.counts.toString());
    this.writes.indexPartSheets([...this.sheetsToIndex]);
  }

  /** Deletes a document's former spellings that nothing mentions any more, and the entities that are left empty. */
  private async deleteOrphans(
    former: DocumentLinks,
    successors?: ReadonlyMap<string, string>,
  ): Promise<StoredSpelling[]> {
    const { writes } = this;
    const totals = await this.totals();
    const left = await this.find('id', spellingsIn([former]));
    const orphans = left.filter(({ documents }) => documents === 0);
    writes.deleteSpellings(idsOf(orphans));
    for (const orphan of orphans) this.spellings.set(orphan.id, undefined);

    const emptied = new Map(orphans.map(({ owner }) => [owner.id, owner]));
    // Most entities still have the spelling with their id, which saves reading their thousands of others.
    for (const { entity } of await this.find('id', [...emptied.keys()])) emptied.delete(entity);
    for (const { entity } of await this.find('entity', [...emptied.keys()])) emptied.delete(entity);
    writes.deleteEntities([...emptied.values()]);
    // Each id is redirected to its entity first, so that it follows if the entity's own id is redirected next.
    const toOwners = orphans.map(({ id, owner }) => ({ id, entity: owner.id }));
    const toSuccessors = orphans
      .filter(({ id, owner }) => successors?.has(id) && (id !== owner.id || emptied.has(id)))
      .map(({ id }) => ({ id, entity: successors!.get(id)! }));
    writes.putRedirects(toOwners);
    writes.putRedirects(toSuccessors);
    writes.deleteRedirects('entity', [...emptied.keys()]);
    for (const entity of emptied.values()) totals.countEntity(entity, -1);
    return withoutOwners(left);
  }

  private async totals(): Promise<Totals> {
    const stored = await this.writes.totals;
    return (this.counts ??= new Totals(stored));
  }

  private readonly resolve = (id: string): OwnedSpelling => {
    const spelling = this.spellings.get(id);
    if (!spelling)
      throw new FactloomError('INTERNAL', `A document mentions the spelling ${id}, which is in no entity.`);
    return spelling;
  };

  /** Only called when a document's edges change, so it also marks the document's part sheets for indexing. */
  private readonly edgesOf = (document: DocumentState): DocumentEdges => {
    if (document.facts.some(({ label }) => label === CATEGORY)) this.sheetsToIndex.add(document.id);
    return documentEdgesOf(document, this.resolve);
  };

  private async updateCounts(leaving: readonly DocumentState[], entering: readonly DocumentState[]): Promise<void> {
    const totals = await this.totals();
    const changes = new Map<string, number>();
    const countAll = (documents: readonly DocumentState[], change: 1 | -1): void => {
      for (const document of documents) totals.countDocument(document, change);
      for (const id of spellingsIn(documents)) {
        changes.set(id, (changes.get(id) ?? 0) + change);
        this.resolve(id).documents += change;
      }
    };
    countAll(leaving, -1);
    countAll(entering, 1);
    this.writes.addMentionCounts([...changes].filter(([, change]) => change !== 0));
  }
}

export async function runTransaction<T>(
  engine: Writes,
  work: (transaction: LinkTransaction) => Promise<T>,
): Promise<T> {
  const writes = skippingEmptyLists(engine);
  const change = new Transaction(writes);
  const result = await work({
    ...linkLookup(writes, (by, keys) => change.find(by, keys)),
    hasDocuments: (ids) => change.whichExist(ids).then((stored) => ids.map((id) => stored.get(id)!)),
    regroup: (clusters) => change.regroup(clusters),
    addSpellings: (spellings) => change.addSpellings(spellings),
    addDocuments: (documents) => change.addDocuments(documents),
    reviseDocument: (state, successors) => change.reviseDocument(state, successors),
    markLinked: async (documents) => writes.setLinkingVersion(documents, RULE_VERSIONS.linking),
    documentsMentioning: (spellings) => change.documentsMentioning(spellings),
    setBlockingKeys: (spellings) => change.setBlockingKeys(spellings),
    replaceLayout: (id, layout) => change.replaceLayout(id, layout),
    removeDocument: (id) => change.removeDocument(id),
    putVectors: async (vectors) => writes.putVectors(vectors),
    putSuggestions: async (suggestions) => writes.putSuggestions(suggestions),
    removeSuggestions: async (spellings) => writes.deleteSuggestions(spellings),
    putSuccessionLinks: (links) => change.putSuccessionLinks(links),
    putDecisions: async (decisions) => writes.putDecisions(decisions.flatMap(decisionRows)),
    removeDecision: async (id) => writes.deleteDecision(id),
    putRedirects: async (redirects) => writes.putRedirects(redirects),
  });
  change.finish();
  return result;
}
