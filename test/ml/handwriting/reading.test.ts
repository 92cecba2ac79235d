import { beforeAll, describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { tf, useInferenceBackend } from '../../../src/ml/backend.js';
import { ALPHABET, symbolsOf } from '../../../src/ml/handwriting/alphabet.js';
import { ctc } from '../../../src/ml/handwriting/ctc.js';
import { entityPath } from '../../../src/ml/handwriting/entity-path.js';
import { CTC_ROW } from '../../../src/ml/handwriting/kernel-constants.js';
import { Lexicon } from '../../../src/ml/handwriting/lexicon.js';
import { measureLines } from '../../../src/ml/handwriting/line-geometry.js';
import { spell } from '../../../src/ml/handwriting/spell.js';
import { straighten } from '../../../src/ml/handwriting/straighten.js';
import { FRAME_WIDTH, packWords } from '../../../src/ml/handwriting/strips.js';
import { addSpelling, LETTER_PARTS, PART_SIZE, wordFeatures } from '../../../src/ml/handwriting/word-features.js';

beforeAll(useInferenceBackend);

/** Each frame is a letter, or letters with their probabilities. A space is the blank. */
function framesOf(frames: (string | Record<string, number>)[]) {
  const rows = frames.map((frame) => (typeof frame === 'string' ? { [frame]: 1 } : frame));
  return Float32Array.from(rows.flatMap((row) => ALPHABET.map((letter) => row[letter] ?? 0)));
}

describe('spelling', () => {
  const lexicon = new Lexicon(new Map(Object.entries({ cat: 500, the: 900, tool: 50 })));

  test('a held letter counts once, and a blank separates a doubled one', () => {
    expect(spell(framesOf([...'ttoo ol ']))).toEqual({ text: 'tool', confidence: 1 });
  });

  test('the lexicon settles a doubtful letter, also after a capital, but not a clear one', () => {
    const doubtful = ['C', { o: 0.6, a: 0.4 }, 't'];
    expect(spell(framesOf(doubtful))).toEqual({ text: 'Cot', confidence: expect.closeTo(0.6) });
    expect(spell(framesOf(doubtful), lexicon).text).toBe('Cat');
    expect(spell(framesOf([...'Cot']), lexicon).text).toBe('Cot');
  });

  test('blank frames read as nothing', () => {
    expect(spell(framesOf([...'  ']), lexicon)).toEqual({ text: '', confidence: 0 });
  });

  test('the prefix search and the CTC loss agree on a spelling’s probability', () => {
    const frame = fc.tuple(...[0, 1, 2].map(() => fc.integer({ min: 1, max: 9 })));
    const agree = (frames: number[][]) => {
      const probabilities = framesOf(
        frames.map(([a, b, c]) => ({ a: a / (a + b + c), b: b / (a + b + c), ' ': c / (a + b + c) })),
      );
      const { text, confidence } = spell(probabilities);
      const table = new Int32Array(CTC_ROW);
      table.set([0, frames.length, text.length, ...symbolsOf(text)]);
      const { losses } = ctc(
        tf.tensor(probabilities, [frames.length, ALPHABET.length]),
        tf.tensor(table, [1, CTC_ROW]),
      );
      const unwritten = frames.reduce((product, [a, b, c]) => (product * c) / (a + b + c), 1);
      expect(Math.exp(-losses.dataSync()[0]) / (1 - unwritten)).toBeCloseTo(confidence, 4);
    };
    fc.assert(fc.property(fc.array(frame, { minLength: 1, maxLength: 4 }), agree), { seed: 1 });
  });
});

test('a word’s features hold its letters by position, however they are spread over the frames', () => {
  const probabilities = tf.tensor(framesOf([...'Ab', ...' AA  bb ']), [10, ALPHABET.length]);
  const ranges = [
    { start: 0, frames: 2 },
    { start: 2, frames: 8 },
  ];
  const [[tight, loose]] = wordFeatures(tf.ones([10, 256]), probabilities, ranges).arraySync() as number[][][];
  const lit = (features) =>
    features
      .slice(0, 12 * PART_SIZE)
      .flatMap((value, i) => (value > 1 ? [[Math.floor(i / PART_SIZE), i % PART_SIZE]] : []));
  // Places 0 and 1 count from the start, 8 and 9 from the end. Channel 0 marks a capital.
  expect(lit(tight)).toEqual([
    [0, 0],
    [0, 1],
    [1, 2],
    [8, 2],
    [9, 0],
    [9, 1],
  ]);
  expect(loose).toEqual(tight.map((value) => expect.closeTo(value, 4)));
});

test('synthesised letter features equal those of a clear image of the word', () => {
  const agree = (letters: string[]) => {
    const frames = [...letters.join(' ')];
    const probabilities = tf.tensor(framesOf(frames), [frames.length, ALPHABET.length]);
    const seen = wordFeatures(tf.zeros([frames.length, 256]), probabilities, [{ start: 0, frames: frames.length }]);
    const synthesised = new Float32Array(LETTER_PARTS * PART_SIZE);
    addSpelling(synthesised, letters.join(''), 1);
    const real = seen.dataSync();
    expect(Math.max(...synthesised.map((value, i) => Math.abs(value - real[i])))).toBeLessThan(0.01);
  };
  const word = fc.array(fc.constantFrom(...ALPHABET.slice(1)), { minLength: 1, maxLength: 15 });
  fc.assert(fc.property(word, agree), { seed: 1, numRuns: 30 });
});

test('a doubtful word takes the class of the name that it is in, and a sure one keeps its own', () => {
  const word = (org, person) => [0, 0, org, person, 0, 0, 1 - org - person];
  const path = (...words) => entityPath(Float32Array.from(words.flat()));
  expect(path(word(0, 0), word(0.3, 0.6), word(0.95, 0.02), word(0.01, 0.01))).toEqual([6, 2, 2, 6]);
  expect(path(word(0.01, 0.98), word(0.95, 0.02))).toEqual([3, 2]);
});

test('packing keeps all of each word’s ink, within its own frames of one strip', () => {
  const packs = (widths: number[]) => {
    const words = widths.map((width) => ({
      width,
      height: 4,
      left: 0,
      top: -2,
      pixels: new Uint8Array(4 * width).fill(255),
    }));
    const { strips, ranges } = packWords(words, 128);
    const ink = new Float32Array((strips.count * 128) / FRAME_WIDTH);
    strips.values.forEach((value, i) => (ink[Math.floor(i / (128 * 48)) * 32 + ((i >> 3) % 32)] += value));
    const inSlot = ({ start, frames }) => ink.slice(start, start + frames).reduce((sum, value) => sum + value);
    expect(ranges.map(inSlot)).toEqual(widths.map((width) => 4 * width));
    expect(ranges.filter(({ start, frames }) => (start % 32) + frames > 32)).toEqual([]);
  };
  fc.assert(fc.property(fc.array(fc.integer({ min: 1, max: 120 }), { minLength: 1 }), packs), { seed: 1, numRuns: 30 });
});

test.each([
  { size: 30, slant: 0, slope: 0, shade: 255 },
  { size: 70, slant: 0.6, slope: 0.08, shade: 90 },
  { size: 45, slant: -0.3, slope: -0.1, shade: 160 },
])('strokes of any size, slant, slope and shade come out alike: %o', ({ size, slant, slope, shade }) => {
  const [width, height] = [24 * size, 6 * size];
  const pixels = Uint8Array.from({ length: width * height }, (_, i) => {
    const below = Math.floor(i / width) - height / 2 - slope * ((i % width) - width / 2);
    const along = ((i % width) + slant * below) / size;
    return Math.abs(below) < size / 2 && along > 2 && along < 22 && along % 0.5 < 0.15 ? shade : 0;
  });
  const piece = { ink: { width, height, pixels }, box: { x: 100, y: 200, width, height } };
  const [frame] = measureLines([[piece]]);
  const upright = straighten(piece, frame);
  expect(frame.slant).toBeCloseTo(slant);
  expect(frame.middle(100 + width * 0.8)).toBeCloseTo(200 + height / 2 + slope * width * 0.3, -0.7);
  expect(upright.height).toBeCloseTo(35, -0.8);
  expect(Math.max(...upright.pixels)).toBeGreaterThan(250);
});
