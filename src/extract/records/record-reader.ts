import { type DocumentClass, listsPins, type RecordKind } from '../../domain/document-class.js';
import { groupedBy, groupsOf } from '../../domain/grouped-by.js';
import type { DocumentRecord } from '../../domain/record.js';
import { rememberedWith } from '../../domain/remembered.js';
import type { LaidOutTable } from '../../domain/table.js';
import { fold, type FoldedNtn } from '../../ml/ntn.js';
import { scorerFor } from '../../ml/pretrained.js';
import { scoreDocument, type Scorer } from '../../ml/scorer.js';
import { type Belief, confidenceOf, UNTAUGHT } from '../calibration.js';
import { type Choice, choiceAmong, chooseKeys, chooseLines, chooseRoles, logChanceOf } from './choices.js';
import type { SourcePage } from '../documents/openings.js';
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
import type { RecordModel } from './record-model.js';
import { type Claim, type Claims, RecordTriplets } from './record-triplets.js';
import { rowDrafts } from './row-drafts.js';
import { rowLinesOf } from './row-lines.js';

/** The log-odds from which a row is a record. A doubtful parameter is kept, with its doubt, for a person to look at. */
const [LEAST_FOR_PARAMETER, LEAST_FOR_ROW] = [-1, 0];
/** A doubt about a row's lines, section or keys counts for less than one about its figures, since there are many of them. */
const CONTEXT_WEIGHT = 0.3;
/** The chance that a figure beyond its key's `largest` is right. */
const IMPLAUSIBLE = 0.1;

type Scored<Is extends Claim['is']> = Extract<Claim, { is: Is }> & { score: number };

/** What has been decided of a grid. */
interface ReadGrid {
  grid: Grid;
  roles: Choice[];
  sections: Map<string | undefined, Choice>;
}

/** The logs of the chances that a draft's columns have their roles, and that it has its section and its lines. */
interface Doubts {
  columns: number;
  context: number;
}

const logChanceOfAll = (choices: readonly (Choice | undefined)[]): number =>
  choices.reduce((sum, choice) => sum + (choice?.logChance ?? 0), 0);
const logOddsOf = (logChance: number): number => logChance - Math.log(-Math.expm1(Math.min(logChance, -1e-9)));
const rounded = (value: number): number => Math.round(value * 1e4) / 1e4;

/** What is known of a document beside its tables. */
export interface Sheet {
  models: readonly string[];
  dates?: DocumentClass['dates'];
  /** Pins are also listed in text. */
  pages?: readonly SourcePage[];
}

/** A record, and what its confidence was worked out from. */
export interface BelievedRecord {
  record: Omit<DocumentRecord, 'rank'>;
  belief: Belief;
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
    this.ntn = fold(this.scorer.ntn);
    this.others = new OtherTables(kind);
  }

  /** Every row that is more likely a record than not. */
  candidates(grids: readonly Grid[], sheet: Sheet): BelievedRecord[] {
    const read = this.readGrids(
      grids.filter((grid) => !this.others.isUnlike(grid)).map((grid) => withWholeParts(grid, sheet.models)),
    );
    const drafts = this.kind.keys ? this.parametersOf(read, sheet) : this.rowsOf(read, sheet);
    const claims = groupedBy(
      this.scored<'record' | 'context' | 'key'>(this.triplets.ofRows([...drafts.keys()])),
      ({ draft }) => draft,
    );
    return [...drafts].flatMap(([draft, doubts]) => this.recordOf(draft, claims.get(draft)!, doubts));
  }

  read(grids: readonly Grid[], sheet: Sheet): DocumentRecord[] {
    return this.candidates(grids, sheet).map(({ record }, i) => Object.assign(record, { rank: i + 1 }));
  }

  /** The role of each column of a table, under its last header. Few tables are asked about, and only those are scored. */
  rolesIn(grids: readonly Grid[]): (table: LaidOutTable) => Choice[] {
    const last = new Map(grids.map((grid) => [grid.table, grid]));
    return rememberedWith((table) => (last.has(table) ? this.readGrids([last.get(table)!])[0]!.roles : []));
  }

  /** The keys that some rows may have, with their scores. */
  scoreKeys(drafts: readonly Draft[]): Scored<'key'>[] {
    return this.scored(this.triplets.ofRows(drafts)).filter((claim) => claim.is === 'key');
  }

  /** Per grid, the role of each column. */
  roles(grids: readonly Grid[]): (string | undefined)[][] {
    return this.readGrids(grids).map(({ roles }) => roles.map(({ name }) => name));
  }

  private readGrids(grids: readonly Grid[]): ReadGrid[] {
    const claims = groupedBy(this.scored<'role' | 'section'>(this.triplets.ofTables(grids)), ({ grid }) => grid);
    return grids.map((grid) => {
      const own = claims.get(grid) ?? [];
      const onColumns = groupsOf(
        own.filter((claim) => claim.is === 'role'),
        ({ column }) => column,
      );
      const onGroups = groupedBy(
        own.filter((claim) => claim.is === 'section'),
        ({ group }) => group,
      );
      return {
        grid,
        roles: chooseRoles(onColumns, !!this.kind.keys),
        sections: new Map([...onGroups].map(([group, rivals]) => [group, choiceAmong(rivals)])),
      };
    });
  }

  private rowsOf(grids: readonly ReadGrid[], { dates }: Sheet): Map<Draft, Doubts> {
    return new Map(
      grids.flatMap(({ grid, roles }) =>
        rowDrafts(
          grid,
          roles.map(({ name }) => name),
          this.kind,
          dates,
        ).map((draft): [Draft, Doubts] => [
          draft,
          { columns: logChanceOfAll(draft.sources.map((column) => roles[column])), context: 0 },
        ]),
      ),
    );
  }

  private parametersOf(grids: readonly ReadGrid[], { models }: Sheet): Map<Draft, Doubts> {
    const withRoles = grids.map((read) => ({
      read,
      grid: read.grid,
      roles: withFamilyRoles(
        read.grid,
        this.others.withListNames(read.grid, read.roles.map(({ name }) => name) as Roles),
      ),
    }));
    const tables = this.others.specifications(withRoles, models).map(({ read, grid, roles }) => {
      const table = parameterTableOf(grid, roles);
      return { ...read, table, rows: rowLinesOf(table) };
    });
    const lines = new Set(tables.flatMap(({ rows }) => [...rows.values()].flat()));
    const scores = new Map(this.scored<'line'>(this.triplets.ofLines(lines)).map(({ line, score }) => [line, score]));
    const drafts = new Map<Draft, Doubts>();
    for (const { table, rows, roles, sections } of tables) {
      for (const [row, found] of rows) {
        const chosen = chooseLines(found, (line) => scores.get(line)!);
        const section = sections.get(headingOf(table, row));
        const draft = parameterDraft(table, { row, lines: chosen.lines, section: section?.name }, models);
        if (!draft) continue;
        const columns = logChanceOfAll(
          draft.sources.map((column) => (roles[column]!.name === table.roles[column] ? roles[column] : undefined)),
        );
        drafts.set(draft, { columns, context: logChanceOfAll([chosen, section]) });
      }
    }
    return drafts;
  }

  /** All that decides a figure's meaning lowers its confidence where it is in doubt: the row, its columns, its lines, its section, its keys, its OCR. */
  private recordOf(
    draft: Draft,
    claims: readonly Scored<'record' | 'context' | 'key'>[],
    doubts: Doubts,
  ): BelievedRecord | [] {
    const { score } = claims.find(({ is }) => is === 'record')!;
    const ofRow = logChanceOf(score) + doubts.columns;
    if (logOddsOf(ofRow) < (this.kind.keys ? LEAST_FOR_PARAMETER : LEAST_FOR_ROW)) return [];
    const keys = chooseKeys(claims.filter((claim) => claim.is === 'key'));
    const ofContext = [...keys, ...claims.filter(({ is }) => is === 'context')].reduce(
      (sum, claim) => sum + logChanceOf(claim.score),
      doubts.context,
    );
    const logChance = ofRow + CONTEXT_WEIGHT * ofContext;
    const belief = { logOdds: logOddsOf(logChance), reading: 1, scanned: false };
    // The network is calibrated on digital sheets, so it knows nothing of misread figures.
    const read = draft.reading * (keys.some(({ name }) => this.isImplausible(draft, name)) ? IMPLAUSIBLE : 1);
    // The rules were fitted to the sheets that calibrate the network, so calibration may lower its belief but not raise it.
    const chance = Math.min(
      Math.exp(logChance),
      confidenceOf(this.model.calibrations[this.kind.name] ?? UNTAUGHT, belief),
    );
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
      confidence: rounded(read * chance),
      status: 'accepted' as const,
      page,
      box: { x: rounded(box.x), y: rounded(box.y), width: rounded(box.width), height: rounded(box.height) },
    };
    return { record, belief };
  }

  private isImplausible({ columns }: Draft, key: string): boolean {
    const { largest = Infinity } = this.kind.keys!.find(({ name }) => name === key)!;
    return LIMITS.some((limit) => Math.abs(Number(columns[limit])) > largest);
  }

  private scored<Is extends Claim['is']>({ triplets, claims }: Claims): Scored<Is>[] {
    const scores = scoreDocument(this.scorer.embeddings, this.ntn, triplets);
    const all: Scored<Is>[] = [];
    claims.forEach((own, label) =>
      own.forEach((claim, i) => {
        (claim as Scored<Is>).score = scores[label]![i]!;
        all.push(claim as Scored<Is>);
      }),
    );
    return all;
  }
}

/** The records of some kinds, by kind and then in reading order. */
export function readRecords(
  readers: readonly RecordReader[],
  tables: readonly LaidOutTable[],
  sheet: Sheet,
): DocumentRecord[] {
  const grids = gridsOf(tables);
  return readers.flatMap((reader) =>
    listsPins(reader.kind)
      ? readPins(reader.kind, {
          models: sheet.models,
          pages: sheet.pages ?? [],
          tables,
          rolesOf: reader.rolesIn(grids),
        })
      : reader.read(grids, sheet),
  );
}
