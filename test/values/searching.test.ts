import { expect, test } from '@jest/globals';
import { Random } from '../../src/domain/random.js';
import { folded, unaccented } from '../../src/values/folding.js';
import { matchesIn } from '../../src/values/span.js';

const random = new Random(1);
const TEXTS = Array.from({ length: 300 }, (_, i) =>
  Array.from({ length: i % 9 }, () => random.pick([...'aaB1 -(éΣ℃ﬁ–电𝐀😀\u0301'])).join(''),
);

test.each([/a+/g, /a*/g, /\d*/gu, /(?<letter>[aB]) ?/gy])('the matches of %s are those of matchAll', (pattern) => {
  for (const text of TEXTS) expect(matchesIn(text, pattern)).toEqual([...text.matchAll(pattern)]);
});

test('folding a text run by run equals folding it whole', () => {
  for (const text of TEXTS) {
    const whole = text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
    expect([unaccented(text), folded(text)]).toEqual([whole, whole.replace(/[^\p{L}\p{N}]/gu, '')]);
  }
});
