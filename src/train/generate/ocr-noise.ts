import type { RawPage, Word } from '../../domain/page.js';
import type { Random } from '../../domain/random.js';

/** Characters that OCR engines take for one another. */
const LOOK_ALIKES = [
  '0Oo',
  '1lIi',
  '5S',
  '8B3',
  '6b5',
  'ec',
  'nuh',
  'tf',
  'aoe',
  '.,',
  ':;',
  '([{',
  ')]}',
  'vy',
  'EF',
  'DO',
  'GC',
  'UV',
  '-~',
];

function misread(text: string, random: Random): string {
  const at = random.integer(0, text.length - 1);
  const family = LOOK_ALIKES.find((characters) => characters.includes(text[at]!));
  const replacement =
    family && random.chance(0.8) ? random.pick([...family]) : random.pick(['', '', `${text[at]}.`, 'n', "'"]);
  return text.slice(0, at) + replacement + text.slice(at + 1) || text;
}

/** Simulates a scan and OCR of random quality: some words are misread or lost, and boxes move a little. */
export function withOcrNoise(pages: readonly RawPage[], random: Random): RawPage[] {
  const errorRate = 0.02 * random.next() ** 2;
  const jitter = random.between(0, 0.04);
  const noisy = (word: Word): Word[] => {
    if (random.chance(errorRate)) return [];
    const { box } = word;
    const moved = {
      ...box,
      x: box.x + box.height * random.between(-jitter, jitter),
      y: box.y + box.height * random.between(-jitter, jitter),
    };
    const isMisread = random.chance(errorRate * word.text.length);
    const confidence = Math.min(word.confidence, isMisread ? random.between(0.3, 1) : 1 - 0.6 * random.next() ** 12);
    return [{ text: isMisread ? misread(word.text, random) : word.text, box: moved, confidence }];
  };
  return pages.map(({ number, width, height, words, rules, toDisplay }) => ({
    number,
    width,
    height,
    toDisplay,
    source: 'ocr',
    words: words.flatMap(noisy),
    rules: rules.filter(() => !random.chance(3 * errorRate)),
  }));
}
