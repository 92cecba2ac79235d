import { expect, test } from '@jest/globals';
import { withOrderedPackages } from '../../src/extract/ordered-packages.js';
import { withLetteredPackages } from '../../src/extract/records/order-numbers/lettered-packages.js';
import { BOX } from '../graph/records.js';

const CLASS = { labels: [{ name: 'case', entity: 'Package' }] };
const named = (value, confidence, status = 'accepted') => ({ label: 'case', value, confidence, status });
const order = (name, pins?, confidence = 0.85) => ({
  ...{ kind: 'orderables', columns: { number: 'NV100X', package: name, pins } },
  ...{ score: 1.7, confidence, page: 27, box: BOX },
});

test('an ordering table confirms a package, and adds one that the network missed', () => {
  const facts = [
    named('PDIP', 0.55),
    named('TSSOP-16', 0.97),
    named('SOIC', 0.3, 'candidate'),
    named('D', 0.1, 'candidate'),
  ];
  const rows = [order('PDIP', 16), order('TSSOP', 16), order('SOIC', 16), order('SOIC', 16)];
  expect(withOrderedPackages(CLASS, facts, rows)).toEqual([
    { ...facts[0], confidence: 0.85, rank: 1 },
    { ...facts[1], rank: 2 },
    {
      ...{ ...named('SOIC', 0.85), text: 'SOIC', qualifiers: { condition: '16 pins' }, entityType: 'Package' },
      ...{ score: 1.7, rank: 3, page: 27, box: BOX },
    },
    { ...facts[3], rank: 4 },
  ]);
});

test.each([
  ['a less exact name', order('TO-220')],
  ['a maker’s code', order('8S1')],
  ['a row of some other table', order('SOT-23', undefined, 0.7)],
])('%s adds nothing', (_, row) => {
  expect(withOrderedPackages(CLASS, [named('TO-220AB', 0.6)], [row])).toMatchObject([named('TO-220AB', 0.6)]);
});

test('a family with two counts of pins is two packages', () => {
  const facts = withOrderedPackages(CLASS, [], [order('SOIC', 8), order('SOIC', 14)]);
  expect(facts.map(({ value }) => value)).toEqual(['SOIC-8', 'SOIC-14']);
});

test.each([
  ['PW 14 PINS', 'K/W', ['TSSOP']],
  ['D', 'K/W', ['SOIC']],
  ['PW 20 PINS', 'K/W', undefined],
  ['RGY 14 PINS', 'K/W', undefined],
  ['D', 'V', undefined],
])('a row under "%s" in %s is for the packages %j', (conditions, unit, packages) => {
  const orderables = Object.entries({ NV100PWR: 'TSSOP', NV100D: 'SOIC', NV100DB: 'SSOP' }).map(([number, name]) => ({
    columns: { number, part: 'NV100', package: name, pins: 14 },
  }));
  expect(withLetteredPackages([{ columns: { conditions, unit } }], orderables)[0].columns.packages).toEqual(packages);
});
