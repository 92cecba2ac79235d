import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { printedFigure } from '../../src/extract/records/printed-figure.js';
import { testConditionsOf } from '../../src/extract/records/test-conditions.js';
import { readNumber } from '../../src/values/number.js';
import { pinNumbers } from '../../src/values/pin.js';
import { conditions } from './read-tables.js';

test('a formula among the conditions is not parsed as a quantity', () => {
  expect(
    conditions({ testConditions: testConditionsOf(['VI = 2 V + VO, VCC = MAX, 1 mA ≤ IO ≤ 1.5 A', 'VCC = 5 V']) }),
  ).toEqual(['IO 0.001 1.5 A']);
});

test('printed numbers and pins read back, and no text breaks their readers', () => {
  const hundredths = fc.integer({ min: -99_999, max: 99_999 }).map((number) => number / 100);
  const readsBack = fc.property(hundredths, hundredths, fc.constantFrom(' to ', '~', ' ... '), (a, b, sign) => {
    expect(printedFigure(`${a}${sign}${b}`.replaceAll('-', '−')).ends).toEqual([{ number: a }, { number: b }]);
  });
  const grouped = fc.property(
    fc.integer({ min: -1e9, max: 1e9 }),
    fc.constantFrom('en', 'de', 'fr', 'de-CH'),
    (cents, locale) => {
      expect(readNumber((cents / 100).toLocaleString(locale, { minimumFractionDigits: 2 }))).toBe(cents / 100);
    },
  );
  fc.assert(grouped, { seed: 1, numRuns: 300 });
  fc.assert(readsBack, { seed: 1, numRuns: 300 });
  expect(pinNumbers('9 to 7, B12 and 15')).toEqual(['9', '8', '7', 'B12', '15']);
  const holds = fc.property(fc.string({ unit: fc.constantFrom(...'019.,-+±~ =≤toVCm()/'), maxLength: 16 }), (text) => {
    for (const end of printedFigure(text)?.ends ?? [])
      expect('formula' in end || Number.isFinite(end.number)).toBe(true);
    for (const { quantity } of testConditionsOf([text])) expect(quantity.min).toBeLessThanOrEqual(quantity.max);
    expect(pinNumbers(text)?.includes('') ?? false).toBe(false);
  });
  fc.assert(holds, { seed: 1, numRuns: 3000 });
});
