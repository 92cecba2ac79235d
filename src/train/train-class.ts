import type { DocumentClass } from '../domain/document-class.js';
import type { Fact } from '../domain/fact.js';
import type { RawPage } from '../domain/page.js';
import { withAliasRule } from './alias-rule.js';
import { addPseudoLabels } from './pseudo-labels.js';
import { NO_EXAMPLES } from '../extract/calibration.js';
import { ClassExtractor } from '../extract/class-extractor.js';
import { ExampleEncoder, type Example, type PreparedExample } from './example-encoder.js';
import { type Evaluation, evaluationOf, tallyOf, type JudgedValue } from './metrics.js';
import { GENERATORS } from './generate/generators.js';
import type { ClassModel } from '../extract/model-file.js';
import { untaughtModel } from './untaught-model.js';
import { summarizePage } from '../extract/profile.js';
import { profileOf } from './fit-profile.js';
import {
  calibrate,
  type TrainingSetup,
  factsOf,
  foldsOf,
  learn,
  scoreExamples,
  judgeHeldOut,
} from './cross-validation.js';
import { useTrainingBackend } from '../ml/backend.js';
import { groupedBy } from '../domain/grouped-by.js';

export interface TrainingOptions {
  seed: number;
  /** A model with the same labels to fine-tune, in place of the pre-trained network. */
  from?: ClassModel;
  /** The first pages of documents that a person has taken out of the class. */
  counterexamples?: readonly RawPage[];
  /** Called as each stage begins. */
  onStage?(stage: string): void;
}

export interface TrainedClass {
  model: ClassModel;
  /** The metrics of cross-validation, with whole issuers held out. */
  validation: Evaluation;
  judged: JudgedValue[];
  /** The facts extracted in cross-validation, by the example's name, also for labels that its truth leaves out. */
  heldOutFacts: Map<string, Fact[]>;
  /** True values that no candidate states, so that they could not be learned from. */
  unfound: { document: string; label: string; value: string }[];
}

export const FOLDS = 4;
const GENERATED_DOCUMENTS = 2000;
/** For fine-tuning. The model has seen generated documents already, and a few keep it from forgetting them. */
const GENERATED_FOR_FINE_TUNING = 60;

/** Generated documents have no values for the labels of an extension. */
const generatorOf = ({ name, base }: DocumentClass) => (base ? undefined : GENERATORS.get(name));

/** Encodes the examples and the class's generated documents. `start` is the model to fine-tune, if any. */
export function prepareTraining(
  documentClass: DocumentClass,
  examples: readonly Example[],
  seed: number,
  start?: ClassModel,
): { setup: TrainingSetup; prepared: PreparedExample[] } {
  const extractor = new ClassExtractor(documentClass);
  const encoder = new ExampleEncoder(extractor, seed);
  const generator = generatorOf(documentClass);
  const generated = generator
    ? encoder.generate(generator, start ? GENERATED_FOR_FINE_TUNING : GENERATED_DOCUMENTS)
    : [];
  const prepared = encoder.prepare(examples);
  if (start) addPseudoLabels(prepared, documentClass, start.scorer);
  return { setup: { extractor, generated, seed, start: start?.scorer }, prepared };
}

function talliesOf(examples: readonly Example[], judged: readonly JudgedValue[]): ClassModel['validated'] {
  const byName = groupedBy(judged, ({ document }) => document);
  return Object.fromEntries(examples.flatMap(({ id, name }) => (id ? [[id, tallyOf(byName.get(name) ?? [])]] : [])));
}

/** Cross-validates with whole issuers held out, calibrates on that, and then learns from all the examples. */
export async function trainClass(
  documentClass: DocumentClass,
  examples: readonly Example[],
  { seed, from, counterexamples = [], onStage }: TrainingOptions,
): Promise<TrainedClass> {
  const backend = await useTrainingBackend();
  const start = from ?? (generatorOf(documentClass) ? undefined : untaughtModel(documentClass));
  onStage?.('Finding the true values among the candidates');
  const { setup, prepared } = prepareTraining(documentClass, examples, seed, start);
  const heldOut = foldsOf(prepared, FOLDS).flatMap((held, i, folds) => {
    onStage?.(`Validating on fold ${i + 1} of ${folds.length} (${backend})`);
    const others = prepared.filter((example) => !held.includes(example));
    return scoreExamples(learn(setup, others), held);
  });
  const extractor = withAliasRule(setup.extractor, heldOut, start?.calibration);
  const calibration = calibrate(extractor, heldOut, start?.calibration ?? (examples.length ? undefined : NO_EXAMPLES));
  const judged = judgeHeldOut(extractor, heldOut, calibration);
  onStage?.('Learning from all the examples');
  const impressions = examples.flatMap(({ pages }) => pages.slice(0, 1).map(summarizePage));
  const profile =
    start?.taught && !documentClass.base ? profileOf(impressions, counterexamples.map(summarizePage)) : undefined;
  return {
    model: {
      documentClass: extractor.documentClass,
      scorer: learn(setup, prepared),
      calibration,
      taught: start?.taught,
      profiles: [...(start?.profiles ?? []), ...(profile ? [profile] : [])],
      validated: talliesOf(examples, judged),
    },
    validation: evaluationOf(judged),
    judged,
    heldOutFacts: new Map(heldOut.map((held) => [held.example.name, factsOf(extractor, held, calibration)])),
    unfound: prepared.flatMap(({ name, ceiling }) =>
      ceiling.flatMap(({ label, unfound }) => [...new Set(unfound)].map((value) => ({ document: name, label, value }))),
    ),
  };
}
