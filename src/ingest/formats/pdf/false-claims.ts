import type { PageView } from './frame.js';
import type { Character, Font, Glyph } from './glyphs.js';
import { traceOutline } from './outline.js';
import { isClearly, type Match, matchShape, type Shape, shapeOfOutline } from './shapes.js';

/** Besides every figure, this many letters of each font are tested. A scrambled font gets nearly all of them wrong. */
const TESTED_LETTERS = 2;
/** Nearly every letter of a text face lies closer than this to some specimen. Barcodes and logos do not. */
const SOME_LETTER = 0.13;
/** Characters that look alike in one font or another. Capitals stand for small letters too. */
const LOOK_ALIKES = ['1il|!j[]/', '0od', '9gq', '5s', '2z', '6b', "'’,′`", '-–—−_'];
/** In ems: a ligature is at least so wide, and as tall as an f. */
const [LIGATURE_WIDTH, LIGATURE_HEIGHT] = [0.42, 0.6];
const NARROW_SIGN = /^[!'()*,.:;[\]`{|}˚˜]$/;
const SMALL_LETTER = /^[a-z]$/;
/** What may well stand between two small letters. Calibri's "tt" often passes for a t with a hook. */
const WORD_PART = /^(?!ƫ)(?:[\p{Ll}A-Z\d]+|[/\\@ ]|)$/u;
/** Ideographs give themselves away by their width. */
const FOREIGN = /^[^\0-\xa0\p{sc=Han}\p{sc=Hangul}\p{C}]$/u;
/** Cyrillic, Greek, Hebrew and Arabic letters that are drawn as Latin ones are, upright or in italics. */
const LATIN_LIKE = /[АВЕЗКМНОРСТУХаеиопрстухІіЈјЅѕΑΒΕΖΗΙΚΜΝΟΡΤΥΧαικνορυχ\u05d5\u05df\u05e1\u0627]/;
/** Of so many foreign characters, this number and this share must lie so close to a Latin letter or a figure. */
const [TESTED_FOREIGN, FEWEST_POSING, POSING_SHARE, PLAINLY_LATIN] = [10, 3, 0.5, 0.05];

/** Verdicts on outlines. Most pages of a document, and many documents, have the same few fonts. */
const verdicts = new Map<string, boolean>();
const MOST_VERDICTS = 20_000;

function looksLike(text: string, other: string): boolean {
  const [a, b] = [text.toLowerCase(), other.toLowerCase()];
  return a === b || LOOK_ALIKES.some((alike) => alike.includes(a) && alike.includes(b));
}

/** Whether a shape is clearly that of another character than the one that it is claimed to be. */
export const contradicts = (matches: readonly Match[], text: string): boolean =>
  matches.length > 0 && matches[0]!.distance < SOME_LETTER && !matches.some((match) => looksLike(match.text, text));

/** A character's shape, for which the page need not be drawn. */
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
  if (!shape || isClearly(shape, text)) return false;
  const matches = matchShape(shape, 'test');
  if (!FOREIGN.test(text)) return contradicts(matches, text);
  // There are no specimens of most scripts, so only a close likeness to a Latin letter or a figure tells.
  const [best] = matches;
  const plain = text.normalize('NFD')[0]!;
  return (
    best !== undefined && best.distance < PLAINLY_LATIN && /[A-Za-z\d]/.test(best.text) && contradicts(matches, plain)
  );
}

/** A font's name and the edges of the ink, in thousandths of an em, tell one glyph from another. */
function keyOf({ code, ink, sample: { style, start, baseline } }: Character): string {
  const across = 1000 / style.setWidth;
  const down = 1000 / style.size;
  const corner = `${Math.round((ink.x - start) * across)} ${Math.round((ink.y - baseline) * down)}`;
  return `${style.font.name} ${code} ${corner} ${Math.round(ink.width * across)} ${Math.round(ink.height * down)}`;
}

function isFalse(view: PageView, character: Character): boolean {
  if (verdicts.size > MOST_VERDICTS) verdicts.clear();
  const key = keyOf(character);
  return verdicts.get(key) ?? verdicts.set(key, outlineContradicts(view, character)).get(key)!;
}

/** Whether a font that claims to be mostly of another script, or of accented letters and signs, draws plain Latin. */
export function posesAsForeign(view: PageView, font: Font, characters: readonly Character[]): boolean {
  const foreign = characters.filter(({ mapped, text }) => mapped && FOREIGN.test(text));
  if (font.name === '' || font.makeshift || foreign.length <= characters.length / 2) return false;
  const tested = foreign.filter(({ text }) => !LATIN_LIKE.test(text)).slice(0, TESTED_FOREIGN);
  const found = tested.filter((character) => isFalse(view, character)).length;
  return found >= Math.max(FEWEST_POSING, POSING_SHARE * tested.length);
}

/** Those of a font's figures, and of its first few letters, whose outlines are of other characters. */
export function testOutlines(view: PageView, font: Font, characters: readonly Character[]): Character[] {
  if (font.name === '' || font.makeshift) return [];
  const letters = characters.filter(({ text }) => /^[A-Za-z]$/.test(text)).slice(0, TESTED_LETTERS);
  const figures = characters.filter(({ text }) => /^\d$/.test(text));
  return [...letters, ...figures].filter((character) => isFalse(view, character));
}

function mayBeLigature({ ink, sample: { style, baseline } }: Character): boolean {
  return ink.width > LIGATURE_WIDTH * style.setWidth && baseline - ink.y > LIGATURE_HEIGHT * style.size;
}

/** What a page's characters show by their neighbours. */
export interface Company {
  /** Their samples are parts of a ligature that is mapped to its letters, so that their ink is not their own. */
  joined: Set<Character>;
  /** They may be ligatures that claim to be something else, as in "Recti(er". */
  strays: Set<Character>;
}

const isSmallLetter = (glyph: Glyph | undefined): boolean => SMALL_LETTER.test(glyph?.character.text ?? '');

const sharePlace = (glyph: Glyph, other: Glyph | undefined): boolean =>
  other?.style === glyph.style && other.start === glyph.start && other.baseline === glyph.baseline;

function isStray(before: Glyph | undefined, { character, spaced }: Glyph, after: Glyph | undefined): boolean {
  if (!mayBeLigature(character) || WORD_PART.test(character.text)) return false;
  const follows = !spaced && isSmallLetter(before);
  const precedes = !after?.spaced && isSmallLetter(after);
  const unlikely = NARROW_SIGN.test(character.text) || /[\p{Co}\p{Cc}ĮƟƞƫ]/u.test(character.text);
  return unlikely ? follows || precedes : follows && precedes;
}

export function findCompany(glyphs: readonly Glyph[]): Company {
  const company: Company = { joined: new Set(), strays: new Set() };
  for (let i = 0; i < glyphs.length; i++) {
    const glyph = glyphs[i]!;
    if (glyph.character.sample !== glyph) continue;
    const before = i > 0 ? glyphs[i - 1] : undefined;
    const after = glyphs.at(i + 1);
    if (sharePlace(glyph, before) || sharePlace(glyph, after)) company.joined.add(glyph.character);
    else if (isStray(before, glyph, after)) company.strays.add(glyph.character);
  }
  return company;
}
