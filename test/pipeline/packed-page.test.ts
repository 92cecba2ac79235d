import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { deserialize, serialize } from 'node:v8';
import { pack, rawPage } from '../../src/pipeline/packed-page.js';

const PAGE = { width: 600, height: 800, source: 'text', toDisplay: [1, 0, 0, 1, 0, 0] };

test('a page comes back exactly as it was packed, from another process too', () => {
  const length = fc.double({ noNaN: true });
  const box = fc.record({ x: length, y: length, width: length, height: length });
  const word = fc.record(
    { text: fc.string({ unit: 'binary' }), box, confidence: length, bold: fc.constant(true), turns: fc.nat(3) },
    { requiredKeys: ['text', 'box', 'confidence'] },
  );
  const content = fc.record({ number: fc.constantFrom(1, 2000), words: fc.array(word), rules: fc.array(box) });
  const property = fc.property(content, (own) => {
    const page = { ...PAGE, ...own };
    expect(rawPage(deserialize(serialize(pack(page, ''))))).toEqual(page);
  });
  fc.assert(property, { seed: 1 });
});

test('the later pages of a long document are compressed', () => {
  const words = Array(500).fill({ text: 'voltage', box: { x: 1, y: 2, width: 3, height: 4 }, confidence: 1 });
  const size = (number) => pack({ ...PAGE, number, words, rules: [] }, '').content.length;
  expect(size(100)).toBeLessThan(size(1) / 4);
});
