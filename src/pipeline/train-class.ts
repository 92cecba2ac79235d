import type { DocumentClass } from '../domain/document-class.js';
import { ClassExtractor } from '../extract/class-extractor.js';
import { Curriculum, type Example, type PreparedExample } from '../extract/curriculum.js';
import { type Evaluation, evaluationOf } from '../extract/figures.js';
import { GENERATORS } from '../extract/generate/generators.js';
import type { ClassModel } from '../extract/model-file.js';
import { calibrate, type Course, foldsOf, holdOut, learn, verdictsOf } from '../extract/train.js';
import { layOut } from '../ingest/layout/lay-out.js';
import { useTrainingBackend } from '../ml/backend.js';

export interface TrainingOptions {
  seed: number;
  /** Told of each stage as it begins. */
  onStage?(stage: string): void;
}

export interface TrainedClass {
  model: ClassModel;
  /** Each example, as a model that never met its issuer reads it. */
  validation: Evaluation;
  /** True values that no candidate states, so that they could not be learned from. */
  unfound: { document: string; label: string; value: string }[];
}

const FOLDS = 4;
const GENERATED_DOCUMENTS = 1500;

/** The examples and the class's generated documents, ready to learn from. */
export function prepareCourse(
  documentClass: DocumentClass,
  examples: readonly Example[],
  seed: number,
): { course: Course; prepared: PreparedExample[] } {
  const steps = new ClassExtractor(documentClass);
  const curriculum = new Curriculum(steps, layOut, seed);
  const generator = GENERATORS.get(documentClass.name);
  const generated = generator ? curriculum.generate(generator, GENERATED_DOCUMENTS) : [];
  return { course: { steps, generated, seed }, prepared: curriculum.prepare(examples) };
}

/** Cross-validates with whole issuers held out, calibrates on that, and then learns from all the examples. */
export async function trainClass(
  documentClass: DocumentClass,
  examples: readonly Example[],
  { seed, onStage }: TrainingOptions,
): Promise<TrainedClass> {
  const backend = await useTrainingBackend();
  onStage?.('Finding the true values among the candidates');
  const { course, prepared } = prepareCourse(documentClass, examples, seed);
  const heldOut = foldsOf(prepared, FOLDS).flatMap((held, i, folds) => {
    onStage?.(`Validating on fold ${i + 1} of ${folds.length} (${backend})`);
    return holdOut(course, prepared, held);
  });
  const calibration = calibrate(course.steps, heldOut);
  onStage?.('Learning from all the examples');
  return {
    model: { documentClass, scorer: learn(course, prepared), calibration },
    validation: evaluationOf(verdictsOf(course.steps, heldOut, calibration)),
    unfound: prepared.flatMap(({ name, ceiling }) =>
      ceiling.flatMap(({ label, unfound }) => [...new Set(unfound)].map((value) => ({ document: name, label, value }))),
    ),
  };
}
