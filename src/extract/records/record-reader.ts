import { type DocumentClass, listsPins, type RecordKind } from '../../domain/document-class.js';
import { groupedBy, groupsOf } from '../../domain/grouped-by.js';
import type { DocumentRecord } from '../../domain/record.js';
import { memoizedByObject } from '../../domain/memoize.js';
import type { LaidOutTable } from '../../domain/table.js';
import { foldLabels, type FoldedNtn } from '../../ml/ntn.js';
import { scorerFor } from '../../ml/pretrained.js';
import { scoreDocument, type Scorer } from '../../ml/scorer.js';
import { type RawScore, confidenceOf, NO_EXAMPLES } from '../calibration.js';
import { type Choice, choiceAmong, chooseKeys, chooseLines, chooseRoles, logProbabilityOf } from './choices.js';
import type { SourcePage } from '../documents/source-page.js';
import { withFamilyRoles } from './family-roles.js';
import type { Roles } from './figure-rows.js';
import { type Grid, gridsOf } from './grid.js';
import { type Draft, labelOf } from './draft.js';
import { headingOf, parameterDraft } from './parameter-drafts.js';
import { OtherTables } from './other-tables.js';
import { LIMITS } from './parameter-limits.js';
import { parameterTableOf } from './parameter-table.js';
import { withWholeParts } from './part-endings.js';
import { readPins } from './pins/read-pins.js';
import { rounded, roundedBox } from './record-fields.js';
import type { RecordModel } from './record-model.js';
import { type Hypothesis, type HypothesisBatch, RecordTriplets } from './record-triplets.js';
import { rowDrafts } from './row-drafts.js';
import { rowLinesOf } from './row-lines.js';

/** The least log-odds for a record. The bar is lower for parameters: a doubtful one is kept for a person to review. */
const [MIN_FOR_PARAMETER, MIN_FOR_ROW] = [-1, 0];
/** The weight of a row's lines, section and keys in its confidence. It is below 1 because a row has many of them. */
const CONTEXT_WEIGHT = 0.3;
/** The probability that a figure beyond its key's `largest` is right. */
const IMPLAUSIBLE = 0.1;

type Scored<Is extends Hypothesis['is']> = Extract<Hypothesis, { is: Is }> & { score: number };

/** A grid with the role of each column and the section of each group of rows. */
interface ClassifiedGrid {
  grid: Grid;
  roles: Choice[];
  sections: Map<string | undefined, Choice>;
}

/** The log-probabilities that a draft's columns have the right roles, and that its section and lines are right. */
interface LogProbabilities {
  columns: number;
  context: number;
}

const namesOf = (choices: readonly Choice[]): (string | undefined)[] => choices.map(({ name }) => name);
const jointLogProbability = (choices: readonly (Choice | undefined)[]): number =>
  choices.reduce((sum, choice) => sum + (choice?.logProbability ?? 0), 0);
const logOddsOf = (logProbability: number): number =>
  logProbability - Math.log(-Math.expm1(Math.min(logProbability, -1e-9)));

/** What is known of a document beside its tables. */
export interface DocumentContext {
  models: readonly string[];
  dates?: DocumentClass['dates'];
  /** Needed only for pins, which are also listed outside tables. */
  pages?: readonly SourcePage[];
}

/** A record, and what its confidence was worked out from. */
export interface ScoredRecord {
  record: Omit<DocumentRecord, 'rank'>;
  rawScore: RawScore;
}

/** Reads one kind of record from a document's tables. */
export class RecordReader {
  private readonly triplets: RecordTriplets;
  private readonly scorer: Scorer;
  private readonly ntn: FoldedNtn;
  private readonly others: OtherTables;

  constructor(
    readonly kind: RecordKind,
    private readonly model: RecordModel,
  ) {
    this.triplets = new RecordTriplets(kind);
    this.scorer = scorerFor(model.network, this.triplets.definitions);
    this.ntn = foldLabels(this.scorer.ntn);
    this.others = new OtherTables(kind);
  }

  /** Every row that is more likely a record than not. */
  candidates(grids: readonly Grid[], document: DocumentContext): ScoredRecord[] {
    const read = this.classifyGrids(
      grids.filter((grid) => !this.others.isUnlike(grid)).map((grid) => withWholeParts(grid, document.models)),
    );
    const drafts = this.kind.keys ? this.parametersOf(read, document) : this.rowsOf(read, document);
    const scored = this.scored<'record' | 'context' | 'key'>(this.triplets.ofRows([...drafts.keys()]));
    const hypotheses = groupedBy(scored, ({ draft }) => draft);
    return [...drafts].flatMap(([draft, logProbabilities]) =>
      this.recordOf(draft, hypotheses.get(draft)!, logProbabilities),
    );
  }

  read(grids: readonly Grid[], document: DocumentContext): DocumentRecord[] {
    return this.candidates(grids, document).map(({ record }, i) => Object.assign(record, { rank: i + 1 }));
  }

  /** A function that gives the roles of a table's columns, under its last header. It scores a table only when asked. */
  rolesIn(grids: readonly Grid[]): (table: LaidOutTable) => Choice[] {
    const last = new Map(grids.map((grid) => [grid.table, grid]));
    return memoizedByObject((table) => (last.has(table) ? this.classifyGrids([last.get(table)!])[0]!.roles : []));
  }

  /** The keys that some rows may have, with their scores. */
  scoreKeys(drafts: readonly Draft[]): Scored<'key'>[] {
    return this.scored(this.triplets.ofRows(drafts)).filter((hypothesis) => hypothesis.is === 'key');
  }

  /** Per grid, the role of each column. */
  roles(grids: readonly Grid[]): (string | undefined)[][] {
    return this.classifyGrids(grids).map(({ roles }) => namesOf(roles));
  }

  private classifyGrids(grids: readonly Grid[]): ClassifiedGrid[] {
    const hypotheses = groupedBy(this.scored<'role' | 'section'>(this.triplets.ofTables(grids)), ({ grid }) => grid);
    return grids.map((grid) => {
      const own = hypotheses.get(grid) ?? [];
      const roles = own.filter((hypothesis) => hypothesis.is === 'role');
      const sections = own.filter((hypothesis) => hypothesis.is === 'section');
      const onColumns = groupsOf(roles, ({ column }) => column);
      const onGroups = groupedBy(sections, ({ group }) => group);
      return {
        grid,
        roles: chooseRoles(onColumns, !!this.kind.keys),
        sections: new Map([...onGroups].map(([group, rivals]) => [group, choiceAmong(rivals)])),
      };
    });
  }

  private rowsOf(grids: readonly ClassifiedGrid[], { dates }: DocumentContext): Map<Draft, LogProbabilities> {
    const drafts = new Map<Draft, LogProbabilities>();
    for (const { grid, roles } of grids) {
      for (const draft of rowDrafts(grid, namesOf(roles), this.kind, dates))
        drafts.set(draft, { columns: jointLogProbability(draft.sources.map((column) => roles[column])), context: 0 });
    }
    return drafts;
  }

  private parametersOf(grids: readonly ClassifiedGrid[], { models }: DocumentContext): Map<Draft, LogProbabilities> {
    const withRoles = grids.map((read) => ({
      read,
      grid: read.grid,
      roles: withFamilyRoles(read.grid, this.others.withListNames(read.grid, namesOf(read.roles) as Roles)),
    }));
    const tables = this.others.specifications(withRoles, models).map(({ read, grid, roles }) => {
      const table = parameterTableOf(grid, roles);
      return { ...read, table, rows: rowLinesOf(table) };
    });
    const lines = new Set(tables.flatMap(({ rows }) => [...rows.values()].flat()));
    const scores = new Map(this.scored<'line'>(this.triplets.ofLines(lines)).map(({ line, score }) => [line, score]));
    const drafts = new Map<Draft, LogProbabilities>();
    for (const { table, rows, roles, sections } of tables) {
      for (const [row, found] of rows) {
        const chosen = chooseLines(found, (line) => scores.get(line)!);
        const section = sections.get(headingOf(table, row));
        const draft = parameterDraft(table, { row, lines: chosen.lines, section: section?.name }, models);
        if (!draft) continue;
        const columns = jointLogProbability(
          draft.sources.map((column) => (roles[column]!.name === table.roles[column] ? roles[column] : undefined)),
        );
        drafts.set(draft, { columns, context: jointLogProbability([chosen, section]) });
      }
    }
    return drafts;
  }

  /**
   * The record for a draft, unless it scores too low. Its confidence combines the scores of the row, its columns,
   * lines, section and keys with the OCR confidence.
   */
  private recordOf(
    draft: Draft,
    hypotheses: readonly Scored<'record' | 'context' | 'key'>[],
    logProbabilities: LogProbabilities,
  ): ScoredRecord | [] {
    const { score } = hypotheses.find(({ is }) => is === 'record')!;
    const ofRow = logProbabilityOf(score) + logProbabilities.columns;
    if (logOddsOf(ofRow) < (this.kind.keys ? MIN_FOR_PARAMETER : MIN_FOR_ROW)) return [];
    const keys = chooseKeys(hypotheses.filter((hypothesis) => hypothesis.is === 'key'));
    const ofContext = [...keys, ...hypotheses.filter(({ is }) => is === 'context')].reduce(
      (sum, hypothesis) => sum + logProbabilityOf(hypothesis.score),
      logProbabilities.context,
    );
    const logProbability = ofRow + CONTEXT_WEIGHT * ofContext;
    const rawScore = { logOdds: logOddsOf(logProbability), ocrConfidence: 1, scanned: false };
    // The network was calibrated on digital datasheets, so OCR errors are accounted for separately.
    const read = draft.ocrConfidence * (keys.some(({ name }) => this.isImplausible(draft, name)) ? IMPLAUSIBLE : 1);
    // The heuristics were tuned on the calibration datasheets, so calibration may only lower the probability.
    const calibrated = confidenceOf(this.model.calibrations[this.kind.name] ?? NO_EXAMPLES, rawScore);
    const probability = Math.min(Math.exp(logProbability), calibrated);
    const { testConditions, text, page, box } = draft;
    const columns = keys.length
      ? Object.assign({}, draft.columns, { keys: keys.map(({ name }) => name) })
      : draft.columns;
    const record = {
      kind: this.kind.name,
      label: labelOf(this.kind, columns),
      columns,
      ...(testConditions && { testConditions }),
      text,
      score: rounded(keys[0]?.score ?? score),
      confidence: rounded(read * probability),
      status: 'accepted' as const,
      page,
      box: roundedBox(box),
    };
    return { record, rawScore };
  }

  private isImplausible({ columns }: Draft, key: string): boolean {
    const { largest = Infinity } = this.kind.keys!.find(({ name }) => name === key)!;
    return LIMITS.some((limit) => Math.abs(Number(columns[limit])) > largest);
  }

  private scored<Is extends Hypothesis['is']>(batch: HypothesisBatch): Scored<Is>[] {
    const scores = scoreDocument(this.scorer.embeddings, this.ntn, batch.triplets);
    const all = batch.hypotheses as Scored<Is>[][];
    all.forEach((own, label) => own.forEach((hypothesis, i) => (hypothesis.score = scores[label]![i]!)));
    return ([] as Scored<Is>[]).concat(...all);
  }
}

/** The records of some kinds, by kind and then in reading order. */
export function readRecords(
  readers: readonly RecordReader[],
  tables: readonly LaidOutTable[],
  document: DocumentContext,
): DocumentRecord[] {
  const grids = gridsOf(tables);
  const { models, pages = [] } = document;
  return readers.flatMap((reader) =>
    listsPins(reader.kind)
      ? readPins(reader.kind, { models, pages, tables, rolesOf: reader.rolesIn(grids) })
      : reader.read(grids, document),
  );
}
