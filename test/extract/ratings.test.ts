import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { packagePath } from '../../src/domain/package-path.js';
import { readClassFile } from '../../src/extract/class-file.js';
import { withRatings } from '../../src/extract/ratings/choose-ratings.js';
import { quantity } from '../../src/values/quantity.js';

const datasheet = readClassFile(packagePath('classes/datasheet.yaml'));
const [IN_TABLE, IN_TEXT] = [0.6, 0.1].map((y) => ({ x: 0.1, y, width: 0.5, height: 0.02 }));
const TABLES = [{ page: 1, box: { x: 0, y: 0.5, width: 1, height: 0.4 }, cells: [], headerRows: 0 }];
const SCORED = { score: 3, rank: 1, status: 'accepted', page: 1 };

/** A fact as the class's network accepts it. */
const printed = (label, value, more = {}) => ({
  ...{ ...SCORED, label, text: value, confidence: 0.99, box: IN_TEXT },
  ...(quantity.parse(value) ?? { value }),
  ...more,
});

const row = (key, section, columns, more = {}) => ({
  ...{ ...SCORED, kind: 'parameters', label: key, text: '', confidence: 0.8, box: IN_TABLE },
  columns: { keys: [key], name: key.replaceAll('_', ' '), section, unit: 'V', ...columns },
  ...more,
});

function rated(category, facts, records, models = ['NV100']) {
  const known = [printed('category', category), ...models.map((model) => printed('model', model))];
  return withRatings(datasheet, [...known, ...facts], records, TABLES).filter((fact) => fact.quantity);
}

const stated = (...args) =>
  rated(...args)
    .filter(({ status }) => status === 'accepted')
    .map(({ value, parts, packages }) => [value, ...(parts ?? []), ...(packages ?? [])].join(' | '));

describe('an integrated circuit’s voltage', () => {
  const absolute = row('supply_voltage', 'absolute', { min: -0.3, max: 7 });
  const operating = row('supply_voltage', 'recommended', { min: 1.65, max: 5.5 }, { page: 9 });

  test('is its operating supply, from any page, and what it overrules stays as a candidate', () =>
    expect(rated('logic', [printed('voltage', '15000 V')], [absolute, operating])).toEqual([
      {
        ...{ label: 'voltage', value: '1.65 to 5.5 V', quantity: { min: 1.65, max: 5.5, unit: 'V' }, text: '' },
        ...{ page: 9, box: IN_TABLE, evidence: { text: 'supply voltage', box: IN_TABLE } },
        ...{ qualifiers: { condition: 'operating range' }, score: 3, confidence: 0.8, rank: 1, status: 'accepted' },
      },
      expect.objectContaining({ value: '15000 V', status: 'candidate', rank: 2 }),
    ]));

  test('is a range among its features before it is its absolute maximum, which says what it is', () => {
    const [featured] = rated('logic', [printed('voltage', '2 to 6 V')], [absolute]);
    expect(featured).toMatchObject({
      value: '2 to 6 V',
      qualifiers: { condition: 'operating range' },
      confidence: 0.85,
    });
    const [stress] = rated('logic', [printed('voltage', '3.3 V')], [absolute]);
    expect([stress.value, stress.qualifiers]).toEqual(['7 V', { condition: 'absolute maximum' }]);
  });

  test('is its absolute maximum before a range that the network is unsure of', () =>
    expect(stated('logic', [printed('voltage', '0.9 to 1.5 V', { confidence: 0.6 })], [absolute])).toEqual(['7 V']));

  test('is the whole of a range that its rows give in pieces, and the whole of a split supply', () => {
    const upper = row('supply_voltage', 'recommended', { min: 4.5, max: 5.5 });
    expect(stated('interface', [printed('voltage', '3 to 5.5 V')], [upper])).toEqual(['3 to 5.5 V']);
    const split = row('supply_voltage', 'recommended', { min: 2.5, max: 18 }, { text: 'Supply voltage ±2.5 ±18 V' });
    expect(stated('amplifier', [], [split])).toEqual(['5 to 36 V']);
  });

  test('is a regulator’s input, but no logic gate’s', () => {
    const input = row('input_voltage', 'recommended', { min: 2.5, max: 16 });
    expect([stated('linear-regulator', [], [input]), stated('logic', [], [input])]).toEqual([['2.5 to 16 V'], []]);
  });

  test('is in doubt where it is a lone figure that no row confirms', () =>
    expect(rated('memory', [printed('voltage', '5 V')], [])).toMatchObject([{ value: '5 V', confidence: 0.7 }]));
});

test('a logic gate has no headline current', () =>
  expect(stated('logic', [printed('current', '24 mA')], [])).toEqual([]));

test('a rating is the first row of its parameter, and not the one that is derated for heat', () => {
  const at = (max, conditions) => row('drain_current', 'absolute', { max, unit: 'A', conditions });
  const rows = [at(19, 'TC = 25 °C'), at(13, 'TC = 100 °C')];
  expect(stated('mosfet', [printed('current', '13 A', { box: IN_TABLE })], rows)).toEqual(['19 A']);
});

test('a lone row is in doubt where the network nearly accepts another figure', () => {
  const rows = [row('reverse_voltage', 'absolute', { max: 50 }, { confidence: 0.96 })];
  const rival = (confidence) => printed('voltage', '50 to 400 V', { status: 'candidate', confidence });
  expect([0.4, 0.05].map((confidence) => rated('diode', [rival(confidence)], rows)[0].confidence)).toEqual([0.7, 0.96]);
});

test('a regulator has no forward voltage', () =>
  expect(stated('linear-regulator', [printed('forward_voltage', '1.8 V')], [])).toEqual([]));

test('a row confirms a figure whatever its sign, and puts one that differs in doubt', () => {
  const vceo = row('collector_emitter_voltage', 'absolute', { max: -40 });
  const confidenceOf = (value) => rated('bjt', [printed('voltage', value, { box: IN_TABLE })], [vceo])[0].confidence;
  expect([confidenceOf('40 V'), confidenceOf('60 V')]).toEqual([0.99, 0.7]);
});

test('a row that is named like a look-alike of the label, or is in doubt itself, gives no rating', () => {
  const surge = row('reverse_voltage', 'absolute', { name: 'Non-repetitive peak reverse voltage', max: 100 });
  const doubtful = row('reverse_voltage', 'absolute', { max: 70 }, { confidence: 0.3 });
  expect(stated('diode', [], [surge, doubtful])).toEqual([]);
});

test('the storage temperature of a later page overrules a range in running text', () => {
  const storage = row('storage_temperature', 'absolute', { min: -65, max: 150, unit: '°C' }, { page: 6 });
  expect(stated('amplifier', [printed('storage_temperature', '-40 to 125 °C')], [storage])).toEqual(['-65 to 150 °C']);
});

test('the tick of a graph is not a thermal resistance, and a row that the network missed is one', () => {
  const resistance = row('thermal_resistance_ambient', 'thermal', { max: 245, unit: 'K/W' });
  expect(stated('mosfet', [printed('thermal_resistance', '1 K/W', { text: '1' })], [resistance])).toEqual(['245 K/W']);
});

test('neither a range nor a test condition in its row is a power', () => {
  const facts = [
    printed('power_dissipation', '25 W', { text: '25', box: IN_TABLE }),
    printed('power_dissipation', '40 W', { text: '40', box: IN_TABLE }),
  ];
  expect(stated('bjt', facts, [row('power_dissipation', 'absolute', { max: 40, unit: 'W' })])).toEqual(['40 W']);
  expect(stated('led', [printed('power_dissipation', '85 to 135 mW')], [])).toEqual([]);
});

test('a row beyond the label’s largest value gives no rating', () => {
  const rows = [4700, 260].map((max) => row('thermal_resistance_lead', 'thermal', { max, unit: 'K/W' }));
  expect(stated('led', [], rows)).toEqual(['260 K/W']);
});

describe('a figure’s own parts and packages', () => {
  test('a summary of a family’s figures gives way to its table', () => {
    const facts = [
      printed('forward_voltage', '0.5 V'),
      printed('forward_voltage', '0.5 V', { parts: ['NS12'] }),
      printed('forward_voltage', '0.75 V', { parts: ['NS16'] }),
    ];
    expect(stated('diode', facts, [], ['NS12', 'NS16'])).toEqual(['0.5 V | NS12', '0.75 V | NS16']);
  });

  test('a figure takes the packages of all the rows that give it', () => {
    const power = (max, name) => row('power_dissipation', 'absolute', { max, unit: 'W', packages: [name] });
    const facts = ['200 mW', '625 mW'].map((value) => printed('power_dissipation', value));
    expect(stated('bjt', facts, [power(0.2, 'SOT-23'), power(0.625, 'TO-92'), power(0.2, 'SOT-323')])).toEqual([
      '200 mW | SOT-23 | SOT-323',
      '625 mW | TO-92',
    ]);
  });

  test('a figure is in doubt where its row is read for other parts', () => {
    const fact = printed('voltage', '30 V', { parts: ['NV100'], box: IN_TABLE });
    const other = row('collector_emitter_voltage', 'absolute', { max: 30, parts: ['NV101'] });
    expect(rated('bjt', [fact], [other], ['NV100', 'NV101'])[0].confidence).toBe(0.7);
  });

  test('a row for a grade or another product names no part, and an abbreviation names the title’s', () => {
    const supply = (part, min) => row('supply_voltage', 'recommended', { min, max: 6, parts: [part] });
    const rows = [supply('F Grade', 1), supply('QX7300', 2), supply('LS240', 3)];
    expect(stated('logic', [], rows, ['NV74LS240', 'NV74LS241'])).toEqual(['3 to 6 V | NV74LS240']);
  });

  test('the ends of a range go to the parts whose numbers spell them, and to no others', () => {
    expect(stated('diode', [printed('voltage', '2.4 to 51 V')], [], ['NZ84C2V4', 'NZ84C51'])).toEqual([
      '2.4 to 51 V',
      '2.4 V | NZ84C2V4',
      '51 V | NZ84C51',
    ]);
    expect(stated('diode', [printed('voltage', '50 to 1000 V')], [], ['NR50', 'NR57'])).toEqual(['50 to 1000 V']);
  });

  test('in a book of several series, each has the ratings that stand before its table', () => {
    const series = (prefix, watts, page) => [
      row('power_dissipation', 'absolute', { max: watts, unit: 'W' }, { page }),
      ...[...'12345678'].map((digit) =>
        row('zener_voltage', 'characteristics', { typ: Number(digit), parts: [prefix + digit] }, { page: page + 1 }),
      ),
    ];
    const powers = (...records) =>
      rated('diode', [printed('power_dissipation', '500 mW')], records.flat(), [])
        .filter(({ label }) => label === 'power_dissipation')
        .map(({ value, parts }) => [value, parts?.at(-1)]);
    expect(powers(series('NZ52', 0.5, 1), series('NZ53', 5, 7))).toEqual([
      ['500 mW', 'NZ528'],
      ['5 W', 'NZ538'],
    ]);
    expect(powers(series('NZ52', 0.5, 1), series('NZ52', 0.5, 7))).toEqual([['500 mW', undefined]]);
  });

  test('many rows of one part make no family’s table, in which any code would be a part', () => {
    const rows = Array.from({ length: 9 }, (_, i) =>
      row('power_dissipation', 'absolute', { max: 1, unit: 'W', parts: i ? ['NV100'] : ['NV100', 'BQA14'] }),
    );
    expect(stated('logic', [], rows)).toEqual(['1 W | NV100']);
  });

  test('a family’s table of 10,000 parts gives each its figure, after those that the network read', () => {
    const rows = Array.from({ length: 10_000 }, (_, i) =>
      row(
        'zener_voltage',
        'characteristics',
        { typ: 2 + i / 100, parts: [`NZ${10_000 + i}B`] },
        { page: 1 + (i >> 6) },
      ),
    );
    const first = rows
      .slice(0, 320)
      .map(({ columns: { typ, parts }, page }) => printed('voltage', `${typ} V`, { parts, page }));
    const facts = stated('diode', first, rows, []);
    expect([facts.length, facts.at(-1)]).toEqual([10_000, '101.99 V | NZ19999B']);
  });
});

test('whatever the rows, a part has at most one voltage, and a label’s ranks count up', () => {
  const figure = fc.option(fc.constantFrom(-40, -0.3, 0, 2, 5.5, 40, 'VCC + 0.3'), { nil: undefined });
  const rows = fc
    .tuple(
      fc.constantFrom('supply_voltage', 'zener_voltage', 'collector_emitter_voltage'),
      fc.constantFrom('absolute', 'recommended', 'characteristics'),
      fc.record({
        min: figure,
        max: figure,
        parts: fc.constantFrom(undefined, ['NV100'], ['NV101'], ['NV100', 'NV101']),
      }),
    )
    .map((args) => row(...args));
  const property = fc.property(fc.constantFrom('logic', 'diode', 'bjt'), fc.array(rows), (category, records) => {
    const facts = rated(category, [], records, ['NV100', 'NV101']);
    expect(facts.map(({ rank }) => rank)).toEqual(facts.map((_, i) => i + 1));
    expect(facts.filter(({ parts }) => parts?.includes('NV100') ?? true).length).toBeLessThan(2);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});
