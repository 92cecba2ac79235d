import { FactloomError } from '../domain/errors.js';
import { mapInTurns } from '../domain/turns.js';
import { comparisonsOf } from '../graph/fact-comparisons.js';
import type { GraphReader } from '../graph/graph-store.js';
import { UNRANKED, windowOf } from '../graph/listing.js';
import type * as Q from '../graph/queries.js';
import type { Row } from '../search/parameters/row.js';
import { type Criterion, judge } from './criterion.js';
import { figureConditionOf, figureOrderOf } from './figure-conditions.js';
import { isOfKinds, keysOfKinds, kindsOf } from './kinds.js';
import { type PartProfile, profileBatches, profileOfRows, type ProfileSelection, withKeys } from './profile.js';
import { criterionOn, isByParameter, isMet, rankOf, selectionFor, trialsOf } from './trials.js';
import type { ParameterOrder, PartQuery, Trial } from './trials.js';
import type { Vocabulary } from './vocabulary.js';

export interface Match {
  sheet: Q.PartSheet;
  category?: string;
  maker?: string;
  /** The names of the packages in which it matches. */
  packages: string[];
  /** Only where they were asked for. */
  kinds?: string[];
}

/** A search holds this many in memory, and takes some seconds to judge them. */
const MOST_SHEETS = 100_000;
/** So many sheets with their rows take some hundredths of a second to read. */
const MOST_SHEETS_A_READ = 2000;
/** A page asks for this share more than it needs, so that a few sheets that fail do not cost a second read. */
const SPARE_SHARE = 0.1;
const BATCH_GROWTH = 3;

const tooManySheets = (): FactloomError =>
  new FactloomError(
    'QUERY_TOO_COSTLY',
    `The search would judge more than ${MOST_SHEETS} parts. Narrow it with a category, a package or a maker.`,
  );

/** The sheets that a store finds for a filter, all of which are then judged. */
export async function sheetsToJudge(store: GraphReader, filter: Q.PartSheetFilter): Promise<Q.PartSheet[]> {
  const { items, hasMore } = await store.findPartSheets(filter, undefined, { first: MOST_SHEETS });
  if (hasMore) throw tooManySheets();
  return items.map(({ item }) => item);
}

/** The fields of a fact that every profile has. */
const TEXTS = ['label', 'value'];

const hasMeasure = ({ ratings = [] }: Q.PartSheetFilter): boolean =>
  ratings.some(({ label, refersTo }) => label !== 'category' && !refersTo);

/** A sheet as a store has proposed it, with its trials. It has none if it is of another kind than is wanted. */
interface Tried {
  item: Q.PartSheet;
  position: Q.Position;
  trials: Trial[];
}

/** A match. Where its rows alone have decided that, it keeps the one trial that stands for all its packages. */
export interface FoundSheet extends Q.PartSheet {
  trial?: Trial;
}

/**
 * One search for parts. The store proposes sheets from its indexes, in order, and each is judged here by its part's own
 * rows, so that the rules are the same on both stores. A page stops when it is full.
 */
export class PartSearch {
  private all?: Promise<Q.PartSheet[]>;
  private described?: { matches: Promise<Match[]>; withKinds: boolean; hasBegun: boolean };

  constructor(
    readonly store: GraphReader,
    readonly vocabulary: Vocabulary,
    readonly query: PartQuery,
  ) {}

  /** Whether the store's answer is not yet the answer. A measure may be limited to another package than is asked for. */
  get needsJudging(): boolean {
    const { filter, criteria, kinds = [], order } = this.query;
    return criteria.length + kinds.length > 0 || isByParameter(order) || Boolean(filter.packages && hasMeasure(filter));
  }

  async find(slice: Q.Slice): Promise<Q.Listing<FoundSheet>> {
    const { filter, order } = this.query;
    if (!this.needsJudging) return this.store.findPartSheets(filter, order as Q.PartSheetOrder | undefined, slice);
    const { limit } = windowOf(slice);
    const wanted = { first: limit + Math.round(limit * SPARE_SHARE), after: slice.after };
    const found: Tried[] = [];
    const inOrder = isByParameter(order) ? this.byParameter(order, wanted) : this.met(this.narrowed(), order, wanted);
    for await (const match of inOrder) if (found.push(match) === limit) break;
    const items = found
      .slice(0, slice.first)
      .map(({ item: { part, document, facts, source, rows }, position, trials: [trial] }) => ({
        item: { part, document, facts, source, trial: trial!.profile.parameters === rows ? trial : undefined },
        position,
      }));
    return { items, hasMore: found.length > slice.first };
  }

  async count(): Promise<number> {
    return this.needsJudging ? (await this.sheets()).length : this.store.countPartSheets(this.query.filter);
  }

  /** All that match. */
  sheets(): Promise<Q.PartSheet[]> {
    const collect = async () => {
      const sheets: Q.PartSheet[] = [];
      if (!this.needsJudging) return sheetsToJudge(this.store, this.query.filter);
      await this.tryAll(this.narrowed(), ({ part, document, facts }, trials) => {
        if (trials.some(isMet)) sheets.push({ part, document, facts });
      });
      return sheets;
    };
    return (this.all ??= collect());
  }

  /** All that match, with what only their facts tell. Facets that ask before the reading has begun share it. */
  matches(withKinds = false): Promise<Match[]> {
    const known = this.described;
    if (known && !known.hasBegun) known.withKinds ||= withKinds;
    if (known && (known.withKinds || !withKinds)) return known.matches;
    const matches: Promise<Match[]> = this.sheets().then((sheets) => {
      reading.hasBegun = true;
      return this.describe(sheets, reading.withKinds);
    });
    const reading = { matches, withKinds, hasBegun: false };
    this.described = reading;
    return matches;
  }

  async describe(sheets: readonly Q.PartSheet[], withKinds = false): Promise<Match[]> {
    const { store, query } = this;
    const matches: Match[] = [];
    for await (const batch of profileBatches(store, this.vocabulary, sheets, this.selection)) {
      const told = withKinds ? await kindsOf(store, await withKeys(store, batch, keysOfKinds(query.category))) : [];
      const kinds = new Map([...told].map(([{ sheet }, own]) => [sheet, own]));
      await mapInTurns(batch, (profile) => {
        const { sheet, category, maker } = profile;
        const packages = trialsOf(profile, query).flatMap((trial) => (isMet(trial) ? (trial.package ?? []) : []));
        matches.push({ sheet, category, maker: maker?.name, packages, kinds: kinds.get(sheet) });
      });
    }
    return matches;
  }

  /** Calls back with the trials of each sheet that a store finds for a filter. */
  async tryAll(filter: Q.PartSheetFilter, use: (sheet: Q.PartSheet, trials: Trial[]) => void): Promise<void> {
    for await (const batch of this.batches(filter, undefined, { first: MOST_SHEETS_A_READ }))
      await mapInTurns(batch, ({ item, trials }) => use(item, trials));
  }

  /** The profile of a match for some keys, if its rows of them are enough. A key's synonyms depend on the category. */
  profileOfRows(sheet: Q.PartSheet, rows: Row[], keys: readonly string[]): PartProfile | undefined {
    const { vocabulary, query } = this;
    const isKnown =
      query.category && sheet.facts.filter((id) => id.startsWith('category:', sheet.document.length + 1)).length === 1;
    if (isKnown) return profileOfRows(vocabulary, sheet, rows, query.category!.name);
    return keys.some((key) => vocabulary.synonyms(key).length > 1) ? undefined : profileOfRows(vocabulary, sheet, rows);
  }

  private get selection(): ProfileSelection & { keys: string[] } {
    const { filter, category, kinds = [] } = this.query;
    const withMeasures = filter.ratings?.some((rating) =>
      comparisonsOf(rating).some(([field]) => !TEXTS.includes(field)),
    );
    const { keys = [], labels } = selectionFor(this.query);
    return { keys: [...keys, ...(kinds.length > 0 ? keysOfKinds(category) : [])], labels, brief: true, withMeasures };
  }

  /** The filter with what a store can test of the criteria, leaving out one that the order tests already. */
  private narrowed(sorting?: Criterion): Q.PartSheetFilter {
    const criteria = this.query.criteria.filter((criterion) => criterion !== sorting);
    return { ...this.query.filter, figures: criteria.map((one) => figureConditionOf(one, this.vocabulary)) };
  }

  /** The store proposes a sheet at each figure that may be its rank, and the proposal at its true rank is kept. */
  private async *byParameter(order: ParameterOrder, { first, after }: Q.Slice): AsyncGenerator<Tried> {
    const { criteria } = this.query;
    const sorting = criteria[criterionOn(criteria, order)];
    const isPastRanked = after?.[0] === UNRANKED;
    if (!isPastRanked) {
      const figures = figureOrderOf(order, sorting, this.vocabulary);
      let last: Q.Position = [];
      for await (const match of this.met(this.narrowed(sorting), figures, { first, after })) {
        const [rank, key] = match.position;
        if (rank !== rankOf(match.trials, criteria, order) || (rank === last[0] && key === last[1])) continue;
        last = match.position;
        yield match;
      }
    }
    // Whatever meets that criterion has a figure in the unit that is sorted by.
    if (sorting && (sorting.bounds || order.key.units.length <= 1)) return;
    const byName = { first, after: isPastRanked ? [0, after[1]!] : undefined };
    for await (const match of this.met(this.narrowed(), undefined, byName)) {
      if (rankOf(match.trials, criteria, order) === UNRANKED)
        yield { ...match, position: [UNRANKED, match.position[1]!] };
    }
  }

  /** The proposed sheets that match, each with the trials in which it does. */
  private async *met(...listing: Parameters<PartSearch['batches']>): AsyncGenerator<Tried> {
    for await (const batch of this.batches(...listing)) {
      for (const { item, position, trials } of batch)
        if (trials.some(isMet)) yield { item, position, trials: trials.filter(isMet) };
    }
  }

  /** Each batch is larger than the last, since the more have failed, the more are likely to. */
  private async *batches(
    filter: Q.PartSheetFilter,
    order: Q.PartSheetOrder | Q.FigureOrder | undefined,
    { first, after }: Q.Slice,
  ): AsyncGenerator<Tried[]> {
    const { selection } = this;
    const keys = [...new Set(selection.keys.flatMap((key) => this.vocabulary.synonyms(key)))];
    const needsFacts = Boolean(this.query.kinds?.length) || hasMeasure(filter);
    for (const judged = new Set<unknown>(); ; first = Math.min(MOST_SHEETS_A_READ, first * BATCH_GROWTH)) {
      const { items, hasMore } = await this.store.findPartSheets(
        filter,
        order,
        { first, after },
        needsFacts ? undefined : keys,
      );
      const sheets = new Map(items.map(({ item, position }) => [position[1], item]));
      for (const key of sheets.keys()) judged.add(key);
      if (judged.size > MOST_SHEETS) throw tooManySheets();
      const trials = await this.trialsOfAll([...sheets.values()], selection);
      yield items.map(({ item, position }) => ({ item, position, trials: trials.get(sheets.get(position[1])!) ?? [] }));
      if (!hasMore) return;
      after = items.at(-1)!.position;
    }
  }

  private async trialsOfAll(sheets: readonly Q.PartSheet[], selection: PartSearch['selection']) {
    const { criteria, kinds = [] } = this.query;
    const trials = new Map<Q.PartSheet, Trial[]>();
    await mapInTurns(sheets, (sheet) => {
      const profile = sheet.rows && this.profileOfRows(sheet, sheet.rows, selection.keys);
      if (profile) trials.set(sheet, [{ profile, judgements: criteria.map((one) => judge(profile, one)) }]);
    });
    const others = sheets.filter((sheet) => !trials.has(sheet));
    for await (const batch of profileBatches(this.store, this.vocabulary, others, selection)) {
      const own = kinds.length > 0 ? await kindsOf(this.store, batch) : undefined;
      const fitting = own ? batch.filter((profile) => isOfKinds(own.get(profile)!, kinds)) : batch;
      await mapInTurns(fitting, (profile) => trials.set(profile.sheet, trialsOf(profile, this.query)));
    }
    return trials;
  }
}
