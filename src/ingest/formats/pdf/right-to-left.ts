import { type Glyph, middleOf } from './glyphs.js';

export const RIGHT_TO_LEFT = /[\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Syriac}\p{sc=Thaana}](?<!\p{N})/u;
const MARK = /^\p{M}+$/u;
/** Digits and Latin letters run from left to right within any word, as do the signs between them. */
const LEFT_TO_RIGHT = /[\p{N}\p{sc=Latin}](?:[.,:/+-]?[\p{N}\p{sc=Latin}])*/gu;
/** In the ligature of alef and lam the lam comes first. PDFium gives its letters in either order. */
const ALEF_LAM = /^([آأإا])ل$/;

/** Brackets are drawn mirrored, and files differ in whether they map the shape or the meaning. */
const BACKWARD_BRACKET = /^[)\]]|[([](?=\p{P}*$)/gu;
const MIRRORED: Record<string, string> = { '(': ')', ')': '(', '[': ']', ']': '[' };

/** Spells a Hebrew or Arabic word in typing order from its glyphs' positions (Unicode Standard Annex 9, in reverse). */
export function inLogicalOrder(glyphs: readonly Glyph[]): string {
  const marks = glyphs.filter(({ character }) => MARK.test(character.text));
  // From the right. The letters of a ligature share a position, and PDFium has reversed them with the whole word.
  const clusters: { glyph: Glyph; text: string }[] = [];
  for (const glyph of glyphs.toSorted((a, b) => a.start - b.start).reverse()) {
    if (marks.includes(glyph)) continue;
    const last = clusters.at(-1);
    if (last?.glyph.start === glyph.start) last.text = (last.text + glyph.character.text).replace(ALEF_LAM, 'ل$1');
    else clusters.push({ glyph, text: glyph.character.text });
  }
  for (const mark of marks) {
    const distance = ({ glyph }: { glyph: Glyph }): number => Math.abs(middleOf(glyph) - middleOf(mark));
    const [base] = clusters.toSorted((a, b) => distance(a) - distance(b));
    if (base) base.text += mark.character.text;
  }
  return clusters
    .map(({ text }) => text)
    .join('')
    .replace(LEFT_TO_RIGHT, (run) => [...run].reverse().join(''))
    .replace(BACKWARD_BRACKET, (bracket) => MIRRORED[bracket]!);
}
