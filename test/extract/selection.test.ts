import { expect, test } from '@jest/globals';
import { AliasIndex } from '../../src/extract/alias-index.js';
import { confidenceOf, UNCALIBRATED } from '../../src/extract/calibration.js';
import { fitCalibration } from '../../src/train/fit-calibration.js';
import { rankValues } from '../../src/extract/ranked-values.js';
import { judge } from '../../src/train/judge.js';
import { select } from '../../src/extract/select.js';
import { matchTruth } from '../../src/train/targets.js';
import { quantity } from '../../src/values/quantity.js';

const page = { number: 1, width: 100, height: 100, source: 'text', toDisplay: [0.01, 0, 0, 0.01, 0, 0] };
const word = (text, x = 50) => ({ text, box: { x, y: 20, width: 10, height: 5 }, confidence: 1 });
const candidate = (text, rest = {}) => ({
  text,
  words: [word(text)],
  value: quantity.parse(text) ?? { value: text },
  page,
  neighbours: {},
  cues: [],
  ...rest,
});
const labelOf = (name, type, cardinality) => ({
  name,
  type,
  cardinality,
  aliases: ['reverse voltage'],
  unlike: [],
  codes: [],
});
const [voltage, power, inventor] = [
  labelOf('voltage', 'quantity', 'one'),
  labelOf('power', 'quantity', 'many'),
  labelOf('inventor', 'name', 'many'),
];
const family = candidate('50 to 400 V', {
  members: [candidate('50 V', { parts: ['D1'] }), candidate('400 V', { parts: ['D4'] })],
});

const facts = (label, candidates, scores) =>
  select(rankValues(label, candidates, scores), {
    label,
    index: 0,
    aliases: new AliasIndex([label]),
    calibration: UNCALIBRATED,
  }).map(({ fact }) => fact);
const accepted = (...args) => facts(...args).filter((fact) => fact.status === 'accepted');

test('a fact has its value, place, confidence and evidence', () => {
  const caption = { text: 'Peak Reverse Voltage', words: [word('Peak', 10), word('Voltage', 30)] };
  expect(facts(voltage, [candidate('75 V', { neighbours: { caption } })], [Math.log(9)])).toEqual([
    {
      label: 'voltage',
      value: '75 V',
      quantity: { min: 75, max: 75, unit: 'V' },
      text: '75 V',
      page: 1,
      box: { x: 0.5, y: 0.2, width: 0.1, height: 0.05 },
      evidence: { text: 'Peak Reverse Voltage', box: { x: 0.1, y: 0.2, width: 0.3, height: 0.05 } },
      score: 2.1972,
      confidence: 0.9,
      rank: 1,
      status: 'accepted',
    },
  ]);
});

test('a row that spans a range by coincidence does not give its parts their own values', () => {
  const values = (rowScore) =>
    accepted(voltage, [candidate('50 to 400 V'), family], [9, rowScore]).map(({ value }) => value);
  expect(values(1)).toEqual(['50 V', '400 V']);
  expect(values(-4)).toEqual(['50 to 400 V']);
});

test('the best three other candidates are kept, in order', () => {
  const found = facts(
    voltage,
    ['1 V', '2 V', '3 V', '4 V', '5 V'].map((text) => candidate(text)),
    [0, 6, -1, 1, -2],
  );
  expect(found.map(({ value, status, rank }) => [value, status, rank])).toEqual([
    ['2 V', 'accepted', 1],
    ['4 V', 'candidate', 2],
    ['1 V', 'candidate', 3],
    ['3 V', 'candidate', 4],
  ]);
});

test('nothing is accepted where every score is low', () => {
  expect(accepted(voltage, [candidate('1 V'), candidate('2 V')], [-2, -3])).toEqual([]);
});

test('a family gives each part its own value, though a headline states the range too', () => {
  const found = accepted(voltage, [candidate('50 to 400 V'), family], [5, 4]);
  expect(found.map(({ value, parts }) => [value, parts])).toEqual([
    ['50 V', ['D1']],
    ['400 V', ['D4']],
  ]);
});

test('of two candidates that share a word, only one is accepted', () => {
  const words = [word('Ada'), word('Lind'), word('Oslo')];
  const readings = [
    candidate('Ada Lind Oslo', { words }),
    candidate('Ada Lind', { words: words.slice(0, 2) }),
    candidate('Bo Ek'),
  ];
  expect(accepted(inventor, readings, [1, 4, 3]).map((fact) => fact.value)).toEqual(['Ada Lind', 'Bo Ek']);
});

test('an ambiguous value is never confident', () => {
  expect(accepted(voltage, [candidate('1 V', { ambiguous: true })], [9])).toMatchObject([
    { ambiguous: true, confidence: 0.5 },
  ]);
});

test('truth is matched to candidates by value, and what is not there is named', () => {
  const candidates = ['0.5 W', '1 W', '500 mW'].map((text) => candidate(text));
  expect(matchTruth(power, candidates, { fields: { power: ['500 mW', '2 W'] } })).toEqual({
    target: { exclusive: false, right: [[0, 2]], wrong: [1] },
    total: 2,
    unfound: ['2 W'],
  });
  expect(matchTruth(power, candidates, { fields: {} }).target).toBeUndefined();
});

test('truth for parts picks the candidate that gives each part its value', () => {
  const truth = { parts: { D1A: { voltage: ['50 V'] }, D4: { voltage: ['400 V'] } } };
  expect(matchTruth(voltage, [candidate('50 V'), family], truth).target).toEqual({
    exclusive: true,
    right: [[1]],
    wrong: [0],
  });
  const results = judge(voltage, [{ value: '50 V' }], truth).map(({ result, value }) => `${result} ${value}`);
  expect(results).toEqual(['right 50 V', 'wrong 50 V', 'missed 400 V']);
});

test('calibration lowers the confidence of an overconfident scorer', () => {
  const rawScore = { logOdds: 6, ocrConfidence: 1, scanned: false };
  const calibration = fitCalibration(Array.from({ length: 1000 }, (_, i) => ({ rawScore, right: i % 10 < 7 })));
  expect(confidenceOf(calibration, rawScore)).toBeCloseTo(0.7, 1);
});
