import { hashOf } from '../../ml/bags.js';
import { unaccented } from '../../values/folding.js';

/** A long phrase is known by its ends. */
const FIRST_WORDS = 8;
const LAST_WORDS = 3;
const SUBWORD_LENGTH = 4;

/** Each word and its runs of letters, so that a misread or inflected word stays near the right one. Digits are alike. */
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
