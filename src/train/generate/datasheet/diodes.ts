import type { Device, DeviceGenerator } from './device-generator.js';

const ZENER_VOLTAGES = [
  2.4, 2.7, 3, 3.3, 3.6, 3.9, 4.3, 4.7, 5.1, 5.6, 6.2, 6.8, 7.5, 8.2, 9.1, 10, 11, 12, 13, 15, 16, 18, 20, 22, 24, 27,
  30, 33, 36, 39, 43, 47, 51, 56, 62, 68, 75, 82, 91, 100, 120, 150, 200,
];
const SMALL_OUTLINES =
  'SOT-23|SOT23|SOD-123|SOD-323|SOD323|SOT-323|SOD-523|DO-35|MiniMELF|SOT-363|SOD-123FL|DFN1006-2|UMD2|LLDS|0805';
const RECTIFIER_OUTLINES =
  'DO-41|DO-15|DO-201AD|SMA|SMB|DO-214AC|DO-214AB|TO-220AC|R-6|KBL|GBU|WOM|DB-S|SMAF|ABS|MELF|ITO-220AB';

export function rectifier(gen: DeviceGenerator): Device {
  const schottky = gen.random.chance(0.35);
  const volts = gen.run(
    schottky ? [20, 30, 40, 45, 50, 60, 80, 100, 150, 200] : [50, 100, 200, 400, 600, 800, 1000],
    7,
  );
  const drops = volts.map((_, i) => (schottky ? [0.5, 0.7, 0.85] : [1, 1.3, 1.7])[Math.floor(i / 3)]!);
  const rms = volts.map((volt) => Math.round(volt * 0.7));
  const surge = volts.map((volt) => volt * 1.2);
  const amps = gen.oneOf('1.0|1.5|2.0|3.0|5.0|8|10|16|25');
  const kind = schottky
    ? 'Schottky Barrier|Schottky|Low VF Schottky|Trench MOS Schottky'
    : 'Glass Passivated|Fast Recovery|Ultrafast|General Purpose|Silicon|Single Phase Bridge|High Efficiency';
  return {
    category: 'diode',
    headline: gen.words(
      `|||${amps}A|${amps} Amp`,
      '||Surface Mount|Plastic|Axial Lead',
      kind,
      'Rectifier|Rectifiers|Rectifier Diode|Diode',
    ),
    parts: gen.numbered(volts.length),
    packages: RECTIFIER_OUTLINES,
    ratings: [
      gen.row('vrrm', volts, 'V', 'voltage'),
      ...gen.maybe(0.7, gen.row('vrms', rms, 'V'), gen.row('vdc', volts, 'V')),
      ...gen.maybe(0.15, gen.row('vrsm', surge, 'V')),
      gen.row('io', amps, 'A', 'current', { condition: gen.oneOf('|TA = 75°C|at TL = 100 °C') }),
      gen.row('ifsm', '30|50|80|150|200', 'A'),
      ...gen.maybe(0.2, gen.row('pd', '1.1|2.5|3.0', 'W', 'power_dissipation')),
    ],
    characteristics: [
      gen.row('vf', gen.random.chance(0.5) ? drops : [drops[0]!], 'V', 'forward_voltage', {
        condition: `IF = ${amps} A`,
      }),
      gen.row('ir', '5.0|10|50', 'µA', undefined, { condition: 'TA = 25°C' }),
      gen.row('cj', '15|30|110', 'pF'),
    ],
  };
}

export function signalDiode(gen: DeviceGenerator): Device {
  const volts = gen.run([30, 40, 50, 75, 85, 100, 200, 250], gen.random.pick([1, 1, 3]));
  const offBy = (margin: number): number[] => volts.map((volt) => volt + margin);
  const [peak, averaged] = [gen.random.chance(0.65), gen.random.chance(0.6)];
  return {
    category: 'diode',
    headline: gen.words(
      '||Surface Mount|Dual|Silicon Epitaxial Planar|Small Signal',
      'Fast Switching|High-speed Switching|Schottky Barrier|Switching|Band Switching|PIN|Low Leakage',
      'Diode|Diodes',
    ),
    parts: gen.numbered(volts.length),
    packages: SMALL_OUTLINES,
    ratings: [
      ...gen.maybe(0.3, gen.row('vrsm', offBy(25), 'V')),
      ...gen.random.shuffled([
        gen.row(peak ? 'vrrm' : 'vr', volts, 'V', 'voltage'),
        ...gen.maybe(peak ? 0.6 : 0, gen.row('vr', offBy(-10), 'V')),
      ]),
      ...gen.random.shuffled([
        gen.row(averaged ? 'io' : 'if', '100|150|200', 'mA', 'current'),
        ...gen.maybe(averaged ? 0.5 : 0, gen.row('if', '250|300', 'mA')),
      ]),
      ...gen.maybe(0.5, gen.row('ifrm', '450|500', 'mA')),
      gen.row('ifsm', '1|2.0|4', 'A', undefined, { condition: 't = 1 s' }),
      ...gen.maybe(0.8, gen.row('pd', '150|200|350|500', 'mW', 'power_dissipation')),
    ],
    characteristics: [
      ...gen.maybe(0.5, gen.row('vbr', [volts[0]! + 5], 'V', undefined, { limit: 'min', condition: 'IR = 100 µA' })),
      gen.row('vf', '0.715|0.855|0.37', 'V', 'forward_voltage', { condition: 'IF = 10 mA' }),
      ...gen.maybe(
        0.5,
        gen.row('vf', '1.0|1.25', 'V', 'forward_voltage', { condition: 'IF = 150 mA', typical: '0.92' }),
      ),
      gen.row('ir', '25|100', 'nA', undefined, { condition: 'VR = 20 V' }),
      gen.row('trr', '4|50', 'ns'),
    ],
  };
}

export function zener(gen: DeviceGenerator): Device {
  const volts = gen.run(ZENER_VOLTAGES, gen.random.pick([1, 12, 20, 30]));
  const [power, unit] = gen.oneOf('200 mW|350 mW|500 mW|1.0 W|1.3 W|5 W').split(' ') as [string, string];
  const prefix = gen.prefix() + gen.oneOf('55C|84C|52B|Z|');
  const scaled = (factor: number): number[] => volts.map((volt) => Number((volt * factor).toFixed(2)));
  const nominal = gen.row('vz', volts, 'V', 'voltage', { limit: 'typ' });
  const limits = gen.maybe(
    0.6,
    { ...nominal, label: undefined, figures: scaled(0.95).map(String), limit: 'min' },
    { ...nominal, label: undefined, figures: scaled(1.05).map(String), limit: 'max' },
  );
  const columns = [
    ...limits.slice(0, 1),
    nominal,
    ...limits.slice(1),
    gen.row('iz', '5|20', 'mA'),
    gen.row('zz', scaled(7), 'Ω'),
    gen.row('ir', '0.1|5', 'µA'),
    gen.row('vr', scaled(0.76), 'V'),
  ];
  const single = {
    ...nominal,
    limit: undefined,
    figures: [`${scaled(0.95)[0]} to ${scaled(1.05)[0]}`],
    condition: 'IZ = 5 mA',
  };
  return {
    category: 'diode',
    headline: gen.words(
      `||${power}${unit}|${power} ${unit}`,
      '|Surface Mount|Silicon Planar|Low Noise|Dual|Glass Passivated',
      'Zener Diode|Zener Diodes|Zener Voltage Regulators|Voltage Regulator Diodes',
    ),
    parts: volts.map((volt) => prefix + (volt < 10 ? volt.toFixed(1).replace('.', 'V') : volt)),
    packages: `${SMALL_OUTLINES}|DO-41|SMA`,
    ratings: [
      gen.row('pd', power, unit, 'power_dissipation'),
      ...gen.maybe(0.3, gen.row('derate', '4.0|6.67', 'mW/°C')),
      ...gen.maybe(
        0.6,
        gen.row('vf', '0.9|1.1|1.2|1.5', 'V', 'forward_voltage', { condition: gen.oneOf('@ IF = 10mA|at 200 mA') }),
      ),
    ],
    characteristics:
      volts.length > 1 ? [] : [single, gen.row('ir', '0.5|2', 'µA', undefined, { condition: 'VR = 3.5 V' })],
    columns: volts.length > 1 ? columns : undefined,
  };
}

export function suppressor(gen: DeviceGenerator): Device {
  const volts = gen.run(
    [3.3, 5, 6, 6.5, 7, 8, 9, 10, 12, 13, 15, 18, 20, 24, 28, 33, 36, 48, 58, 70, 100, 170],
    gen.random.pick([1, 10, 18]),
  );
  const watts = gen.oneOf('200|400|600|1500|3000');
  const prefix = gen.prefix();
  const scaled = (factor: number): string[] => volts.map((volt) => (volt * factor).toFixed(1));
  const columns = [
    gen.row('vwm', volts, 'V', 'voltage'),
    gen.row('vbr', scaled(1.11), 'V', undefined, { limit: 'min' }),
    gen.row('vbr', scaled(1.23), 'V', undefined, { limit: 'max' }),
    gen.row('vc', scaled(1.6), 'V'),
    gen.row('ipp', '12|43.5', 'A'),
  ];
  return {
    category: 'diode',
    headline: gen.words(
      `||${watts}W`,
      '|Surface Mount|Unidirectional|Low Capacitance',
      'Transient Voltage Suppressor|Transient Voltage Suppressors|TVS Diode|ESD Protection Diode',
    ),
    parts: volts.map((volt) => `${prefix}${volt < 10 ? volt.toFixed(1) : volt}A`),
    packages: RECTIFIER_OUTLINES,
    ratings: [
      gen.row('ppk', watts, 'W', 'power_dissipation'),
      ...gen.maybe(0.7, gen.row('pd', '1.0|3.3|5.0', 'W', 'power_dissipation'), gen.row('ifsm', '40|100', 'A')),
    ],
    characteristics: volts.length > 1 ? [] : columns,
    columns:
      volts.length > 1
        ? gen.random.pick([columns, [...columns.slice(1, 3), columns[0]!, ...columns.slice(3)]])
        : undefined,
  };
}

export function led(gen: DeviceGenerator): Device {
  return {
    category: 'led',
    headline: gen.words(
      '|High Power|Side View|5 mm Round|Ultra Bright|Chip Type',
      'Infrared Emitting Diode|LED Lamp|Red LED|Light Emitting Diode|GaAs Infrared Emitter',
    ),
    parts: gen.numbered(1),
    packages: '|0603|TO-18|PLCC-2',
    ratings: gen.random.shuffled([
      gen.row('if', '20|30|50|100', 'mA', 'current'),
      gen.row('ifrm', '1|0.5', 'A'),
      gen.row('vr', '3|5|6', 'V', 'voltage'),
      gen.row('pd', '75|100|150', 'mW', 'power_dissipation'),
    ]),
    characteristics: [
      gen.row('vf', '1.5|1.6|2.5', 'V', 'forward_voltage', { typical: '1.25', condition: 'IF = 20mA' }),
      ...gen.maybe(0.5, gen.row('vfp', '3.5|4.0', 'V', undefined, { typical: '3.0', condition: 'IFM = 0.5A' })),
      gen.row('ir', '10', 'µA', undefined, { condition: 'VR = 3V' }),
      gen.row('flux', '1.0|3.3|12', 'mW', undefined, { limit: gen.random.pick(['min', 'typ'] as const) }),
    ],
  };
}
