import { type DocumentClass, listsPins, type RecordKind } from '../domain/document-class.js';
import { FactloomError } from '../domain/errors.js';
import type { Fact } from '../domain/fact.js';
import type { Page, RawPage } from '../domain/page.js';
import type { DocumentRecord } from '../domain/record.js';
import { memoizedByObject } from '../domain/memoize.js';
import type { LaidOutTable } from '../domain/table.js';
import { foldLabels } from '../ml/ntn.js';
import { scoreDocument } from '../ml/scorer.js';
import { withCitations } from './citations/with-citations.js';
import { readClaims } from './claims/read-claims.js';
import { ClassExtractor } from './class-extractor.js';
import { matchClasses } from './classify.js';
import { withoutCovers } from './documents/covers.js';
import { divide } from './documents/divide.js';
import { MAX_COVERS, numberedFromOne } from './documents/content-pages.js';
import { type Recogniser, type SourcePage, sourcePage } from './documents/source-page.js';
import { beforeForeignPages, pagesFor, withoutDrawingSheets } from './documents/own-pages.js';
import { AddedRecords } from './extension/added-records.js';
import { classWithRivals, findByName, mergedClass } from './extension/merged-class.js';
import { type ClassModel, loadModels } from './model-file.js';
import { withoutOwnPhase } from './national-phase.js';
import { withOrderedPackages } from './ordered-packages.js';
import { withPackagedParts } from './packaged-parts.js';
import { withRatings } from './ratings/choose-ratings.js';
import { withLetteredPackages } from './records/order-numbers/lettered-packages.js';
import { readOrderNumbers } from './records/order-numbers/read-order-numbers.js';
import { readRecordModel, type RecordModel } from './records/record-model.js';
import { readRecords, RecordReader } from './records/record-reader.js';
import { statedClaims } from './stated/stated-claims.js';
import { statedFacts } from './stated/stated-facts.js';
import { markedParagraphs } from './stated/whole-paragraphs.js';
import { withWholeAbstract } from './whole-abstract.js';

export interface Extraction {
  class: string | null;
  facts: Fact[];
  records?: DocumentRecord[];
}

export interface Extractor {
  classes: DocumentClass[];
  /** How many of a document's first pages, not counting blank ones, are needed for its class and facts. */
  pagesNeeded: number;
  /** Splits a file's pages into documents. A page with several receipts is cut into a page for each. */
  divide(pages: readonly SourcePage[], layOut: (page: RawPage) => Page, className?: string): SourcePage[][];
  /**
   * Recognises the class unless one is named, and skips cover pages. A document that fits no class gets no facts.
   * Records come from `tables`, which must be those of all its pages. `later` are its pages beyond `pagesNeeded`.
   */
  extract(
    pages: readonly Page[],
    className?: string,
    tables?: readonly LaidOutTable[],
    later?: readonly SourcePage[],
  ): Extraction;
  /** The facts and claims that a file marks up, as an office's XML does. Only labels added by a user need a network. */
  extractStated(pages: readonly RawPage[], className: string, layOut: (page: RawPage) => Page): Extraction;
}

/** The kinds of record that are read from tables, unlike claims and order numbers. */
const tableKindsOf = ({ records = [] }: DocumentClass): RecordKind[] => records.filter(({ from }) => !from);

export function extractorOf(models: readonly ClassModel[]): Extractor {
  const classes = models.map((model) => mergedClass((model.extension ?? model).documentClass));
  let recordModel: RecordModel | undefined;
  const loadRecordModel = (): RecordModel => (recordModel ??= readRecordModel());
  const prepared = memoizedByObject(({ documentClass, scorer }: ClassModel) => ({
    steps: new ClassExtractor(documentClass),
    ntn: foldLabels(scorer.ntn),
  }));
  const readersOf = memoizedByObject((documentClass: DocumentClass) =>
    tableKindsOf(documentClass).map((kind) => new RecordReader(kind, loadRecordModel())),
  );
  const addedRecordsOf = memoizedByObject((extension: DocumentClass) => new AddedRecords(extension, loadRecordModel()));

  function recordsOf(
    documentClass: DocumentClass,
    facts: Fact[],
    tables: readonly LaidOutTable[],
    pages?: readonly SourcePage[],
  ): DocumentRecord[] {
    if (!tableKindsOf(documentClass).some((kind) => tables.length || listsPins(kind))) return [];
    const models = facts.flatMap(({ entityType, status, value }) =>
      entityType === 'Part' && status === 'accepted' ? value : [],
    );
    return readRecords(readersOf(documentClass), tables, { models, dates: documentClass.dates, pages });
  }

  function factsOf(model: ClassModel, pages: readonly Page[]): Fact[] {
    const { documentClass, scorer, calibration } = model;
    if (!documentClass.labels.length) return [];
    const { steps, ntn } = prepared(model);
    const numbered = numberedFromOne(pages);
    const found = steps.candidateSet(numbered);
    const scores = scoreDocument(scorer.embeddings, ntn, found.triplets);
    const facts = steps.choose(found, scores, calibration).map(({ fact }) => fact);
    const front = numbered.slice(0, documentClass.pages);
    return withPackagedParts(facts, front).map((fact) => ({ ...fact, page: pages[fact.page - 1]!.number }));
  }

  /** Adds an extension's facts and records. It runs last with its own network, so it cannot affect its base. */
  function applyExtension(
    extension: ClassModel,
    found: Extraction,
    pages: readonly Page[],
    tables: readonly LaidOutTable[],
  ): Extraction {
    const { documentClass } = extension;
    const isAdded = ({ label }: Fact): boolean => Boolean(findByName(documentClass.labels, label));
    const kept = found.facts.filter((fact) => !isAdded(fact));
    let records = found.records ?? [];
    if (documentClass.records?.length && tables.length) {
      const added = addedRecordsOf(documentClass);
      records = added.applyTo(records, recordsOf(added.toRead, found.facts, tables));
    }
    const rated = withRatings(classWithRivals(documentClass), [...kept, ...factsOf(extension, pages)], records, tables);
    return { class: found.class, facts: [...kept, ...rated.filter(isAdded)], ...(records.length > 0 && { records }) };
  }

  /** Extracts facts with the given model, or else with the first matching class that its own facts confirm. */
  function read(
    pages: readonly Page[],
    given?: ClassModel,
    selectPages = (documentClass: DocumentClass): Page[] => pages.slice(0, documentClass.pages),
  ): { model: ClassModel; facts: Fact[] } | undefined {
    if (given) return { model: given, facts: factsOf(given, selectPages(given.documentClass)) };
    for (const { model, isConfirmedBy } of matchClasses(models, pages)) {
      const facts = factsOf(model, selectPages(model.documentClass));
      if (isConfirmedBy(facts)) return { model, facts };
    }
    return undefined;
  }

  const recogniser = (forced?: ClassModel): Recogniser => ({
    models: forced ? [forced] : models,
    isForced: forced !== undefined,
    read(pages, documentClass) {
      const found = read(pages, forced ?? modelOf(documentClass?.name));
      const facts = found?.facts.filter(({ status }) => status === 'accepted');
      return found && { documentClass: found.model.documentClass, facts: facts! };
    },
  });

  function modelOf(className?: string): ClassModel | undefined {
    const model = models.find(({ documentClass }) => documentClass.name === className);
    if (model || className === undefined) return model;
    const names = classes.map(({ name }) => name).join(', ');
    throw new FactloomError(
      'NOT_FOUND',
      `There is no class "${className}". Use one of ${names}, or make it with "factloom train".`,
    );
  }

  return {
    classes,
    pagesNeeded: MAX_COVERS + Math.max(...classes.map(({ pages }) => pages)),
    divide: (pages, layOut, className) => divide(recogniser(modelOf(className)), pages, layOut),
    extract(first, className, tables = [], others = []) {
      const { pages, later } = withoutDrawingSheets(first, others);
      const given = modelOf(className);
      const own = withoutCovers(recogniser(given), pages);
      const found = read(own, given, (documentClass) => pagesFor(documentClass, own, later));
      if (!found) return { class: null, facts: [] };
      const { model } = found;
      const { documentClass } = model;
      const kept = beforeForeignPages(own, { documentClass, facts: found.facts });
      // If pages of another document follow, the facts are extracted again without them.
      const rest = kept === own ? later : [];
      const whole = [...own.map(sourcePage), ...later];
      const ownFacts = kept === own ? found.facts : factsOf(model, pagesFor(documentClass, kept, rest));
      const facts = withCitations(
        withWholeAbstract(withoutOwnPhase(ownFacts, documentClass), documentClass, whole),
        documentClass,
        whole,
      );
      const rows = [...recordsOf(documentClass, facts, tables, whole), ...readClaims(documentClass, whole)];
      const isOwn = ({ page }: DocumentRecord): boolean => kept === own || page <= kept.at(-1)!.number;
      const ratedBy = (some: DocumentRecord[]): Fact[] => withRatings(documentClass, facts, some.filter(isOwn), tables);
      const rated = ratedBy(rows);
      // The order numbers need the ratings' parts, and may in turn tell which package a rating is for.
      const orderables = readOrderNumbers(documentClass, { facts: rated, rows }, tables, whole);
      const lettered = withLetteredPackages(rows, orderables);
      const records = [...lettered, ...orderables];
      const packaged = withOrderedPackages(documentClass, lettered === rows ? rated : ratedBy(lettered), records);
      const extraction = { class: documentClass.name, facts: packaged, ...(records.length > 0 && { records }) };
      if (!model.extension) return extraction;
      const wanted = pagesFor(classWithRivals(model.extension.documentClass), kept, rest);
      return applyExtension(model.extension, extraction, wanted, tables);
    },
    extractStated(pages, className, layOut) {
      const { documentClass, extension } = modelOf(className)!;
      const paragraphs = markedParagraphs(pages);
      const [facts, records] = [statedFacts(documentClass, paragraphs), statedClaims(documentClass, paragraphs)];
      const extraction = { class: className, facts, ...(records.length > 0 && { records }) };
      if (!extension) return extraction;
      const wanted = pages.slice(0, classWithRivals(extension.documentClass).pages);
      return applyExtension(extension, extraction, wanted.map(layOut), []);
    },
  };
}

/** Loads the shipped classes, and those that were trained into `classesFolder`. */
export const openExtractor = ({ classesFolder }: { classesFolder?: string } = {}): Extractor =>
  extractorOf(loadModels(classesFolder));
