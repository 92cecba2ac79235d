import type { Target } from '../ml/choice-loss.js';
import { fold } from '../ml/ntn.js';
import { scoreDocument, type Scorer } from '../ml/scorer.js';
import type { DocumentClass } from '../domain/document-class.js';
import type { PreparedExample } from './curriculum.js';
import { isKnown } from './judge.js';

/** A triplet that scores beyond this, either way, is one that the network has made up its mind about. */
const DECIDED = 2;

function withOwnVerdicts(ruled: Target | undefined, scores: Float32Array): Target {
  const { right = [], wrong = [] } = ruled ?? {};
  const settled = new Set([...right.flat(), ...wrong]);
  const open = [...scores.keys()].filter((i) => !settled.has(i));
  return {
    exclusive: false,
    right: [...right, ...open.filter((i) => scores[i]! > DECIDED).map((i) => [i])],
    wrong: [...wrong, ...open.filter((i) => scores[i]! < -DECIDED)],
  };
}

/**
 * Labels share one network, so teaching one of them alone would spoil the others. Where an example says nothing of a
 * label, or only of single values, its lessons therefore keep the verdicts of the scorer that training starts from.
 */
export function anchor(examples: readonly PreparedExample[], { labels }: DocumentClass, start: Scorer): void {
  const ntn = fold(start.ntn);
  for (const { truth, lessons } of examples) {
    const unknown = [...labels.keys()].filter((i) => truth.ruled?.[labels[i]!.name] || !isKnown(labels[i]!, truth));
    for (const { document, targets } of unknown.length ? lessons : []) {
      const scores = scoreDocument(start.embeddings, ntn, document);
      for (const i of unknown) targets[i] = withOwnVerdicts(targets[i], scores[i]!);
    }
  }
}
