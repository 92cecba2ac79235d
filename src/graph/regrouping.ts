import type { Redirect, Regrouped } from '../domain/link-transaction.js';
import { TYPO_TOLERANT_TYPES } from '../search/typos.js';
import type { OwnedSpelling } from './engine.js';
import { type EntityRow, entityRow, type EntityWithHandle, nameTerms, type NewSpelling, newSpelling } from './rows.js';

/** The fewest writes that turn the stored entities into the wanted clusters. */
export interface Regrouping {
  created: EntityRow[];
  /** Also includes entities that are dismissed or restored. */
  renamed: (EntityRow & { former: EntityWithHandle })[];
  /** Entities that are left without a spelling. */
  dropped: EntityWithHandle[];
  added: NewSpelling[];
  moved: { spelling: string; from: EntityWithHandle; to: EntityWithHandle }[];
  /** Spellings whose entity is dismissed or restored, so that their documents must be attached again. */
  reattached: { spelling: string; from: EntityWithHandle }[];
  /** The spellings whose search terms may have to change. */
  reindexed: { spelling: string; terms: string }[];
  redirects: Redirect[];
  /** Each cluster's entity, in the order given. */
  owners: EntityWithHandle[];
}

interface Share {
  former: EntityWithHandle;
  cluster: number;
  documents: number;
}

/** Larger than any real count, so that a partial cluster always keeps its stored entity. */
const UNLISTED_DOCUMENTS = 2 ** 48;

/** How much of each stored entity goes into each cluster, the largest share first. */
function sharesOf(clusters: readonly Regrouped[], stored: (id: string) => OwnedSpelling | undefined): Share[] {
  const shares = new Map<string, Share>();
  clusters.forEach(({ entity, spellings, isPartial }, cluster) => {
    for (const { id } of spellings) {
      const spelling = stored(id);
      if (!spelling) continue;
      const key = `${spelling.owner.handle} ${cluster}`;
      const unlisted = isPartial && id === entity.id ? UNLISTED_DOCUMENTS : 0;
      const documents = (shares.get(key)?.documents ?? 0) + spelling.documents + unlisted;
      shares.set(key, { former: spelling.owner, cluster, documents });
    }
  });
  return [...shares.values()].sort((a, b) => b.documents - a.documents);
}

/**
 * An entity's name may be a display name or an alias, which no document spells. To make it searchable, its terms are
 * added to the spelling whose id the entity has. This finds the spellings that gain or lose such terms.
 */
function spellingsToReindex(clusters: readonly Regrouped[], stored: (id: string) => OwnedSpelling | undefined) {
  const spelt = clusters.filter(({ entity, isPartial }) => !isPartial && TYPO_TOLERANT_TYPES.includes(entity.type));
  const printed = new Set(
    spelt.flatMap(({ spellings }) => spellings.map(({ id, text }) => `${stored(id)?.owner.handle} ${text}`)),
  );
  return spelt.flatMap(({ entity, spellings }) =>
    spellings.flatMap((spelling) => {
      const gets = spelling.id === entity.id && spellings.every(({ text }) => text !== entity.name);
      const former = stored(spelling.id)?.owner;
      const had = former?.id === spelling.id && !printed.has(`${former.handle} ${former.name}`);
      return gets || had ? { spelling: spelling.id, terms: nameTerms(spelling, gets ? entity.name : undefined) } : [];
    }),
  );
}

/** Each stored entity goes to the cluster that gets most of its documents, so only the smaller side is rewritten. */
export function planRegrouping(
  clusters: readonly Regrouped[],
  stored: (id: string) => OwnedSpelling | undefined,
  newHandle: () => number,
): Regrouping {
  const largestShares = new Map<number, Share>();
  const kept = new Map<number, EntityWithHandle>();
  const keptHandles = new Set<number>();
  for (const share of sharesOf(clusters, stored)) {
    const { former, cluster } = share;
    if (!largestShares.has(former.handle)) largestShares.set(former.handle, share);
    if (kept.has(cluster) || keptHandles.has(former.handle)) continue;
    kept.set(cluster, former);
    keptHandles.add(former.handle);
  }

  const plan: Regrouping = {
    created: [],
    renamed: [],
    dropped: [],
    added: [],
    moved: [],
    reattached: [],
    reindexed: spellingsToReindex(clusters, stored),
    redirects: [],
    owners: [],
  };
  clusters.forEach(({ entity, spellings }, cluster) => {
    const former = kept.get(cluster);
    const owner = entityRow(entity, former?.handle ?? newHandle());
    plan.owners.push(owner);
    if (!former) plan.created.push(owner);
    else if (former.id !== owner.id || former.name !== owner.name || former.dismissed !== owner.dismissed)
      plan.renamed.push({ ...owner, former });
    for (const spelling of spellings) {
      const from = stored(spelling.id)?.owner;
      if (!from) plan.added.push(newSpelling(spelling, owner));
      else if (from.handle !== owner.handle) plan.moved.push({ spelling: spelling.id, from, to: owner });
      else if (from.dismissed !== owner.dismissed) plan.reattached.push({ spelling: spelling.id, from });
    }
  });

  const inUse = new Set(clusters.map(({ entity }) => entity.id));
  for (const { former, cluster } of largestShares.values()) {
    if (!keptHandles.has(former.handle)) plan.dropped.push(former);
    // The id of a spelling that still exists resolves through that spelling.
    if (!inUse.has(former.id) && !stored(former.id))
      plan.redirects.push({ id: former.id, entity: clusters[cluster]!.entity.id });
  }
  return plan;
}
