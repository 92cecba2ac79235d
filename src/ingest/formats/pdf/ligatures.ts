import type { Character, Glyph } from './glyphs.js';

/** In ems: the minimum size of a ligature, which is as tall as an f. */
const [LIGATURE_WIDTH, LIGATURE_HEIGHT] = [0.42, 0.6];
const NARROW_SIGN = /^[!'()*,.:;[\]`{|}˚˜]$/;
const SMALL_LETTER = /^[a-z]$/;
/** Text that is plausible between two small letters. ƫ is not: Calibri's "tt" ligature is often mapped to it. */
const WORD_PART = /^(?!ƫ)(?:[\p{Ll}A-Z\d]+|[/\\@ ]|)$/u;

function mayBeLigature({ ink, sample: { style, baseline } }: Character): boolean {
  return ink.width > LIGATURE_WIDTH * style.setWidth && baseline - ink.y > LIGATURE_HEIGHT * style.size;
}

/** What the neighbours of a page's characters suggest about ligatures. */
export interface LigatureHints {
  /** Their samples are parts of a correctly mapped ligature, so the ink is the ligature's and cannot be tested. */
  joined: Set<Character>;
  /** They may be ligatures that are mapped to something else, as in "Recti(er". */
  suspected: Set<Character>;
}

const isSmallLetter = (glyph: Glyph | undefined): boolean => SMALL_LETTER.test(glyph?.character.text ?? '');

const sharePlace = (glyph: Glyph, other: Glyph | undefined): boolean =>
  other?.style === glyph.style && other.start === glyph.start && other.baseline === glyph.baseline;

function isSuspectedLigature(
  before: Glyph | undefined,
  { character, spaced }: Glyph,
  after: Glyph | undefined,
): boolean {
  if (!mayBeLigature(character) || WORD_PART.test(character.text)) return false;
  const follows = !spaced && isSmallLetter(before);
  const precedes = !after?.spaced && isSmallLetter(after);
  const unlikely = NARROW_SIGN.test(character.text) || /[\p{Co}\p{Cc}ĮƟƞƫ]/u.test(character.text);
  return unlikely ? follows || precedes : follows && precedes;
}

export function findLigatureHints(glyphs: readonly Glyph[]): LigatureHints {
  const hints: LigatureHints = { joined: new Set(), suspected: new Set() };
  for (let i = 0; i < glyphs.length; i++) {
    const glyph = glyphs[i]!;
    if (glyph.character.sample !== glyph) continue;
    const before = i > 0 ? glyphs[i - 1] : undefined;
    const after = glyphs.at(i + 1);
    if (sharePlace(glyph, before) || sharePlace(glyph, after)) hints.joined.add(glyph.character);
    else if (isSuspectedLigature(before, glyph, after)) hints.suspected.add(glyph.character);
  }
  return hints;
}
