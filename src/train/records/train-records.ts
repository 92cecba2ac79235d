import type { RecordKind } from '../../domain/document-class.js';
import { Random } from '../../domain/random.js';
import type { LaidOutTable } from '../../domain/table.js';
import { type Belief, UNCALIBRATED } from '../../extract/calibration.js';
import { gridsOf } from '../../extract/records/grid.js';
import type { RecordModel } from '../../extract/records/record-model.js';
import { type BelievedRecord, RecordReader } from '../../extract/records/record-reader.js';
import { RecordTriplets } from '../../extract/records/record-triplets.js';
import { useInferenceBackend } from '../../ml/backend.js';
import type { NtnShape } from '../../ml/ntn.js';
import { fitCalibration } from '../fit-calibration.js';
import { type ClassLesson, pretrain } from '../fitting/pretrain.js';
import { pruned } from '../fitting/vocabulary.js';
import { generateOutline } from './generated-outlines.js';
import { generateRow } from './generated-rows.js';
import { generateKind, generateTable } from './generated-tables.js';
import { generatedParameterLessons, keyLessons, outlineLessons, rowLessons, sheetLessons } from './lessons.js';
import { generateParameterTable } from './parameter-tables.js';
import { parametersLike, type SheetTruth } from './sheet-truth.js';
import { BUSINESS_SUBJECTS, DATASHEET_SUBJECTS, OTHER_SUBJECTS } from './table-subjects.js';

export interface LabelledSheet {
  name: string;
  /** Sheets of one maker are held out together. */
  maker: string;
  tables: LaidOutTable[];
  truth: SheetTruth;
}

export interface RecordTraining {
  seed: number;
  activation?: NtnShape['activation'];
  /** Calibration takes three times as long as the training itself. */
  calibrated?: boolean;
  /** Gets each fold's sheets, and the model that has not learned from them. */
  onFold?(heldOut: LabelledSheet[], model: RecordModel): void;
}

const [BUSINESS_TABLES, DATASHEET_TABLES, PARAMETER_TABLES] = [500, 200, 800];
const [OUTLINES, KEY_LESSONS, ROWS_A_LESSON] = [400, 300, 12];
/** So many of the tables that a kind meets list something else. */
const STRANGERS = 0.25;
const TRAINING = { epochs: 9, fewestSources: 3 };
const FOLDS = 3;

function businessLessons(random: Random, source: string): ClassLesson[] {
  const subject = random.pick(BUSINESS_SUBJECTS);
  const { kind, roles } = generateKind(random, subject);
  const others = [...BUSINESS_SUBJECTS, ...OTHER_SUBJECTS].filter((other) => other !== subject);
  const { grid, fields, isRecord } = generateTable(random, random.chance(STRANGERS) ? random.pick(others) : subject);
  return rowLessons(
    new RecordTriplets(kind),
    grid,
    fields.map((field) => roles.get(field) ?? null),
    isRecord,
    source,
  );
}

function datasheetLessons(random: Random, kinds: readonly RecordTriplets[], source: string): ClassLesson[] {
  const subject = random.pick([...DATASHEET_SUBJECTS, ...DATASHEET_SUBJECTS, ...OTHER_SUBJECTS]);
  const { grid, fields, isRecord } = generateTable(random, subject);
  return kinds.flatMap((triplets) => {
    const { name, columns } = triplets.kind;
    const roles = fields.map(({ names: [role] }) =>
      name === subject.name && columns.some((column) => column.name === role) ? role! : null,
    );
    return rowLessons(triplets, grid, roles, isRecord, source);
  });
}

function isRight({ record }: BelievedRecord, truth: SheetTruth): boolean {
  return parametersLike(record, truth).length > 0;
}

/** How right a model's records of one kind are, on sheets that it has not learned from. */
function outcomesOf(
  kind: RecordKind,
  model: RecordModel,
  sheets: readonly LabelledSheet[],
): { belief: Belief; right: boolean }[] {
  const reader = new RecordReader(kind, model);
  return sheets.flatMap(({ tables, truth }) =>
    reader
      .candidates(gridsOf(tables), { models: truth.fields?.model ?? [] })
      .filter(({ record }) => truth.pages.includes(record.page))
      .map((found) => ({ belief: found.belief, right: isRight(found, truth) })),
  );
}

/**
 * Learns the record network from the datasheet class's `kinds` on labelled sheets, and from generated tables of those
 * and of made-up kinds. Confidences are fitted with whole makers held out.
 */
export async function trainRecords(
  kinds: readonly RecordKind[],
  sheets: readonly LabelledSheet[],
  { seed, activation, calibrated = true, onFold }: RecordTraining,
): Promise<RecordModel> {
  await useInferenceBackend();
  const random = new Random(seed);
  const parameters = kinds.find(({ name }) => name === 'parameters')!;
  const triplets = kinds.map((kind) => new RecordTriplets(kind));
  const ofParameters = triplets[kinds.indexOf(parameters)]!;
  const generated = [
    ...Array.from({ length: BUSINESS_TABLES }, (_, i) => businessLessons(random, `business ${i}`)),
    ...Array.from({ length: DATASHEET_TABLES }, (_, i) => datasheetLessons(random, triplets, `datasheet ${i}`)),
    ...Array.from({ length: PARAMETER_TABLES }, (_, i) =>
      generatedParameterLessons(ofParameters, generateParameterTable(random, parameters), `parameters ${i}`),
    ),
    ...Array.from({ length: OUTLINES }, (_, i) =>
      outlineLessons(ofParameters, generateOutline(random, parameters), `outline ${i}`),
    ),
    ...Array.from({ length: KEY_LESSONS }, (_, i) =>
      keyLessons(
        ofParameters,
        Array.from({ length: ROWS_A_LESSON }, () => generateRow(random, parameters)),
        `keys ${i}`,
      ),
    ),
  ].flat();
  const labelledKeys = new Set(sheets.flatMap(({ truth }) => truth.parameters?.flatMap(({ keys = [] }) => keys) ?? []));
  const lessons = new Map(
    sheets.map((sheet) => [
      sheet,
      triplets.flatMap((each) =>
        sheetLessons(each, parameters, gridsOf(sheet.tables), { ...sheet.truth, labelledKeys }, sheet.name),
      ),
    ]),
  );
  function learn(from: readonly LabelledSheet[], calibrations: RecordModel['calibrations']): RecordModel {
    const { scorer, definitions } = pretrain([...from.flatMap((sheet) => lessons.get(sheet)!), ...generated], {
      ...TRAINING,
      seed,
      activation,
    });
    return { network: { scorer: { ...scorer, embeddings: pruned(scorer.embeddings) }, definitions }, calibrations };
  }

  const uncalibrated = { parameters: UNCALIBRATED };
  if (!calibrated) return learn(sheets, uncalibrated);
  const makers = [...new Set(sheets.map(({ maker }) => maker))].sort();
  const folds = Array.from({ length: FOLDS }, (_, fold) => {
    const heldOut = sheets.filter(({ maker }) => makers.indexOf(maker) % FOLDS === fold);
    const model = learn(
      sheets.filter((sheet) => !heldOut.includes(sheet)),
      uncalibrated,
    );
    onFold?.(heldOut, model);
    return { parameters: outcomesOf(parameters, model, heldOut) };
  });
  return learn(sheets, {
    parameters: fitCalibration(folds.flatMap((fold) => fold.parameters)),
  });
}
