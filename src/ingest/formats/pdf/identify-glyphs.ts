import { composed } from '../../../domain/box.js';
import { remembered } from '../../../domain/remembered.js';
import { TURNS } from '../../turned-regions.js';
import type { PageView } from './frame.js';
import type { Character, Font } from './glyphs.js';
import { type Match, matchShape, RESEMBLES, shapeAt, type Use } from './shapes.js';

/** Fonts that keep signs and Greek letters in the places of Latin ones. */
export const PI_FONT = /math|greek|grk|sym|pi(?![a-z])/i;
/** What µ, θ, Θ, Ω, Δ and a minus sign turn into when a symbol font passes for a Latin one. */
export const STAND_IN = /[mqQWD*]/;
/** What °, ≤, ≥, a bullet and the dashes turn into when Mac OS Roman passes for Windows-1252. */
export const MAC_STAND_IN = /[¡²³¥ÐÑ]/;
const NO_CHARACTER = /[\p{Cc}\p{Co}\p{Cn}\ufffd]/u;
const IDEOGRAPH = /[\p{sc=Han}\p{sc=Hangul}]/u;
/** A TrueType font's glyphs stand in ASCII order from the third, so its glyph numbers are codes less 29. */
export const GLYPH_SHIFT = 29;
/** With more unknown letters than this a font is text, and words are read better than single shapes. */
const MOST_LONE_LETTERS = 2;
/** This many characters are enough to test whether a font's codes are shifted. */
const TESTED_CHARACTERS = 10;

/** The characters whose ink can be told from their line, by how it stands on it. */
const FORMS = [
  ['ideograph', IDEOGRAPH],
  ['raised', /[²³]/],
  ['stand-in', MAC_STAND_IN],
  ['descending', /[gpqy]/],
  ['short', /[acemnorsuvwxz]/],
  ['tall', /[A-IK-PR-Zbdhkl]/],
  ['mark', /[,.\-+=*'"^]/],
] as const;

const formOf = remembered((text) => FORMS.find(([, pattern]) => pattern.test(text))?.[0]);

/** Whether the ink contradicts the claimed character, as a capital with a descender or an "e" with an ascender does. */
export function misfits({ sample, text, ink }: Character): boolean {
  const form = formOf(text);
  const { size, diagonal } = sample.style;
  if (!form || diagonal) return false;
  if (form === 'ideograph') return sample.end - sample.start < 0.8 * size;
  if (ink.height === 0) return false;
  const top = (sample.baseline - ink.y) / size;
  const depth = (ink.y + ink.height - sample.baseline) / size;
  switch (form) {
    case 'raised':
      return depth > -0.1;
    case 'stand-in':
      return ink.height < 0.45 * size;
    case 'descending':
      return top > 0.64 && depth < 0.05;
    case 'short':
      return top > 0.64 || top < 0.3 || depth > 0.12;
    case 'tall':
      return top < 0.56 || depth > 0.12;
    case 'mark':
      return ink.height > 0.66 * size;
  }
}

export type Matcher = (character: Character) => Match[];

/** Each character is drawn and compared only once. */
export function matcher(view: PageView, use: Use): Matcher {
  const known = new Map<Character, Match[]>();
  return (character) => {
    if (known.has(character)) return known.get(character)!;
    const { baseline, style } = character.sample;
    const turnedView = { ...view, fromUser: composed(view.fromUser, TURNS[style.turns]!) };
    const shape = style.size > 0 ? shapeAt(turnedView, character.ink, baseline, style.size) : undefined;
    return known.set(character, shape ? matchShape(shape, use) : []).get(character)!;
  };
}

export const fits = (matches: readonly Match[], text: string): boolean => matches.some((match) => match.text === text);

/** Whether the file says what a character is, rightly or not. */
export const isClaimed = ({ mapped, text }: Character): boolean => mapped && !NO_CHARACTER.test(text);

const hasInk = ({ ink }: Character): boolean => ink.width > 0.01 && ink.height > 0.01;
const shifted = ({ code }: Character, by: number): string => String.fromCharCode(code + by);

export function leaveToOcr(character: Character): void {
  character.text = '\ufffd';
  character.illegible = true;
}

/** The number that gives most of the characters their shapes when it is added to their codes. */
function findShift(font: Font, inked: readonly Character[], matches: Matcher): number | undefined {
  const tested = inked.slice(0, TESTED_CHARACTERS).filter((character) => matches(character).length > 0);
  if (tested.length <= MOST_LONE_LETTERS || PI_FONT.test(font.name)) return undefined;
  const offered = tested.map((character) => matches(character)[0]!.text.charCodeAt(0) - character.code);
  return [0, GLYPH_SHIFT, ...offered].find(
    (by) =>
      tested.filter((character) => fits(matches(character), shifted(character, by))).length >= 0.7 * tested.length,
  );
}

/** Finds what doubted characters are from how they are drawn. */
export function identify(font: Font, doubted: readonly Character[], matches: Matcher, garbled: boolean): void {
  const inked = doubted.filter(hasInk);
  for (const character of doubted) {
    if (!hasInk(character) && (!isClaimed(character) || (garbled && font.embedded))) character.text = ' ';
  }
  const shift = findShift(font, inked, matches);
  const unknown = inked.filter((character) => {
    if (shift === undefined) return true;
    if (shift === 0 && isClaimed(character)) return false;
    const text = shifted(character, shift);
    // Any other shift may hold for only a part of the font, as when the alphabet wraps around.
    if (shift !== 0 && shift !== GLYPH_SHIFT && !fits(matches(character), text)) {
      if (character.code < 128 || !fits(matches(character), character.text)) leaveToOcr(character);
      return false;
    }
    character.text = text;
    return !/[!-~]/.test(text);
  });

  const isLetter = (character: Character): boolean => /[A-Za-z\d]/.test(matches(character)[0]?.text ?? '');
  const isText = unknown.length > 2 * TESTED_CHARACTERS || unknown.filter(isLetter).length > MOST_LONE_LETTERS;
  for (const character of unknown) {
    const best = isText ? undefined : matches(character)[0];
    if (isText) leaveToOcr(character);
    else if (!best) character.text = isClaimed(character) ? character.text : ' ';
    else if (fits(matches(character), character.text)) continue;
    else if (best.distance < RESEMBLES) character.text = best.text;
    // An m with a tail is no m, whatever else it is, and a µA must never pass for a mA.
    else if (STAND_IN.test(character.text) && misfits(character) && !isLetter(character)) {
      character.text = best.distance < 2 * RESEMBLES ? best.text : '\ufffd';
    }
    // What has a claim keeps it. A unit never loses an unknown sign silently: the mark stays to show it.
    else if (!isClaimed(character)) {
      // A sign as wide as two letters, such as ℃ in a Chinese font, is spelled with letters that OCR knows.
      const { start, end, style } = character.sample;
      Object.assign(character, { text: '\ufffd', illegible: end - start > 0.9 * style.size });
    }
  }
}

/** Whether a false letter is drawn as a sign, such as a unit's or a bullet, and is mended without OCR. */
export function asSign(character: Character, matches: Matcher): boolean {
  const [best] = matches(character);
  if (!best || best.distance >= RESEMBLES || /[A-Za-z\d]/.test(best.text)) return false;
  // A filled square has the same grid as a dash.
  character.text = /[-–—−_]/.test(best.text) && character.ink.height > character.ink.width / 2 ? '•' : best.text;
  return true;
}
