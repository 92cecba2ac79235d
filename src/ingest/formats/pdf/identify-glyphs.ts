import { composed } from '../../../domain/box.js';
import { memoized } from '../../../domain/memoize.js';
import { QUARTER_TURNS } from '../../geometry.js';
import type { PageView } from './frame.js';
import type { Character, Font } from './glyphs.js';
import { type Match, type MatchPurpose, matchShape, MAX_MATCH_DISTANCE, shapeAt } from './shapes.js';

/** Names of pi fonts: the printer's term for fonts with symbols and Greek letters in the places of Latin ones. */
export const PI_FONT = /math|greek|grk|sym|pi(?![a-z])/i;
/** What µ, θ, Θ, Ω, Δ and a minus sign turn into when a symbol font is mapped as a Latin one. */
export const STAND_IN = /[mqQWD*]/;
/** What °, ≤, ≥, a bullet and the dashes turn into when Mac OS Roman is decoded as Windows-1252. */
export const MAC_STAND_IN = /[¡²³¥ÐÑ]/;
const NO_CHARACTER = /[\p{Cc}\p{Co}\p{Cn}\ufffd]/u;
const IDEOGRAPH = /[\p{sc=Han}\p{sc=Hangul}]/u;
/** TrueType fonts list their glyphs in ASCII order from number 3, so a glyph number plus this is its ASCII code. */
export const GLYPH_SHIFT = 29;
/** A font with more unknown letters than this is a text font. OCR reads its words better than shapes can be matched. */
const MAX_LONE_LETTERS = 2;
/** This many characters are enough to test whether a font's codes are shifted. */
const TESTED_CHARACTERS = 10;

/** Classes of characters by how their ink lies on the line. */
const INK_CLASSES = [
  ['ideograph', IDEOGRAPH],
  ['raised', /[²³]/],
  ['stand-in', MAC_STAND_IN],
  ['descending', /[gpqy]/],
  ['short', /[acemnorsuvwxz]/],
  ['tall', /[A-IK-PR-Zbdhkl]/],
  ['mark', /[,.\-+=*'"^]/],
] as const;

const inkClassOf = memoized((text) => INK_CLASSES.find(([, pattern]) => pattern.test(text))?.[0]);

/** Whether the ink box contradicts the mapped character, as with a capital that descends or an "e" that ascends. */
export function contradictsMetrics({ sample, text, ink }: Character): boolean {
  const inkClass = inkClassOf(text);
  const { size, diagonal } = sample.style;
  if (!inkClass || diagonal) return false;
  if (inkClass === 'ideograph') return sample.end - sample.start < 0.8 * size;
  if (ink.height === 0) return false;
  const top = (sample.baseline - ink.y) / size;
  const depth = (ink.y + ink.height - sample.baseline) / size;
  switch (inkClass) {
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

type Matcher = (character: Character) => Match[];

/** Makes a function that matches a character's rendered shape against the specimens, and caches the result. */
export function matcher(view: PageView, use: MatchPurpose): Matcher {
  const known = new Map<Character, Match[]>();
  return (character) => {
    if (known.has(character)) return known.get(character)!;
    const { baseline, style } = character.sample;
    const turnedView = { ...view, fromUser: composed(view.fromUser, QUARTER_TURNS[style.turns]!) };
    const shape = style.size > 0 ? shapeAt(turnedView, character.ink, baseline, style.size) : undefined;
    return known.set(character, shape ? matchShape(shape, use) : []).get(character)!;
  };
}

export const fits = (matches: readonly Match[], text: string): boolean => matches.some((match) => match.text === text);

/** Whether the file maps a character to a real Unicode character, rightly or not. */
export const hasMapping = ({ mapped, text }: Character): boolean => mapped && !NO_CHARACTER.test(text);

const hasInk = ({ ink }: Character): boolean => ink.width > 0.01 && ink.height > 0.01;
const shifted = ({ code }: Character, by: number): string => String.fromCharCode(code + by);

export function leaveToOcr(character: Character): void {
  character.text = '\ufffd';
  character.illegible = true;
}

/** Finds an offset that, added to the character codes, gives the characters that most of the glyphs show. */
function findShift(font: Font, inked: readonly Character[], matches: Matcher): number | undefined {
  const tested = inked.slice(0, TESTED_CHARACTERS).filter((character) => matches(character).length > 0);
  if (tested.length <= MAX_LONE_LETTERS || PI_FONT.test(font.name)) return undefined;
  const offered = tested.map((character) => matches(character)[0]!.text.charCodeAt(0) - character.code);
  const fitting = (by: number): Character[] => tested.filter((each) => fits(matches(each), shifted(each, by)));
  return [0, GLYPH_SHIFT, ...offered].find((by) => fitting(by).length >= 0.7 * tested.length);
}

/** Sets the text of doubtful characters from their rendered shapes, or leaves them to OCR. */
export function identify(font: Font, doubted: readonly Character[], matches: Matcher, garbled: boolean): void {
  const inked = doubted.filter(hasInk);
  for (const character of doubted) {
    if (!hasInk(character) && (!hasMapping(character) || (garbled && font.embedded))) character.text = ' ';
  }
  const shift = findShift(font, inked, matches);
  const unknown = inked.filter((character) => {
    if (shift === undefined) return true;
    if (shift === 0 && hasMapping(character)) return false;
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
  const isText = unknown.length > 2 * TESTED_CHARACTERS || unknown.filter(isLetter).length > MAX_LONE_LETTERS;
  for (const character of unknown) {
    const best = isText ? undefined : matches(character)[0];
    if (isText) leaveToOcr(character);
    else if (!best) character.text = hasMapping(character) ? character.text : ' ';
    else if (fits(matches(character), character.text)) continue;
    else if (best.distance < MAX_MATCH_DISTANCE) character.text = best.text;
    // An "m" with a descender is not an m, so a looser match is accepted: µA must never be read as mA.
    else if (STAND_IN.test(character.text) && contradictsMetrics(character) && !isLetter(character)) {
      character.text = best.distance < 2 * MAX_MATCH_DISTANCE ? best.text : '\ufffd';
    }
    // A mapped character keeps its text. An unmapped one becomes U+FFFD, so that a unit never loses a symbol silently.
    else if (!hasMapping(character)) {
      // A sign as wide as two letters, such as ℃ in a Chinese font, is spelled with letters that OCR knows.
      const { start, end, style } = character.sample;
      Object.assign(character, { text: '\ufffd', illegible: end - start > 0.9 * style.size });
    }
  }
}

/** If a wrongly mapped letter has the shape of a symbol, such as Ω or a bullet, corrects its text and returns true. */
export function correctAsSymbol(character: Character, matches: Matcher): boolean {
  const [best] = matches(character);
  if (!best || best.distance >= MAX_MATCH_DISTANCE || /[A-Za-z\d]/.test(best.text)) return false;
  // A filled square has the same grid as a dash.
  character.text = /[-–—−_]/.test(best.text) && character.ink.height > character.ink.width / 2 ? '•' : best.text;
  return true;
}
