import type { Parameter } from './parameters.js';
import type { Device, Feature, DeviceGenerator } from './device-generator.js';

type Ratings = Pick<Device, 'ratings' | 'characteristics' | 'operating' | 'features'>;

/** Each is the lowest and highest operating supply voltage, and the absolute maximum. */
const SUPPLIES =
  '2.7 5.5 6.5|4.5 5.5 7|4.75 5.25 7|2 6 7|1.8 5.5 6|1.65 3.6 4.6|3 3.6 4|3 15 18|2.5 16 18|4.5 28 30|3 32 36|5.5 36 40|2.2 5.5 6';
const SUPPLY_FEATURES =
  'Wide input voltage range: #|Wide # operating input range|# input voltage range|Operating voltage range: #|Supply voltage: #|Operates from a single # supply|Single-supply operation: #|Low voltage operation (#)|Wide supply range of #|VCC range #|Specified from #|Power supply range: #';
const OUTPUT_FEATURES =
  '# output current|Up to # output current|Output current up to #|Guaranteed # output|Output current of #|Delivers # to the load|# load current capability|# continuous (4 A peak) output current';

/** Figures on an integrated circuit's first page that are neither its supply voltage nor its rated current. */
const LOOK_ALIKES = [
  '±15 kV ESD protection on the bus pins',
  'ESD protection exceeds 2000 V HBM',
  '2000-V Human-Body Model',
  '1500-V Charged-Device Model (C101)',
  '200 V machine model',
  '±8 kV contact discharge to IEC 61000-4-2',
  'Latch-up performance exceeds 100 mA',
  'Output adjustable from 0.8 V to 25 V',
  'Fixed output voltages: 1.8 V, 3.3 V and 5 V',
  'Output voltage range: 1.2 V to 5 V',
  'Inputs accept voltages to 5.5 V',
  '5 V tolerant inputs',
  'On-chip 3.3 V regulator',
  'Internal 1.25 V reference',
  'Integrated 650 V power switch',
  'Common-mode range of -7 V to 12 V',
  'Low quiescent current: 50 µA',
  'Shutdown current below 1 µA',
  'Low power consumption, 5-µA maximum ICC',
  '185 µA supply current',
  'Maximum 0.1 µA shutdown current',
  '30 µA quiescent current',
  '5-A peak pulse current (8/20 µs)',
  'Output voltages that range from 1.8 V to 5.0 V in 100 mV steps',
  'Needs a minimum load of 10 mA',
  'Switch current limit of 2.4 A',
  '±24 mA output drive at 3.3 V',
  'Industrial temperature range from -40°C to 125°C',
];

const ISOLATION_FEATURES =
  'High isolation voltage: 5000 V rms|3750 Vrms input-to-output isolation|Working insulation voltage 630 V|Double working voltage - 480 V|Isolation test voltage 5300 V|Common mode rejection at VCM = 1000 V';

const printedRange = (gen: DeviceGenerator, low: string, high: string): string =>
  gen.oneOf('< V to > V|<V to >V|<-V to >-V|< to > V|<V ~ >V|+<V to +>V|<V - >V').replace('<', low).replace('>', high);

const remarks = (gen: DeviceGenerator, texts: readonly string[], most: number): Feature[] =>
  gen.random
    .shuffled(texts)
    .slice(0, gen.random.integer(0, most))
    .map((text) => ({ text }));

/**
 * An integrated circuit's `voltage` is its operating supply, or the absolute maximum if no supply is printed. `amps` is
 * a regulator's output current.
 */
export function circuitRatings(gen: DeviceGenerator, amps?: string): Ratings {
  const { random } = gen;
  const [low, high, most] = gen.oneOf(SUPPLIES).split(' ') as [string, string, string];
  const supply = (wording: 'vop' | 'vcc'): Parameter => gen.row(wording, [`${low} to ${high}`], 'V', 'voltage');
  const [featured, recommended, specified] = [random.chance(0.55), random.chance(0.5), random.chance(0.35)];
  const [figure = '', unit = ''] = amps?.split(' ') ?? [];
  const outputFeatured = amps && random.chance(0.7);
  const features = remarks(gen, LOOK_ALIKES, 4);
  if (featured) {
    const text = gen.oneOf(SUPPLY_FEATURES).replace('#', printedRange(gen, low, high));
    features.push({ text, label: 'voltage', value: `${low} to ${high} V` });
  }
  if (outputFeatured)
    features.push({ text: gen.oneOf(OUTPUT_FEATURES).replace('#', amps), label: 'current', value: amps });
  return {
    features,
    ratings: [
      gen.row('vcc', `${most}|-0.3 to ${most}`, 'V', featured || recommended || specified ? undefined : 'voltage'),
      ...gen.maybe(0.6, gen.row('vpin', '5.5|30|-0.3 to 6', 'V')),
      ...gen.maybe(0.4, gen.row('vesd', '2000|±2000|±500|1500|15000', 'V')),
      ...gen.maybe(amps && !outputFeatured ? 0.7 : 0, gen.row('iout', figure, unit, 'current')),
      ...gen.maybe(0.4, gen.row('ipin', '±20|±50|100', 'mA')),
      ...gen.maybe(0.5, gen.row('pd', '500|680', 'mW', 'power_dissipation')),
    ],
    operating: recommended
      ? [
          supply(random.pick(['vop', 'vcc'])),
          ...gen.maybe(0.6, gen.row('vpin', '0 to 5.5|0.8 to 25|2', 'V')),
          ...gen.maybe(0.4, gen.row('ipin', '-0.4|8|24', 'mA')),
          ...gen.maybe(0.7, gen.row('tj', '-40 to 85|-40 to 125|0 to 70', '°C')),
        ]
      : undefined,
    characteristics: [
      ...(specified ? [supply('vop')] : []),
      gen.row('vpin', '3.3|1.2|5.2', 'V'),
      gen.row('vdo', '350|575|1100', 'mV', undefined, {
        typical: '280',
        condition: gen.oneOf('IL = 150 mA|IO = 1 A|'),
      }),
      gen.row('iq', '0.7|6', 'mA', undefined, { typical: '0.4' }),
      ...gen.maybe(0.4, gen.row('ipin', '-100 to -20|60|10', 'mA')),
    ],
  };
}

/** An optocoupler's `voltage` is that of its output transistor, and not the much larger isolation voltage. */
export function couplerRatings(gen: DeviceGenerator): Ratings {
  return {
    features: remarks(gen, ISOLATION_FEATURES.split('|'), 3),
    ratings: [
      gen.row('if', '50|60', 'mA', 'current'),
      gen.row('vr', '5|6', 'V'),
      gen.row('vceo', '30|35|70|80', 'V', 'voltage'),
      gen.row('pd', '150|200|250', 'mW', 'power_dissipation'),
      gen.row('viso', '2500|3750|5000', 'V'),
    ],
    characteristics: [gen.row('vf', '1.4|1.5', 'V', 'forward_voltage', { typical: '1.2', condition: 'IF = 20 mA' })],
  };
}

/** A connector or a switch, which is tested at several times the voltage that it is rated for. */
export function contactRatings(gen: DeviceGenerator): Ratings {
  const [volts, amps] = [gen.oneOf('30|50|100|250'), gen.oneOf('0.5|1|2|3')];
  const rated = (name: string, label: string, value: string): Feature[] =>
    gen.random.chance(0.8) ? [{ text: `${gen.oneOf(name)}: ${value}${gen.oneOf('| AC/DC')}`, label, value }] : [];
  const test = `${gen.oneOf('Withstanding voltage|Dielectric strength|Voltage proof')}: ${gen.oneOf('500|800|1000')} V`;
  return {
    features: [
      ...rated('Voltage rating|Rated voltage', 'voltage', `${volts} V`),
      ...rated('Current rating|Rated current', 'current', `${amps} A`),
      { text: `${test}${gen.oneOf('| AC/minute| AC for 1 minute')}` },
      { text: 'Temperature range: -25°C to +85°C' },
    ],
    ratings: [],
    characteristics: [],
  };
}
