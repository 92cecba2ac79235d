import { beforeAll, expect, test } from '@jest/globals';
import { sqliteStores } from '../graph/stores.js';
import { row, sheet } from './catalogue.js';
import { apiOver } from './library.js';

const open = sqliteStores();
const logic = (name, type = 'Octal Flip-Flop') => sheet(name, { category: 'logic', case: 'SOIC-20', type }, []);
const range = (max, more = {}) => row('input_voltage', 'V', { min: 5, max, ...more });

const SHEETS = [
  sheet(
    'NA601',
    {
      category: 'amplifier',
      type: 'Op Amp',
      model: ['NA601', 'NA602', 'NA604'],
      case: ['SOT-23-5', 'SOIC-8', 'SOIC-14', 'PDIP-8'],
    },
    [
      row('supply_current', 'A', { max: 1e-3, parts: ['NA601P'] }),
      row('supply_current', 'A', { max: 2e-3, parts: ['NA601U'] }),
    ],
    {},
    { NA601OT: 'SOT23-5', NA601P: '8-Lead Plastic DIP', NA602P: 'DIP', NA602D: 'SO-8', NA604D: 'SOIC' },
  ),
  sheet('NV78LXX', { category: 'linear-regulator', model: ['NV78LXX', 'NV78L05'] }, []),
  sheet(
    'NSMB',
    { category: 'diode', type: 'TVS Diodes', case: 'SMB', model: ['NSMB', 'NSMB15A', 'NSMB15CA', 'NSMB16A'] },
    [row('standoff_voltage', 'V', { typ: 15, parts: ['NSMB15A', 'NSMB15CA'] })],
  ),
  sheet('TSMB15A', { category: 'diode', type: 'TVS Diode', case: 'SMB' }, [row('standoff_voltage', 'V', { typ: 15 })]),
  ...['74HC273', 'SN74LS273', '74HC374'].map((name) => logic(name)),
  sheet('NM540', { category: 'mosfet', case: 'TO-220AB' }, [], { '': 'G D S' }),
  sheet('NM541', { category: 'mosfet', case: 'TO-220F' }, []),
  sheet('NM542', { category: 'mosfet', case: 'SOT-223-4' }, []),
  sheet('NC7660', { category: 'timer', case: ['SOIC', 'PDIP'] }, [], { SOIC: 'NC CAP GND', PDIP: 'NC GND CAP' }),
  ...['NS1', 'NS2'].map((name) => sheet(name, { category: 'sensor', case: 'SOT-23' }, [])),
  sheet('NB5430', { category: 'switching-regulator' }, [range(36, { section: 'recommended' }), range(19.8)]),
  sheet('NB1308', { category: 'switching-regulator' }, [
    row('input_voltage', 'V', { name: 'Minimum input voltage', max: 1.2 }),
  ]),
];

let api;
beforeAll(async () => void (api = await apiOver(await open(), SHEETS)));
async function each(filter, field) {
  const { data, errors } = await api.query(`{ partSheets(${filter}) { nodes { part { name } ${field} } } }`);
  expect(errors).toBeUndefined();
  const listed = ({ part, list = [] }) => [part.name, list.map((item) => Object.values(item)[0])];
  return Object.fromEntries(data.partSheets.nodes.map(listed));
}

test('a part has the packages of its order numbers, where those leave no choice', async () => {
  expect(await each('category: "amplifier"', 'list: packages { name }')).toEqual({
    NA601: ['SOT-23-5', 'DIP-8'],
    NA602: ['SOIC-8', 'DIP-8'],
    NA604: [],
  });
  expect(await each('packages: ["SOIC-8"]', '')).toEqual({ NA602: [] });
});

test.each([
  ['TO-220', ['NM540']],
  ['SOT-223', ['NM542']],
  ['SOT-23', ['NS1', 'NS2']],
  ['SOIC', ['74HC273', '74HC374', 'NA602', 'NC7660', 'SN74LS273']],
])('a search for %s finds its more exact forms too', async (name, parts) => {
  expect(Object.keys(await each(`package: "${name}"`, ''))).toEqual(parts);
});

test.each([
  ['NC7660', 'SOIC-8', ['GND']],
  ['NC7660', '8-pin DIP', ['CAP']],
  ['NC7660', 'TSSOP-8', []],
  ['NM540', 'TO-220', ['S']],
])('pin 3 of %s in %s is %j', async (part, name, pins) => {
  expect(await each(`part: "${part}"`, `list: pins(number: "3", package: "${name}") { name }`)).toEqual({
    [part]: pins,
  });
});

test('the title of a series is no part beside its members', async () => {
  expect(Object.keys(await each('category: "linear-regulator"', ''))).toEqual(['NV78L05']);
  expect(Object.keys(await each('category: "diode"', ''))).toEqual(['NSMB15A', 'NSMB15CA', 'NSMB16A', 'TSMB15A']);
});

test('a part whose figures are all headed by its suffixes has the worst of those', async () => {
  expect(await each('category: "amplifier"', 'list: mainFigures { text }')).toEqual({
    NA601: ['2 mA'],
    NA602: [],
    NA604: [],
  });
});

test('neither a design example nor a start-up voltage limits the input', async () => {
  expect(await each('category: "switching-regulator"', 'list: mainFigures { text }')).toEqual({
    NB1308: [],
    NB5430: ['36 V'],
  });
});

test.each([
  ['74HC273', ['SN74LS273']],
  ['NSMB15A', ['TSMB15A']],
  ['NS1', []],
  ['NA601', ['NA602']],
])('the alternatives to %s are %j', async (name, others) => {
  const { data } = await api.query(
    `{ entity(name: "${name}") { ... on Part { alternatives { nodes { part { name } doubts } } } } }`,
  );
  const { nodes } = data.entity.alternatives;
  expect(nodes.map(({ part }) => part.name)).toEqual(others);
  expect(nodes.some(({ doubts }) => /one sheet/.test(doubts.join()))).toBe(name === 'NA601');
});

test.each([
  [1, ['NT1', 'NT2']],
  [2, ['NT2']],
])('a part’s own supply on page %i leaves %j to run from the 5 V that page 1 gives for all', async (page, parts) => {
  const supply = (name, more) => row('supply_voltage', 'V', { section: 'recommended', name, symbol: 'VDD', ...more });
  const rows = [
    supply('Supply, 5 V mode', { min: 4.5, max: 5.5 }),
    supply('Supply', { min: 3, max: 3.6, parts: ['NT1'], page }),
  ];
  const timers = await apiOver(await open(), [sheet('NT1', { category: 'timer', model: ['NT1', 'NT2'] }, rows)]);
  const { data } = await timers.query(
    '{ partSheets(parameters: [{ key: "supply_voltage", atLeast: "5 V" }]) { nodes { part { name } } } }',
  );
  expect(data.partSheets.nodes.map(({ part }) => part.name)).toEqual(parts);
});
