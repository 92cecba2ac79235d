import type { Candidate } from '../candidate.js';
import { stepCues } from './cues.js';

/** "Smith, J. 1999" is "Aa, A. 0". */
const shapeOf = (text: string): string =>
  text
    .replace(/\p{Lu}+/gu, 'A')
    .replace(/[\p{Ll}\p{Lo}]+/gu, 'a')
    .replace(/\d+/g, '0');

/** What a text looks like, whatever its words. */
export function textShapeFeatures(text: string): string[] {
  const shape = shapeOf(text);
  const words = shape.split(' ');
  return [
    ...stepCues('words', words.length, [2, 3, 4, 6, 10, 20, 40]),
    ...stepCues('length', text.length, [2, 4, 7, 10]),
    `first ${words[0]}`,
    `last ${words.at(-1)}`,
    words.length <= 4 ? `shape ${shape}` : 'shape long',
    `case ${shape.includes('A')} ${shape.includes('a')}`,
    `digits ${shape.includes('0')}`,
  ];
}

/** What kind of value a candidate holds, and how often the document states it. */
export function valueShapeFeatures(candidate: Candidate, places: number): string[] {
  const { value, members, parts, qualifiers, ambiguous } = candidate;
  const features = stepCues('members', members?.length ?? 0, [1, 2, 3, 6, 15]);
  features.push(...stepCues('places', places, [2, 3, 5]));
  if (parts) features.push('for parts');
  if (ambiguous) features.push('ambiguous');
  for (const [name, qualifier] of Object.entries(qualifiers ?? {})) if (qualifier) features.push(`has ${name}`);
  if (value.quantity) {
    const { min, max, unit } = value.quantity;
    const decade = Math.log10(Math.max(Math.abs(min), Math.abs(max), 1e-9));
    features.push(
      `range ${min !== max} ${min < 0}`,
      `${unit} decade ${Math.round(decade)}`,
      `${unit} third ${Math.floor(decade * 3)}`,
    );
  }
  return features;
}
