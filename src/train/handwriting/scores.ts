import { distance } from 'fastest-levenshtein';
import { groupsOf } from '../../domain/grouped-by.js';
import { type EntityClass, entitySpans } from '../../domain/handwriting.js';
import { ENTITY_TAGS } from '../../ml/handwriting/tags.js';
import type { TaggedWord } from '../../ml/handwriting/word-model.js';
import type { Token } from './token.js';

export interface Outcome {
  truth: Token;
  read: Pick<TaggedWord, 'text' | 'tags'>;
}

const f1 = (right: number, wanted: number, found: number): number => (right ? (2 * right) / (wanted + found) : 0);

function f1Of(label: string, pairs: readonly (readonly [string, string])[]): number {
  const count = (test: (pair: readonly [string, string]) => boolean): number => pairs.filter(test).length;
  return f1(
    count(([truth, found]) => truth === label && found === label),
    count(([truth]) => truth === label),
    count(([, found]) => found === label),
  );
}

/** Edits over all the words, as a share of their true letters. Case and punctuation count. */
export const characterErrorRate = (pairs: readonly { truth: string; read: string }[]): number =>
  pairs.reduce((sum, { truth, read }) => sum + distance(truth, read), 0) /
  pairs.reduce((sum, { truth }) => sum + truth.length, 0);

/** Whole spans of the five named classes. Both ends and the class must agree. */
function spanF1(texts: readonly (readonly Outcome[])[]): number {
  const spans = (classOf: (outcome: Outcome) => string | undefined): string[] =>
    texts.flatMap((text, i) =>
      entitySpans(text.map((outcome) => classOf(outcome) as EntityClass))
        .filter(({ entity }) => !['OTHER', 'NONE'].includes(entity))
        .map(({ entity, start, end }) => `${i} ${entity} ${start} ${end}`),
    );
  const [wanted, found] = [new Set(spans(({ truth }) => truth.entity)), spans(({ read }) => read.tags.entity)];
  return f1(found.filter((span) => wanted.has(span)).length, wanted.size, found.length);
}

/** Scores texts whose words are in reading order. Words with no true part of speech are left out of that score. */
export function scoresOf(texts: readonly (readonly Outcome[])[]) {
  const words = texts.flat();
  const parts = words.flatMap(({ truth, read }) => (truth.pos ? [[truth.pos, read.tags.pos] as const] : []));
  const classes = words.map(({ truth, read }) => [truth.entity!, read.tags.entity ?? 'NONE'] as const);
  const byClass = ENTITY_TAGS.map((tag) => [tag, f1Of(tag, classes)] as const);
  const byPart = groupsOf(parts, ([truth]) => truth).map((same) => same.length * f1Of(same[0]![0], parts));
  return {
    words: words.length,
    characterErrorRate: characterErrorRate(words.map(({ truth, read }) => ({ truth: truth.text, read: read.text }))),
    posWeightedF1: byPart.reduce((sum, score) => sum + score, 0) / parts.length,
    nerMacroF1: byClass.reduce((sum, [, score]) => sum + score, 0) / byClass.length,
    spanF1: spanF1(texts),
    nerF1: Object.fromEntries(byClass),
  };
}
