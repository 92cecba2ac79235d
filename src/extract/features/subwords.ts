import { hashOf } from '../../ml/bags.js';
import { unaccented } from '../../values/folding.js';

/** Only the first and last words of a long phrase give features. */
const FIRST_WORDS = 8;
const LAST_WORDS = 3;
const SUBWORD_LENGTH = 4;

/** Hashes each word and its 4-grams, so that a misread or inflected word stays close. All digits count as 0. */
export function subwordFeatures(slot: string, text: string): number[] {
  const seed = hashOf(slot);
  const words =
    unaccented(text)
      .replace(/\d/g, '0')
      .match(/[\p{L}\p{N}]+|[^\s\p{L}\p{N}]/gu) ?? [];
  if (!words.length) return [seed];
  const features = [hashOf(`first ${words[0]}`, seed), hashOf(`last ${words.at(-1)}`, seed)];
  for (const word of words.toSpliced(FIRST_WORDS, words.length - FIRST_WORDS - LAST_WORDS)) {
    const marked = `<${word}>`;
    features.push(hashOf(marked, seed));
    if (word.length < SUBWORD_LENGTH) continue;
    for (let end = SUBWORD_LENGTH; end <= marked.length; end++)
      features.push(hashOf(marked, seed, end - SUBWORD_LENGTH, end));
  }
  return features;
}
