import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { Random } from '../../../src/domain/random.js';
import { findCandidates } from '../../../src/extract/find-candidates.js';
import { generateDatasheet } from '../../../src/train/generate/datasheet.js';
import { Typesetter } from '../../../src/train/generate/typesetter.js';
import { matchTruth } from '../../../src/train/targets.js';
import { layOut } from '../../../src/layout/lay-out.js';
import { candidates, datasheet, values } from './datasheet-page.js';

const membersOf = ({ members }) => members.map(({ value, parts }) => `${parts?.join('/') ?? 'all'} ${value.value}`);

const HEADER = [100, 40, 'Parameter', 220, 'Symbol', 300, 'Value', 380, 'Unit'];
const row = (name, symbol, figure, unit) => [HEADER, [115, 40, name, 220, symbol, 300, figure, 380, unit]];

describe('ratings', () => {
  test('degrees Fahrenheit are converted, and a bare K is no temperature', () => {
    expect(values('storage_temperature', row('Storage temperature', 'Tstg', '-40 to 185', '°F'))).toEqual([
      '-40 to 85 °C',
    ]);
    expect(values('storage_temperature', [[100, 40, 'Storage range: -40 to 185 °F']])).toEqual(['-40 to 85 °C']);
    expect(values('storage_temperature', [[100, 40, 'Kept at -40 to 185 °F']])).toEqual(['-40 to 85 °C']);
    expect(values('storage_temperature', row('Input resistor', 'R1', '47', 'K'))).toEqual([]);
  });

  test.each([
    ['storage_temperature', 'In an 80 QFP-1420C', []],
    ['storage_temperature', 'Storage: -40 to 125 °C', ['-40 to 125 °C']],
    ['weight', 'Measures ±3 g, and survives 10,000 g', []],
    ['weight', 'Weight: 3 g', ['3 g']],
  ])('the %s in "%s" is %j', (label, text, found) => expect(values(label, [[100, 40, text]])).toEqual(found));

  test('a space after the decimal point does not split a figure', () =>
    expect(values('forward_voltage', row('Forward voltage', 'VF', '1. 3 V', 'max'))).toEqual(['1.3 V']));

  test('a temperature without its unit does not take that of the row above', () => {
    const rows = [
      [100, 40, 'Parameter', 220, 'Min', 300, 'Max', 380, 'Unit'],
      [115, 40, 'Total power dissipation', 220, '-', 300, '40', 380, 'W'],
      [124, 40, 'Storage temperature', 220, '-55', 300, '150'],
    ];
    expect(values('power_dissipation', rows)).toEqual(['40 W']);
    expect(values('storage_temperature', rows)).toContain('-55 to 150 °C');
  });

  test('after "at", only a range in which the part is kept is no test condition', () => {
    const inText = (text) => values('storage_temperature', [[100, 40, text]]);
    expect(inText('May be stored at -55 to +150 °C')).toEqual(['-55 to 150 °C']);
    expect(inText('Low drift at -55 to +150 °C')).toEqual([]);
    expect(inText('Leakage when kept at 125 °C')).toEqual([]);
  });

  test('a figure takes the unit of its row, and keeps its place, caption and condition', () => {
    const [power] = candidates('power_dissipation', row('Power dissipation @ TA=25°C', 'PD', '200', 'mW'));
    expect(power).toMatchObject({
      text: '200',
      value: { value: '200 mW', quantity: { min: 0.2, max: 0.2, unit: 'W' } },
      words: [{ box: { x: 300, y: 115 } }],
      qualifiers: { condition: 'TA = 25 °C' },
      neighbours: { caption: { text: 'Power dissipation @ TA=25°C PD' }, header: { text: 'Value' } },
    });
  });

  test.each([
    ['power_dissipation', '500 1)', 'mW', ['500 mW']],
    ['power_dissipation', '0,35*', 'W', ['350 mW']],
    ['power_dissipation', '-310', 'MW', ['310 mW']],
    ['power_dissipation', '4.0', 'mW/°C', []],
    ['voltage', '90±10', 'V', ['90 V']],
    ['voltage', '-0.3 to 16', 'V', ['16 V']],
    ['storage_temperature', '−55~+150', '℃', ['-55 to 150 °C']],
    ['storage_temperature', '- 65...+ 175', '°C', ['-65 to 175 °C']],
    ['storage_temperature', '225', 'ns', []],
  ])('%s: "%s" in %s', (label, figure, unit, expected) =>
    expect(values(label, row('Some rating', 'X', figure, unit))).toEqual(expected),
  );

  test('a faint minus is restored on a scan, and only there', () => {
    const rows = row('Storage temperature', 'Tstg', '40 to +85', '°C');
    expect(values('storage_temperature', rows, 'ocr')).toEqual(['-40 to 85 °C']);
    expect(values('storage_temperature', rows)).toEqual(['40 to 85 °C']);
  });

  test('the unit may stand before the values', () => {
    const rows = [
      [100, 40, 'Parameter', 220, 'Unit', 300, 'Value'],
      [115, 40, 'Thermal resistance RthJC', 220, 'K/W', 300, '1.5'],
    ];
    expect(candidates('thermal_resistance', rows)).toMatchObject([
      { value: { value: '1.5 K/W' }, qualifiers: { condition: 'junction to case' } },
    ]);
  });

  test('Min and Max also make a range, and so does a figure that wraps', () => {
    const limits = [
      [100, 40, 'Parameter', 260, 'Min', 320, 'Max', 380, 'Unit'],
      [115, 40, 'storage temperature', 260, '-65', 320, '150', 380, '°C'],
    ];
    expect(values('storage_temperature', limits)).toEqual(['-65 °C', '-65 to 150 °C', '150 °C']);
    expect(values('storage_temperature', [...row('Storage', 'Tstg', '-65 to', '°C'), [124, 302, '+200']])).toContain(
      '-65 to 200 °C',
    );
  });

  test('a range in running text may break before its sign', () =>
    expect(
      values('voltage', [
        [100, 40, 'It works from +2.7V'],
        [109, 40, 'to +5.5V and draws little'],
      ]),
    ).toEqual(['2.7 to 5.5 V']));

  test('neither the dimensions beside a table nor the ticks of a graph are ratings', () => {
    const dimensions = [
      [90, 470, 'mm'],
      [100, 40, 'Parameter', 220, 'Value', 420, 'Dim', 470, 'Min'],
      [115, 40, 'Forward current', 220, '250mA', 420, 'A', 470, '1.50'],
    ];
    const unitless = [
      [200, 420, 'Dim', 470, 'Min', 520, 'Max'],
      [215, 40, 'Lead free finish', 420, 'A', 470, '2.29', 520, '2.92'],
    ];
    expect(values('current', unitless)).toEqual([]);
    const graph = [[300, 40, 'Collector current (mA)', 200, '0', 250, '100', 300, '200']];
    expect(values('current', [...dimensions, ...graph])).toEqual(['250 mA']);
  });

  test('running text gives its ratings, but neither its test conditions nor a dash as a sign', () => {
    const rows = [
      [100, 40, 'Reverse Voltage - 50 to 1000 Volts'],
      [130, 40, 'Leakage: 5 µA at 75 V'],
      [160, 40, 'Weight: 0.012 ounce, 0.34 gram'],
    ];
    expect(values('voltage', rows)).toEqual(['50 to 1000 V']);
    expect(values('weight', rows)).toEqual(['0.34 g']);
  });
});

test.each([
  ['voltage', 'Input voltage (VIN)------------6V', ['6 V']],
  ['voltage', 'Input voltage on pin 1 ------------ 6V', ['6 V']],
  ['voltage', 'Drain voltage ------------ -20V', ['-20 V']],
  ['voltage', 'Input voltage------------0.3V to 6V', ['6 V']],
  ['voltage', 'Voltage range: 50---1000 V', ['50 to 1000 V']],
  ['voltage', '– 2.7 V to 5.5 V supply range', ['2.7 to 5.5 V']],
  ['voltage', '—5V single supply', ['5 V']],
  ['voltage', '-5V single supply', ['-5 V']],
  ['voltage', 'Crystal units NX-325V and NV2596-5V', []],
  ['voltage', 'Low leakage, VR-50V', ['50 V']],
  ['storage_temperature', 'Storage temperature------------65°C to 150°C', ['-65 to 150 °C']],
  ['power_dissipation', 'Power dissipation ------------ 1 000mW', ['1 W']],
  ['power_dissipation', '- Peak reverse power: ≤ 40 W', ['40 W']],
  ['forward_voltage', '- VF=1.2 MAX @ IF=200mA for all types', ['1.2 V']],
  ['storage_temperature', 'Lead temperature------------260°C', ['260 °C']],
])('a leader, a bullet or a part number’s hyphen is no sign: %s in "%s"', (label, text, expected) =>
  expect(values(label, [[100, 40, text]])).toEqual(expected),
);

describe('families', () => {
  const across = (...headers) => [
    100,
    40,
    'Parameter',
    ...headers.flatMap((text, i) => [200 + 50 * i, text]),
    420,
    'Unit',
  ];
  const volts = [115, 40, 'Reverse voltage', 205, '50', 255, '100', 305, '200', 355, '400', 420, 'V'];

  test('a row gives each column its figure, and a merged cell holds for the columns that it is centred on', () => {
    const rows = [
      across('NR201', 'NR202', 'NR203', 'NR204'),
      volts,
      [130, 40, 'Forward voltage', 257, '1.1', 357, '1.7', 420, 'V'],
      [145, 40, 'Forward current', 282, '2.0', 420, 'A'],
    ];
    const [reverse, forward] = candidates('voltage', rows);
    expect(reverse.value.value).toBe('50 to 400 V');
    expect(membersOf(reverse)).toEqual(['NR201 50 V', 'NR202 100 V', 'NR203 200 V', 'NR204 400 V']);
    expect(membersOf(forward)).toEqual(['NR201/NR202/NR203 1.1 V', 'NR204 1.7 V']);
    expect(candidates('current', rows).map(({ value, parts }) => [value.value, parts])).toEqual([['2 A', undefined]]);
  });

  test('a row of marking codes under the parts adds none', () => {
    const marks = [
      110,
      40,
      'Device marking code',
      ...['N21', 'N22', 'N23', 'N24'].flatMap((text, i) => [205 + 50 * i, text]),
    ];
    const [reverse] = candidates('voltage', [across('NR201', 'NR202', 'NR203', 'NR204'), marks, volts.with(0, 122)]);
    expect(membersOf(reverse)).toEqual(['NR201 50 V', 'NR202 100 V', 'NR203 200 V', 'NR204 400 V']);
  });

  test('the upper half of a broken header is no part', () => {
    const halves = [90, ...[200, 250, 300, 350].flatMap((x) => [x, 'NR3'])];
    const [reverse] = candidates('voltage', [halves, across('20', '30', '40', '60'), volts]);
    expect(membersOf(reverse)).toEqual(['NR320 50 V', 'NR330 100 V', 'NR340 200 V', 'NR360 400 V']);
  });

  test('headers that give only the number are completed from the title', () => {
    const [reverse] = candidates('voltage', [
      [40, 40, ['1N4001 - 1N4004', 16]],
      across('4001', '4002', '4003', '4004'),
      volts,
    ]);
    expect(membersOf(reverse).at(-1)).toBe('1N4004 400 V');
  });

  test('the rows of one parameter are a family, and the next parameter is another', () => {
    const part = (y, name, figure) => [y, 160, name, 300, figure, 380, 'V'];
    const rows = [
      HEADER,
      [115, 40, 'Collector-base voltage'],
      part(115, 'NB546', '80'),
      part(126, 'NB547/548', '50'),
      [137, 40, 'Collector-emitter voltage'],
      part(137, 'NB546', '65'),
      part(148, 'NB547/548', '45'),
    ];
    expect(candidates('voltage', rows).map(membersOf)).toEqual([
      ['NB546 80 V', 'NB547/NB548 50 V'],
      ['NB546 65 V', 'NB547/NB548 45 V'],
    ]);
  });

  test('a part also stands for its gain groups, but not for one that has a row of its own', () => {
    const rows = [
      [40, 40, 'NB846W, NB846AW and NB846BW'],
      HEADER,
      [115, 40, 'Collector-emitter voltage', 160, 'NB846W', 300, '30', 380, 'V'],
      [126, 160, 'NB846AW', 300, '40', 380, 'V'],
    ];
    expect(candidates('voltage', rows).map(membersOf)).toEqual([['NB846W/NB846BW 30 V', 'NB846AW 40 V']]);
  });

  const zeners = (figures) => [
    [100, 40, 'Type', 130, 'Zener voltage'],
    [110, 150, '(V)'],
    ...figures.map((figure, i) => [125 + 11 * i, 40, `NZ${470 + i}`, 150, figure]),
  ];

  test('a column gives each row its figure, and a headline whose table is cut short keeps them', () => {
    const [headline, column] = candidates('voltage', [
      [40, 300, ['3.3 to 75 Volts', 14]],
      ...zeners(['3.3', '3.6', '3.9']),
    ]);
    expect(membersOf(column)).toEqual(['NZ470 3.3 V', 'NZ471 3.6 V', 'NZ472 3.9 V']);
    expect(membersOf(headline)).toEqual(['all 3.3 to 75 V', ...membersOf(column)]);
  });

  test('on a scan, a figure that breaks the order of a sorted column is dropped', () => {
    const [column] = candidates(
      'voltage',
      zeners(['3.3', '3.6', '39', '4.3', '4.7', '5.1', '5.6', '6.2', '6.8']),
      'ocr',
    );
    expect([column.value.value, column.members.length]).toEqual(['3.3 to 6.8 V', 8]);
  });
});

test('nearly all that generated datasheets state is among their candidates', () => {
  const random = new Random(1);
  const matches = Array.from({ length: 40 }, () => generateDatasheet(random)).flatMap(({ pages, truth }) =>
    findCandidates(datasheet, pages.map(layOut)).map((found, i) => matchTruth(datasheet.labels[i], found, truth)),
  );
  const total = matches.reduce((sum, match) => sum + match.total, 0);
  expect(total).toBeGreaterThan(300);
  expect(matches.flatMap(({ unfound }) => unfound).length / total).toBeLessThan(0.03);
});

test('whatever a page says, each candidate has words to point at and a finite value', () => {
  const fragments =
    'Micro Commercial Components|ROHM|Semiconductor Corp.|©|www.|Diode|NR201|NR202/3|4001|BC|thru|-|to|-55 to|+150|0|0 V|50|1.5|V|mW|(V)|°C|=|VF =|Min|Max|Symbol|Unit|Type|Case:|SOT-23|(|)|1)|Features';
  const text = fc.array(fc.constantFrom(...fragments.split('|')), { minLength: 1, maxLength: 3 });
  const placed = fc.tuple(text, fc.nat(5), fc.nat(7), fc.constantFrom(8, 8, 8, 14));
  const property = fc.property(
    fc.array(placed, { maxLength: 40, size: 'max' }),
    fc.constantFrom('text', 'ocr'),
    (texts, source) => {
      const sheet = new Typesetter();
      for (const [words, column, line, size] of texts)
        sheet.place(words.join(' '), 40 + 85 * column, 40 + 13 * line, { size });
      const readings = findCandidates(datasheet, [layOut({ ...sheet.page(1), source })])
        .flat()
        .flatMap((candidate) => [candidate, ...(candidate.members ?? [])]);
      return readings.every(
        ({ words, value }) => words.length > 0 && value.value !== '' && !/NaN|Infinity|undefined/.test(value.value),
      );
    },
  );
  fc.assert(property, { seed: 1, numRuns: 200 });
});
