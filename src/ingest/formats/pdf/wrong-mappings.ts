// Detects fonts whose Unicode mapping names other characters than their glyphs show.
import type { PageView } from './frame.js';
import type { Character, Font } from './glyphs.js';
import { matcher } from './identify-glyphs.js';
import { traceOutline } from './outline.js';
import { clearlyMatches, type Match, matchShape, type Shape, shapeOfOutline } from './shapes.js';

/** Every digit of a font is tested, but only this many letters: a scrambled font gets nearly all of them wrong. */
const TESTED_LETTERS = 2;
/** Nearly every letter of a text font is within this distance of some specimen. Barcodes and logos are not. */
const MAX_LETTER_DISTANCE = 0.13;
/** A circled digit looks like one of these, which must not count as a wrong mapping. */
const CIRCLED = /[©®]/;
/** Characters that look alike in one font or another. Capitals stand for small letters too. */
const LOOK_ALIKES = ['1il|!j[]/', '0od', '9gq', '5s', '2z', '6b', "'’,′`", '-–—−_'];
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
const contradicts = (matches: readonly Match[], text: string): boolean =>
  matches.length > 0 &&
  matches[0]!.distance < MAX_LETTER_DISTANCE &&
  !matches.some((match) => looksLike(match.text, text));

/** Makes a test of whether a character, as it is rendered on the page, contradicts its mapping. */
export function wrongShapeTest(view: PageView): (character: Character) => boolean {
  const matches = matcher(view, 'test');
  return (character) => contradicts(matches(character), character.text) && !CIRCLED.test(matches(character)[0]!.text);
}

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
