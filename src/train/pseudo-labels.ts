import type { ChoiceTarget } from '../ml/choice-loss.js';
import { foldLabels } from '../ml/ntn.js';
import { scoreDocument, type Scorer } from '../ml/scorer.js';
import type { DocumentClass } from '../domain/document-class.js';
import type { PreparedExample } from './example-encoder.js';
import { isKnown } from './judge.js';

/** A triplet whose log-odds lie beyond this, either way, is taken as right or wrong. */
const CONFIDENT = 2;

function withPseudoLabels(known: ChoiceTarget | undefined, scores: Float32Array): ChoiceTarget {
  const { right = [], wrong = [] } = known ?? {};
  const settled = new Set([...right.flat(), ...wrong]);
  const open = [...scores.keys()].filter((i) => !settled.has(i));
  return {
    exclusive: false,
    right: [...right, ...open.filter((i) => scores[i]! > CONFIDENT).map((i) => [i])],
    wrong: [...wrong, ...open.filter((i) => scores[i]! < -CONFIDENT)],
  };
}

/**
 * All labels share one network, so training some of them alone would make it forget the others. Where an example's
 * truth leaves a label out, or knows only single values of it, the confident predictions of the starting scorer
 * therefore stand in as targets. Changes the examples in place.
 */
export function addPseudoLabels(examples: readonly PreparedExample[], { labels }: DocumentClass, start: Scorer): void {
  const ntn = foldLabels(start.ntn);
  for (const { truth, encodings } of examples) {
    const unknown = [...labels.keys()].filter((i) => truth.decided?.[labels[i]!.name] || !isKnown(labels[i]!, truth));
    for (const { document, targets } of unknown.length ? encodings : []) {
      const scores = scoreDocument(start.embeddings, ntn, document);
      for (const i of unknown) targets[i] = withPseudoLabels(targets[i], scores[i]!);
    }
  }
}
