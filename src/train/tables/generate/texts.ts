import type { Random } from '../../../domain/random.js';
import { capitalised, capitalLetters, ideographs, oneOf, repeated, times } from '../../generate/wording.js';

/** The models see only the shape of a text, so most words are made up. */
export type Text = (random: Random) => string;

const LINKS = 'of|and|the|to|in|for|with|by|a|is|or|at|from|on|that|as';
const SYLLABLES = 'ra|ti|on|men|al|cur|ing|le|vo|st|er|pro|con|ut|de|ion|ma|ge|sy|il'.split('|');

export const word: Text = (random) => repeated(random.integer(2, 4), () => random.pick(SYLLABLES)).join('');

export const words = (random: Random, count: number): string =>
  repeated(count, (i) => (i > 0 && i < count - 1 && random.chance(0.3) ? oneOf(random, LINKS) : word(random))).join(
    ' ',
  );

const titleCase = (text: string): string => text.replace(/\b[a-z](?=[a-z]{3})/g, (first) => first.toUpperCase());

export function sentence(random: Random, length = random.integer(6, 28)): string {
  const odd = (): string =>
    random.pick([number(random), `${word(random)},`, `(${word(random)})`, capitalised(word(random)), code(random)]);
  const next = (): string => (random.chance(0.13) ? odd() : random.chance(0.35) ? oneOf(random, LINKS) : word(random));
  return `${capitalised(word(random))} ${repeated(length - 1, next).join(' ')}.`;
}

export const prose = (random: Random, sentences: number): string =>
  repeated(sentences, () => sentence(random)).join(' ');

export const number: Text = (random) => (10 ** random.between(-0.5, 3)).toFixed(random.pick([0, 0, 0, 1, 1, 2]));

export const signal: Text = (random) =>
  capitalLetters(random, random.integer(1, 5)) + (random.chance(0.3) ? random.integer(0, 15) : '');

export const code: Text = (random) =>
  capitalLetters(random, random.integer(1, 3)) +
  random.integer(1, 9999) +
  random.pick(['', '', 'A', `-${signal(random)}`]);

export const symbol: Text = (random) =>
  oneOf(random, 'V|V|I|I|t|R|C|T|P|f|h') + oneOf(random, 'CC|DS|F|R|IN|OUT|j|stg|CE(sat)|(BR)CEO|on|FE|θJA|A|PLH|iss');

export const unit: Text = (random) =>
  oneOf(random, 'V|V|V|mA|µA|A|mV|ns|pF|°C|W|mW|Ω|MHz|dB|%|°C/W|V/µs|Vdc|LSB|Volts|Bits');

export const condition: Text = (random) =>
  `${symbol(random)}${oneOf(random, ' = | = | = |=| ≤ ')}${number(random)}${oneOf(random, ' |')}${unit(random)}`;

export const conditions = (random: Random, most: number): string =>
  repeated(random.integer(1, most), () => condition(random)).join(oneOf(random, ', |, |; '));

/** Names of one style, of up to `most` words. */
export function names(random: Random, most: number): Text {
  const style = random.pick<(text: string) => string>([
    ...times(3, capitalised),
    ...times(2, titleCase),
    (text) => text.toUpperCase(),
    String,
  ]);
  if (random.chance(0.03))
    return () => repeated(random.integer(1, most), () => ideographs(random, random.integer(2, 4))).join(' ');
  return () =>
    style(words(random, 1 + Math.floor(most * random.next() ** 1.5))) +
    (random.chance(0.08) ? ` (${random.pick([word, signal, number])(random)})` : '') +
    (random.chance(0.04) ? `^${oneOf(random, '1|2|a|(1)|*')}` : '');
}

/** Numbers in one format, as in a column of statistics. */
export function numberFormat(random: Random): Text {
  const [magnitude, spread] = [random.pick([0, 1, 1, 1.7, 1.7, 2, 3, 4, 5, 6]), random.between(0.1, 1.3)];
  const [decimals, separator] = [magnitude > 3 ? 0 : random.pick([0, 0, 1, 1, 2, 3]), oneOf(random, ',|,|,| |.|')];
  const plain = (): string =>
    (10 ** (magnitude + random.between(-spread, spread / 2)))
      .toFixed(decimals)
      .replace(/\B(?=(\d{3})+$)/g, decimals ? '' : separator);
  const special: Text[] = [
    () => `${plain()}%`,
    () => `${plain()}%`,
    () => `${plain()} %`,
    () => `$${plain()}`,
    () => `(${plain()})`,
    () => `${plain()} (${number(random)})`,
    () => `(${plain()}–${plain()})`,
    () => `${plain()} ± ${number(random)}`,
    () => `${oneOf(random, '-|')}${plain()}${oneOf(random, '|||*|**')}`,
    () => `${plain()} ${oneOf(random, 'mg|million|years|EUR|km')}`,
    () => `${random.integer(1, 28)}/${random.integer(1, 12)}/20${random.integer(10, 30)}`,
  ];
  return random.chance(0.65) ? plain : random.pick(special);
}
