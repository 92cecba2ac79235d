import { hubOf } from '../domain/document-graph.js';
import type { Entity } from '../domain/entity.js';
import { isSuccession } from '../domain/ownership.js';
import { mapInSlices } from '../domain/time-slices.js';
import type { Support } from './attachment.js';
import { changingListing } from './changing-order.js';
import type { MaybePromise, CountedRows, FactColumns, FoundRelation, ForId, Reads } from './engine.js';
import { comparisonsOf, narrowedByEntity } from './fact-comparisons.js';
import { parseFamilyLinks } from './family-links.js';
import { factColumns, factFromRow, type FlatFact } from './flat-fact.js';
import { type FlatRecord, recordColumns, recordFromRow } from './flat-record.js';
import type { GraphReader } from './graph-store.js';
import { countedListingOf, listingOf, perId, type Window, windowOf } from './listing.js';
import { withDismissed, linkLookup, storedDocument } from './lookups.js';
import { decodePage } from './page-encoding.js';
import { unpackTable } from './packed-table.js';
import type * as Q from './queries.js';
import { byLabelAndRank, factId } from './rows.js';
import { searchReader } from './search-reader.js';
import { sheetReader } from './sheet-reader.js';
import { ascending, sortKey } from './sort-key.js';
import { sortedDocuments } from './sorted-documents.js';
import { successionOf } from './succession-rows.js';
import { Totals } from './totals.js';

/** Two large companies can be joined by millions of equally short paths. Only this many are ranked by confidence. */
const PATHS_CONSIDERED = 10_000;

const itself = <T>(item: T): T => item;

/** The same page of each id's own list, from one query. */
async function pagePerId<Row, T>(
  ids: readonly string[],
  slice: Q.Slice,
  read: (row: Row) => T,
  ask: (ids: readonly string[], window: Window) => MaybePromise<ForId<CountedRows<Row>>[]>,
): Promise<Q.CountedListing<T>[]> {
  const window = windowOf(slice);
  return (await perId(ids, (all) => ask(all, window))).map(([page]) => countedListingOf(page, slice, read));
}

const storedFact = (document: string, flat: FlatFact, entity: Entity | null): Q.StoredFact =>
  Object.assign(factFromRow(flat), { id: factId(document, flat.key), document, entity });

const recordListing = (document: string, page: CountedRows<FlatRecord> | undefined, slice: Q.Slice) =>
  countedListingOf(page, slice, (flat) =>
    Object.assign(recordFromRow(flat), { id: factId(document, flat.key), document }),
  );

const columnsFor = (fields?: readonly Q.FactField[]): FactColumns => ({
  columns: factColumns(fields),
  entities: fields?.includes('entity') ?? true,
});

function relationOf({ type, from, to, supports }: FoundRelation): Q.Relation {
  const all = JSON.parse(supports) as Support[];
  if (isSuccession(type)) return { type, from, to, confidence: 1, evidence: [], date: successionOf(all).date };
  const evidence = all
    .map(([document, facts, confidence]) => ({
      document,
      facts: facts.map((key) => factId(document, key)),
      confidence,
    }))
    .sort((a, b) => b.confidence - a.confidence || ascending(a.document, b.document));
  return { type, from, to, confidence: evidence[0]!.confidence, evidence };
}

const endsOf = ({ type, from, to }: FoundRelation): Q.Relation => ({ type, from, to, confidence: 0, evidence: [] });

/** Implements GraphReader on an engine: batching, paging, counts from the totals, and decoding of rows. */
export function graphReader(reads: Reads): GraphReader {
  const totals = async () => new Totals(await reads.totals());
  const reader: GraphReader = {
    ...linkLookup(reads),
    ...searchReader(reads),
    ...sheetReader(reads),

    async documents(ids) {
      const found = ids.length > 0 ? await reads.documents(ids) : [];
      const byId = new Map(found.map((one) => [one.id, storedDocument(one)]));
      return ids.map((id) => byId.get(id) ?? null);
    },
    async findDocuments(filter, slice, order) {
      const window = windowOf(slice);
      const rows = await (order ? sortedDocuments(reads, filter, order, window) : reads.findDocuments(filter, window));
      return listingOf(rows, slice, storedDocument);
    },
    async countDocuments(filter) {
      if (filter.facts?.length || filter.reviewed || filter.outdated || filter.lacking || filter.onePerPatent)
        return reads.countDocuments(narrowedByEntity(filter));
      if (filter.entity === undefined) return (await totals()).documents(filter.class);
      if (filter.class !== undefined || typeof filter.entity !== 'string') return reads.countDocuments(filter);
      return (await reader.documentsOf([filter.entity], { first: 0 }))[0]!.total;
    },
    async pagesOf(documents, { from = 1, to = Number.MAX_SAFE_INTEGER } = {}) {
      const pages = await perId(documents, (ids) => reads.pagesOf(ids, from, to));
      const unpacked = await Promise.all(pages.map((rows) => mapInSlices(rows, ({ packed }) => decodePage(packed))));
      return unpacked.map((each) => each.sort((a, b) => a.number - b.number));
    },
    async factsOf(documents, which = 'all', { labels, fields } = {}) {
      const query = { held: which === 'held', labels, ...columnsFor(fields) };
      const found = await perId(documents, (ids) => reads.factsOf(ids, query));
      return found.map(([row], index) => {
        if (!row) return [];
        const targets = new Map(row.entities.flatMap(([entity, keys]) => keys.map((key) => [key, entity] as const)));
        const facts = row.facts.map((flat) => storedFact(documents[index]!, flat, targets.get(flat.key) ?? null));
        return facts.sort(byLabelAndRank);
      });
    },
    async recordsOf(documents, filter, slice, fields) {
      const window = windowOf(slice);
      const found = await perId(documents, (ids) => reads.recordsOf(ids, filter, window, recordColumns(fields)));
      return documents.map((document, index) => recordListing(document, found[index]![0], slice));
    },
    async recordsOfSoleDocument(entities, filter, slice, fields) {
      const found = await perId(
        entities,
        (ids) => reads.recordsOfSoleDocument?.(ids, filter, windowOf(slice), recordColumns(fields)) ?? [],
      );
      return found.map(([page]) => page && { document: page.document, ...recordListing(page.document, page, slice) });
    },
    tablesOf: (documents, slice) => pagePerId(documents, slice, unpackTable, (...read) => reads.tablesOf(...read)),
    async mentionedIn(documents) {
      return (await perId(documents, (ids) => reads.mentionedIn(ids))).map((rows) =>
        rows
          .map(({ entity, describes }) => ({ entity, describes }))
          .sort((a, b) => ascending(a.entity.id, b.entity.id)),
      );
    },

    async findFacts(filter, order, slice, fields) {
      const rows = await reads.findFacts(filter, order, windowOf(slice), columnsFor(fields));
      return listingOf(rows, slice, ({ source, fact, entity }) =>
        Object.assign(storedFact(source.id, fact, entity), { source: storedDocument(source) }),
      );
    },
    async countFacts(filter) {
      const narrowed =
        (filter.document ?? filter.refersTo ?? filter.class) !== undefined ||
        comparisonsOf(filter).some(([field]) => field !== 'label');
      return narrowed ? reads.countFacts(filter) : (await totals()).facts(filter.statuses, filter.label);
    },

    async entities(ids) {
      return (await perId(ids, (all) => reads.entities(all))).map(([row]) =>
        row ? withDismissed(row.entity, row.dismissed) : null,
      );
    },
    async findEntities(filter, slice) {
      return listingOf(await reads.findEntities(filter, windowOf(slice)), slice, itself);
    },
    async countEntities(filter) {
      const isNarrowed = filter.namePrefix || filter.described !== undefined;
      return isNarrowed ? reads.countEntities(filter) : (await totals()).entities(filter.type);
    },
    documentsOf: (ids, slice) => pagePerId(ids, slice, storedDocument, (...read) => reads.documentsOf(...read)),
    async describing(entities) {
      return (await perId(entities, (ids) => reads.describing(ids))).map((rows) =>
        rows
          .map(({ document }) => storedDocument(document))
          .sort((a, b) => ascending(sortKey(a.name, a.id), sortKey(b.name, b.id))),
      );
    },
    relationsOf(entities, type, direction, slice, wanted = 'evidence') {
      const end = (hubOf(type) === 'from') === (direction === 'out') ? 'hub' : 'leaf';
      return pagePerId(entities, slice, wanted === 'evidence' ? relationOf : endsOf, (ids, window) =>
        reads.relationsOf(ids, type, end, window, wanted === 'evidence'),
      );
    },

    countPatents: (filter, by, slice) => changingListing(slice, (rest) => reads.countPatents(filter, by, rest), itself),
    countPatentGroups: async (filter, by) => reads.countPatentGroups(filter, by),

    familyLinks: async (ids, end) => (ids.length > 0 ? parseFamilyLinks(await reads.familyLinks(ids, end)) : []),
    sharedFamilyLinks: async () => parseFamilyLinks(await reads.sharedFamilyLinks()),

    async shortestPaths(query) {
      if (query.from === query.to) return (await reader.entities([query.from]))[0] ? [[]] : [];
      if (query.maxSteps < 1 || query.through.length === 0) return [];
      return (await reads.shortestPaths(query, PATHS_CONSIDERED)).map((path) => path.map(relationOf));
    },

    havingVectors: async (ids) => (ids.length > 0 ? reads.havingVectors(ids) : []),
    similarDocuments: async (query) => reads.similarDocuments(query),

    async findSuggestions({ entities }, slice) {
      return countedListingOf(await reads.findSuggestions(entities, windowOf(slice)), slice, itself);
    },
  };
  return reader;
}
