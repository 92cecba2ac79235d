import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { application } from '../../src/link/rules/application.js';
import { patent } from '../../src/link/rules/patent.js';
import { findPatentNumbers, patentNumber } from '../../src/values/patent-number.js';

const pad = (number, length) => String(number).padStart(length, '0');
const between = (min, max) => fc.integer({ min, max });
/** Few digits from a small alphabet, so that numbers which differ only in where their parts end do meet. */
const serial = (fewest, most) =>
  fc.stringMatching(new RegExp(`^[15][015]{${fewest - 1},${most - 1}}$`)).map((digits) => Number(digits));

const era = fc.oneof(
  between(1, 11).map((year) => ['H', year, 1988 + year, 'Hei ', '平']),
  between(46, 63).map((year) => ['S', year, 1925 + year, 'Sho ', '昭']),
);

/** Each gives the printed forms of one document. The first form tells it from every other. */
const PUBLICATIONS = [
  fc
    .tuple(era, serial(3, 6), fc.constantFrom('A', 'B2', 'U'))
    .map(([[letter, year, western, word, kanji], n, kind]) => [
      `JP ${letter}${pad(year, 2)}-${n} ${kind}`,
      `JP ${pad(year, 2)}-${pad(n, 6)} ${kind}`,
      `JP ${year}-${n} ${kind}`,
      `JP${letter}${pad(year, 2)}${n}${kind}`,
      `JP${pad(year, 2)}${pad(n, 6)}${kind}`,
      `JP-${kind}-${word}${year}-${n}`,
      `${{ A: '特開', B2: '特公', U: '実開' }[kind]}${kanji}${year}-${n}`,
      ...(western === 1989 ? [] : [`JP ${western}-${n} ${kind}`]),
      ...(kind === 'A' ? [`JP ${letter}${year}-${pad(n, 6)}`] : []),
    ]),
  fc
    .tuple(between(2000, 2026), serial(2, 6))
    .map(([year, n]) => [`JP ${year}-${n} A`, `JP ${year}-${pad(n, 6)}`, `JP${year}${pad(n, 6)}A`, `特開${year}-${n}`]),
  between(2500001, 7600000).map((n) => [`JP ${n} B2`, `JP${n}`, `JP ${n} B1`, `特許第${n}`]),
  fc
    .tuple(fc.constantFrom(['10', 'B1'], ['20', 'Y1']), serial(5, 7))
    .map(([[type, kind], n]) => [
      `KR ${type}-${pad(n, 7)} ${kind}`,
      `KR ${type}-${pad(n, 7)}`,
      `KR ${type}-${pad(n, 7)}-0000`,
      `KR${type}${pad(n, 7)}${kind}`,
      `KR ${pad(n, 7)} ${kind}`,
      `KR ${n} ${kind}`,
    ]),
  fc
    .tuple(fc.constantFrom(['10', 'A'], ['20', 'U']), between(1998, 2026), serial(4, 6))
    .map(([[type, kind], year, n]) => [
      `KR ${type}-${year}-${pad(n, 7)} ${kind}`,
      `KR ${type}-${year}-${pad(n, 7)}`,
      `KR${type}${year}${pad(n, 7)}`,
      `KR ${year}-${n} ${kind}`,
      `KR${year}${pad(n, 7)}${kind}`,
    ]),
  fc
    .tuple(fc.constantFrom(['I', 'B'], ['M', 'U'], ['D', 'S'], ['', 'B']), serial(6, 6))
    .map(([[series, kind], n]) => [`TW ${series}${n} ${kind}`, `TW${series}${n}`]),
  fc
    .tuple(fc.constantFrom(['PI', 'A2'], ['MU', 'U2']), serial(6, 7))
    .map(([[series, kind], n]) => [
      `BR ${series} ${pad(n, 7)}-6 ${kind}`,
      `BR${series}${pad(n, 7)}`,
      `BR ${pad(n, 7)} ${kind}`,
    ]),
  fc
    .tuple(
      fc.constantFrom('FR', 'SU', 'DD', 'TN', 'KE', 'OA', 'ES', 'CZ', 'DK'),
      serial(4, 6),
      fc.constantFrom('', 'U', 'T3'),
    )
    .map(([office, n, kind]) => [
      `${office} ${n} ${kind}`,
      `${office} ${pad(n, 7)} ${kind || 'A1'}`,
      `${office}${n}${kind === 'U' ? 'Y' : kind || 'B'}`,
    ]),
  fc
    .tuple(fc.constantFrom(['', 'A'], ['D', 'S'], ['RE', 'E'], ['PP', 'P2']), serial(5, 5))
    .map(([[series, kind], n]) => [`US ${series}${n} ${kind}`, `US${series}${pad(n, 6)}`, `US ${n} ${kind}`]),
];

const APPLICATIONS = [
  fc
    .tuple(era, serial(3, 6))
    .map(([[letter, year], n]) => [`JP ${letter}${pad(year, 2)}-${n}`, `JP ${year}-${pad(n, 6)}`]),
  fc
    .tuple(between(2000, 2026), serial(3, 6))
    .map(([year, n]) => [`JP ${year}-${n}`, `JP ${year}${pad(n, 6)}`, `JP P${year}-${pad(n, 6)}`]),
  fc
    .tuple(between(1998, 2026), serial(4, 6))
    .map(([year, n]) => [`KR 10-${year}-${pad(n, 7)}`, `KR ${year}-${n}`, `KR ${year}${pad(n, 7)}`]),
  fc.tuple(between(1998, 2026), serial(4, 6)).map(([year, n]) => [`KR 20-${year}-${pad(n, 7)}`, `KR ${year}-${n} U`]),
];

describe.each([
  ['publications', patent, PUBLICATIONS, (text) => patentNumber.parse(text)?.value],
  ['applications', application, APPLICATIONS, (text) => text],
])('the keys of %s', (_, rules, kinds, valueOf) => {
  const document = fc.oneof(...kinds);

  test('all printed forms of one number share a key, which is its own key', () => {
    const property = fc.property(document, (forms) => {
      const key = rules.normalize(forms[0]);
      for (const form of [...forms, key]) {
        expect([form, rules.normalize(form), rules.normalize(valueOf(form) ?? '')]).toEqual([form, key, key]);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  test('distinct numbers never share a key', () => {
    const owners = new Map();
    for (const [first] of fc.sample(document, { seed: 1, numRuns: 5000 })) {
      const key = rules.normalize(first);
      expect(owners.get(key) ?? first).toBe(first);
      owners.set(key, first);
    }
    expect(owners.size).toBeGreaterThan(2000);
  });
});

test.each([
  ['JP 05-123456 A', 'JP 51-23456 A'],
  ['JP5123456A', 'JP 05-123456 A'],
  ['JP5123456A', 'JP 51-23456 A'],
  ['KR 1995-0001234 A', 'KR 1995-0001234 B1'],
  ['GB 0512345 D0', 'GB 512345 A'],
  ['DE 1234567 U', 'DE 1234567 B'],
  ['AT E 123456', 'AT 123456 B'],
  ['JP WO2005012345 A1', 'JP 2005-012345 A'],
  ['IN 1234/DEL/2005', 'IN 1234/MUM/2005'],
])('%s is not %s', (a, b) => expect(patent.normalize(a)).not.toBe(patent.normalize(b)));

test.each([
  ['IN 1234/DEL/2005', 'IN 2005DE01234 A'],
  ['IN 1234/CHENP/2008 A', 'IN2008CN01234A'],
  ['IT MI2005A001234', 'IT MI20051234 A1'],
  ['AU-A-12345/88', 'AU 1234588 A'],
  ['MX/a/2007/001234', 'MX 2007001234 A'],
  ['PH 1-2012-501234', 'PH 12012501234 A1'],
  ['JP 405123456 A', 'JP 5-123456'],
  ['JP 363123456 A', 'JP 63-123456'],
  ['JP 02001123456 A', 'JP 2001-123456'],
  ['JP 03456789 B2', 'JP 3456789'],
  ['JP WO2005/012345', 'JPWO2005012345A1'],
  ['KR 10 2005 0012345 A', 'KR 2005-12345'],
  ['CN 2123456 Y', 'CN 2123456'],
  ['NL 300123 I1', 'NL300123I1'],
])('%s is %s', (a, b) => expect(patent.normalize(a)).toBe(patent.normalize(b)));

test('a number keeps its office and all of its digits, or is not read', () => {
  const found = findPatentNumbers('TN SN05123 A1; EC SP055123 A; IN 1234/XYZ/2005; ES 2005Q01234');
  expect(found.map(({ office, number }) => [office, number])).toEqual([
    ['TN', 'SN05123'],
    ['EC', 'SP055123'],
  ]);
});
