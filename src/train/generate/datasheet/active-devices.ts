import { contactRatings, couplerRatings } from './circuit-ratings.js';
import type { Device, DeviceGenerator } from './device-generator.js';

const TRANSISTOR_OUTLINES =
  'TO-92|SOT-23|SOT23|TO-18|TO-39|TO-220|TO-126|SOT-89|SOT-223|TO-3P|DPAK|TO-247|SC-70|MPT3|S-MINI|D2PAK';

export function transistor(gen: DeviceGenerator): Device {
  const sign = gen.random.pick([1, 1, -1]);
  const run = gen.run([20, 25, 30, 40, 45, 60, 65, 80, 100, 150, 300], gen.random.pick([1, 1, 3, 4]));
  const volts = (gen.random.chance(0.4) ? run.reverse() : run).map((volt) => sign * volt);
  const above = (margin: number): number[] => volts.map((volt) => volt + sign * margin);
  const tabled = gen.random.chance(0.88);
  const [amps, peak, unit] = gen.oneOf('100 200 mA|500 800 mA|600 900 mA|1 2 A|3.0 5.0 A|15 30 A').split(' ');
  const polarity = sign < 0 ? 'PNP' : gen.oneOf('NPN|NPN|PNP');
  const voltages = [
    gen.row('vcbo', above(15), 'V'),
    ...gen.maybe(0.25, gen.row('vces', above(5), 'V')),
    gen.row('vceo', volts, 'V', 'voltage'),
  ];
  return {
    category: 'bjt',
    headline: gen.words(
      `${polarity}|${polarity} Silicon|Silicon ${polarity}|`,
      'General Purpose|Small Signal|Epitaxial Planar|Power|Darlington|High Voltage|Switching',
      'Transistor|Transistors|Transistor|Amplifier',
    ),
    parts: gen.numbered(volts.length),
    packages: TRANSISTOR_OUTLINES,
    ratings: [
      ...(tabled ? [...gen.random.shuffled(voltages), gen.row('vebo', [sign * 5], 'V')] : []),
      gen.row('ic', [sign * Number(amps)], unit!, 'current'),
      ...gen.maybe(0.5, gen.row('icm', [sign * Number(peak)], unit!), gen.row('ib', '0.5|0.2', 'A')),
      gen.row('pc', '250|310|625', 'mW', 'power_dissipation', { condition: gen.oneOf('|@ TA = 25°C') }),
      ...gen.maybe(
        0.3,
        gen.row('derate', '2.8|5.0', 'mW/°C'),
        gen.row('pc', '1.5|30|65', 'W', 'power_dissipation', { condition: '@ TC = 25°C' }),
      ),
    ],
    characteristics: [
      ...gen.random
        .shuffled([
          gen.row('bvcbo', above(15), 'V'),
          ...gen.maybe(0.2, gen.row('bvces', above(5), 'V')),
          gen.row('bvceo', volts, 'V', tabled ? undefined : 'voltage'),
        ])
        .map((row) => ({ ...row, limit: 'min' as const, condition: 'IC = 1 mA, IB = 0' })),
      gen.row('icbo', '15|100', 'nA', undefined, { condition: 'VCB = 30 V' }),
      gen.row('vsat', '0.25|0.7|1.2', 'V', undefined, { condition: 'IC = 100 mA, IB = 5 mA' }),
      gen.row('trr', '200|225', 'ns'),
    ],
  };
}

export function mosfet(gen: DeviceGenerator): Device {
  const sign = gen.random.pick([1, 1, -1]);
  const volts = sign * gen.random.pick([20, 30, 60, 100, 200, 600]);
  const amps = sign * gen.random.pick([2.8, 4.2, 12, 33, 75]);
  const current = gen.row('id', [amps], 'A', 'current', { condition: 'TC = 25°C' });
  const power = gen.row('pd', '1.4|45|130', 'W', 'power_dissipation', { condition: 'TC = 25°C' });
  return {
    category: 'mosfet',
    headline: gen.words(
      `||${Math.abs(volts)}V`,
      sign < 0 ? 'P-Channel' : 'N-Channel',
      '|Enhancement Mode|Power|Logic Level',
      'MOSFET|MOSFET|Field Effect Transistor',
    ),
    parts: gen.numbered(1),
    packages: `${TRANSISTOR_OUTLINES}|SO-8`,
    ratings: [
      gen.row('vds', [volts], 'V', 'voltage'),
      gen.row('vgs', '±20|±12|±8', 'V'),
      current,
      ...gen.maybe(0.6, {
        ...current,
        label: undefined,
        figures: [(amps * 0.7).toFixed(1)],
        condition: 'TC = 100°C',
      }),
      gen.row('idm', [amps * 4], 'A'),
      power,
      ...gen.maybe(0.4, { ...power, figures: ['0.9'], condition: 'TA = 70°C' }),
    ],
    characteristics: [
      gen.row('bvdss', [volts], 'V', undefined, { limit: 'min' }),
      gen.row('vth', '2.5|4', 'V'),
      gen.row('idss', '1|25', 'µA'),
    ],
  };
}

export function thyristor(gen: DeviceGenerator): Device {
  const volts = gen.run([100, 200, 400, 600, 800], 3);
  return {
    category: 'thyristor',
    headline: gen.words('|Sensitive Gate|Standard', 'Triacs|Silicon Controlled Rectifiers|Thyristor|SCR'),
    parts: gen.numbered(volts.length),
    packages: TRANSISTOR_OUTLINES,
    ratings: [
      gen.row('vdrm', volts, 'V', 'voltage'),
      gen.row('it', '0.8|4|12', 'A', 'current'),
      gen.row('itsm', '10|100', 'A'),
    ],
    characteristics: [gen.row('vt', '1.7|0.8', 'V'), gen.row('itsm', '5|20', 'mA')],
  };
}

export const coupler = (gen: DeviceGenerator): Device => ({
  category: 'optocoupler',
  headline: gen.words(
    '|High Speed Logic Gate|Phototransistor|4-Pin|Darlington|Gate Driver',
    'Optocoupler|Photocoupler|Optoisolator',
  ),
  parts: gen.numbered(1),
  packages: 'DIP-4|DIP-6|SOP-4',
  ...couplerRatings(gen),
});

export const connector = (gen: DeviceGenerator): Device => ({
  category: 'connector',
  headline: gen.words('|Low Profile|Wire-to-Board|Right Angle', 'Connector|Header|Receptacle'),
  parts: gen.numbered(1),
  packages: '',
  ...contactRatings(gen),
});
