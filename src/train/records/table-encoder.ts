import type { RecordKind } from '../../domain/document-class.js';
import type { Roles } from '../../extract/records/figure-rows.js';
import type { Grid } from '../../extract/records/grid.js';
import type { Draft } from '../../extract/records/draft.js';
import { chooseLines } from '../../extract/records/choices.js';
import { headingOf, parameterDraft } from '../../extract/records/parameter-drafts.js';
import { parameterTableOf } from '../../extract/records/parameter-table.js';
import { type RowLine, rowLinesOf } from '../../extract/records/row-lines.js';
import type { Hypothesis, HypothesisBatch, RecordTriplets } from '../../extract/records/record-triplets.js';
import { rowDrafts } from '../../extract/records/row-drafts.js';
import type { PretrainingExample } from '../fitting/pretrain.js';
import type { GeneratedOutline } from './generated-outlines.js';
import type { GeneratedRow } from './generated-rows.js';
import type { GeneratedParameters } from './parameter-tables.js';
import { hasContextOf, isTruePin, parametersLike, type DatasheetTruth } from './datasheet-truth.js';
import { trueLines } from './true-lines.js';
import { trueParameterRoles, truePinRoles, type TrueRoles } from './true-roles.js';
import { repeated } from '../generate/wording.js';

/** Log-odds that leave no doubt. */
const CERTAIN = 10;
/** Real tables are few, so their examples about lines are repeated to weigh as much as the generated ones. */
const LINE_REPEATS = 2;

/** Whether a claim is true; undefined where that is not known. */
type Judge = (claim: Hypothesis) => boolean | undefined;

const roleJudge =
  (roles: TrueRoles): Judge =>
  (claim) =>
    claim.is !== 'role' || roles[claim.column] === undefined ? undefined : roles[claim.column] === claim.name;

const known = (roles: TrueRoles): (string | undefined)[] => roles.map((role) => role ?? undefined);

/** Turns the tables of one source document, real or generated, into training examples for one kind of record. */
export class TableEncoder {
  constructor(
    private readonly triplets: RecordTriplets,
    private readonly source: string,
  ) {}

  /** A table with one record in each row. */
  rowTable(grid: Grid, roles: TrueRoles, isRecord: (draft: Draft) => boolean): PretrainingExample[] {
    const drafts = rowDrafts(grid, known(roles), this.triplets.kind, undefined);
    return [
      ...this.encode(this.triplets.ofTables([grid]), roleJudge(roles)),
      ...this.encode(this.triplets.ofRows(drafts), (claim) => 'draft' in claim && isRecord(claim.draft)),
    ];
  }

  /** A generated table of parameters trains column roles and sections. Only real tables show how rows go wrong. */
  generatedParameters({ grid, roles, section }: GeneratedParameters): PretrainingExample[] {
    const judge: Judge = (claim) => (claim.is === 'section' ? claim.name === section : roleJudge(roles)(claim));
    return this.encode(this.triplets.ofTables([grid]), judge);
  }

  /** Trains which lines of text belong to which rows of figures. */
  outline({ grid, roles, about }: GeneratedOutline): PretrainingExample[] {
    const answers = new Map<RowLine, boolean>();
    for (const [{ level }, found] of rowLinesOf(parameterTableOf(grid, roles)))
      for (const each of found) answers.set(each, about.get(each.line.printed)!.includes(level));
    return this.lines(answers);
  }

  /** Trains which keys a parameter has. */
  keys(rows: readonly GeneratedRow[]): PretrainingExample[] {
    const keys = new Map(rows.map(({ draft, keys }) => [draft, keys]));
    const judge: Judge = (claim) => (claim.is === 'key' ? keys.get(claim.draft)!.includes(claim.name) : undefined);
    return this.encode(this.triplets.ofRows([...keys.keys()]), judge);
  }

  /** The labelled pages of a real datasheet. For kinds that have no truth, its parameter tables are negative examples. */
  datasheet(grids: readonly Grid[], truth: DatasheetTruth, parameters: RecordKind): PretrainingExample[] {
    const { kind } = this.triplets;
    return grids.flatMap((grid, i) => {
      if (!truth.pages.includes(grid.table.page)) return [];
      if (kind.keys) return this.realParameters(grid, grids[i - 1], truth);
      if (kind.name === 'pins')
        return this.rowTable(grid, truePinRoles(grid, kind, truth), (draft) => isTruePin(draft, truth));
      const noRoles = grid.headers.map(() => null);
      return trueParameterRoles(grid, parameters, truth).some(Boolean) ? this.rowTable(grid, noRoles, () => false) : [];
    });
  }

  private realParameters(grid: Grid, before: Grid | undefined, truth: DatasheetTruth): PretrainingExample[] {
    const { triplets } = this;
    const roles = trueParameterRoles(grid, triplets.kind, truth);
    const models = truth.fields?.model ?? [];
    const table = parameterTableOf(grid, known(roles) as Roles);
    const rows = [...rowLinesOf(table)].map(([row, found]) => ({
      row,
      found,
      answers: trueLines(row, found, grid.table.page, truth),
    }));
    const sections = new Map<string | undefined, string>();
    const read = (): Draft[] =>
      rows.flatMap(({ row, found, answers }) => {
        // Where the truth cannot tell, a line belongs to the rows that its cell spans.
        const isAbout = (each: RowLine): boolean =>
          answers.get(each) ?? (each.line.owner.first <= row.last && each.line.owner.last >= row.first);
        const { lines } = chooseLines(found, (each) => (isAbout(each) ? CERTAIN : -CERTAIN));
        return parameterDraft(table, { row, lines, section: sections.get(headingOf(table, row)) }, models) ?? [];
      });
    for (const draft of read().reverse()) {
      const [like, ...others] = parametersLike(draft, truth);
      if (like && others.every(({ section }) => section === like.section)) sections.set(draft.group, like.section);
    }
    const onLines = new Map(rows.flatMap(({ answers }) => [...answers].filter(([, answer]) => answer !== undefined)));
    const ofLines = this.lines(onLines);
    const onTable: Judge = (claim) => {
      if (!('grid' in claim) || claim.grid !== grid) return undefined;
      return claim.is === 'section' && sections.has(claim.group)
        ? sections.get(claim.group) === claim.name
        : roleJudge(roles)(claim);
    };
    const onRow: Judge = (claim) => {
      if (!('draft' in claim)) return undefined;
      const like = parametersLike(claim.draft, truth);
      if (claim.is === 'record') return like.length > 0;
      if (!like.length || (claim.is === 'key' && !truth.labelledKeys?.has(claim.name))) return undefined;
      return like.some((row) =>
        claim.is === 'key' ? row.keys?.includes(claim.name) : hasContextOf(claim.draft, row, truth),
      );
    };
    return [
      ...this.encode(triplets.ofTables(before ? [before, grid] : [grid]), onTable),
      ...this.encode(triplets.ofRows(read()), onRow),
      ...repeated(LINE_REPEATS, () => ofLines).flat(),
    ];
  }

  private lines(answers: Map<RowLine, boolean | undefined>): PretrainingExample[] {
    return this.encode(
      this.triplets.ofLines(answers.keys()),
      (claim) => claim.is === 'line' && answers.get(claim.line),
    );
  }

  /** One training example, or none if the judge knows no answer. */
  private encode({ triplets: document, hypotheses: claims }: HypothesisBatch, judge: Judge): PretrainingExample[] {
    const targets = claims.map((own) => {
      const answers = own.map(judge);
      if (answers.every((answer) => answer === undefined)) return undefined;
      const where = (answer: boolean): number[] => answers.flatMap((each, i) => (each === answer ? i : []));
      return { exclusive: false, right: where(true).map((i) => [i]), wrong: where(false) };
    });
    const { definitions } = this.triplets;
    return targets.some(Boolean) ? [{ document, targets, definitions, source: this.source }] : [];
  }
}
