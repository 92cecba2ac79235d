import { testConditionsOf } from '../../src/extract/records/test-conditions.js';
import { BOX } from '../graph/records.js';
import { datasheet } from '../link/fixtures.js';

const scored = (kind, columns, i, more = {}) => ({
  ...{ kind, columns, rank: i + 1, label: columns.keys?.[0] ?? kind, text: 'row', score: 2, confidence: 0.95 },
  ...{ status: 'accepted', page: 1, box: BOX, ...more },
});

/** A parameter. `figures` has its limits, and any other column or a `confidence`. */
export const row = (key, unit, figures, conditions?) => ({
  ...{ section: 'characteristics', name: key, keys: [key], ...(unit && { unit }), ...(conditions && { conditions }) },
  ...figures,
});
export const rating = (key, unit, max, more = {}) => row(key, unit, { section: 'absolute', max, ...more });

/** `pins` are names by package, in the order of their numbers; those under '' name no package, and those under '@NV1' hold for that part. `orders` are packages by order number. */
export function sheet(name, { text, ...facts }, rows, pins = {}, orders = {}) {
  const parameters = rows.map(({ confidence = 0.95, page = 1, ...columns }, i) =>
    scored('parameters', columns, i, {
      confidence,
      page,
      testConditions: testConditionsOf([columns.conditions ?? '']),
    }),
  );
  const named = Object.entries(pins).flatMap(([outline, names]) =>
    names.split(' ').map((pin, i) => ({
      number: `${i + 1}`,
      name: pin,
      ...(outline.startsWith('@') ? { parts: [outline.slice(1)] } : outline && { package: outline }),
    })),
  );
  const models = [facts.model ?? name].flat();
  const orderables = Object.entries(orders).map(([number, outline], i) =>
    scored(
      'orderables',
      { number, part: models.findLast((model) => number.startsWith(model)), ...(outline && { package: outline }) },
      i,
    ),
  );
  return {
    ...datasheet(name, { manufacturer: 'Norvane', model: name, ...facts }, text),
    records: [...parameters, ...named.map((columns, i) => scored('pins', columns, i)), ...orderables],
  };
}

const input = (max, key = 'input_voltage') => row(key, 'V', { section: 'recommended', min: 2.5, max });
const quiescent = (figures, conditions = 'IOUT = 0 mA') => row('supply_current', 'A', figures, conditions);
const output = (typ) => row('output_voltage', 'V', { typ });
const regulator = (name, rows, pins?, facts = {}) =>
  sheet(name, { category: 'linear-regulator', type: 'LDO Regulator', case: 'SOT-23-5', ...facts }, rows, pins);

const resistance = (max, gate, more = {}) =>
  row('on_resistance', 'Ω', { max, ...more }, gate && `VGS = ${gate} V, ID = 2 A`);
const mosfet = (name, outline, rows, type = 'N-Channel MOSFET') =>
  sheet(name, { category: 'mosfet', type, case: outline }, rows);

const zener = (part, min, max) => row('zener_voltage', 'V', { min, max, parts: [part] }, 'IZ = 5 mA');

function switchingDiode(name, facts, symbol, volts, forward) {
  const voltage = { value: `${volts} V`, evidence: { text: `Reverse voltage ${symbol}`, box: BOX } };
  return sheet(name, { model: 'ND4148', category: 'diode', case: 'DO-35', voltage, ...facts }, [
    rating('reverse_voltage', 'V', volts, { symbol }),
    ...Object.entries(forward).map(([conditions, max]) => row('forward_voltage', 'V', { max }, conditions)),
  ]);
}
const revised = (revision, date) => ({ revision, revision_date: date });

/** Parts whose right answers are known, with a near miss for each rule of the search. */
export const CATALOGUE = [
  regulator(
    'NV2950',
    [input(30), output(3.3), quiescent({ max: 80e-6 }), quiescent({ max: 2e-3 }, 'IOUT = 100 mA')],
    { 'SOT23-5': 'IN GND EN NC OUT', 'TO-226AA': 'OUT GND IN' },
    { case: ['SOT-23-5', 'TO-92'] },
  ),
  regulator('NV1616', [input(16, 'supply_voltage'), output(3.3), quiescent({ max: 5e-6, confidence: 0.6 })], {
    '': 'VIN VSS CE N.C. VOUT',
  }),
  sheet('NA27X', { model: ['NA271', 'NA272'] }, [], { '@NA271': 'NC IN-', '@NA272': 'OUTA INA-' }),
  regulator('NV1STRESS', [rating('input_voltage', 'V', 20), input(12), output(5), quiescent({ max: 5e-6 })]),
  regulator('NV2TYP', [input(24), output(3.3), quiescent({ typ: 5e-6 })], { '': 'EN GND IN OUT NC' }),
  regulator('NV3BOLD', [input(24), output(3.3), quiescent({ max: 90e-6 }), quiescent({ max: 100e-6 })]),
  regulator('NV4NONE', [rating('input_voltage', 'V', 40)]),
  sheet('NA321', { category: 'amplifier', case: 'SOT-23-5' }, [input(36, 'supply_voltage'), quiescent({ max: 5e-5 })]),

  mosfet('NM1', 'TO-236AB', [resistance(0.03, 10), resistance(0.045, 4.5), resistance(0.07, 2.5)]),
  mosfet('NM2', 'SOT-223', [resistance(0.038, -4.5), rating('drain_source_voltage', 'V', -30)], 'Power MOSFET'),
  mosfet('NM3', 'SOT-23', [resistance(0.02, 10), resistance(0.06, 4.5)]),
  mosfet('NM4', 'SOT-23', [resistance(0.02, -10)], 'P-Channel MOSFET'),
  sheet('NM5', { category: 'mosfet', case: 'SOT-23', text: 'NM5\nPower MOSFET\nN-channel, 20 V' }, [resistance(0.02)]),
  mosfet('NM6', 'TO-220', [resistance(0.01, 4.5)]),
  mosfet(
    'NM7',
    ['SOT-23', 'DPAK'],
    [resistance(0.04, 4.5, { packages: ['TO-252'] }), resistance(0.055, 4.5, { packages: ['SOT-23'] })],
  ),

  sheet(
    'NT114E',
    {
      ...{ category: 'bjt', case: ['SOT-23', 'TO-92'] },
      power_dissipation: [
        { value: '625 mW', packages: ['TO-92'] },
        { value: '200 mW', packages: ['SOT-23'] },
      ],
    },
    [],
  ),
  sheet(
    'NT3055',
    { category: 'bjt', case: 'TO-3', model: ['NT3055', 'NT2955'], text: 'NT3055 (NPN), NT2955 (PNP)' },
    [],
  ),
  sheet('NT237', { category: 'bjt', model: ['NT237B', 'NT237C', 'NT238B'] }, [
    rating('collector_emitter_voltage', 'V', 45, { parts: ['NT237'] }),
    rating('collector_emitter_voltage', 'V', 25, { parts: ['NT238'] }),
    row('current_gain', '', { min: 200, max: 460, parts: ['NT237B'] }),
    row('current_gain', '', { min: 120, max: 800, parts: ['NT237'] }),
  ]),
  sheet(
    'NZ84',
    { category: 'diode', type: 'Zener Diodes', case: 'SOT-23', model: ['NZ84B3V3', 'NZ84C3V3', 'NZ84C5V1'] },
    [...[zener('NZ84B3V3', 3.23, 3.37), zener('NZ84C3V3', 3.1, 3.5), zener('NZ84C5V1', 4.8, 5.4)]],
  ),
  sheet('ND16', { category: 'diode', type: '=Switching Diode', case: 'SOT-23' }, [rating('reverse_voltage', 'V', 75)]),
  sheet('NU400X', { category: 'diode', type: 'Fast Rectifier', case: 'DO-41', model: ['NU4004', 'NU4007'] }, [
    rating('reverse_voltage', 'V', 400, { parts: ['NU4004'] }),
    rating('reverse_voltage', 'V', 1000, { parts: ['NU4007'] }),
    row('reverse_recovery_time', 's', { max: 5e-8 }),
  ]),
  sheet('NB127', { category: 'diode', type: 'Rectifier', case: 'DO-41' }, [rating('reverse_voltage', 'V', 1250)]),

  switchingDiode('d-10', revised('10', '2021-03-01'), 'VR', 75, {
    'IF = 10 mA': 0.9,
    'IF = 100 mA': 1.25,
    'IF = 60 mA': 1.1,
  }),
  switchingDiode('d-9', revised('9', '2014-06-01'), 'VR', 75, { 'IF = 10 mA': 1, 'IF = 1 mA': 0.7, 'IF = 50 mA': 1.1 }),
  switchingDiode('d-other', { manufacturer: 'Tessarin Devices' }, 'VRM', 100, {
    'IF = 0.001 A, TA = 25 °C': 0.7,
    'IF = 100 mA, TJ = 125 °C': 1.1,
  }),
];
