import { ENTITY_TAGS } from './tags.js';

const NONE = ENTITY_TAGS.indexOf('NONE');
/** In log odds, tuned on the held-out writers: the cost of going from class to class, and to or from NONE. */
const [CHANGE_COST, EDGE_COST] = [2, 0.6];
/** Offsets part of the extra weight that training gave to the rare classes. */
const NONE_BONUS = 0.3;

/** Each word's class by Viterbi decoding, which makes the words of a name agree. The input has a row a word. */
export function entityPath(probabilities: Float32Array): number[] {
  const cameFrom: number[][] = [];
  let scores = ENTITY_TAGS.map(() => 0);
  for (let at = 0; at < probabilities.length; at += ENTITY_TAGS.length) {
    const steps = ENTITY_TAGS.map((_, tag) => {
      const ways = scores.map(
        (score, before) => score - (before === tag ? 0 : [before, tag].includes(NONE) ? EDGE_COST : CHANGE_COST),
      );
      const best = Math.max(...ways);
      return {
        before: ways.indexOf(best),
        score: best + Math.log(probabilities[at + tag]!) + (tag === NONE ? NONE_BONUS : 0),
      };
    });
    cameFrom.push(steps.map(({ before }) => before));
    scores = steps.map(({ score }) => score);
  }
  const path = [scores.indexOf(Math.max(...scores))];
  for (const previous of cameFrom.slice(1).reverse()) path.push(previous[path.at(-1)!]!);
  return path.reverse();
}
