import { expect, test } from '@jest/globals';
import { Bitmap } from '../../../src/ingest/image/bitmap.js';
import { latinWordsOn, piecesOf } from '../../../src/ingest/ocr/line-pieces.js';

const HEIGHT = 20;
const span = (x, width) => ({ x, y: 0, width, height: HEIGHT });
const word = (text, x, width, confidence) => ({ text, box: span(x, width), confidence });

test('a code counts as Latin, but not a lone letter or a doubtful run, which an ideograph may look like', () => {
  const words = [word('(21)', 0, 40, 0.99), word('T', 100, 20, 0.95), word('iF#', 160, 60, 0.2)];
  expect(latinWordsOn(words, HEIGHT).map(({ text }) => text)).toEqual(['(21)']);
});

test('the ink beside the Latin words is cut at spaces, not between characters, and specks are dropped', () => {
  const inked = [span(0, 40), span(50, 18), span(72, 18), span(110, 18), span(170, 3)];
  const bitmap = new Bitmap(200, HEIGHT);
  for (const { x, width } of inked) bitmap.paint(HEIGHT / 2, x, x + width, true);
  expect(piecesOf(span(0, 200), [word('(21)', 0, 40, 1)], bitmap)).toEqual([span(50, 40), span(110, 18)]);
});
