import { ENTITY_TAGS } from './tags.js';

const NONE = ENTITY_TAGS.indexOf('NONE');
/** In log odds, chosen on the held-out writers: the cost of one class running straight into another, and of a mention's edge. */
const [CHANGE, EDGE] = [2, 0.6];
/** Takes back a part of the weight that training gave to the rare classes. */
const NONE_BONUS = 0.3;

/** The likeliest class of each word, given that the words of one name agree (Viterbi). `chances` are word by word. */
export function entityPath(chances: Float32Array): number[] {
  const cameFrom: number[][] = [];
  let scores = ENTITY_TAGS.map(() => 0);
  for (let at = 0; at < chances.length; at += ENTITY_TAGS.length) {
    const steps = ENTITY_TAGS.map((_, tag) => {
      const ways = scores.map(
        (score, before) => score - (before === tag ? 0 : [before, tag].includes(NONE) ? EDGE : CHANGE),
      );
      const best = Math.max(...ways);
      return {
        before: ways.indexOf(best),
        score: best + Math.log(chances[at + tag]!) + (tag === NONE ? NONE_BONUS : 0),
      };
    });
    cameFrom.push(steps.map(({ before }) => before));
    scores = steps.map(({ score }) => score);
  }
  const path = [scores.indexOf(Math.max(...scores))];
  for (const befores of cameFrom.slice(1).reverse()) path.push(befores[path.at(-1)!]!);
  return path.reverse();
}
