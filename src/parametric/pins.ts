import { groupedBy } from '../domain/grouped-by.js';
import { memoized, memoizedByObject } from '../domain/memoize.js';
import { withPlainDashes } from '../values/folding.js';
import type { PartProfile } from './profile.js';
import type { Vocabulary } from './vocabulary.js';

/** A channel is a letter or a digit, before or after the name: +INA, 1IN+ and IN1+ are one pin. */
const CHANNEL = /^([+-]?(?:IN|OUT)[+-]?)([A-D])([+-]?)$/;

/** Normalises a pin name to its letters, numbers and signs in a fixed order. */
const normalizePin = memoized((name: string): string => {
  const text = withPlainDashes(name)
    .toUpperCase()
    .replace(/[\s_.]/g, '')
    .replace(/(?<=IN|OUT)PUT/, '')
    .replace(CHANNEL, (_, pin, channel: string, sign) => `${pin}${'ABCD'.indexOf(channel) + 1}${sign}`);
  const pieces = text.match(/\p{L}+|\d+|[+-]/gu) ?? [];
  // 1A2 is not 2A1.
  return (pieces.filter((piece) => /\d/.test(piece)).length > 1 ? pieces : pieces.sort()).join(' ');
});

const synonymsIn = memoizedByObject(({ pinSynonyms }: Vocabulary) =>
  pinSynonyms.map((names) => names.map(normalizePin)),
);

/** Maps each pin number to its normalised functions. "ADJ/GND" has two. */
export function pinoutOf({ pins, vocabulary }: PartProfile): Map<string, string[]> {
  const synonyms = synonymsIn(vocabulary);
  const meaningsOf = (name: string): string[] =>
    [name, ...name.split(/[/,]/)]
      .map(normalizePin)
      .flatMap((own) => synonyms.find((same) => same.includes(own))?.[0] ?? (own || []));
  const named = pins.filter(({ columns }) => columns.number && columns.name);
  return new Map(
    [...groupedBy(named, ({ columns }) => columns.number!.toUpperCase())].map(([number, rows]) => [
      number,
      rows.flatMap(({ columns }) => meaningsOf(columns.signal ?? columns.name!)),
    ]),
  );
}

/** How many pins both parts name. Undefined if any of those differ. */
export function agreeingPins(ours: Map<string, string[]>, theirs: Map<string, string[]>): number | undefined {
  const shared = [...ours].filter(([number]) => theirs.has(number));
  const agree = shared.every(([number, meanings]) => meanings.some((one) => theirs.get(number)!.includes(one)));
  return agree ? shared.length : undefined;
}
