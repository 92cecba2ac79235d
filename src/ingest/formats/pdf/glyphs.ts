import { type Box, composed, right, type Transform, transformed } from '../../../domain/box.js';
import { QUARTER_TURNS } from '../../geometry.js';
import type { PageView } from './frame.js';
import { type Pointer, SCRATCH_BYTES } from './pdfium.js';

export interface Font {
  /** Without its subset tag. Type 3 fonts have none. */
  name: string;
  bold: boolean;
  embedded: boolean;
  /** Neither embedded nor built into PDFium, so it is rendered with a stretched substitute font. */
  substituted: boolean;
  /** The characters that the page uses, by code. */
  characters: Map<number, Character>;
}

/** One character of a font. Correcting its text corrects every place where it is printed. */
export interface Character {
  /** The Unicode value that the file maps it to or, if it is not `mapped`, its raw character code. */
  code: number;
  mapped: boolean;
  text: string;
  /** It could not be identified, so the words that hold it are read by OCR. */
  illegible: boolean;
  /** Its first occurrence, and the box of that one's ink in its frame. */
  sample: Glyph;
  ink: Box;
  /** In ems: how far its ink extends past its advance, and its width including that. */
  overhang?: { by: number; width: number };
}

/** What the glyphs of one text object share. */
export interface Style {
  object: Pointer;
  font: Font;
  /** The em, in points. */
  size: number;
  /** The em's width, which differs in condensed text. */
  setWidth: number;
  /** How far upright type is sheared forwards to pass for italic, as a tangent. */
  slant: number;
  /** Quarter turns clockwise that set the text upright on the displayed page. */
  turns: number;
  /** Rotated by other than a quarter turn, like a watermark. */
  diagonal: boolean;
  /** The text rendering mode (ISO 32000-1, 9.3.6). */
  mode: number;
}

/** One occurrence of a character. Its frame is the displayed page, turned about the origin by `style.turns`. */
export interface Glyph {
  character: Character;
  style: Style;
  start: number;
  end: number;
  baseline: number;
  /** The file has a space before it. */
  spaced: boolean;
}

export interface TextLayer {
  /** In the order in which they are drawn. */
  glyphs: Glyph[];
  fonts: Font[];
}

const BOLD_NAME = /bold|black|heavy|demi|impact|[-,]bd|blk/i;
const BUILT_IN_NAME = /^(?:arial|helvetica|times|courier|symbol|zapf)(?!.*(?:narrow|cond|black|neue))/i;
const FORCE_BOLD_FLAG = 1 << 18;
const FILL_AND_STROKE = 2;
/** Neither filled nor stroked, as an OCR layer is. */
export const UNPAINTED = 3;
/** █, which is treated as paint and not as text. */
export const BLOCK = 0x2588;
/** PDFium puts this in place of a hyphen that ends a line. */
const LINE_END_HYPHEN = 2;
/** About six degrees; old OCR layers follow their scan's skew. */
const MAX_SKEW = 0.1;
/** In ems. More means that the width belongs to another glyph. */
const MAX_OVERHANG = 0.25;
/** Keeps a bare character code apart from the same number as a Unicode value. */
const UNMAPPED_KEY = 0x200000;

const keyOf = (code: number, mapped: boolean): number => (mapped ? code : code + UNMAPPED_KEY);

export const middleOf = ({ start, end }: Glyph): number => (start + end) / 2;

export const isBold = (style: Style): boolean => style.font.bold || style.mode === FILL_AND_STROKE;

function describeFont({ pdfium }: PageView, handle: Pointer): Font {
  const { c, scratch } = pdfium;
  const length = c.FPDFFont_GetBaseFontName(handle, scratch, SCRATCH_BYTES);
  const bytes = pdfium.bytes.subarray(scratch, scratch + (length > SCRATCH_BYTES ? 0 : Math.max(0, length - 1)));
  const name = String.fromCharCode(...bytes).replace(/^[A-Z]{6}\+/, '');
  const bold = BOLD_NAME.test(name) || (c.FPDFFont_GetFlags(handle) & FORCE_BOLD_FLAG) !== 0;
  const embedded = c.FPDFFont_GetIsEmbedded(handle) === 1;
  return { name, bold, embedded, substituted: !embedded && !BUILT_IN_NAME.test(name), characters: new Map() };
}

/** The geometric part of a style. */
type TextGeometry = Pick<Style, 'size' | 'setWidth' | 'slant' | 'turns' | 'diagonal'>;

function describeGeometry(nominal: number, { 0: a, 1: b, 2: c, 3: d }: Transform): TextGeometry {
  const angle = Math.atan2(-b * Math.sign(nominal), a * Math.sign(nominal));
  const quarters = Math.round(angle / (Math.PI / 2));
  return {
    size: Math.abs((nominal * (a * d - b * c)) / Math.hypot(a, b)) || 0,
    setWidth: Math.abs(nominal) * Math.hypot(a, b),
    slant: Math.max(0, (a * c + b * d) / Math.abs(a * d - b * c)) || 0,
    turns: (quarters + 4) % 4,
    diagonal: Math.abs(angle - (quarters * Math.PI) / 2) > MAX_SKEW,
  };
}

/** Makes a function that reads a text object's style. It reuses the last geometry, which most objects share. */
function styleReader(view: PageView, text: Pointer, fonts: Map<Pointer, Font>) {
  const { pdfium } = view;
  const { c, scratch } = pdfium;
  let last: { nominal: number; matrix: Transform; geometry: TextGeometry } | undefined;
  return (index: number, object: Pointer): Style => {
    const handle = c.FPDFTextObj_GetFont(object);
    const font = fonts.get(handle) ?? fonts.set(handle, describeFont(view, handle)).get(handle)!;
    const nominal = c.FPDFText_GetFontSize(text, index);
    c.FPDFText_GetMatrix(text, index, scratch);
    let same = last?.nominal === nominal;
    for (let i = 0; same && i < 4; i++) same = last!.matrix[i] === pdfium.float(i);
    if (!same) {
      const matrix = pdfium.matrix();
      last = { nominal, matrix, geometry: describeGeometry(nominal, composed(matrix, view.fromUser)) };
    }
    const { size, setWidth, slant, turns, diagonal } = last!.geometry;
    return { object, font, size, setWidth, slant, turns, diagonal, mode: c.FPDFTextObj_GetTextRenderMode(object) };
  };
}

function inkBox({ pdfium }: PageView, text: Pointer, index: number): Box {
  const { scratch } = pdfium;
  pdfium.c.FPDFText_GetCharBox(text, index, scratch, scratch + 8, scratch + 16, scratch + 24);
  const x = pdfium.double(0);
  const y = pdfium.double(2);
  return { x, y, width: pdfium.double(1) - x, height: pdfium.double(3) - y };
}

/** The box of a glyph's ink in its frame, scaled from its character's sample. */
export function inkOf({ character: { ink, sample }, style, start, baseline }: Glyph): Box {
  const across = style.setWidth / sample.style.setWidth || 1;
  const down = style.size / sample.style.size || 1;
  const x = start + (ink.x - sample.start) * across;
  const y = baseline + (ink.y - sample.baseline) * down;
  return { x, y, width: ink.width * across, height: ink.height * down };
}

/** PDFium's loose box includes overhanging ink, so an italic letter would swallow the space after it. Measures that. */
function measureOverhang(view: PageView, { character, style, start, end }: Glyph): void {
  if (right(character.ink) < end - 0.01) return;
  const { c, scratch } = view.pdfium;
  if (!c.FPDFFont_GetGlyphWidth(c.FPDFTextObj_GetFont(style.object), character.code, 1, scratch)) return;
  const by = (end - start - view.pdfium.float(0) * style.setWidth) / style.size;
  // A substitute font is stretched anew each time, so its ink may overhang by any amount.
  if (by > 0 && (by < MAX_OVERHANG || style.font.substituted))
    character.overhang = { by, width: (end - start) / style.size };
}

/** Makes a glyph the sample of a character that is new to its font. */
function addCharacter(view: PageView, sample: Glyph, code: number, mapped: boolean, ink: Box): void {
  sample.character = { code, mapped, text: '', illegible: false, sample, ink, overhang: undefined };
  sample.style.font.characters.set(keyOf(code, mapped), sample.character);
  if (mapped) measureOverhang(view, sample);
}

function collectGlyphs(view: PageView, text: Pointer, fonts: Map<Pointer, Font>): Glyph[] {
  const { pdfium } = view;
  const { c, scratch } = pdfium;
  const frames = QUARTER_TURNS.map((turn) => composed(view.fromUser, turn));
  const styleOf = styleReader(view, text, fonts);
  const glyphs: Glyph[] = [];
  let style: Style | undefined;
  let spaced = false;

  for (let index = 0, count = c.FPDFText_CountChars(text); index < count; index++) {
    let code = c.FPDFText_GetUnicode(text, index);
    if (code <= 32 && c.FPDFText_IsGenerated(text, index)) continue;
    const object = c.FPDFText_GetTextObject(text, index);
    if (!object) continue;
    if (code === LINE_END_HYPHEN && c.FPDFText_IsHyphen(text, index)) code = 0x2d;
    const mapped = code !== 0 && !c.FPDFText_HasUnicodeMapError(text, index);
    if (code === 32 && mapped) {
      spaced = true;
      continue;
    }
    if (object !== style?.object) style = styleOf(index, object);

    const frame = frames[style.turns]!;
    c.FPDFText_GetCharOrigin(text, index, scratch, scratch + 8);
    c.FPDFText_GetLooseCharBox(text, index, scratch + 16);
    const x = pdfium.double(0);
    const y = pdfium.double(1);
    const start = frame[0] * x + frame[2] * y + frame[4];
    const baseline = frame[1] * x + frame[3] * y + frame[5];
    const oneSide = frame[0] * pdfium.float(4) + frame[2] * pdfium.float(5);
    const otherSide = frame[0] * pdfium.float(6) + frame[2] * pdfium.float(7);
    const oneEdge = frame[1] * pdfium.float(4) + frame[3] * pdfium.float(5);
    const otherEdge = frame[1] * pdfium.float(6) + frame[3] * pdfium.float(7);
    const top = frame[5] + Math.min(oneEdge, otherEdge);
    const end = Math.max(start, Math.max(oneSide, otherSide) + frame[4] - style.slant * (baseline - top));

    const known = style.font.characters.get(keyOf(code, mapped));
    const glyph: Glyph = { character: known!, style, start, end, baseline, spaced };
    if (!known) addCharacter(view, glyph, code, mapped, transformed(inkBox(view, text, index), frame));
    const { overhang } = glyph.character;
    // A ligature shares its letters' characters, but not their width.
    if (overhang && Math.abs((end - start) / style.size - overhang.width) < 0.01) glyph.end -= overhang.by * style.size;
    glyphs.push(glyph);
    spaced = false;
  }
  return glyphs;
}

/** Drops the Type 3 font of one square glyph with which Interleaf shades table cells. */
function withoutTiles(glyphs: Glyph[], fonts: Map<Pointer, Font>): Glyph[] {
  const tiles = [...fonts.values()].flatMap(({ name, characters }) => {
    const [only] = name === '' && characters.size === 1 ? characters.values() : [];
    const square = only && Math.abs(only.ink.width / only.ink.height - 1) < 0.01;
    return square && only.ink.width > 0.99 * (only.sample.end - only.sample.start) ? [only] : [];
  });
  return tiles.length > 0 ? glyphs.filter(({ character }) => !tiles.includes(character)) : glyphs;
}

/** Reads every glyph of a page, and adds their characters to `fonts`. `decodeFonts` gives those their text later. */
export function readGlyphs(view: PageView, fonts: Map<Pointer, Font>): Glyph[] {
  const text = view.pdfium.c.FPDFText_LoadPage(view.page);
  try {
    return withoutTiles(collectGlyphs(view, text, fonts), fonts);
  } finally {
    view.pdfium.c.FPDFText_ClosePage(text);
  }
}

/** A text layer of only these glyphs. Samples are chosen anew, since a hidden glyph's shape cannot be rendered. */
export function layerOf(glyphs: readonly Glyph[]): TextLayer {
  const fonts = new Map<Font, Font>();
  const styles = new Map<Style, Style>();
  const kept = glyphs.map((old) => {
    const { character, start, end, baseline, spaced } = old;
    const original = old.style.font;
    if (!fonts.has(original)) fonts.set(original, { ...original, characters: new Map() });
    if (!styles.has(old.style)) styles.set(old.style, { ...old.style, font: fonts.get(original)! });
    const glyph = { character, style: styles.get(old.style)!, start, end, baseline, spaced };
    const { characters } = glyph.style.font;
    const key = keyOf(character.code, character.mapped);
    if (!characters.has(key)) characters.set(key, { ...character, sample: glyph, ink: inkOf(old) });
    glyph.character = characters.get(key)!;
    return glyph;
  });
  return { glyphs: kept, fonts: [...fonts.values()] };
}
