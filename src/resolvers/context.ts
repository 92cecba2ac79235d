import DataLoader from 'dataloader';
import type { DocumentClass } from '../domain/document-class.js';
import type { RelationType, StoredPage } from '../domain/document-graph.js';
import { FactloomError } from '../domain/errors.js';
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
import { type ProfileSelection, readProfiles } from '../parametric/profile.js';
import { Vocabulary } from '../parametric/vocabulary.js';
import { Families, familiesAround } from '../link/families.js';
import { readOwnership } from '../link/read-ownership.js';
import type { KnowledgeGraph } from '../pipeline/knowledge-graph.js';
import { catalogueOf } from '../transfer/bom/catalogue.js';
import { MAX_PAGE_SIZE } from '../schema/connection.js';
import type { Budget } from './budget.js';
import { factsWanted, readFacts } from './fact-reads.js';
import { type ListedPage, listedPages, PAGES_A_READ, wholePages } from './page-reads.js';

/** Many times what any documented question takes, and less than proxies wait by default. */
const QUERY_TIMEOUT_SECONDS = 30;

/** A read of this many documents' facts, or of this many rows, takes some hundredths of a second. */
const IDS_A_READ = 100;
const ROWS_A_READ = 5000;
/** About as many as a table has cells, and a whole datasheet facts and records. */
const ROWS_A_TABLE = 50;
const ROWS_A_DOCUMENT = 250;

const idsARead = (rowsEach: number): number => Math.min(IDS_A_READ, Math.ceil(ROWS_A_READ / rowsEach));

/** Making a reader costs a tenth of a small request, so those that begin within this time share one. */
const DEADLINE_STEP_MILLISECONDS = 100;
const latestReaders = new WeakMap<GraphStore, { deadline: number; reader: GraphReader }>();

function readerUntil(store: GraphStore, time: number): GraphReader {
  const deadline = Math.ceil(time / DEADLINE_STEP_MILLISECONDS) * DEADLINE_STEP_MILLISECONDS;
  if (latestReaders.get(store)?.deadline !== deadline)
    latestReaders.set(store, { deadline, reader: store.until(deadline) });
  return latestReaders.get(store)!.reader;
}

const vocabularies = new WeakMap<readonly DocumentClass[], Vocabulary>();

/** What sets one caller apart from another. */
export interface Terms {
  /** Only a running server takes uploads. */
  jobs?: Jobs;
  unlocker?: Unlocker;
  /** Without `jobs`, removes the stored jobs of the file with this hash. */
  eraseJobs?: (hash: string) => Promise<void>;
  readOnly?: boolean;
  /** In seconds. */
  queryTimeout?: number;
}

/** What one request may use. Its look-ups are batched, so a field costs one query however many rows ask for it. */
export class Context {
  /** Each run of an operation sets its own. */
  budget!: Budget;
  readonly jobs?: Jobs;
  readonly unlocker?: Unlocker;
  readonly eraseJobs: Terms['eraseJobs'];
  readonly readOnly: boolean;
  readonly queryTimeout: number;
  /** Whether a document that the request has read from was deleted meanwhile. */
  isStale = false;
  /** The ids of the decisions that its mutations have stored so far. */
  readonly decisionsTaken: string[] = [];
  /** The values of the fields that `withReadsAhead` has started. */
  readonly readsAhead = new Map<string, Promise<unknown>>();
  private reader: GraphReader;
  private knownClasses?: readonly DocumentClass[];
  /** Made on first use: most requests need one or two. */
  private readonly loaders = new Map<string, DataLoader<string, unknown>>();

  constructor(
    readonly graph: KnowledgeGraph,
    private readonly currentClasses: () => readonly DocumentClass[],
    { jobs, unlocker, eraseJobs, readOnly = false, queryTimeout = QUERY_TIMEOUT_SECONDS }: Terms,
  ) {
    this.reader = graph.store;
    this.jobs = jobs;
    this.unlocker = unlocker;
    this.eraseJobs = jobs ? (hash) => jobs.erase((job) => job.hash === hash) : eraseJobs;
    this.readOnly = readOnly;
    this.queryTimeout = queryTimeout;
  }

  /** Each call is one `read`. It is no property, because Apollo copies the context and the copy gets the budget. */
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
    if (!vocabularies.has(this.classes)) vocabularies.set(this.classes, new Vocabulary(this.classes));
    return vocabularies.get(this.classes)!;
  }

  /** From now on, reads have `queryTimeout` to finish in. */
  startClock(): void {
    this.reader = readerUntil(this.graph.store, Date.now() + this.queryTimeout * 1000);
  }

  /** Uses the store once the budget allows it. */
  read<T>(read: (store: GraphReader) => Promise<T>): Promise<T> {
    return this.budget.read(() => read(this.reader));
  }

  private lookUp<T>(read: (store: GraphReader) => Promise<T>): Promise<T> {
    return this.budget.read(() => read(this.reader), 'lookup');
  }

  private load<T>(
    loader: string,
    id: string,
    batch: (ids: readonly string[]) => Promise<T[]>,
    maxBatchSize = IDS_A_READ,
  ): Promise<T> {
    if (!this.loaders.has(loader))
      this.loaders.set(loader, new DataLoader(batch, { maxBatchSize, batchScheduleFn: this.budget.scheduleBatch }));
    return this.loaders.get(loader)!.load(id) as Promise<T>;
  }

  /** For what is too large to keep until the request ends. Only those who ask at the same time share it. */
  private loadBriefly<T>(loader: string, id: string, batch: (ids: readonly string[]) => Promise<T[]>, most: number) {
    return this.load(loader, id, batch, most).finally(() => this.loaders.get(loader)?.clear(id));
  }

  /** After a mutation, what was loaded may be out of date. */
  forget(): void {
    this.loaders.clear();
    this.readsAhead.clear();
    this.isStale = false;
  }

  document(id: string) {
    return this.load('document', id, (ids) => this.lookUp((store) => store.documents(ids)));
  }

  /** The document that a fact, a sheet or a relation was found in. A query's reads share no snapshot, so it may be gone. */
  async source(id: string) {
    return (await this.document(id)) ?? this.deletedMeanwhile();
  }

  deletedMeanwhile(): never {
    this.isStale = true;
    throw new FactloomError('CONFLICT', 'A document was deleted while the query ran. Ask again.');
  }

  stateOf(document: string) {
    const batch = async (ids: readonly string[]) => {
      const states = new Map((await this.store.documentStates(ids)).map((state) => [state.id, state]));
      return ids.map((id) => states.get(id));
    };
    return this.loadBriefly('state', document, batch, idsARead(ROWS_A_DOCUMENT));
  }

  pagesOf(document: string, first: number, count: number): Promise<ListedPage[]> {
    const batch = (ids: readonly string[]) => this.read((store) => listedPages(store, ids, first, count));
    return this.loadBriefly(`pages ${first} ${count}`, document, batch, Math.ceil(PAGES_A_READ / count));
  }

  async page(document: string, number: number): Promise<StoredPage | undefined> {
    const batch = (ids: readonly string[]) => this.read((store) => wholePages(store, ids, number, number));
    return (await this.loadBriefly(`page ${number}`, document, batch, PAGES_A_READ))[0];
  }

  async withWords(page: ListedPage): Promise<StoredPage> {
    return 'words' in page ? page : ((await this.page(page.document, page.number)) ?? this.deletedMeanwhile());
  }

  factsOf(document: string, which: 'all' | 'held', selection: FactSelection) {
    return this.load(`facts ${which}`, factsWanted(document, selection), (keys) =>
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
    return this.loadBriefly(
      `records ${JSON.stringify([filter, slice, fields])}`,
      document,
      batch,
      idsARead(slice.first),
    );
  }

  recordsOfSoleDocument(entity: string, filter: RecordFilter, slice: Slice, fields?: RecordField[]) {
    const batch = (ids: readonly string[]) =>
      this.lookUp((store) => store.recordsOfSoleDocument(ids, filter, slice, fields));
    const loader = `sole records ${JSON.stringify([filter, slice, fields])}`;
    return this.loadBriefly(loader, entity, batch, idsARead(slice.first));
  }

  tablesOf(document: string, slice: Slice) {
    const batch = (ids: readonly string[]) => this.store.tablesOf(ids, slice);
    return this.loadBriefly(`tables ${JSON.stringify(slice)}`, document, batch, idsARead(slice.first * ROWS_A_TABLE));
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
    return this.load(`documents ${JSON.stringify(slice)}`, entity, batch, idsARead(slice.first));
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
    return this.load(`${type} ${direction} ${wanted} ${JSON.stringify(slice)}`, entity, batch, idsARead(slice.first));
  }

  orderablesOf(part: string) {
    return this.load('orderables', part, async (ids) => {
      const catalogue = await catalogueOf(this.store, ids);
      return ids.map((id) => catalogue.get(id)?.listed ?? []);
    });
  }

  /** All that ask at once share one walk, so a list of one family's members costs no more than one of them. */
  familiesAround(patent: string) {
    const batch = async (ids: readonly string[]) => {
      const families = await familiesAround(ids, (entities, end) => this.store.familyLinks(entities, end));
      return ids.map(() => families);
    };
    return this.load('families', patent, batch, MAX_PAGE_SIZE);
  }

  /** The patents of the whole graph that are not alone, each with a key that its family shares. */
  familyKeys() {
    const batch = async () => [
      Object.fromEntries(new Families(await this.store.sharedFamilyLinks()).representatives()),
    ];
    return this.load('family keys', '', batch);
  }

  ownership() {
    return this.load('ownership', '', async () => [await readOwnership(this.store, this.graph.aliases)]);
  }

  profileOf({ part, document, facts }: PartSheet, selection: ProfileSelection) {
    const batch = (keys: readonly string[]) =>
      readProfiles(
        this.store,
        this.vocabulary,
        keys.map((key) => JSON.parse(key) as PartSheet),
        selection,
      );
    const key = JSON.stringify({ part, document, facts });
    return this.loadBriefly(`profile ${JSON.stringify(selection)}`, key, batch, IDS_A_READ);
  }

  sheetsOf(part: string) {
    return this.load('sheets', part, (ids) => this.store.sheetsOf(ids));
  }
}
