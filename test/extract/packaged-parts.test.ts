import { expect, test } from '@jest/globals';
import { withPackagedParts } from '../../src/extract/packaged-parts.js';
import { applyFactVerdicts } from '../../src/review/fact-verdicts.js';
import { linksOf } from '../link/fixtures.js';
import { formPage } from './forms.js';

const factsOf = (label, entityType, values) =>
  values.map((value, i) => ({ label, entityType, value, rank: i + 1, status: 'accepted', confidence: 0.9 }));
const FACTS = [...factsOf('model', 'Part', ['NVD16', 'NVD16W']), ...factsOf('case', 'Package', ['SOT-23', 'SOT-323'])];
const packaged = (...rows) => withPackagedParts(FACTS, [formPage(...rows)]);
const partsOf = (facts) => facts.filter(({ label }) => label === 'case').map(({ parts }) => parts);
const TABLE = ['Type\tPackage\tComplement', 'NVD16\tSOT23\tNVD16W', 'NVD16W\tSC-70\tNVD16'];

test.each([
  ['the rows of a table', TABLE],
  ['ordering codes', ['Device\tPackage\tReel', 'NVD16T1G\tSOT-23\t3000', 'NVD16WT1G\tSOT-323\t3000']],
  ['parts before their packages', ['Case: NVD16 (SOT-23), NVD16W (SOT-323)']],
  ['parts after their packages', ['Case: SOT-23 (NVD16), SOT-323 (NVD16W)']],
  ['drawings side by side', ['NVD16\tNVD16W', '', '', '', 'SOT-23\tSOT-323']],
])('%s say which part has which package', (_, rows) => {
  expect(partsOf(packaged(...rows))).toEqual([['NVD16'], ['NVD16W']]);
});

test.each([
  ['a title beside one drawing', ['NVD16\tSOT-23', '', 'NVD16W', '', '', '\tSOT-323']],
  ['two lists', ['NVD16, NVD16W', 'Packages: SOT-23, SOT-323']],
])('%s do not', (_, rows) => {
  expect(partsOf(packaged(...rows))).toEqual([undefined, undefined]);
});

test('each part is then linked to its own package', () => {
  const { statements, spellings } = linksOf({
    id: 'd',
    name: 'a.pdf',
    class: 'datasheet',
    facts: packaged(...TABLE),
  });
  const textOf = (id) => spellings.find((spelling) => spelling.id === id).text;
  const pairs = statements
    .filter(({ type }) => type === 'PACKAGED_AS')
    .map(({ from, to }) => `${textOf(from)} ${textOf(to)}`);
  expect(pairs.sort()).toEqual(['NVD16 SOT-23', 'NVD16W SOT-323']);
});

test('decisions on packages that had no parts hold once they have', () => {
  const rulings = ['confirmed', 'rejected'].map((verdict, i) => ({ class: 'datasheet', fact: FACTS[2 + i], verdict }));
  expect(applyFactVerdicts(packaged(...TABLE), rulings).slice(2)).toMatchObject([
    { value: 'SOT-23', status: 'confirmed', parts: ['NVD16'] },
    { value: 'SOT-323', status: 'rejected' },
  ]);
});
