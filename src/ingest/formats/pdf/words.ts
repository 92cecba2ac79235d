import { type Transform, transformed } from '../../../domain/box.js';
import type { Word } from '../../../domain/page.js';
import { median } from '../../geometry.js';
import { fromGlyphFrames, type PageView } from './frame.js';
import { type Glyph, isBold, middleOf, type Style } from './glyphs.js';
import { inLogicalOrder, RIGHT_TO_LEFT } from './right-to-left.js';

/** A word of the text layer, with what it takes to judge it. */
export interface LayerWord {
  word: Word;
  style: Style;
  /** It has a glyph that could not be identified. */
  illegible: boolean;
}

// Distances in ems.
const ASCENT = 0.75;
const DESCENT = 0.21;
/** Kerning stays below this and the tightest justified space above it. */
const NARROWEST_SPACE = 0.14;
/** A space character that moves the pen less than this only splits a word. */
const EMPTY_SPACE = 0.04;
/** Letters further apart than this are table cells, not a spaced-out word. */
const WIDEST_TRACKING = 0.6;
const DIGIT_WIDTH = 0.5;
const BASELINE_TOLERANCE = 0.1;
const DEEPEST_KERN = 0.5;
/** Type printed twice for a bold effect is shifted by less than this. */
const OVERPRINT_SHIFT = 0.1;
/** Subscripts are set at 55 to 85 per cent of their symbol's size. */
const SAME_SIZE = 0.87;
const MIN_TRACKED_LETTERS = 4;
/** In a spaced-out heading, at least this share of the gaps is wide. */
const TRACKED_SHARE = 0.8;

/** In points. Smaller type is unreadable on paper, and is there only for search engines. */
const SMALLEST_TYPE = 1.1;

/** A title's type is larger than any in a table by this factor. */
const TITLE_SIZE = 1.25;

const ORNAMENT = /(^[•●■]|\.{5,})/;
/** A raised zero, an ordinal mark or a ring, typed for want of a degree sign. */
const FALSE_DEGREE = /[⁰º˚](?=C(?![a-z]))/g;
const LETTER = /\p{L}/u;
/** ASCII without the grave accent. */
const PLAIN_ASCII = /^[ -_a-~]*$/;
const COMBINING_MARKS = '\u0301\u0308\u0302\u0303\u030c\u0306\u030a\u030b\u0327\u0328\u0307\u0300';
/** Accents that typesetters such as TeX print as glyphs of their own, and the combining marks that they stand for. */
const ACCENTS = new Map([...'´¨ˆ˜ˇ˘˚˝¸˛˙`'].map((accent, i) => [accent, COMBINING_MARKS[i]!]));

function sameLine(a: Glyph, b: Glyph): boolean {
  if (a.style === b.style && a.baseline === b.baseline) return true;
  if (a.style.turns !== b.style.turns) return false;
  if (a.style.diagonal || b.style.diagonal) return a.style === b.style;
  const large = Math.max(a.style.size, b.style.size);
  const shift = Math.abs(a.baseline - b.baseline);
  // Small capitals and symbols from another font differ in size, but keep the baseline exactly.
  const alike = Math.min(a.style.size, b.style.size) > SAME_SIZE * large;
  return shift < (alike ? BASELINE_TOLERANCE : BASELINE_TOLERANCE / 4) * large;
}

/** The gap between two glyphs, in ems. A 1 counts as wide as any digit, though some fonts declare only its ink. */
function gap(a: Glyph, b: Glyph): number {
  const end = a.character.text === '1' && !b.spaced ? Math.max(a.end, a.start + DIGIT_WIDTH * a.style.setWidth) : a.end;
  return (b.start - Math.min(end, Math.max(a.end, b.start))) / Math.max(a.style.size, b.style.size);
}

/** Glyphs that follow one another along a baseline, as drawn. */
interface GlyphRun {
  glyphs: Glyph[];
  /** From each glyph to the next, in ems. */
  gaps: number[];
}

function findRuns(glyphs: readonly Glyph[]): GlyphRun[] {
  const runs: GlyphRun[] = [];
  let run: GlyphRun | undefined;
  let spaced = false;
  for (let i = 0; i < glyphs.length; i++) {
    const glyph = glyphs[i]!;
    const { text } = glyph.character;
    if (text === ' ') spaced = true;
    if (text === ' ' || text === '' || glyph.style.size < SMALLEST_TYPE) continue;
    glyph.spaced ||= spaced;
    spaced = false;
    const last = run?.glyphs[run.gaps.length];
    if (last && sameLine(last, glyph)) {
      const shift = (glyph.start - last.start) / glyph.style.size;
      // The letters of a ligature share one place too, but within one text object.
      const again = last.style !== glyph.style && last.character.text === text;
      if (again && Math.abs(shift) < OVERPRINT_SHIFT) continue;
      // PDFium lists Hebrew and Arabic from the right, so there any step back starts a new run and is not kerning.
      const back = shift < 0 && RIGHT_TO_LEFT.test(text + last.character.text) ? 0 : OVERPRINT_SHIFT * 2;
      const room = gap(last, glyph);
      if ((shift > -back || glyph.style.diagonal) && room < WIDEST_TRACKING * 2) {
        run!.glyphs.push(glyph);
        run!.gaps.push(room);
        continue;
      }
    }
    runs.push((run = { glyphs: [glyph], gaps: [] }));
  }
  return runs;
}

/** The extra space between the letters of a spaced-out heading, or 0. */
function tracking({ glyphs, gaps }: GlyphRun): number {
  if (glyphs.length < MIN_TRACKED_LETTERS) return 0;
  const wide: number[] = [];
  for (let i = 0; i < gaps.length; i++) {
    if (gaps[i]! > NARROWEST_SPACE / 2) wide.push(gaps[i]!);
    else if (wide.length + (gaps.length - 1 - i) < TRACKED_SHARE * gaps.length) return 0;
  }
  const letters = glyphs.filter((glyph) => LETTER.test(glyph.character.text)).length;
  // Digits with spaces between them are separate numbers, however regular.
  if (letters < MIN_TRACKED_LETTERS && (letters === 0 || glyphs.some((glyph, i) => i > 0 && glyph.spaced))) return 0;
  const usual = median(wide);
  return usual < WIDEST_TRACKING ? usual : 0;
}

function splitAtSpaces(run: GlyphRun, pieces: Glyph[][]): void {
  const { glyphs, gaps } = run;
  const extra = tracking(run);
  let from = 0;
  for (let i = 1; i < glyphs.length; i++) {
    if (gaps[i - 1]! - extra > (glyphs[i]!.spaced && extra === 0 ? EMPTY_SPACE : NARROWEST_SPACE))
      pieces.push(glyphs.slice(from, (from = i)));
  }
  pieces.push(glyphs.slice(from));
}

function spelling(glyphs: readonly Glyph[]): string {
  let text = '';
  for (let i = 0; i < glyphs.length; i++) text += glyphs[i]!.character.text;
  return text;
}

/** If `piece` prints `word` or a part of it again, returns the glyphs that it adds. Otherwise undefined. */
function addedTo(word: readonly Glyph[], piece: readonly Glyph[]): Glyph[] | undefined {
  const isCopy = ({ character, start, style }: Glyph): boolean =>
    word.some(
      (glyph) =>
        glyph.character.text === character.text && Math.abs(glyph.start - start) < OVERPRINT_SHIFT * style.size,
    );
  if (!isCopy(piece[0]!)) return undefined;
  const added = piece.filter((glyph) => !isCopy(glyph));
  const collides = (other: Glyph): boolean =>
    word.some(({ start, end }) => start < middleOf(other) && middleOf(other) < end);
  return added.some(collides) ? undefined : added;
}

/** Joins the pieces of one word that were drawn apart, such as a unit's µ, and drops words that were drawn twice. */
function joinPieces(pieces: Glyph[][]): Glyph[][] {
  pieces.sort((a, b) => a[0]!.start - b[0]!.start);
  const words: Glyph[][] = [];
  /** The latest word on each baseline, to the nearest point. */
  const latest = new Map<number, Glyph[]>();
  pieces: for (const piece of pieces) {
    const first = piece[0]!;
    const row = Math.round(first.baseline);
    for (let near = row - 1; near <= row + 1; near++) {
      const word = latest.get(near);
      if (!word) continue;
      const last = word[word.length - 1]!;
      if (!sameLine(last, first)) continue;
      const room = gap(last, first);
      // The space before a Hebrew or Arabic letter lies on its right.
      if (room > NARROWEST_SPACE || (first.spaced && room > EMPTY_SPACE && !RIGHT_TO_LEFT.test(first.character.text)))
        continue;
      const added = addedTo(word, piece);
      if (added) {
        word.push(...added);
        word.sort((a, b) => a.start - b.start);
        continue pieces;
      }
      if (room < -DEEPEST_KERN) continue;
      word.push(...piece);
      continue pieces;
    }
    words.push(piece);
    latest.set(row, piece);
  }
  return words;
}

/** Splits a bullet or a row of leader dots from the words that it touches. */
function splitOrnaments(glyphs: Glyph[]): Glyph[][] {
  const initials = glyphs.map((glyph) => glyph.character.text[0]).join('');
  let at = 0;
  return initials
    .split(ORNAMENT)
    .filter(Boolean)
    .map((part) => glyphs.slice(at, (at += part.length)));
}

/** A word's text with loose accents combined, right-to-left script reordered and false degree signs corrected. */
function textOf(glyphs: readonly Glyph[], plain: string): string {
  if (plain.includes(' ')) return plain.normalize('NFC');
  const letters = glyphs.map((glyph) => glyph.character.text);
  glyphs.forEach((glyph, i) => {
    const mark = ACCENTS.get(glyph.character.text);
    const middle = middleOf(glyph);
    const base = mark && [i + 1, i - 1].find((j) => glyphs[j] && glyphs[j].start < middle && middle < glyphs[j].end);
    if (typeof base !== 'number') return;
    letters[base] = letters[base]!.replace('ı', 'i') + mark;
    letters[i] = '';
  });
  return (RIGHT_TO_LEFT.test(plain) ? inLogicalOrder(glyphs) : letters.join(''))
    .replace(/\p{Cs}/gu, '\ufffd')
    .replace(FALSE_DEGREE, '°')
    .normalize('NFC');
}

/** The quarter turns that set most of a page's text upright. */
export function dominantTurns(glyphs: readonly Glyph[]): number {
  const counts = [0, 0, 0, 0];
  const largest = [0, 0, 0, 0];
  for (let i = 0; i < glyphs.length; i++) {
    const { diagonal, turns, size } = glyphs[i]!.style;
    if (diagonal) continue;
    counts[turns]!++;
    if (size > largest[turns]!) largest[turns] = size;
  }
  // A landscape table on an upright page must clearly outweigh the page's own header and footer.
  counts[0]! *= 2;
  const turns = counts.indexOf(Math.max(...counts));
  // A sideways table under an upright title does not turn the page. `withTurnedRegionsUpright` handles it later.
  return largest[0]! > TITLE_SIZE * largest[turns]! ? 0 : turns;
}

const rounded = (value: number): number => Math.round(value * 100) / 100;

/** `toUpright` is indexed by a glyph's number of turns. */
function wordOf(letters: readonly Glyph[], plain: string, toUpright: readonly Transform[], turns: number): LayerWord {
  const first = letters[0]!;
  const last = letters[letters.length - 1]!;
  let { style } = first;
  let illegible = false;
  for (let i = 0; i < letters.length; i++) {
    const letter = letters[i]!;
    if (letter.style !== style && letter.style.size > style.size) style = letter.style;
    illegible ||= letter.character.illegible;
  }
  const top = Math.min(first.baseline, last.baseline) - ASCENT * style.size;
  const maxY = Math.max(first.baseline, last.baseline) + DESCENT * style.size;
  const along = { x: first.start, y: top, width: Math.max(0.1, last.end - first.start), height: maxY - top };
  const { x, y, width, height } = transformed(along, toUpright[style.turns]!);
  const box = { x: rounded(x), y: rounded(y), width: rounded(width), height: rounded(height) };
  const word: Word = { text: PLAIN_ASCII.test(plain) ? plain : textOf(letters, plain), box, confidence: 1 };
  if (isBold(style)) word.bold = true;
  if (style.turns !== turns || style.diagonal) word.sideways = true;
  if (style.turns !== turns && !style.diagonal) word.turns = (style.turns - turns + 4) % 4;
  return { word, style, illegible };
}

/** The words in the frame `upright`, which is `shown` after `turns` quarter turns. */
export function findWords(glyphs: readonly Glyph[], shown: PageView, upright: PageView, turns: number): LayerWord[] {
  const toUpright = fromGlyphFrames(shown, upright);
  const words: LayerWord[] = [];
  const pieces: Glyph[][] = [];
  for (const run of findRuns(glyphs)) {
    if (run.glyphs[0]!.style.diagonal) {
      // Lines are found among level words only, so a slanted phrase, such as a stamp's, is kept together as one word.
      const phrase = run.glyphs.map(({ character, spaced }, i) => (spaced && i > 0 ? ' ' : '') + character.text);
      words.push(wordOf(run.glyphs, phrase.join(''), toUpright, turns));
    } else splitAtSpaces(run, pieces);
  }
  for (const letters of joinPieces(pieces)) {
    const plain = spelling(letters);
    if (!ORNAMENT.test(plain)) words.push(wordOf(letters, plain, toUpright, turns));
    else for (const part of splitOrnaments(letters)) words.push(wordOf(part, spelling(part), toUpright, turns));
  }
  return words;
}
