import { type DocumentClass, listsPins } from '../domain/document-class.js';
import { FactloomError } from '../domain/errors.js';
import type { Fact } from '../domain/fact.js';
import type { Page, RawPage } from '../domain/page.js';
import type { DocumentRecord } from '../domain/record.js';
import type { LaidOutTable } from '../domain/table.js';
import { fold, type FoldedNtn } from '../ml/ntn.js';
import { scoreDocument } from '../ml/scorer.js';
import { withCitations } from './citations/with-citations.js';
import { readClaims } from './claims/read-claims.js';
import { ClassExtractor } from './class-extractor.js';
import { claimsOn } from './classify.js';
import { withoutCovers } from './documents/covers.js';
import { divide } from './documents/divide.js';
import { MOST_COVERS, numberedFromOne } from './documents/front-pages.js';
import { type Recogniser, type SourcePage, sourcePage } from './documents/openings.js';
import { beforeForeignPages, pagesFor, withoutDrawingSheets } from './documents/own-pages.js';
import { AddedRecords } from './extension/added-records.js';
import { contextOf, named, wholeClass } from './extension/whole-class.js';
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
import { statingParagraphs } from './stated/whole-paragraphs.js';
import { withWholeAbstract } from './whole-abstract.js';

export interface Extraction {
  class: string | null;
  facts: Fact[];
  records?: DocumentRecord[];
}

export interface Extractor {
  classes: DocumentClass[];
  /** How many of a document's pages that are not blank can bear on its class and facts. */
  pagesNeeded: number;
  /** A file's pages, document by document. A page with several receipts is cut into a page for each. */
  divide(pages: readonly SourcePage[], layOut: (page: RawPage) => Page, className?: string): SourcePage[][];
  /**
   * Recognises the class unless one is named, and passes over covers. A document that fits no class gets no facts.
   * Its records come from `tables`, which are those of all its pages. `later` are its pages beyond `pagesNeeded`.
   */
  extract(
    pages: readonly Page[],
    className?: string,
    tables?: readonly LaidOutTable[],
    later?: readonly SourcePage[],
  ): Extraction;
  /** The facts and claims that typeset pages state. Only labels that a user has added to the class need a network. */
  extractStated(pages: readonly RawPage[], className: string, layOut: (page: RawPage) => Page): Extraction;
}

export function extractorOf(models: readonly ClassModel[]): Extractor {
  const classes = models.map((model) => wholeClass((model.extension ?? model).documentClass));
  const loaded = new Map<ClassModel, { steps: ClassExtractor; ntn: FoldedNtn }>();

  const readers = new Map<DocumentClass, RecordReader[]>();
  const addedRecords = new Map<ClassModel, AddedRecords>();
  let recordModel: RecordModel | undefined;

  function recordsOf(
    documentClass: DocumentClass,
    facts: Fact[],
    tables: readonly LaidOutTable[],
    pages?: readonly SourcePage[],
  ): DocumentRecord[] {
    const { records = [], dates } = documentClass;
    const kinds = records.filter(({ from }) => !from);
    if (!kinds.length || !(tables.length || kinds.some(listsPins))) return [];
    if (!readers.has(documentClass))
      readers.set(
        documentClass,
        kinds.map((kind) => new RecordReader(kind, (recordModel ??= readRecordModel()))),
      );
    const models = facts.flatMap(({ entityType, status, value }) =>
      entityType === 'Part' && status === 'accepted' ? value : [],
    );
    return readRecords(readers.get(documentClass)!, tables, { models, dates, pages });
  }

  function factsOf(model: ClassModel, pages: readonly Page[]): Fact[] {
    const { documentClass, scorer, calibration } = model;
    if (!documentClass.labels.length) return [];
    if (!loaded.has(model)) loaded.set(model, { steps: new ClassExtractor(documentClass), ntn: fold(scorer.ntn) });
    const { steps, ntn } = loaded.get(model)!;
    const numbered = numberedFromOne(pages);
    const prospects = steps.prospects(numbered);
    const scores = scoreDocument(scorer.embeddings, ntn, prospects.triplets);
    const facts = steps.choose(prospects, scores, calibration).map(({ fact }) => fact);
    const front = numbered.slice(0, documentClass.pages);
    return withPackagedParts(facts, front).map((fact) => ({ ...fact, page: pages[fact.page - 1]!.number }));
  }

  function extendedRecords(
    extension: ClassModel,
    found: Extraction,
    tables: readonly LaidOutTable[],
  ): DocumentRecord[] {
    const { documentClass } = extension;
    if (!documentClass.records?.length || !tables.length) return found.records ?? [];
    if (!addedRecords.has(extension))
      addedRecords.set(extension, new AddedRecords(documentClass, (recordModel ??= readRecordModel())));
    const added = addedRecords.get(extension)!;
    return added.applyTo(found.records ?? [], recordsOf(added.toRead, found.facts, tables));
  }

  /** An extension comes last, and has its own network, so that it has no bearing on what its base finds. */
  function extended(
    extension: ClassModel,
    found: Extraction,
    pages: readonly Page[],
    tables: readonly LaidOutTable[],
  ): Extraction {
    const { documentClass } = extension;
    const isAdded = ({ label }: Fact): boolean => Boolean(named(documentClass.labels, label));
    const kept = found.facts.filter((fact) => !isAdded(fact));
    const records = extendedRecords(extension, found, tables);
    const rated = withRatings(contextOf(documentClass), [...kept, ...factsOf(extension, pages)], records, tables);
    return { class: found.class, facts: [...kept, ...rated.filter(isAdded)], ...(records.length > 0 && { records }) };
  }

  /** Reads pages as the class that is given, or else as the first that they bear out. */
  function read(
    pages: readonly Page[],
    given?: ClassModel,
    wantedBy = (documentClass: DocumentClass): Page[] => pages.slice(0, documentClass.pages),
  ): { model: ClassModel; facts: Fact[] } | undefined {
    if (given) return { model: given, facts: factsOf(given, wantedBy(given.documentClass)) };
    for (const { model, holds } of claimsOn(models, pages)) {
      const facts = factsOf(model, wantedBy(model.documentClass));
      if (holds(facts)) return { model, facts };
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
    pagesNeeded: MOST_COVERS + Math.max(...classes.map(({ pages }) => pages)),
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
      const rest = kept === own ? later : [];
      const whole = [...own.map(sourcePage), ...later];
      const stated = kept === own ? found.facts : factsOf(model, pagesFor(documentClass, kept, rest));
      const facts = withCitations(
        withWholeAbstract(withoutOwnPhase(stated, documentClass), documentClass, whole),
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
      const wanted = pagesFor(contextOf(model.extension.documentClass), kept, rest);
      return extended(model.extension, extraction, wanted, tables);
    },
    extractStated(pages, className, layOut) {
      const { documentClass, extension } = modelOf(className)!;
      const paragraphs = statingParagraphs(pages);
      const [facts, records] = [statedFacts(documentClass, paragraphs), statedClaims(documentClass, paragraphs)];
      const extraction = { class: className, facts, ...(records.length > 0 && { records }) };
      if (!extension) return extraction;
      const wanted = pages.slice(0, contextOf(extension.documentClass).pages);
      return extended(extension, extraction, wanted.map(layOut), []);
    },
  };
}

/** Loads the shipped classes, and those that were trained into `classesFolder`. */
export const openExtractor = ({ classesFolder }: { classesFolder?: string } = {}): Extractor =>
  extractorOf(loadModels(classesFolder));
