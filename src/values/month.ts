import { distance } from 'fastest-levenshtein';
import { unaccented } from './folding.js';

/** English, German, French, Spanish, Italian, Portuguese, Dutch, the Nordic languages, Slovene and Malay. */
const NAMES = [
  'january januar janner janvier enero gennaio janeiro januari',
  'february februar feber fevrier febrero febbraio fevereiro februari',
  'march marz maerz mars marzo marco maart marts marec mrz mrt mac',
  'april avril abril aprile',
  'may mai mayo maggio maio mei maj',
  'june juni juin junio giugno junho junij',
  'july juli juillet julio luglio julho julij',
  'august aout agosto augustus augusti avgust ogos',
  'september septembre septiembre settembre setembro',
  'october oktober octobre octubre ottobre outubro',
  'november novembre noviembre novembro',
  'december dezember decembre diciembre dicembre dezembro desember disember',
].flatMap((names, i) => names.split(' ').map((name) => ({ name, month: i + 1 })));

const SHORTEST_ABBREVIATION = 3;
/** A shorter name with one letter wrong could be another word. */
const SHORTEST_MISREAD = 6;

const BY_PREFIX = new Map<string, number>();
for (const { name, month } of NAMES) {
  for (let end = SHORTEST_ABBREVIATION; end <= name.length; end++) BY_PREFIX.set(name.slice(0, end), month);
}

/** The month, from 1, that a word names or abbreviates, allowing for OCR errors. */
export function monthNamed(word: string): number | undefined {
  const letters = unaccented(word)
    .replace(/^0/, 'o')
    .replace(/^o[oe]t$/, 'oct')
    .replace(/^deo$/, 'dec')
    .replace(/^[il1](?=[au][nl])/, 'j')
    .replace(/^ju[1i]$/, 'jul');
  const month = BY_PREFIX.get(letters.replace('rn', 'm'));
  if (month || letters.length < SHORTEST_MISREAD) return month;
  return NAMES.find(({ name }) => name.length >= SHORTEST_MISREAD && distance(name, letters) === 1)?.month;
}
