import DataLoader from 'dataloader';
import type { DocumentClass } from '../domain/document-class.js';
import type { RelationType, StoredPage } from '../domain/document-graph.js';
import { FactloomError } from '../domain/errors.js';
import type { FamilyLink } from '../domain/family.js';
import { memoizedByObject } from '../domain/memoize.js';
import type { GraphReader, GraphStore } from '../graph/graph-store.js';
import type {
  Direction,
  FactSelection,
  PartSheet,
  RecordField,
  RecordFilter,
  RelationDetail,
  Slice,
  StoredFact,
} from '../graph/queries.js';
import type { Jobs } from '../jobs/jobs.js';
import type { Unlocker } from '../jobs/unlock.js';
import { Families, familiesAround } from '../link/families.js';
import { readOwnership } from '../link/read-ownership.js';
import { type ProfileSelection, readProfiles } from '../parametric/profile.js';
import { Vocabulary } from '../parametric/vocabulary.js';
import type { KnowledgeGraph } from '../pipeline/knowledge-graph.js';
import { MAX_PAGE_SIZE } from '../schema/connection.js';
import { catalogueOf } from '../transfer/bom/catalogue.js';
import type { Budget } from './budget.js';
import { factsKey, readFacts } from './fact-reads.js';
import { type ListedPage, listedPages, PAGES_PER_READ, wholePages } from './page-reads.js';

/** Far longer than any documented query takes, and shorter than the usual timeout of a proxy. */
const QUERY_TIMEOUT_SECONDS = 30;

/** Batch sizes. Reading this many documents' facts, or this many rows, takes some tens of milliseconds. */
const IDS_PER_READ = 100;
const ROWS_PER_READ = 5000;
/** Roughly the cells of a table, and the facts and records of a datasheet. */
const ROWS_PER_TABLE = 50;
const ROWS_PER_DOCUMENT = 250;

type Batch<T> = (ids: readonly string[]) => Promise<T[]>;

const idsPerRead = (rowsEach: number): number => Math.min(IDS_PER_READ, Math.ceil(ROWS_PER_READ / rowsEach));

/** Creating a reader costs a tenth of a small request, so requests that begin within this time share one. */
const DEADLINE_STEP_MILLISECONDS = 100;
const latestReaders = new WeakMap<GraphStore, { deadline: number; reader: GraphReader }>();

function readerUntil(store: GraphStore, time: number): GraphReader {
  const deadline = Math.ceil(time / DEADLINE_STEP_MILLISECONDS) * DEADLINE_STEP_MILLISECONDS;
  if (latestReaders.get(store)?.deadline !== deadline)
    latestReaders.set(store, { deadline, reader: store.until(deadline) });
  return latestReaders.get(store)!.reader;
}

const vocabularyOf = memoizedByObject((classes: readonly DocumentClass[]) => new Vocabulary(classes));

/** What a caller may do, and which services its request can use. */
export interface RequestOptions {
  /** Only a running server takes uploads. */
  jobs?: Jobs;
  unlocker?: Unlocker;
  /** Without `jobs`, removes the stored jobs of the file with this hash. */
  eraseJobs?: (hash: string) => Promise<void>;
  readOnly?: boolean;
  /** In seconds. */
  queryTimeout?: number;
}

/** The state of one request. Its look-ups are batched, so a field costs one query however many rows select it. */
export class Context {
  /** Each run of an operation sets its own. */
  budget!: Budget;
  readonly jobs?: Jobs;
  readonly unlocker?: Unlocker;
  readonly eraseJobs: RequestOptions['eraseJobs'];
  readonly readOnly: boolean;
  readonly queryTimeout: number;
  /** Whether a document that the request has read from was deleted meanwhile. */
  isStale = false;
  /** The ids of the decisions that its mutations have stored so far. */
  readonly decisionsTaken: string[] = [];
  /** The values that `prefetchFields` has started to resolve. */
  readonly prefetched = new Map<string, Promise<unknown>>();
  private reader: GraphReader;
  private knownClasses?: readonly DocumentClass[];
  /** Made on first use: most requests need one or two. */
  private readonly loaders = new Map<string, DataLoader<string, unknown>>();

  constructor(
    readonly graph: KnowledgeGraph,
    private readonly currentClasses: () => readonly DocumentClass[],
    { jobs, unlocker, eraseJobs, readOnly = false, queryTimeout = QUERY_TIMEOUT_SECONDS }: RequestOptions,
  ) {
    this.reader = graph.store;
    this.jobs = jobs;
    this.unlocker = unlocker;
    this.eraseJobs = jobs ? (hash) => jobs.erase((job) => job.hash === hash) : eraseJobs;
    this.readOnly = readOnly;
    this.queryTimeout = queryTimeout;
  }

  /** Passes each call through `read`. A getter, because Apollo sets the budget on a copy of the context. */
  get store(): GraphReader {
    const method =
      (name: keyof GraphReader) =>
      (...args: unknown[]) =>
        this.read((reader) => (reader[name] as (...args: unknown[]) => Promise<unknown>)(...args));
    return new Proxy(this.reader, { get: (_, name: keyof GraphReader) => method(name) });
  }

  get classes(): readonly DocumentClass[] {
    return (this.knownClasses ??= this.currentClasses());
  }

  get vocabulary(): Vocabulary {
    return vocabularyOf(this.classes);
  }

  /** Starts the query's time limit: reads fail once `queryTimeout` has passed. */
  startTimeLimit(): void {
    this.reader = readerUntil(this.graph.store, Date.now() + this.queryTimeout * 1000);
  }

  /** Uses the store once the budget allows it. */
  read<T>(read: (store: GraphReader) => Promise<T>): Promise<T> {
    return this.budget.read(() => read(this.reader));
  }

  private lookUp<T>(read: (store: GraphReader) => Promise<T>): Promise<T> {
    return this.budget.read(() => read(this.reader), 'lookup');
  }

  private load<T>(loader: string, id: string, batch: Batch<T>, maxBatchSize = IDS_PER_READ): Promise<T> {
    if (!this.loaders.has(loader))
      this.loaders.set(loader, new DataLoader(batch, { maxBatchSize, batchScheduleFn: this.budget.scheduleBatch }));
    return this.loaders.get(loader)!.load(id) as Promise<T>;
  }

  /** Like `load`, for values too large to cache for the whole request. Only simultaneous callers share one. */
  private loadUncached<T>(loader: string, id: string, batch: Batch<T>, maxBatchSize: number) {
    return this.load(loader, id, batch, maxBatchSize).finally(() => this.loaders.get(loader)?.clear(id));
  }

  /** Drops everything that was loaded, which a mutation may have made out of date. */
  clearCache(): void {
    this.loaders.clear();
    this.prefetched.clear();
    this.isStale = false;
  }

  document(id: string) {
    return this.load('document', id, (ids) => this.lookUp((store) => store.documents(ids)));
  }

  /** The document of a fact, part sheet or relation. A query's reads share no snapshot, so it may have been deleted. */
  async source(id: string) {
    return (await this.document(id)) ?? this.failAsDeleted();
  }

  /** Fails the field and marks the request as stale, so that the server runs the query again. */
  failAsDeleted(): never {
    this.isStale = true;
    throw new FactloomError('CONFLICT', 'A document was deleted while the query ran. Ask again.');
  }

  stateOf(document: string) {
    const batch = async (ids: readonly string[]) => {
      const states = new Map((await this.store.documentStates(ids)).map((state) => [state.id, state]));
      return ids.map((id) => states.get(id));
    };
    return this.loadUncached('state', document, batch, idsPerRead(ROWS_PER_DOCUMENT));
  }

  pagesOf(document: string, first: number, count: number): Promise<ListedPage[]> {
    const batch = (ids: readonly string[]) => this.read((store) => listedPages(store, ids, first, count));
    return this.loadUncached(`pages ${first} ${count}`, document, batch, Math.ceil(PAGES_PER_READ / count));
  }

  async page(document: string, number: number): Promise<StoredPage | undefined> {
    const batch = (ids: readonly string[]) => this.read((store) => wholePages(store, ids, number, number));
    return (await this.loadUncached(`page ${number}`, document, batch, PAGES_PER_READ))[0];
  }

  async withWords(page: ListedPage): Promise<StoredPage> {
    return 'words' in page ? page : ((await this.page(page.document, page.number)) ?? this.failAsDeleted());
  }

  factsOf(document: string, which: 'all' | 'held', selection: FactSelection) {
    return this.load(`facts ${which}`, factsKey(document, selection), (keys) =>
      this.lookUp((store) => readFacts(store, which, keys)),
    );
  }

  /** Some of the facts that a document states, by label and then rank. */
  async factsAmong(document: string, ids: readonly string[], selection: FactSelection): Promise<StoredFact[]> {
    const wanted = new Set(ids);
    return (await this.factsOf(document, 'held', selection)).filter(({ id }) => wanted.has(id));
  }

  recordsOf(document: string, filter: RecordFilter, slice: Slice, fields?: RecordField[]) {
    const batch = (ids: readonly string[]) => this.lookUp((store) => store.recordsOf(ids, filter, slice, fields));
    const loader = `records ${JSON.stringify([filter, slice, fields])}`;
    return this.loadUncached(loader, document, batch, idsPerRead(slice.first));
  }

  recordsOfSoleDocument(entity: string, filter: RecordFilter, slice: Slice, fields?: RecordField[]) {
    const batch = (ids: readonly string[]) =>
      this.lookUp((store) => store.recordsOfSoleDocument(ids, filter, slice, fields));
    const loader = `sole records ${JSON.stringify([filter, slice, fields])}`;
    return this.loadUncached(loader, entity, batch, idsPerRead(slice.first));
  }

  tablesOf(document: string, slice: Slice) {
    const batch = (ids: readonly string[]) => this.store.tablesOf(ids, slice);
    const batchSize = idsPerRead(slice.first * ROWS_PER_TABLE);
    return this.loadUncached(`tables ${JSON.stringify(slice)}`, document, batch, batchSize);
  }

  matchingPages(document: string, text: string) {
    return this.load(`matching ${text}`, document, (ids) => this.store.matchingPages(text, ids));
  }

  mentionedIn(document: string) {
    return this.load('mentioned', document, (ids) => this.store.mentionedIn(ids));
  }

  entity(id: string) {
    return this.load('entity', id, (ids) => this.lookUp((store) => store.entities(ids)));
  }

  spellingsOf(entity: string) {
    return this.load('spellings', entity, async (ids) => {
      const texts = new Map(ids.map((id) => [id, new Set<string>()]));
      for (const spelling of await this.graph.printedSpellings(ids, this.store))
        texts.get(spelling.entity)?.add(spelling.text);
      return ids.map((id) => texts.get(id)!);
    });
  }

  documentsOf(entity: string, slice: Slice) {
    const batch = (ids: readonly string[]) => this.store.documentsOf(ids, slice);
    return this.load(`documents ${JSON.stringify(slice)}`, entity, batch, idsPerRead(slice.first));
  }

  describing(entity: string) {
    return this.load('describing', entity, (ids) => this.lookUp((store) => store.describing(ids)));
  }

  relationsOf(
    entity: string,
    type: RelationType,
    direction: Direction,
    slice: Slice,
    wanted: RelationDetail = 'evidence',
  ) {
    const batch = (ids: readonly string[]) =>
      this.lookUp((store) => store.relationsOf(ids, type, direction, slice, wanted));
    return this.load(`${type} ${direction} ${wanted} ${JSON.stringify(slice)}`, entity, batch, idsPerRead(slice.first));
  }

  orderablesOf(part: string) {
    return this.load('orderables', part, async (ids) => {
      const catalogue = await catalogueOf(this.store, ids);
      return ids.map((id) => catalogue.get(id)?.listed ?? []);
    });
  }

  /** Simultaneous callers share one graph walk, so listing a family's members costs no more than asking for one. */
  familiesAround(patent: string) {
    const batch = async (ids: readonly string[]) => {
      const families = await familiesAround(ids, (entities, end) => this.store.familyLinks(entities, end));
      return ids.map(() => families);
    };
    return this.load('families', patent, batch, MAX_PAGE_SIZE);
  }

  /** Maps each patent that has relatives to a key that its whole family shares. */
  familyKeys() {
    const keysOf = (links: FamilyLink[]) => Object.fromEntries(new Families(links).representatives());
    return this.load('family keys', '', async () => [keysOf(await this.store.sharedFamilyLinks())]);
  }

  ownership() {
    return this.load('ownership', '', async () => [await readOwnership(this.store, this.graph.aliases)]);
  }

  profileOf({ part, document, facts }: PartSheet, selection: ProfileSelection) {
    const sheetOf = (key: string) => JSON.parse(key) as PartSheet;
    const batch = (keys: readonly string[]) => readProfiles(this.store, this.vocabulary, keys.map(sheetOf), selection);
    const key = JSON.stringify({ part, document, facts });
    return this.loadUncached(`profile ${JSON.stringify(selection)}`, key, batch, IDS_PER_READ);
  }

  sheetsOf(part: string) {
    return this.load('sheets', part, (ids) => this.store.sheetsOf(ids));
  }
}
