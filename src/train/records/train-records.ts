import type { RecordKind } from '../../domain/document-class.js';
import { Random } from '../../domain/random.js';
import type { LaidOutTable } from '../../domain/table.js';
import { type RawScore, UNCALIBRATED } from '../../extract/calibration.js';
import { gridsOf } from '../../extract/records/grid.js';
import type { RecordModel } from '../../extract/records/record-model.js';
import { RecordReader } from '../../extract/records/record-reader.js';
import { RecordTriplets } from '../../extract/records/record-triplets.js';
import { useInferenceBackend } from '../../ml/backend.js';
import type { NtnShape } from '../../ml/ntn.js';
import { fitCalibration } from '../fit-calibration.js';
import { type PretrainingExample, pretrain } from '../fitting/pretrain.js';
import { pruned } from '../fitting/vocabulary.js';
import { generateOutline } from './generated-outlines.js';
import { generateRow } from './generated-rows.js';
import { generateKind, generateTable } from './generated-tables.js';
import { TableEncoder } from './table-encoder.js';
import { repeated } from '../generate/wording.js';
import { generateParameterTable } from './parameter-tables.js';
import { parametersLike, type DatasheetTruth } from './datasheet-truth.js';
import { BUSINESS_SUBJECTS, DATASHEET_SUBJECTS, OTHER_SUBJECTS } from './table-subjects.js';

export interface LabelledDatasheet {
  name: string;
  /** Datasheets of one maker are held out together. */
  maker: string;
  tables: LaidOutTable[];
  truth: DatasheetTruth;
}

export interface RecordTraining {
  seed: number;
  activation?: NtnShape['activation'];
  /** Calibration takes three times as long as the training itself. */
  calibrated?: boolean;
}

const [BUSINESS_TABLES, DATASHEET_TABLES, PARAMETER_TABLES] = [500, 200, 800];
const [OUTLINES, KEY_EXAMPLES, ROWS_PER_EXAMPLE] = [400, 300, 12];
/** The share of generated business tables that list something other than their kind of record. */
const OTHER_SUBJECT_SHARE = 0.25;
const TRAINING = { epochs: 9, minSources: 3 };
const FOLDS = 3;

function businessExamples(random: Random, source: string): PretrainingExample[] {
  const subject = random.pick(BUSINESS_SUBJECTS);
  const { kind, roles } = generateKind(random, subject);
  const others = [...BUSINESS_SUBJECTS, ...OTHER_SUBJECTS].filter((other) => other !== subject);
  const { grid, fields, isRecord } = generateTable(
    random,
    random.chance(OTHER_SUBJECT_SHARE) ? random.pick(others) : subject,
  );
  const trueRoles = fields.map((field) => roles.get(field) ?? null);
  return new TableEncoder(new RecordTriplets(kind), source).rowTable(grid, trueRoles, isRecord);
}

function datasheetExamples(random: Random, kinds: readonly RecordTriplets[], source: string): PretrainingExample[] {
  const subject = random.pick([...DATASHEET_SUBJECTS, ...DATASHEET_SUBJECTS, ...OTHER_SUBJECTS]);
  const { grid, fields, isRecord } = generateTable(random, subject);
  return kinds.flatMap((triplets) => {
    const { name, columns } = triplets.kind;
    const roles = fields.map(({ names: [role] }) =>
      name === subject.name && columns.some((column) => column.name === role) ? role! : null,
    );
    return new TableEncoder(triplets, source).rowTable(grid, roles, isRecord);
  });
}

/** Whether each record that a model finds in some datasheets is right, for calibration. */
function outcomesOf(
  kind: RecordKind,
  model: RecordModel,
  datasheets: readonly LabelledDatasheet[],
): { rawScore: RawScore; right: boolean }[] {
  const reader = new RecordReader(kind, model);
  return datasheets.flatMap(({ tables, truth }) =>
    reader
      .candidates(gridsOf(tables), { models: truth.fields?.model ?? [] })
      .filter(({ record }) => truth.pages.includes(record.page))
      .map(({ rawScore, record }) => ({ rawScore, right: parametersLike(record, truth).length > 0 })),
  );
}

/**
 * Trains the record network on labelled datasheets and on generated tables, of the datasheet class's `kinds` and of
 * made-up kinds. Confidences are calibrated with whole makers held out.
 */
export async function trainRecords(
  kinds: readonly RecordKind[],
  datasheets: readonly LabelledDatasheet[],
  { seed, activation, calibrated = true }: RecordTraining,
): Promise<RecordModel> {
  await useInferenceBackend();
  const random = new Random(seed);
  const parameters = kinds.find(({ name }) => name === 'parameters')!;
  const triplets = kinds.map((kind) => new RecordTriplets(kind));
  const encoder = (source: string): TableEncoder => new TableEncoder(triplets[kinds.indexOf(parameters)]!, source);
  const generated = [
    ...repeated(BUSINESS_TABLES, (i) => businessExamples(random, `business ${i}`)),
    ...repeated(DATASHEET_TABLES, (i) => datasheetExamples(random, triplets, `datasheet ${i}`)),
    ...repeated(PARAMETER_TABLES, (i) =>
      encoder(`parameters ${i}`).generatedParameters(generateParameterTable(random, parameters)),
    ),
    ...repeated(OUTLINES, (i) => encoder(`outline ${i}`).outline(generateOutline(random, parameters))),
    ...repeated(KEY_EXAMPLES, (i) =>
      encoder(`keys ${i}`).keys(repeated(ROWS_PER_EXAMPLE, () => generateRow(random, parameters))),
    ),
  ].flat();
  const labelledKeys = new Set(
    datasheets.flatMap(({ truth }) => truth.parameters?.flatMap(({ keys = [] }) => keys) ?? []),
  );
  const examples = new Map(
    datasheets.map((datasheet) => [
      datasheet,
      triplets.flatMap((each) =>
        new TableEncoder(each, datasheet.name).datasheet(
          gridsOf(datasheet.tables),
          { ...datasheet.truth, labelledKeys },
          parameters,
        ),
      ),
    ]),
  );
  function learn(from: readonly LabelledDatasheet[], calibration = UNCALIBRATED): RecordModel {
    const all = [...from.flatMap((datasheet) => examples.get(datasheet)!), ...generated];
    const { scorer, definitions } = pretrain(all, { ...TRAINING, seed, activation });
    const network = { scorer: { ...scorer, embeddings: pruned(scorer.embeddings) }, definitions };
    return { network, calibrations: { parameters: calibration } };
  }

  if (!calibrated) return learn(datasheets);
  const makers = [...new Set(datasheets.map(({ maker }) => maker))].sort();
  const outcomes = repeated(FOLDS, (fold) => {
    const heldOut = datasheets.filter(({ maker }) => makers.indexOf(maker) % FOLDS === fold);
    return outcomesOf(parameters, learn(datasheets.filter((datasheet) => !heldOut.includes(datasheet))), heldOut);
  });
  return learn(datasheets, fitCalibration(outcomes.flat()));
}
