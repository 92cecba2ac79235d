// Detects fonts whose Unicode mapping names other characters than their glyphs show.
import type { PageView } from './frame.js';
import type { Character, Font, Glyph } from './glyphs.js';
import { traceOutline } from './outline.js';
import { clearlyMatches, type Match, matchShape, type Shape, shapeOfOutline } from './shapes.js';

/** Every digit of a font is tested, but only this many letters: a scrambled font gets nearly all of them wrong. */
const TESTED_LETTERS = 2;
/** Nearly every letter of a text font is within this distance of some specimen. Barcodes and logos are not. */
const MAX_LETTER_DISTANCE = 0.13;
/** Characters that look alike in one font or another. Capitals stand for small letters too. */
const LOOK_ALIKES = ['1il|!j[]/', '0od', '9gq', '5s', '2z', '6b', "'’,′`", '-–—−_'];
/** In ems: the minimum size of a ligature, which is as tall as an f. */
const [LIGATURE_WIDTH, LIGATURE_HEIGHT] = [0.42, 0.6];
const NARROW_SIGN = /^[!'()*,.:;[\]`{|}˚˜]$/;
const SMALL_LETTER = /^[a-z]$/;
/** Text that is plausible between two small letters. ƫ is not: Calibri's "tt" ligature is often mapped to it. */
const WORD_PART = /^(?!ƫ)(?:[\p{Ll}A-Z\d]+|[/\\@ ]|)$/u;
/** Characters beyond ASCII, except ideographs, which `contradictsMetrics` checks by their width. */
const FOREIGN = /^[^\0-\xa0\p{sc=Han}\p{sc=Hangul}\p{C}]$/u;
/** Cyrillic, Greek, Hebrew and Arabic letters that are drawn as Latin ones are, upright or in italics. */
const LATIN_LIKE = /[АВЕЗКМНОРСТУХаеиопрстухІіЈјЅѕΑΒΕΖΗΙΚΜΝΟΡΤΥΧαικνορυχ\u05d5\u05df\u05e1\u0627]/;
/** How many foreign characters are tested, how many and what share must look Latin, and within what shape distance. */
const [TESTED_FOREIGN, MIN_LATIN_LOOKING, LATIN_LOOKING_SHARE, LATIN_DISTANCE] = [10, 3, 0.5, 0.05];

/** Caches the results of outline tests. Most pages of a document, and many documents, share a few fonts. */
const outlineResults = new Map<string, boolean>();
const MAX_CACHED_RESULTS = 20_000;

function looksLike(text: string, other: string): boolean {
  const [a, b] = [text.toLowerCase(), other.toLowerCase()];
  return a === b || LOOK_ALIKES.some((alike) => alike.includes(a) && alike.includes(b));
}

/** Whether a shape's best matches clearly show another character than `text`. */
export const contradicts = (matches: readonly Match[], text: string): boolean =>
  matches.length > 0 &&
  matches[0]!.distance < MAX_LETTER_DISTANCE &&
  !matches.some((match) => looksLike(match.text, text));

/** A character's shape from its font's outline, which needs no rendering. */
function outlineOf({ pdfium }: PageView, { code, sample: { style } }: Character): Shape | undefined {
  const { c } = pdfium;
  const path = c.FPDFFont_GetGlyphPath(c.FPDFTextObj_GetFont(style.object), code, 1);
  if (!path) return undefined;
  const segmentAt = (index: number): number => c.FPDFGlyphPath_GetGlyphPathSegment(path, index);
  const count = c.FPDFGlyphPath_CountGlyphSegments(path);
  return shapeOfOutline(traceOutline(pdfium, count, segmentAt, [1, 0, 0, -1, 0, 0]));
}

function outlineContradicts(view: PageView, character: Character): boolean {
  const [shape, { text }] = [outlineOf(view, character), character];
  if (!shape || clearlyMatches(shape, text)) return false;
  const matches = matchShape(shape, 'test');
  if (!FOREIGN.test(text)) return contradicts(matches, text);
  // Most scripts have no specimens, so the only evidence is a close match to a Latin letter or a digit.
  const [best] = matches;
  const plain = text.normalize('NFD')[0]!;
  return (
    best !== undefined && best.distance < LATIN_DISTANCE && /[A-Za-z\d]/.test(best.text) && contradicts(matches, plain)
  );
}

/** A cache key that identifies a glyph across documents: font name, code, and ink box in thousandths of an em. */
function keyOf({ code, ink, sample: { style, start, baseline } }: Character): string {
  const across = 1000 / style.setWidth;
  const down = 1000 / style.size;
  const corner = `${Math.round((ink.x - start) * across)} ${Math.round((ink.y - baseline) * down)}`;
  return `${style.font.name} ${code} ${corner} ${Math.round(ink.width * across)} ${Math.round(ink.height * down)}`;
}

function isWronglyMapped(view: PageView, character: Character): boolean {
  if (outlineResults.size > MAX_CACHED_RESULTS) outlineResults.clear();
  const key = keyOf(character);
  return outlineResults.get(key) ?? outlineResults.set(key, outlineContradicts(view, character)).get(key)!;
}

/** Whether a font is mapped mostly to non-ASCII characters, but its glyphs show plain Latin ones. */
export function isLatinMappedAsForeign(view: PageView, font: Font, characters: readonly Character[]): boolean {
  const foreign = characters.filter(({ mapped, text }) => mapped && FOREIGN.test(text));
  if (font.name === '' || font.substituted || foreign.length <= characters.length / 2) return false;
  const tested = foreign.filter(({ text }) => !LATIN_LIKE.test(text)).slice(0, TESTED_FOREIGN);
  const found = tested.filter((character) => isWronglyMapped(view, character)).length;
  return found >= Math.max(MIN_LATIN_LOOKING, LATIN_LOOKING_SHARE * tested.length);
}

/** Tests a font's digits and its first few letters, and returns those whose outlines show other characters. */
export function testOutlines(view: PageView, font: Font, characters: readonly Character[]): Character[] {
  if (font.name === '' || font.substituted) return [];
  const letters = characters.filter(({ text }) => /^[A-Za-z]$/.test(text)).slice(0, TESTED_LETTERS);
  const digits = characters.filter(({ text }) => /^\d$/.test(text));
  return [...letters, ...digits].filter((character) => isWronglyMapped(view, character));
}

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
