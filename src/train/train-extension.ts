import type { DocumentClass, ParameterKey, RecordKind } from '../domain/document-class.js';
import { named, wholeClass, withKeys } from '../extract/extension/whole-class.js';
import { extractorOf } from '../extract/extractor.js';
import type { ClassModel } from '../extract/model-file.js';
import { readRecordModel } from '../extract/records/record-model.js';
import { layOut } from '../layout/lay-out.js';
import { folded } from '../values/folding.js';
import type { Example } from './curriculum.js';
import { evaluationOf, type Verdict } from './figures.js';
import { isKnown } from './judge.js';
import { type KeyExample, keyExampleOf, keyVerdicts, underRulings } from './key-examples.js';
import { type KeyCourse, keyed, learnKeys } from './learn-keys.js';
import { FOLDS, trainClass, type TrainedClass, type TrainingOptions } from './train-class.js';
import { foldsOf } from './train.js';

export interface TrainedExtension extends TrainedClass {
  /** The names, symbols and look-alikes that the examples have added to keys. */
  learnedKeys: ParameterKey[];
}

type IssuedExample = KeyExample & { issuer: string };

/** Each example's parameters as the base reads them, with what its truth and its decisions say of their keys. */
function keyExamplesOf(extension: DocumentClass, base: ClassModel, examples: readonly Example[]): IssuedExample[] {
  const [extractor, whole] = [extractorOf([base]), wholeClass(extension)];
  const keyExamples = examples.map(({ name, pages, tables, truth, ruledRows = [] }) => {
    const { records = [] } = tables ? extractor.extract(pages.map(layOut), extension.name, tables) : {};
    const ruled = ruledRows.filter(({ record, key }) => named(named(whole.records, record.kind)?.keys, key));
    return {
      ...underRulings(keyExampleOf(name, whole, records, truth), ruled),
      issuer: folded(truth.issuer ?? '') || name,
    };
  });
  return keyExamples.filter(({ rows, unfound }) => rows.length + unfound.length > 0);
}

function validateKeys(course: KeyCourse, examples: readonly IssuedExample[]): Verdict[] {
  return foldsOf(examples, FOLDS).flatMap((held) => {
    const learned = learnKeys(
      course,
      examples.flatMap((example) => (held.includes(example) ? [] : example.rows)),
    );
    const rows = keyed(
      course,
      learned,
      held.flatMap((example) => example.rows),
    );
    return held.flatMap((example) => keyVerdicts({ ...example, rows: rows.splice(0, example.rows.length) }));
  });
}

/** Teaches an extension's own labels, and the keys of its base's parameters. `base` is the model in use, which stays as it is. */
export async function trainExtension(
  extension: DocumentClass,
  base: ClassModel,
  examples: readonly Example[],
  { seed, onStage }: TrainingOptions,
): Promise<TrainedExtension> {
  const labelled = examples.filter(({ truth }) =>
    extension.labels.some((label) => isKnown(label, truth) || truth.ruled?.[label.name]),
  );
  const trained = await trainClass(extension, labelled, { seed, onStage: labelled.length ? onStage : undefined });
  const keyExamples = keyExamplesOf(extension, base, examples);
  const shipped = extension.base!.records?.find(({ keys }) => keys);
  if (!shipped || !keyExamples.length) return { ...trained, learnedKeys: [] };

  const own: RecordKind = named(extension.records, shipped.name) ?? { name: shipped.name, titles: [], columns: [] };
  const course = { shipped, added: own.keys ?? [], model: readRecordModel() };
  const learnedKeys = learnKeys(
    course,
    keyExamples.flatMap(({ rows }) => rows),
  );
  const records = [
    ...(extension.records ?? []).filter((kind) => kind !== own),
    { ...own, keys: withKeys(course.added, learnedKeys) },
  ];
  // The examples of keys count among those that it has learned from, though they have no facts to tally.
  const taught = examples.filter(({ name }) => named(keyExamples, name));
  const validated = { ...Object.fromEntries(taught.map(({ id }) => [id, [0, 0, 0]])), ...trained.model.validated };
  return {
    ...trained,
    model: { ...trained.model, documentClass: { ...trained.model.documentClass, records }, validated },
    validation: evaluationOf([...trained.verdicts, ...validateKeys(course, keyExamples)]),
    unfound: [
      ...trained.unfound,
      ...keyExamples.flatMap(({ name, unfound }) => unfound.map((item) => ({ document: name, ...item }))),
    ],
    learnedKeys,
  };
}
