import { expect, test } from '@jest/globals';
import { encodePage, decodePage } from '../../src/graph/page-encoding.js';
import { documents } from './fixture.js';

test('a stored page keeps boxes to a hundredth and every field of its words, and never reads its layout', () => {
  const page = documents()[0]!.pages[0]!;
  const word = { text: 'µ"\\', box: { x: 1.23456, y: -2, width: 3, height: 4 }, confidence: 0.5, sideways: true };
  const laidOut = Object.defineProperty({ ...page, words: [word] }, 'lines', {
    enumerable: true,
    get: () => expect(0).toBe(1),
  });
  expect(decodePage(encodePage(laidOut))).toEqual({ ...page, words: [{ ...word, box: { ...word.box, x: 1.23 } }] });
});
