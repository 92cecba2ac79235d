import type { DocumentClass, Label } from '../domain/document-class.js';
import type { Fact } from '../domain/fact.js';
import { findByName } from '../extract/extension/merged-class.js';
import { isKnown, judge, states } from './judge.js';
import type { Truth } from './truth.js';
import type { Example } from './example-encoder.js';
import { extractorOf } from '../extract/extractor.js';
import { metricsFrom, metricsOf, tallyOf, judgeFacts } from './metrics.js';
import { type ClassModel, modelNamed, type Tally } from '../extract/model-file.js';
import { layOut } from '../layout/lay-out.js';
import type { TrainedClass } from './train-class.js';
import { keyHeading } from './truth-entry.js';

export interface Comparison {
  /** On the examples, for the labels that both models have; absent where those have no true value. */
  f1?: { current: number; trained: number };
  /**
   * For each label: how many facts the current model finds that are not known to be wrong, and how many of those the
   * new model finds too.
   */
  kept: Record<string, { found: number; kept: number }>;
  /** The labels and keys that only the current model has. A key is written as in a truth file. */
  dropped: string[];
  /** Why the new model should not replace it. */
  objection?: string;
}

/** Two cross-validations of equally good models differ by about this much. */
const TOLERANCE = 0.02;

/**
 * The shipped model to fine-tune, if there is a suitable one. It must have the same labels, and must not have been
 * trained on any of these examples, since they could then not validate it.
 */
export function shippedStart({ name, labels }: DocumentClass, examples: readonly Example[]): ClassModel | undefined {
  const shipped = modelNamed(name);
  const outline = (all: DocumentClass['labels']): string => all.map((label) => `${label.name} ${label.type}`).join();
  const fits = shipped && outline(shipped.documentClass.labels) === outline(labels);
  return fits && examples.length > 0 && !examples.some(({ id }) => id && shipped.validated?.[id]) ? shipped : undefined;
}

/** Counts the current model's facts that are not known to be wrong, and those of them that the new model finds too. */
function countKept(kept: Comparison['kept'], label: Label, before: Fact[], after: Fact[], truth: Truth): void {
  const accepted = (facts: Fact[]): Fact[] =>
    facts.filter((fact) => fact.label === label.name && fact.status === 'accepted');
  const wrong = judge(label, accepted(before), truth).flatMap(({ result, statements }) =>
    result === 'wrong' ? statements : [],
  );
  for (const { value } of accepted(before).filter((fact) => !wrong.includes(fact))) {
    const count = (kept[label.name] ??= { found: 0, kept: 0 });
    count.found++;
    count.kept += Number(accepted(after).some((fact) => states(label, fact.value, value)));
  }
}

const namesIn = ({ labels, records = [] }: DocumentClass): string[] => [
  ...labels.map(({ name }) => name),
  ...records.flatMap((kind) => kind.keys?.map(({ name }) => keyHeading(kind.name, name)) ?? []),
];

/**
 * Scores both models on the examples. Where the current model was trained on an example, its stored cross-validation
 * result is used instead, which is not inflated. A TensorFlow back end must be selected.
 */
function measure(
  current: ClassModel,
  trained: TrainedClass,
  examples: readonly Example[],
): Omit<Comparison, 'objection'> {
  const { documentClass } = trained.model;
  const { name: className, labels } = current.documentClass;
  const shared = { ...documentClass, labels: documentClass.labels.filter(({ name }) => findByName(labels, name)) };
  const extractor = extractorOf([current]);
  const kept: Comparison['kept'] = {};
  const tallies = examples.flatMap(({ id = '', name, pages, truth }) => {
    const after = trained.heldOutFacts.get(name);
    if (!after) return [];
    const learned = current.validated?.[id];
    const open = labels.filter((label) => !learned || !isKnown(label, truth));
    const before = open.length || !learned ? extractor.extract(pages.map(layOut), className).facts : [];
    for (const label of open) countKept(kept, label, before, after, truth);
    return [learned ?? tallyOf(judgeFacts(name, shared, before, truth))];
  });
  const tally = tallies.reduce<Tally>((a, b) => [a[0] + b[0], a[1] + b[1], a[2] + b[2]], [0, 0, 0]);
  const { f1, truths } = metricsOf(trained.judged.filter(({ label }) => findByName(labels, label)));
  const present = namesIn(documentClass);
  const dropped = namesIn(current.documentClass).filter((name) => !present.includes(name));
  return { f1: truths ? { current: metricsFrom(...tally).f1, trained: f1 } : undefined, kept, dropped };
}

/** Compares a new model with the one in use. `from` is the shipped model, if the new one was fine-tuned from it. */
export function compare(
  current: ClassModel,
  trained: TrainedClass,
  examples: readonly Example[],
  from?: ClassModel,
): Comparison {
  const measures = measure(current, trained, examples);
  const { f1 } = measures;
  if (f1 && f1.trained < f1.current - TOLERANCE)
    return { ...measures, objection: 'The new model validates worse. Check the values that you gave, or add examples' };
  const earlier = Object.keys(current.validated ?? {});
  const known = Object.keys({ ...from?.validated, ...trained.model.validated }).length;
  if (known < earlier.length / 2 || (!examples.length && !current.taught))
    return { ...measures, objection: 'The current model has learned from many more examples. Name their folder too' };
  return measures;
}
