import { type Company, contradicts, findCompany, posesAsForeign, testOutlines } from './false-claims.js';
import type { PageView } from './frame.js';
import { type Character, type Font, type TextLayer, UNPAINTED } from './glyphs.js';
import {
  asSign,
  fits,
  GLYPH_SHIFT,
  identify,
  isClaimed,
  leaveToOcr,
  MAC_STAND_IN,
  matcher,
  type Matcher,
  misfits,
  PI_FONT,
  STAND_IN,
} from './identify-glyphs.js';
import { symbolCharacter } from './symbol-encoding.js';

const SYMBOL_FONT = /^symbol/i;
const ORNAMENT_FONT = /dings|dingbats|sorts/i;
/** Bars that spell a number in the font's own code. The number is printed beside them. */
const BARCODE_FONT = /barcode|code ?(39|128)|^C39|3of9|IDAutomation/i;
/** What a figure in a ring looks like. It is still that figure. */
const RINGED = /[©®]/;
/** A page uses no more characters than this of a font that serves only for signs. */
const MOST_SIGNS = 5;
/** Windows moves a symbol font's codes here, into the private use area. */
const SYMBOL_PAGE = 0xf000;
/** Ligatures, ℃, squared units, and Arabic, vertical and full-width forms, which mean no more than their plain spelling. */
const COMPATIBILITY_FORM =
  /[\u2103\u2109\u2126\u212a\u3380-\u33df\ufb00-\ufdff\ufe10-\ufe19\ufe30-\ufe48\ufe70-\ufefc\uff01-\uff5e]/;
const CORE_FONT = /^(?:arial|times|courier)/i;
/** With a greater share of false characters, none of a font's claims is believed. */
const GARBLED_SHARE = 0.25;
const CAPITAL_HEIGHT = 0.72;
const FIGURE_WIDTH = 0.56;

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

/** Type 3 fonts state their size in units of their own, so the ink has to tell it. */
function resizeType3(font: Font, layer: TextLayer): void {
  const characters = [...font.characters.values()];
  // A few signs need not include a tall one, but are about as wide as a figure.
  const ems = characters.map((character) => {
    const { baseline, start, end, style } = character.sample;
    const em =
      characters.length > MOST_SIGNS ? (baseline - character.ink.y) / CAPITAL_HEIGHT : (end - start) / FIGURE_WIDTH;
    return em / style.size;
  });
  const factor = ems.sort((a, b) => a - b)[Math.floor(ems.length * 0.8)]!;
  if (!(factor > 0) || (factor > 0.5 && factor < 1.9)) return;
  for (const style of new Set(layer.glyphs.map((glyph) => glyph.style))) if (style.font === font) style.size *= factor;
}

/** Gives each character the text that the file claims for it, or that its kind of font implies. */
function takeClaims(font: Font): void {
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

/** The letters and figures that are drawn as others. A cheap test of a few decides whether all are looked at. */
function findFalse(suspects: readonly Character[], characters: readonly Character[], matches: Matcher): Character[] {
  const isFalse = (character: Character): boolean =>
    contradicts(matches(character), character.text) && !RINGED.test(matches(character)[0]!.text);
  return suspects.some(isFalse) ? characters.filter(isFalse) : [];
}

function checkClaims(view: PageView, font: Font, { joined, strays }: Company): void {
  const characters = [...font.characters.values()];
  // Without its font file such text is drawn as wrongly as it is mapped, but the core fonts' glyph order is known.
  if (!font.embedded && CORE_FONT.test(font.name) && characters.every(({ mapped, code }) => !mapped && code < 98)) {
    for (const character of characters) character.text = plainText(character.code + GLYPH_SHIFT);
    return;
  }

  const printed = characters.filter((character) => character.sample.style.mode !== UNPAINTED);
  const pi = font.embedded && PI_FONT.test(font.name) && !SYMBOL_FONT.test(font.name);
  if (!pi && !SYMBOL_FONT.test(font.name) && posesAsForeign(view, font, printed)) {
    identify(
      font,
      printed.filter(({ text }) => text !== ' '),
      matcher(view, 'identify'),
      true,
    );
    return;
  }
  const misfitting = printed.filter((character) => misfits(character));
  const mayBeSign = (character: Character): boolean =>
    misfitting.includes(character)
      ? STAND_IN.test(character.text) || MAC_STAND_IN.test(character.text)
      : printed.length <= MOST_SIGNS && STAND_IN.test(character.text);
  const matches = matcher(view, 'identify');

  const plain = printed.filter(
    (character) =>
      /^[A-Za-z\d]$/.test(character.text) &&
      character.mapped &&
      !joined.has(character) &&
      !character.sample.style.diagonal &&
      !mayBeSign(character),
  );
  const suspects =
    pi || font.makeshift
      ? []
      : [...misfitting.filter((character) => plain.includes(character)), ...testOutlines(view, font, plain)];
  const wrong = findFalse(suspects, plain, matcher(view, 'test'));
  const garbled =
    misfitting.length > GARBLED_SHARE * printed.length || wrong.length > Math.max(1, GARBLED_SHARE * plain.length);
  const doubted = printed.filter((character) => {
    const { text } = character;
    return !isClaimed(character) || (garbled && text !== ' ') || (pi && /[!-~]/.test(text)) || mayBeSign(character);
  });
  const claims = new Map(wrong.map((character) => [character, character.text]));
  if (doubted.length > 0) identify(font, doubted, matches, garbled);

  const unmended = wrong.filter(
    (character) => character.text === claims.get(character) && (garbled || !asSign(character, matches)),
  );
  // Where some figures are exchanged, others may be too that look too much alike for their shapes to tell.
  const figures =
    unmended.filter(({ text }) => /\d/.test(text)).length > 1 ? plain.filter(({ text }) => /\d/.test(text)) : [];
  const ligatures = printed.filter((character) => strays.has(character) && !fits(matches(character), character.text));
  for (const character of [...unmended, ...figures, ...ligatures]) leaveToOcr(character);
}

/** Gives every character its text: the one that the file claims where that is sound, else the one that is drawn. */
export function decodeFonts(view: PageView, layer: TextLayer): void {
  for (const font of layer.fonts) if (font.name === '') resizeType3(font, layer);
  const fonts = layer.fonts.filter((font) => !BARCODE_FONT.test(font.name));
  for (const font of fonts) takeClaims(font);
  const company = findCompany(layer.glyphs);
  for (const font of fonts) if (!ORNAMENT_FONT.test(font.name)) checkClaims(view, font, company);
}
