import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { loadClasses } from '../../src/extract/model-file.js';
import { testCriterion } from '../../src/parametric/criterion.js';
import { DatasheetRows } from '../../src/parametric/datasheet-rows.js';
import { textOf } from '../../src/parametric/figure.js';
import { figureConditionOf } from '../../src/parametric/figure-conditions.js';
import { figureFor } from '../../src/parametric/main-figures.js';
import { agreeingPins, pinoutOf } from '../../src/parametric/pins.js';
import { symbolsIn } from '../../src/parametric/signatures.js';
import { Vocabulary } from '../../src/parametric/vocabulary.js';
import { figureEntries } from '../../src/search/parameters/figure-index.js';
import { LIMITS } from '../../src/search/parameters/figures.js';

const vocabulary = new Vocabulary(loadClasses());
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined });

test('what a store is asked for includes every row that matches', () => {
  const figure = maybe(fc.integer({ min: -4, max: 4 }));
  const keys = [
    'input_voltage',
    'output_voltage',
    'drain_current',
    'supply_current',
    'current_gain',
    'input_high_voltage',
  ];
  const property = fc.property(
    fc.constantFrom(...keys, 'storage_temperature').map((name) => vocabulary.key(name)),
    fc.record({ section: fc.constantFrom(...vocabulary.sections), min: figure, typ: figure, max: figure }),
    fc.record({ atLeast: figure, atMost: figure, above: figure, below: figure }, { requiredKeys: [] }),
    maybe(fc.constantFrom(...LIMITS)),
    (key, columns, bounds, limit) => {
      const [unit] = key.units;
      const criterion = { key, limit, bounds: { ...bounds, unit: unit ?? '' }, conditions: [] };
      const parameters = [{ confidence: 1, columns: { ...columns, unit, keys: [key.name] } }];
      const { series, size } = figureConditionOf(criterion, vocabulary);
      const isAsked = (entry) => series.includes(entry.series) && entry.size >= size.from && entry.size <= size.to;
      if (testCriterion({ vocabulary, parameters }, criterion).outcome === 'met')
        expect(figureEntries(parameters).get(key.name).figures.some(isAsked)).toBe(true);
    },
  );
  fc.assert(property, { seed: 15, numRuns: 2000 });
});

test.each([
  [{ min: -2.4, max: -1.2 }, 'gate_threshold_voltage', { atMost: 2 }, undefined, 'failed'],
  [{ min: -1.2, max: -2.4 }, 'gate_threshold_voltage', { atMost: -2.5 }, undefined, 'met'],
  [{ min: -0.005, max: 0.002 }, 'input_offset_voltage', { atMost: 0.003 }, undefined, 'failed'],
  [{ min: 0, max: 12 }, 'input_voltage', { atMost: -7 }, 'min', 'failed'],
  [{ min: -7, max: 12 }, 'input_voltage', { atMost: -7 }, 'min', 'met'],
  [{ max: 'VCC + 0.3' }, 'input_voltage', { atLeast: 1 }, undefined, 'missing'],
  [{ min: 1.2, max: 37 }, 'output_voltage', { atLeast: 5 }, undefined, 'missing'],
  [{ typ: 870 }, 'drain_source_voltage', { atLeast: 800 }, undefined, 'missing'],
])('%j V of %s against %j at %s is %s', (figures, name, bounds, limit, outcome) => {
  const parameters = [{ confidence: 1, columns: { section: 'characteristics', unit: 'V', keys: [name], ...figures } }];
  const criterion = { key: vocabulary.key(name), limit, bounds: { ...bounds, unit: 'V' }, conditions: [] };
  expect(testCriterion({ vocabulary, parameters }, criterion).outcome).toBe(outcome);
});

test.each([
  ['a single and a split supply', [2.7, 16], [1.35, 8], {}, 'met', 16],
  ['a high and a low range', [4.5, 16], [3, 3.6], { symbol: 'VCC' }, 'met', 16],
  ['a range inside another', [2.7, 16], [3, 8], {}, 'failed', 8],
  ['the ranges of two supplies', [2.7, 16], [1.35, 8], { name: 'Supply voltage, VIO' }, 'failed', 8],
])('with %s, %j and %j, a part at 12 V', (_, first, second, other, outcome, most) => {
  const parameters = [first, second].map(([min, max], i) => {
    const columns = { section: 'recommended', unit: 'V', keys: ['supply_voltage'], name: 'Supply voltage, VCC' };
    return { confidence: 1, columns: { ...columns, min, max, ...(i && other) } };
  });
  const key = vocabulary.key('supply_voltage');
  const criterion = { key, bounds: { unit: 'V', covers: { min: 12, max: 12 } }, conditions: [] };
  expect(testCriterion({ vocabulary, parameters }, criterion).outcome).toBe(outcome);
  expect(testCriterion({ vocabulary, parameters }, { ...criterion, every: true }).outcome).toBe('failed');
  expect(figureFor({ vocabulary, parameters }, key).value).toBe(most);
});

test('the least current that a driver can be set to is not the current that it gives', () => {
  const parameters = ['recommended', 'characteristics'].flatMap((section) =>
    [{ min: 0.003 }, { max: 0.12 }].map((limit) => ({
      confidence: 1,
      columns: { section, unit: 'A', keys: ['output_current'], ...limit },
    })),
  );
  const valueAmong = (rows) => figureFor({ vocabulary, parameters: rows }, vocabulary.key('output_current')).value;
  expect([valueAmong(parameters), valueAmong(parameters.slice(2, 3))]).toEqual([0.12, 0.003]);
});

test.each([
  ['Supply voltage, regulator bypassed', [5.3, 3.6]],
  ['Supply voltage', [3.6]],
])('a part’s own "%s" leaves it supplies up to %j', (name, ends) => {
  const rows = [
    { name: 'Supply voltage', min: 4, max: 5.3 },
    { name, min: 2.8, max: 3.6, parts: ['NV340G'] },
  ].map((own, rank) => ({
    rank,
    columns: { section: 'characteristics', symbol: 'VCC', keys: ['supply_voltage'], ...own },
  }));
  expect(new DatasheetRows(rows, new Set(), vocabulary).of(['NV340G']).map(({ columns }) => columns.max)).toEqual(ends);
});

test('a low-confidence figure represents a key only where there is no other', () => {
  const [sure, unsure] = [5e-6, 200].map((max, i) => ({
    confidence: i ? 0.1 : 0.9,
    columns: { section: 'characteristics', unit: 'A', keys: ['reverse_current'], max },
  }));
  const valueAmong = (...parameters) => figureFor({ vocabulary, parameters }, vocabulary.key('reverse_current')).value;
  expect([valueAmong(sure, unsure), valueAmong(unsure)]).toEqual([5e-6, 200]);
});

test.each([
  ['SN74LS240N', ['LS240', 'LS241'], ['LS240']],
  ['NV1117-3.3', ['NV1117', '3.3', '5.0'], ['3.3']],
  ['NV1117-3.3', ['NV1117'], []],
  ['NV547', ['NV54'], []],
  ['NV358A', ['A', 'B'], ['A']],
  ['NV5431', ['NV543x', 'NV544x'], ['NV543x']],
  ['NV5431', ['NV543x', 'NV5431'], ['NV5431']],
  ['MNV12', ['NV12'], []],
  ['NV12', ['Red'], []],
])('%s, among rows for %j, has those of %j', (part, names, own) => {
  const rows = names.map((name, rank) => ({ rank, columns: { keys: ['gain'], parts: [name] } }));
  expect(new DatasheetRows(rows, new Set(['NV12'])).of([part]).map(({ columns }) => columns.parts[0])).toEqual(own);
});

test.each([
  ['OUTA -INA +INA V-', '1OUT 1IN– 1IN+ VEE', 4],
  ['ADJ/GND Output Input', 'GND VOUT VIN', 3],
  ['IN+ IN-', 'IN- IN+', undefined],
  ['1A2', '2A1', undefined],
  ['G S D', 'Gate Drain Source', undefined],
])('the pins %s and %s agree in %s', (ours, theirs, count) => {
  const pinout = (names) =>
    pinoutOf({ vocabulary, pins: names.split(' ').map((name, i) => ({ columns: { number: `${i + 1}`, name } })) });
  expect(agreeingPins(pinout(ours), pinout(theirs))).toBe(count);
});

test('symbols that a cell runs together are told apart, and a word is none', () => {
  expect(symbolsIn('Peak voltage VRRMVRWMVR, VRMS', vocabulary.key('reverse_voltage'))).toEqual(['vrrm', 'vrwm', 'vr']);
});

test('figures read as engineers write them', () => {
  const figures = { Hz: 3e8, Ω: 4700, 'V/s': 6e5, A: 8e-5, '': 200 };
  expect(Object.entries(figures).map(([unit, value]) => textOf({ value, unit }))).toEqual([
    ...['300 MHz', '4.7 kΩ', '0.6 V/µs', '80 µA', '200'],
  ]);
});
