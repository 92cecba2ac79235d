import type { DocumentGraph, DocumentLayout, DocumentLinks, DocumentState } from '../domain/document-graph.js';
import type { Spelling, StoredSpelling } from '../domain/entity.js';
import { FactloomError } from '../domain/errors.js';
import type { LinkTransaction, Regrouped } from '../domain/link-transaction.js';
import type { SuccessionLink } from '../domain/ownership.js';
import { RULE_VERSIONS } from '../domain/rule-versions.js';
import { contentChange } from './content-change.js';
import { decisionRows } from './decision-rows.js';
import type { OwnedSpelling, Writes } from './engine.js';
import { asStored, linkLookup, owned, ownedSpellings, statesOf } from './lookups.js';
import { planRegrouping } from './regrouping.js';
import { layoutRow, newSpelling, rowOf } from './rows.js';
import { CATEGORY } from './sheet-plan.js';
import { successionRow } from './succession-rows.js';
import { Tallies } from './tallies.js';
import { attach, changedTies, detach, type Ties, tiesOf } from './ties.js';

const spellingsIn = (documents: readonly DocumentLinks[]): string[] =>
  documents.flatMap(({ mentions }) => mentions.map(({ spelling }) => spelling));

const noDocument = (id: string): FactloomError =>
  new FactloomError('NOT_FOUND', `There is no document "${id}". Check the id.`);

function withAny<T>(items: readonly T[], write: (items: readonly T[]) => void): void {
  if (items.length > 0) write(items);
}

/** Keeps entities, relations and counts true to the documents. Nobody else writes, so what it has read stays valid. */
class Change {
  private readonly spellings = new Map<string, OwnedSpelling | undefined>();
  private readonly stored = new Map<string, boolean>();
  /** The documents whose parts may now be listed under other categories. */
  private readonly unlisted = new Set<string>();
  private counts: Tallies | undefined;

  constructor(private readonly writes: Writes) {}

  async find(by: 'id' | 'block' | 'entity', keys: readonly string[]): Promise<OwnedSpelling[]> {
    const unknown = by === 'id' ? keys.filter((id) => !this.spellings.has(id)) : keys;
    const found = await ownedSpellings(this.writes, by, unknown);
    if (by === 'id') for (const id of unknown) this.spellings.set(id, undefined);
    for (const spelling of found) this.spellings.set(spelling.id, spelling);
    return by === 'id' ? [...new Set(keys)].flatMap((id) => this.spellings.get(id) ?? []) : found;
  }

  async storedAmong(ids: readonly string[]): Promise<ReadonlyMap<string, boolean>> {
    const unknown = ids.filter((id) => !this.stored.has(id));
    const found = unknown.length > 0 ? await this.writes.documents(unknown) : [];
    for (const id of unknown) this.stored.set(id, false);
    for (const { id } of found) this.stored.set(id, true);
    return this.stored;
  }

  async regroup(clusters: readonly Regrouped[]): Promise<void> {
    if (clusters.length === 0) return;
    const { writes } = this;
    await this.find(
      'id',
      clusters.flatMap(({ spellings }) => spellings.map(({ id }) => id)),
    );
    const tallies = await this.tallies();
    const plan = planRegrouping(
      clusters,
      (id) => this.spellings.get(id),
      () => tallies.newHandle(),
    );
    const changing = [...plan.moved, ...plan.retied];
    const touched = changing.length > 0 ? await statesOf(writes, await writes.documentsMentioning(changing)) : [];

    await this.find('id', spellingsIn(touched));
    await detach(writes, touched.map(this.ties));
    withAny(plan.dropped, (dropped) => writes.deleteEntities(dropped));
    if (plan.renamed.length > 0) writes.renameEntities(plan.renamed);
    withAny(plan.created, (created) => writes.createEntities(created));
    withAny(plan.added, (added) => writes.createSpellings(added));
    if (plan.moved.length > 0) writes.moveSpellings(plan.moved);
    if (plan.reindexed.length > 0) writes.reindexSpellings(plan.reindexed);
    withAny(plan.redirects, (redirects) => writes.putRedirects(redirects));
    const revived = [...plan.renamed, ...plan.moved.map(({ to }) => to)].map(({ id }) => id);
    withAny(revived, (ids) => writes.deleteRedirects('id', ids));
    for (const entity of [...plan.created, ...plan.renamed]) tallies.countEntity(entity, 1);
    for (const entity of [...plan.dropped, ...plan.renamed.map(({ former }) => former)])
      tallies.countEntity(entity, -1);

    clusters.forEach(({ spellings }, index) => {
      const owner = plan.owners[index]!;
      for (const spelling of spellings) {
        const known = this.spellings.get(spelling.id);
        this.spellings.set(spelling.id, owned(known ?? spelling, known?.documents ?? 0, owner));
      }
    });
    attach(writes, touched.map(this.ties));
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
      this.spellings.set(spelling.id, owned(spelling, 0, owner));
      return newSpelling(spelling, owner);
    });
    this.writes.createSpellings(added);
  }

  async addDocuments(documents: readonly DocumentGraph[]): Promise<void> {
    await Promise.all([this.storedAmong(documents.map(({ id }) => id)), this.find('id', spellingsIn(documents))]);
    const added = documents.filter(({ id }) => !this.stored.get(id) && this.stored.set(id, true));
    if (added.length === 0) return;
    this.writes.insertDocuments(added.map(rowOf));
    attach(this.writes, added.map(this.ties));
    await this.count([], added);
  }

  async removeDocument(id: string): Promise<StoredSpelling[] | undefined> {
    const [former] = await statesOf(this.writes, [id]);
    if (!former) return undefined;
    await this.find('id', spellingsIn([former]));
    await detach(this.writes, [this.ties(former)]);
    await this.count([former], []);
    this.writes.deleteDocument(id);
    this.stored.set(id, false);
    return this.sweep(former);
  }

  async reviseDocument(state: DocumentState, successors?: ReadonlyMap<string, string>): Promise<StoredSpelling[]> {
    const [former] = await statesOf(this.writes, [state.id]);
    if (!former) throw noDocument(state.id);
    await this.find('id', spellingsIn([former, state]));
    const { detached, attached } = changedTies(this.ties(former), this.ties(state));
    await detach(this.writes, [detached]);
    this.writes.reviseContent(contentChange(former, state));
    attach(this.writes, [attached]);
    await this.count([former], [state]);
    withAny(spellingsIn([state]), (ids) => this.writes.deleteRedirects('id', ids));
    return this.sweep(former, successors);
  }

  async documentsMentioning(ids: readonly string[]): Promise<string[]> {
    const spellings = (await this.find('id', ids)).map(({ id, owner }) => ({ spelling: id, from: owner }));
    return spellings.length > 0 ? this.writes.documentsMentioning(spellings) : [];
  }

  async refileSpellings(spellings: readonly Spelling[]): Promise<void> {
    await this.find(
      'id',
      spellings.map(({ id }) => id),
    );
    const refiled = spellings
      .filter(({ id, blocks }) => this.resolve(id).blocks.join() !== blocks.join())
      .map(({ id, blocks }) => Object.assign(this.resolve(id), { blocks }));
    if (refiled.length > 0) this.writes.refileSpellings(refiled.map((each) => newSpelling(each, each.owner)));
  }

  async replaceLayout(id: string, layout: DocumentLayout): Promise<void> {
    if (!(await this.storedAmong([id])).get(id)) throw noDocument(id);
    this.writes.replaceLayout(id, layoutRow(id, layout));
  }

  async putSuccessionLinks(links: readonly SuccessionLink[]): Promise<void> {
    await this.find(
      'id',
      links.flatMap(({ from, to }) => [from.id, to.id]),
    );
    this.writes.deleteSuccessions();
    withAny(
      links.map((link) => successionRow(link, this.resolve)),
      (rows) => this.writes.addRelations(rows),
    );
  }

  finish(): void {
    if (this.counts) this.writes.saveTallies(this.counts.toString());
    withAny([...this.unlisted], (documents) => this.writes.listSheets(documents));
  }

  /** Deletes those of a document's former spellings that nothing mentions, and the entities that this empties. */
  private async sweep(former: DocumentLinks, successors?: ReadonlyMap<string, string>): Promise<StoredSpelling[]> {
    const { writes } = this;
    const tallies = await this.tallies();
    const left = await this.find('id', spellingsIn([former]));
    const orphans = left.filter(({ documents }) => documents === 0);
    withAny(
      orphans.map(({ id }) => id),
      (ids) => writes.deleteSpellings(ids),
    );
    for (const orphan of orphans) this.spellings.set(orphan.id, undefined);

    const emptied = new Map(orphans.map(({ owner }) => [owner.id, owner]));
    // Most keep the spelling whose id they bear, and their thousands of others need not be read.
    for (const { entity } of await this.find('id', [...emptied.keys()])) emptied.delete(entity);
    for (const { entity } of await this.find('entity', [...emptied.keys()])) emptied.delete(entity);
    withAny([...emptied.values()], (entities) => writes.deleteEntities(entities));
    // Each id goes to its entity first, so that it moves on with the entity's own id.
    const toOwners = orphans.map(({ id, owner }) => ({ id, entity: owner.id }));
    const toSuccessors = orphans
      .filter(({ id, owner }) => successors?.has(id) && (id !== owner.id || emptied.has(id)))
      .map(({ id }) => ({ id, entity: successors!.get(id)! }));
    for (const redirects of [toOwners, toSuccessors]) withAny(redirects, (all) => writes.putRedirects(all));
    withAny([...emptied.keys()], (ids) => writes.deleteRedirects('entity', ids));
    for (const entity of emptied.values()) tallies.countEntity(entity, -1);
    return asStored(left);
  }

  private async tallies(): Promise<Tallies> {
    const stored = await this.writes.tallies;
    return (this.counts ??= new Tallies(stored));
  }

  private readonly resolve = (id: string): OwnedSpelling => {
    const spelling = this.spellings.get(id);
    if (!spelling)
      throw new FactloomError('INTERNAL', `A document mentions the spelling ${id}, which is in no entity.`);
    return spelling;
  };

  /** Ties are only worked out to be changed, and the listing of a document's sheets follows from them. */
  private readonly ties = (document: DocumentState): Ties => {
    if (document.facts.some(({ label }) => label === CATEGORY)) this.unlisted.add(document.id);
    return tiesOf(document, this.resolve);
  };

  private async count(leaving: readonly DocumentState[], entering: readonly DocumentState[]): Promise<void> {
    const tallies = await this.tallies();
    const changes = new Map<string, number>();
    const countAll = (documents: readonly DocumentState[], change: 1 | -1): void => {
      for (const document of documents) tallies.countDocument(document, change);
      for (const id of spellingsIn(documents)) {
        changes.set(id, (changes.get(id) ?? 0) + change);
        this.resolve(id).documents += change;
      }
    };
    countAll(leaving, -1);
    countAll(entering, 1);
    withAny(
      [...changes].filter(([, change]) => change !== 0),
      (all) => this.writes.countMentions(all),
    );
  }
}

export async function runTransaction<T>(
  writes: Writes,
  work: (transaction: LinkTransaction) => Promise<T>,
): Promise<T> {
  const change = new Change(writes);
  const result = await work({
    ...linkLookup(writes, (by, keys) => change.find(by, keys)),
    hasDocuments: (ids) => change.storedAmong(ids).then((stored) => ids.map((id) => stored.get(id)!)),
    regroup: (clusters) => change.regroup(clusters),
    addSpellings: (spellings) => change.addSpellings(spellings),
    addDocuments: (documents) => change.addDocuments(documents),
    reviseDocument: (state, successors) => change.reviseDocument(state, successors),
    markLinked: async (documents) => withAny(documents, (all) => writes.setLinkingVersion(all, RULE_VERSIONS.linking)),
    documentsMentioning: (spellings) => change.documentsMentioning(spellings),
    refileSpellings: (spellings) => change.refileSpellings(spellings),
    replaceLayout: (id, layout) => change.replaceLayout(id, layout),
    removeDocument: (id) => change.removeDocument(id),
    putVectors: async (vectors) => withAny(vectors, (all) => writes.putVectors(all)),
    putSuggestions: async (suggestions) => withAny(suggestions, (all) => writes.putSuggestions(all)),
    removeSuggestions: async (spellings) => withAny(spellings, (all) => writes.deleteSuggestions(all)),
    putSuccessionLinks: (links) => change.putSuccessionLinks(links),
    putDecisions: async (decisions) => withAny(decisions.flatMap(decisionRows), (rows) => writes.putDecisions(rows)),
    removeDecision: async (id) => writes.deleteDecision(id),
    putRedirects: async (redirects) => withAny(redirects, (all) => writes.putRedirects(all)),
  });
  change.finish();
  return result;
}
