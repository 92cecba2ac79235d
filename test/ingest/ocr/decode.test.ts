import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { decode } from '../../../src/ingest/ocr/decode.js';
import { METRICS } from '../../../src/ingest/ocr/recogniser-format.js';

const ALPHABET = '\0 abl';
const framesOf = (rows) => ({
  probabilities: Float32Array.from(rows.flat()),
  metrics: new Float32Array(rows.length * METRICS),
});
const certain = (character) => [...ALPHABET].map((other) => Number(other === character));

test('a certain path decodes to its text without repeats and blanks', () => {
  const property = fc.property(fc.array(fc.constantFrom(...ALPHABET), { maxLength: 40 }), (path) => {
    const expected = path
      .join('')
      .replace(/(.)\1+/g, '$1')
      .replaceAll('\0', '')
      .split(' ')
      .filter(Boolean);
    const words = decode(framesOf(path.map(certain)), ALPHABET);
    expect(words.map(({ text, confidence }) => [text, confidence])).toEqual(expected.map((text) => [text, 1]));
  });
  fc.assert(property, { seed: 1 });
});

test('a letter that wins no frame is found, and its confidence sums its alignments', () => {
  const faint = [0.6, 0, 0, 0, 0.4];
  const [word] = decode(framesOf([certain('a'), faint, faint]), ALPHABET);
  expect(word.text).toBe('al');
  expect(word.confidence).toBeCloseTo(1 - 0.6 * 0.6);
});
