import { FactloomError } from '../domain/errors.js';
import { mapInSlices } from '../domain/time-slices.js';
import { comparisonsOf } from '../graph/fact-comparisons.js';
import type { GraphReader } from '../graph/graph-store.js';
import { UNRANKED, windowOf } from '../graph/listing.js';
import type * as Q from '../graph/queries.js';
import type { ParameterRow } from '../search/parameters/row.js';
import type { Criterion } from './criterion.js';
import { figureConditionOf, figureOrderOf } from './figure-conditions.js';
import { isOfKinds, keysOfKinds, kindsOf } from './kinds.js';
import { criterionOn, evaluatePart, isByParameter, isMatch, rankOf, selectionFor, testCriteria } from './part-query.js';
import type { Evaluation, ParameterOrder, PartQuery } from './part-query.js';
import { type PartProfile, profileBatches, profileOfRows, type ProfileSelection, withKeys } from './profile.js';
import type { Vocabulary } from './vocabulary.js';

export interface Match {
  sheet: Q.PartSheet;
  category?: string;
  maker?: string;
  /** The names of the packages in which it matches. */
  packages: string[];
  /** Present only if kinds were requested. */
  kinds?: string[];
}

/** A search holds this many part sheets in memory, and takes some seconds to evaluate them. */
const MAX_EVALUATED = 100_000;
/** Reading this many part sheets with their rows takes some tens of milliseconds. */
const MAX_BATCH_SIZE = 2000;
/** A page reads this share more than it needs, so that a few failures do not cost a second read. */
const SPARE_SHARE = 0.1;
const BATCH_GROWTH = 3;

const tooManySheets = (): FactloomError =>
  new FactloomError(
    'QUERY_TOO_COSTLY',
    `The search would judge more than ${MAX_EVALUATED} parts. Narrow it with a category, a package or a maker.`,
  );

/** All the part sheets that pass a filter in the store. Too many is an error. */
export async function allPartSheets(store: GraphReader, filter: Q.PartSheetFilter): Promise<Q.PartSheet[]> {
  const { items, hasMore } = await store.findPartSheets(filter, undefined, { first: MAX_EVALUATED });
  if (hasMore) throw tooManySheets();
  return items.map(({ item }) => item);
}

/** The fields of a fact that every profile has. */
const TEXTS = ['label', 'value'];

const hasMeasure = ({ ratings = [] }: Q.PartSheetFilter): boolean =>
  ratings.some(({ label, refersTo }) => label !== 'category' && !refersTo);

/** A part sheet that the store proposed, with its evaluations. It has none if it is of an unwanted kind. */
interface Proposal {
  item: Q.PartSheet;
  position: Q.Position;
  evaluations: Evaluation[];
}

/** A match. If its rows alone decided that, it keeps the one evaluation that covers all its packages. */
export interface FoundSheet extends Q.PartSheet {
  evaluation?: Evaluation;
}

/**
 * One search for parts. The store proposes part sheets from its indexes, in order, and each is evaluated here against
 * its own rows, so that both stores follow the same rules. Reading stops when the page is full.
 */
export class PartSearch {
  private all?: Promise<Q.PartSheet[]>;
  private described?: { matches: Promise<Match[]>; withKinds: boolean; hasBegun: boolean };

  constructor(
    readonly store: GraphReader,
    readonly vocabulary: Vocabulary,
    readonly query: PartQuery,
  ) {}

  /** Whether the store's results need checking here. A rating, for one, may apply only to another package. */
  get needsEvaluation(): boolean {
    const { filter, criteria, kinds = [], order } = this.query;
    return criteria.length + kinds.length > 0 || isByParameter(order) || Boolean(filter.packages && hasMeasure(filter));
  }

  async find(slice: Q.Slice): Promise<Q.Listing<FoundSheet>> {
    const { filter, order } = this.query;
    if (!this.needsEvaluation) return this.store.findPartSheets(filter, order as Q.PartSheetOrder | undefined, slice);
    const { limit } = windowOf(slice);
    const wanted = { first: limit + Math.round(limit * SPARE_SHARE), after: slice.after };
    const found: Proposal[] = [];
    const inOrder = isByParameter(order) ? this.byParameter(order, wanted) : this.scan(this.narrowed(), order, wanted);
    for await (const match of inOrder) if (found.push(match) === limit) break;
    const items = found.slice(0, slice.first).map(({ item, position, evaluations: [first] }) => {
      const { part, document, facts, source, rows } = item;
      const evaluation = first!.profile.parameters === rows ? first : undefined;
      return { item: { part, document, facts, source, evaluation }, position };
    });
    return { items, hasMore: found.length > slice.first };
  }

  async count(): Promise<number> {
    return this.needsEvaluation ? (await this.sheets()).length : this.store.countPartSheets(this.query.filter);
  }

  /** All matching part sheets. */
  sheets(): Promise<Q.PartSheet[]> {
    const collect = async () => {
      const sheets: Q.PartSheet[] = [];
      if (!this.needsEvaluation) return allPartSheets(this.store, this.query.filter);
      await this.forEachEvaluated(this.narrowed(), ({ part, document, facts }, evaluations) => {
        if (evaluations.some(isMatch)) sheets.push({ part, document, facts });
      });
      return sheets;
    };
    return (this.all ??= collect());
  }

  /** All matches, with their category, maker and packages. Facets that ask before the read begins share it. */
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
      const found = withKinds ? await kindsOf(store, await withKeys(store, batch, keysOfKinds(query.category))) : [];
      const kinds = new Map([...found].map(([{ sheet }, own]) => [sheet, own]));
      await mapInSlices(batch, (profile) => {
        const { sheet, category, maker } = profile;
        const packages = evaluatePart(profile, query).flatMap((each) => (isMatch(each) ? (each.package ?? []) : []));
        matches.push({ sheet, category, maker: maker?.name, packages, kinds: kinds.get(sheet) });
      });
    }
    return matches;
  }

  /** Calls `use` with the evaluations of each part sheet that passes a filter in the store. */
  async forEachEvaluated(filter: Q.PartSheetFilter, use: (sheet: Q.PartSheet, evaluations: Evaluation[]) => void) {
    for await (const batch of this.batches(filter, undefined, { first: MAX_BATCH_SIZE }))
      await mapInSlices(batch, ({ item, evaluations }) => use(item, evaluations));
  }

  /** Tries to build a profile from rows alone. That needs a known category if any of the keys has synonyms. */
  profileOfRows(sheet: Q.PartSheet, rows: ParameterRow[], keys: readonly string[]): PartProfile | undefined {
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

  /** The filter plus the index tests for the criteria, except for `sorting`, which the order tests already. */
  private narrowed(sorting?: Criterion): Q.PartSheetFilter {
    const criteria = this.query.criteria.filter((criterion) => criterion !== sorting);
    return { ...this.query.filter, figures: criteria.map((one) => figureConditionOf(one, this.vocabulary)) };
  }

  /** The store proposes a part sheet once for each figure that may rank it. Only the one at its true rank is kept. */
  private async *byParameter(order: ParameterOrder, { first, after }: Q.Slice): AsyncGenerator<Proposal> {
    const { criteria } = this.query;
    const sorting = criteria[criterionOn(criteria, order)];
    const isPastRanked = after?.[0] === UNRANKED;
    if (!isPastRanked) {
      const figures = figureOrderOf(order, sorting, this.vocabulary);
      let last: Q.Position = [];
      for await (const match of this.scan(this.narrowed(sorting), figures, { first, after })) {
        const [rank, key] = match.position;
        if (rank !== rankOf(match.evaluations, criteria, order) || (rank === last[0] && key === last[1])) continue;
        last = match.position;
        yield match;
      }
    }
    // Every match of that criterion has a figure in the sort unit, so none is unranked.
    if (sorting && (sorting.bounds || order.key.units.length <= 1)) return;
    const byName = { first, after: isPastRanked ? [0, after[1]!] : undefined };
    for await (const match of this.scan(this.narrowed(), undefined, byName)) {
      if (rankOf(match.evaluations, criteria, order) === UNRANKED)
        yield { ...match, position: [UNRANKED, match.position[1]!] };
    }
  }

  /** The proposed part sheets that match, each with only its matching evaluations. */
  private async *scan(...listing: Parameters<PartSearch['batches']>): AsyncGenerator<Proposal> {
    for await (const batch of this.batches(...listing)) {
      for (const { item, position, evaluations } of batch)
        if (evaluations.some(isMatch)) yield { item, position, evaluations: evaluations.filter(isMatch) };
    }
  }

  /** Batches grow, since needing another one suggests that many proposals fail. */
  private async *batches(
    filter: Q.PartSheetFilter,
    order: Q.PartSheetOrder | Q.FigureOrder | undefined,
    { first, after }: Q.Slice,
  ): AsyncGenerator<Proposal[]> {
    const { selection } = this;
    const keys = [...new Set(selection.keys.flatMap((key) => this.vocabulary.synonyms(key)))];
    const needsFacts = Boolean(this.query.kinds?.length) || hasMeasure(filter);
    const rowKeys = needsFacts ? undefined : keys;
    for (const evaluated = new Set<unknown>(); ; first = Math.min(MAX_BATCH_SIZE, first * BATCH_GROWTH)) {
      const { items, hasMore } = await this.store.findPartSheets(filter, order, { first, after }, rowKeys);
      const sheets = new Map(items.map(({ item, position }) => [position[1], item]));
      for (const key of sheets.keys()) evaluated.add(key);
      if (evaluated.size > MAX_EVALUATED) throw tooManySheets();
      const bySheet = await this.evaluateAll([...sheets.values()], selection);
      const evaluationsAt = ([, key]: Q.Position) => bySheet.get(sheets.get(key)!) ?? [];
      yield items.map(({ item, position }) => ({ item, position, evaluations: evaluationsAt(position) }));
      if (!hasMore) return;
      after = items.at(-1)!.position;
    }
  }

  private async evaluateAll(sheets: readonly Q.PartSheet[], selection: PartSearch['selection']) {
    const { criteria, kinds = [] } = this.query;
    const evaluations = new Map<Q.PartSheet, Evaluation[]>();
    await mapInSlices(sheets, (sheet) => {
      const profile = sheet.rows && this.profileOfRows(sheet, sheet.rows, selection.keys);
      if (profile) evaluations.set(sheet, [{ profile, results: testCriteria(profile, criteria) }]);
    });
    const others = sheets.filter((sheet) => !evaluations.has(sheet));
    for await (const batch of profileBatches(this.store, this.vocabulary, others, selection)) {
      const own = kinds.length > 0 ? await kindsOf(this.store, batch) : undefined;
      const fitting = own ? batch.filter((profile) => isOfKinds(own.get(profile)!, kinds)) : batch;
      await mapInSlices(fitting, (profile) => evaluations.set(profile.sheet, evaluatePart(profile, this.query)));
    }
    return evaluations;
  }
}
