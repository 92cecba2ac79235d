import type { PageView } from './frame.js';
import { type Character, type Font, type TextLayer, UNPAINTED } from './glyphs.js';
import {
  contradictsMetrics,
  correctAsSymbol,
  fits,
  GLYPH_SHIFT,
  hasMapping,
  identify,
  leaveToOcr,
  MAC_STAND_IN,
  matcher,
  PI_FONT,
  STAND_IN,
} from './identify-glyphs.js';
import { findLigatureHints, type LigatureHints } from './ligatures.js';
import { symbolCharacter } from './symbol-encoding.js';
import { isLatinMappedAsForeign, testOutlines, wrongShapeTest } from './wrong-mappings.js';

const SYMBOL_FONT = /^symbol/i;
const ORNAMENT_FONT = /dings|dingbats|sorts/i;
/** Barcode fonts are skipped. The number that they encode is also printed beside them. */
const BARCODE_FONT = /barcode|code ?(39|128)|^C39|3of9|IDAutomation/i;
/** A font of which a page uses at most this many characters may be a symbol font. */
const MAX_SIGNS = 5;
/** If a greater share of a font's characters is wrongly mapped, none of its mappings is trusted. */
const GARBLED_SHARE = 0.25;
/** Windows moves a symbol font's codes here, into the private use area. */
const SYMBOL_PAGE = 0xf000;
/** Ligatures, ℃, squared units, and Arabic, vertical and full-width forms, all of which NFKC can safely spell out. */
const COMPATIBILITY_FORM =
  /[\u2103\u2109\u2126\u212a\u3380-\u33df\ufb00-\ufdff\ufe10-\ufe19\ufe30-\ufe48\ufe70-\ufefc\uff01-\uff5e]/;
const CORE_FONT = /^(?:arial|times|courier)/i;
const CAPITAL_HEIGHT = 0.72;
const DIGIT_WIDTH = 0.56;

/** Adobe's private code points for the Symbol font's serif and sans-serif marks. */
const ADOBE_MARKS = new Map([
  [0xf6d9, '©'],
  [0xf6da, '®'],
  [0xf6db, '™'],
  [0xf8e8, '®'],
  [0xf8e9, '©'],
  [0xf8ea, '™'],
  [0xf8e7, '—'],
]);

function plainText(code: number): string {
  const text = String.fromCodePoint(Math.min(code, 0x10ffff));
  if (code > 32 && code < 127) return text;
  if (/\s/.test(text)) return ' ';
  // A soft hyphen on a page has been printed, often as a minus sign.
  if (text === '\u00ad') return '-';
  if (/\p{Cf}/u.test(text)) return '';
  return (COMPATIBILITY_FORM.test(text) ? text.normalize('NFKC') : text).replace('μ', 'µ');
}

/** A Type 3 font states its size in arbitrary units, so the real size is estimated from its glyphs. */
function resizeType3(font: Font, layer: TextLayer): void {
  const characters = [...font.characters.values()];
  // A handful of symbols may include no tall one, so their width is used: about that of a digit.
  const ems = characters.map((character) => {
    const { baseline, start, end, style } = character.sample;
    const em =
      characters.length > MAX_SIGNS ? (baseline - character.ink.y) / CAPITAL_HEIGHT : (end - start) / DIGIT_WIDTH;
    return em / style.size;
  });
  const factor = ems.sort((a, b) => a - b)[Math.floor(ems.length * 0.8)]!;
  if (!(factor > 0) || (factor > 0.5 && factor < 1.9)) return;
  for (const style of new Set(layer.glyphs.map((glyph) => glyph.style))) if (style.font === font) style.size *= factor;
}

/** Sets each character's text from the file's Unicode mapping, or from the font's name for Symbol and dingbats. */
function applyMappings(font: Font): void {
  const ornaments = ORNAMENT_FONT.test(font.name);
  const symbols = SYMBOL_FONT.test(font.name);
  for (const character of font.characters.values()) {
    const { code, mapped } = character;
    const moved = code >> 8 === SYMBOL_PAGE >> 8;
    if (ornaments) character.text = (code & 0xff) === 32 || character.ink.height < 0.01 ? ' ' : '•';
    else if (symbols && mapped && (moved || /[A-Za-z]/.test(plainText(code)))) {
      character.text = symbolCharacter(code & 0xff);
    } else character.text = ADOBE_MARKS.get(code) ?? plainText(code);
  }
}

/** Checks a font's mappings against its glyphs, and corrects the wrong ones or leaves them to OCR. */
function verifyMappings(view: PageView, font: Font, { joined, suspected }: LigatureHints): void {
  const characters = [...font.characters.values()];
  // The codes are glyph numbers of a missing font. They also render wrongly, but the core fonts' glyph order is known.
  if (!font.embedded && CORE_FONT.test(font.name) && characters.every(({ mapped, code }) => !mapped && code < 98)) {
    for (const character of characters) character.text = plainText(character.code + GLYPH_SHIFT);
    return;
  }

  const printed = characters.filter((character) => character.sample.style.mode !== UNPAINTED);
  const pi = font.embedded && PI_FONT.test(font.name) && !SYMBOL_FONT.test(font.name);
  const matches = matcher(view, 'identify');
  if (!pi && !SYMBOL_FONT.test(font.name) && isLatinMappedAsForeign(view, font, printed)) {
    const visible = printed.filter(({ text }) => text !== ' ');
    return identify(font, visible, matches, true);
  }
  const misfitting = printed.filter(contradictsMetrics);
  const mayBeSign = (character: Character): boolean =>
    misfitting.includes(character)
      ? STAND_IN.test(character.text) || MAC_STAND_IN.test(character.text)
      : printed.length <= MAX_SIGNS && STAND_IN.test(character.text);

  const plain = printed.filter(
    (character) =>
      /^[A-Za-z\d]$/.test(character.text) &&
      character.mapped &&
      !joined.has(character) &&
      !character.sample.style.diagonal &&
      !mayBeSign(character),
  );
  const suspects =
    pi || font.substituted
      ? []
      : [...misfitting.filter((character) => plain.includes(character)), ...testOutlines(view, font, plain)];
  const isWrong = wrongShapeTest(view);
  // Rendering every character is slow, so that is done only if one of the suspects is wrong.
  const wrong = suspects.some(isWrong) ? plain.filter(isWrong) : [];
  const garbled =
    misfitting.length > GARBLED_SHARE * printed.length || wrong.length > Math.max(1, GARBLED_SHARE * plain.length);
  const doubted = printed.filter((character) => {
    const { text } = character;
    return !hasMapping(character) || (garbled && text !== ' ') || (pi && /[!-~]/.test(text)) || mayBeSign(character);
  });
  const mappedTexts = new Map(wrong.map((character) => [character, character.text]));
  if (doubted.length > 0) identify(font, doubted, matches, garbled);

  const uncorrected = wrong.filter(
    (character) => character.text === mappedTexts.get(character) && (garbled || !correctAsSymbol(character, matches)),
  );
  // If several digits are swapped, distrust them all: other swapped pairs may look too alike to detect.
  const isDigit = ({ text }: Character): boolean => /\d/.test(text);
  const digits = uncorrected.filter(isDigit).length > 1 ? plain.filter(isDigit) : [];
  const ligatures = printed.filter((each) => suspected.has(each) && !fits(matches(each), each.text));
  for (const character of [...uncorrected, ...digits, ...ligatures]) leaveToOcr(character);
}

/** Sets every character's text: from the file's Unicode mapping where that is right, else from the glyph's shape. */
export function decodeFonts(view: PageView, layer: TextLayer): void {
  for (const font of layer.fonts) if (font.name === '') resizeType3(font, layer);
  const fonts = layer.fonts.filter((font) => !BARCODE_FONT.test(font.name));
  for (const font of fonts) applyMappings(font);
  const hints = findLigatureHints(layer.glyphs);
  for (const font of fonts) if (!ORNAMENT_FONT.test(font.name)) verifyMappings(view, font, hints);
}
