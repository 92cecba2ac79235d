import { expect, test } from '@jest/globals';
import { distance } from 'fastest-levenshtein';
import { Random } from '../../src/domain/random.js';
import { editsWithin } from '../../src/extract/edits-within.js';

test('counts the fewest edits to any substring, for patterns of one block and of several', () => {
  const random = new Random(1);
  const draw = (most) =>
    Array.from({ length: Math.floor(random.between(0, most)) }, () => random.pick([...'ab电'])).join('');
  for (let round = 0; round < 60; round++) {
    const pattern = draw(80);
    const text = draw(8) + pattern.replace(/./g, (letter) => (random.between(0, 1) < 0.2 ? draw(3) : letter)) + draw(8);
    let fewest = pattern.length;
    for (let start = 0; start < text.length; start++)
      for (let end = start + 1; end <= text.length; end++)
        fewest = Math.min(fewest, distance(pattern, text.slice(start, end)));
    expect([pattern, text, editsWithin(pattern, text)]).toEqual([pattern, text, fewest]);
  }
});
