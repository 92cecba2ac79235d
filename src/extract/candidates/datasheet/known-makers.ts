import { distance } from 'fastest-levenshtein';
import { brandOf } from '../../../values/maker.js';
import { matchesIn } from '../../../values/span.js';

/**
 * Long-established makers, each with the web domains and short names that its sheets print. The list only spells out
 * such a short name and lends a cue: a maker that is not on it is found all the same.
 */
const MAKERS: Record<string, string[]> = {
  'Allegro MicroSystems': ['allegromicro'],
  'Alpha & Omega Semiconductor': ['aosmd'],
  'Analog Devices': ['analog.com'],
  Atmel: [],
  'Avago Technologies': ['avagotech', 'avago'],
  Bourns: [],
  Broadcom: [],
  'Central Semiconductor': ['centralsemi'],
  'Comchip Technology': ['comchiptech', 'comchip'],
  'Continental Device India': ['cdil'],
  'Cypress Semiconductor': ['cypress'],
  'Diodes Incorporated': ['diodes.com'],
  'Diotec Semiconductor': ['diotec'],
  'Everlight Electronics': ['everlight'],
  'Fairchild Semiconductor': ['fairchildsemi', 'fairchild'],
  'Freescale Semiconductor': ['freescale'],
  'Fuji Electric': ['fujielectric'],
  Fujitsu: [],
  'General Semiconductor': ['gensemi'],
  Hitachi: [],
  'Infineon Technologies': ['infineon'],
  Intel: [],
  'International Rectifier': ['irf.com'],
  Intersil: [],
  IXYS: [],
  Kingbright: [],
  'Leshan Radio Company': ['lrc'],
  'Linear Technology': ['linear.com'],
  'Lite-On': ['liteon'],
  Littelfuse: [],
  MACOM: [],
  'Maxim Integrated': ['maximintegrated', 'maxim-ic'],
  'Micro Commercial Components': ['mccsemi', 'mcc'],
  'Microchip Technology': ['microchip'],
  Microsemi: [],
  'Mitsubishi Electric': ['mitsubishi'],
  Motorola: [],
  Murata: [],
  'National Semiconductor': ['national.com'],
  NEC: [],
  Nexperia: [],
  'NTE Electronics': ['nteinc', 'nte'],
  'NXP Semiconductors': ['nxp'],
  'ON Semiconductor': ['onsemi', 'Semiconductor Components Industries'],
  OSRAM: [],
  Panasonic: [],
  Panjit: [],
  'Philips Semiconductors': ['philips'],
  'Rectron Semiconductor': ['rectron'],
  'Renesas Electronics': ['renesas'],
  ROHM: [],
  'Samsung Electronics': [],
  Sanken: [],
  Sanyo: [],
  Semikron: [],
  Semtech: [],
  'SGS-Thomson Microelectronics': ['sgs-thomson'],
  Sharp: [],
  Siemens: [],
  STMicroelectronics: ['st.com'],
  'Taiwan Semiconductor': ['taiwansemi'],
  'Texas Instruments': ['ti.com'],
  Toshiba: [],
  'Unisonic Technologies': ['unisonic'],
  Vishay: [],
  'Won-Top Electronics': ['wontop', 'won-top'],
  Zetex: [],
};

const patternOf = (name: string): string => name.replaceAll('.', '\\.').replace(/[ -]/g, '[ -]?');
const NAMES = Object.keys(MAKERS);
const ANY_MAKER = new RegExp(
  `(?<![\\p{L}\\d]|\\w-)(?:${NAMES.map((name) => `(${[name, ...MAKERS[name]!].map(patternOf).join('|')})`).join('|')})(?![\\p{L}\\d])`,
  'giu',
);

/** The known makers that a text names. A name in lower case counts in a web address only, and "Sharp knee" not at all. */
export function findKnownMakers(text: string): { start: number; end: number; name: string }[] {
  return matchesIn(text, ANY_MAKER)
    .filter(
      (match) =>
        /\p{Lu}|\.|semi/u.test(match[0]) || text.length === match[0].length || /[.@]/.test(text[match.index - 1] ?? ''),
    )
    .filter((match) => !/^Sharp (?!Corp|Micro|Elec)/.test(text.slice(match.index)))
    .map((match) => ({
      start: match.index,
      end: match.index + match[0].length,
      name: NAMES[match.slice(1).findIndex(Boolean)]!,
    }));
}

const TRADE_WORDS = ['Semiconductor', 'Electronics', 'Technology', 'Incorporated', 'Corporation'];
/** Shorter names are one letter away from too many others. */
const SHORTEST_MISREAD = 6;

/** Whether OCR could have made one name of the other, by a slip in every ten letters or fewer. */
export const misreadAs = (name: string, read: string): boolean =>
  name === read ||
  (Math.max(name.length, read.length) >= SHORTEST_MISREAD && distance(name, read) <= Math.ceil(name.length / 10));

/** Logos are hard to read. A lone word that is nearly a known brand, and any that is nearly a trade's name, is put right. */
export function respelled(name: string): string {
  const words = name.replace(
    /\p{L}{8,}/gu,
    (word) =>
      (brandOf(word) ? TRADE_WORDS.find((trade) => misreadAs(trade.toLowerCase(), word.toLowerCase())) : undefined) ??
      word,
  );
  return /\s/.test(name) ? words : (NAMES.find((known) => misreadAs(brandOf(known), brandOf(name))) ?? words);
}
