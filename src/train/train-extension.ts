import type { DocumentClass, ParameterKey, RecordKind } from '../domain/document-class.js';
import { findByName, mergedClass, withKeys } from '../extract/extension/merged-class.js';
import { extractorOf } from '../extract/extractor.js';
import type { ClassModel } from '../extract/model-file.js';
import { readRecordModel } from '../extract/records/record-model.js';
import { layOut } from '../layout/lay-out.js';
import { type Example, issuerOf } from './example-encoder.js';
import { evaluationOf, type JudgedValue } from './metrics.js';
import { isKnown } from './judge.js';
import { type KeyedRow, type KeyExample, keyExampleOf, judgeKeys, withDecidedRows } from './key-examples.js';
import { type KeySetup, withAssignedKeys, learnKeys } from './learn-keys.js';
import { FOLDS, trainClass, type TrainedClass, type TrainingOptions } from './train-class.js';
import { foldsOf } from './cross-validation.js';

export interface TrainedExtension extends TrainedClass {
  /** The names, symbols and look-alikes that the examples have added to keys. */
  learnedKeys: ParameterKey[];
}

type IssuedExample = KeyExample & { issuer: string };

/** Each example's parameters as the base model extracts them, with the keys that its truth and decisions give them. */
function keyExamplesOf(extension: DocumentClass, base: ClassModel, examples: readonly Example[]): IssuedExample[] {
  const [extractor, whole] = [extractorOf([base]), mergedClass(extension)];
  const keyExamples = examples.map(({ name, pages, tables, truth, decidedRows = [] }) => {
    const { records = [] } = tables ? extractor.extract(pages.map(layOut), extension.name, tables) : {};
    const decided = decidedRows.filter(({ record, key }) =>
      findByName(findByName(whole.records, record.kind)?.keys, key),
    );
    return { ...withDecidedRows(keyExampleOf(name, whole, records, truth), decided), issuer: issuerOf(name, truth) };
  });
  return keyExamples.filter(({ rows, unfound }) => rows.length + unfound.length > 0);
}

const rowsIn = (examples: readonly KeyExample[]): KeyedRow[] => examples.flatMap(({ rows }) => rows);

function validateKeys(setup: KeySetup, examples: readonly IssuedExample[]): JudgedValue[] {
  return foldsOf(examples, FOLDS).flatMap((held) => {
    const learned = learnKeys(setup, rowsIn(examples.filter((example) => !held.includes(example))));
    const rows = withAssignedKeys(setup, learned, rowsIn(held));
    return held.flatMap((example) => judgeKeys({ ...example, rows: rows.splice(0, example.rows.length) }));
  });
}

/**
 * Trains an extension's own labels, and learns aliases for the keys of its base's parameters. `base` is the model in
 * use, and is not changed.
 */
export async function trainExtension(
  extension: DocumentClass,
  base: ClassModel,
  examples: readonly Example[],
  { seed, onStage }: TrainingOptions,
): Promise<TrainedExtension> {
  const labelled = examples.filter(({ truth }) =>
    extension.labels.some((label) => isKnown(label, truth) || truth.decided?.[label.name]),
  );
  const trained = await trainClass(extension, labelled, { seed, onStage: labelled.length ? onStage : undefined });
  const keyExamples = keyExamplesOf(extension, base, examples);
  const shipped = extension.base!.records?.find(({ keys }) => keys);
  if (!shipped || !keyExamples.length) return { ...trained, learnedKeys: [] };

  const own: RecordKind = findByName(extension.records, shipped.name) ?? {
    name: shipped.name,
    titles: [],
    columns: [],
  };
  const setup = { shipped, added: own.keys ?? [], model: readRecordModel() };
  const learnedKeys = learnKeys(setup, rowsIn(keyExamples));
  const records = [
    ...(extension.records ?? []).filter((kind) => kind !== own),
    { ...own, keys: withKeys(setup.added, learnedKeys) },
  ];
  // Examples that only have keys are listed as trained on too, with no facts to count.
  const withKeyTruth = examples.filter(({ name }) => findByName(keyExamples, name));
  const validated = {
    ...Object.fromEntries(withKeyTruth.map(({ id }) => [id, [0, 0, 0]])),
    ...trained.model.validated,
  };
  return {
    ...trained,
    model: { ...trained.model, documentClass: { ...trained.model.documentClass, records }, validated },
    validation: evaluationOf([...trained.judged, ...validateKeys(setup, keyExamples)]),
    unfound: [
      ...trained.unfound,
      ...keyExamples.flatMap(({ name, unfound }) => unfound.map((item) => ({ document: name, ...item }))),
    ],
    learnedKeys,
  };
}
