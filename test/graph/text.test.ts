import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { packPage, unpackPage } from '../../src/graph/packed-page.js';
import { indexedTerms, phrasesIn, snippetOf } from '../../src/graph/search-terms.js';
import { documents } from './fixture.js';

const SEEDED = { seed: 1, numRuns: 300 };

test('terms hold nothing that a search engine reads as syntax', () => {
  expect(indexedTerms('Süß—SOT-23 «Ørsted» ﬁn 半導体')).toBe('suss sot 23 orsted fin 半 導 体');
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), (text) =>
      expect(indexedTerms(text)).not.toMatch(/[^a-z0-9 \u0080-\u{10ffff}]/u),
    ),
    SEEDED,
  );
});

test('a snippet is short and marks the word, wherever it stands', () => {
  const filler = fc.array(fc.constantFrom('gate', 'über', '\n', '12,5', 'x'.repeat(200), '(a)'), {
    maxLength: 80,
    size: 'max',
  });
  fc.assert(
    fc.property(filler, filler, (before, after) => {
      const { text, highlights } = snippetOf([...before, 'ÉTALON,', ...after].join(' '), phrasesIn('etalon'));
      expect(highlights.map(({ start, end }) => text.slice(start, end))).toEqual(['ÉTALON']);
      expect(text.length).toBeLessThanOrEqual(162);
    }),
    SEEDED,
  );
});

test('a packed page keeps boxes to a hundredth and every mark of its words, and never looks at its layout', () => {
  const page = documents()[0]!.pages[0]!;
  const word = { text: 'µ"\\', box: { x: 1.23456, y: -2, width: 3, height: 4 }, confidence: 0.5, sideways: true };
  const laidOut = Object.defineProperty({ ...page, words: [word] }, 'lines', {
    enumerable: true,
    get: () => expect(0).toBe(1),
  });
  expect(unpackPage(packPage(laidOut))).toEqual({ ...page, words: [{ ...word, box: { ...word.box, x: 1.23 } }] });
});
