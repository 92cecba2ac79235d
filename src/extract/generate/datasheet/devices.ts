import type { Random } from '../../../domain/random.js';
import { oneOf, type Parameter, parameter, type Wording } from './parameters.js';

/** What a made-up sheet is about, before it is laid out. */
export interface Device {
  headline: string;
  parts: string[];
  packages: string;
  ratings: Parameter[];
  characteristics: Parameter[];
  /** The columns of a table that has a row for each part. */
  columns?: Parameter[];
}

const ZENER_VOLTAGES = [
  2.4, 2.7, 3, 3.3, 3.6, 3.9, 4.3, 4.7, 5.1, 5.6, 6.2, 6.8, 7.5, 8.2, 9.1, 10, 11, 12, 13, 15, 16, 18, 20, 22, 24, 27,
  30, 33, 36, 39, 43, 47, 51, 56, 62, 68, 75, 82, 91, 100, 120, 150, 200,
];
const SMALL_OUTLINES =
  'SOT-23|SOT23|SOD-123|SOD-323|SOD323|SOT-323|SOD-523|DO-35|MiniMELF|SOT-363|SOD-123FL|DFN1006-2|UMD2|LLDS|0805';
const RECTIFIER_OUTLINES =
  'DO-41|DO-15|DO-201AD|SMA|SMB|DO-214AC|DO-214AB|TO-220AC|R-6|KBL|GBU|WOM|DB-S|SMAF|ABS|MELF|ITO-220AB';
const TRANSISTOR_OUTLINES =
  'TO-92|SOT-23|SOT23|TO-18|TO-39|TO-220|TO-126|SOT-89|SOT-223|TO-3P|DPAK|TO-247|SC-70|MPT3|S-MINI|D2PAK';

/** Builds one device. Its methods stand for the kinds of component. */
class Workshop {
  constructor(private readonly random: Random) {}

  rectifier(): Device {
    const schottky = this.random.chance(0.35);
    const volts = this.run(
      schottky ? [20, 30, 40, 45, 50, 60, 80, 100, 150, 200] : [50, 100, 200, 400, 600, 800, 1000],
      7,
    );
    const drops = volts.map((_, i) => (schottky ? [0.5, 0.7, 0.85] : [1, 1.3, 1.7])[Math.floor(i / 3)]!);
    const amps = this.oneOf('1.0|1.5|2.0|3.0|5.0|8|10|16|25');
    const kind = schottky
      ? 'Schottky Barrier|Schottky|Low VF Schottky|Trench MOS Schottky'
      : 'Glass Passivated|Fast Recovery|Ultrafast|General Purpose|Silicon|Single Phase Bridge|High Efficiency';
    return {
      headline: this.words(
        `|||${amps}A|${amps} Amp`,
        '||Surface Mount|Plastic|Axial Lead',
        kind,
        'Rectifier|Rectifiers|Rectifier Diode|Diode',
      ),
      parts: this.numbered(volts.length),
      packages: RECTIFIER_OUTLINES,
      ratings: [
        this.row('vrrm', volts, 'V', 'voltage'),
        ...this.maybe(
          0.7,
          this.row(
            'vrms',
            volts.map((volt) => Math.round(volt * 0.7)),
            'V',
          ),
          this.row('vdc', volts, 'V'),
        ),
        ...this.maybe(
          0.15,
          this.row(
            'vrsm',
            volts.map((volt) => volt * 1.2),
            'V',
          ),
        ),
        this.row('io', amps, 'A', 'current', { condition: this.oneOf('|TA = 75°C|at TL = 100 °C') }),
        this.row('ifsm', '30|50|80|150|200', 'A'),
        ...this.maybe(0.2, this.row('pd', '1.1|2.5|3.0', 'W', 'power_dissipation')),
      ],
      characteristics: [
        this.row('vf', this.random.chance(0.5) ? drops : [drops[0]!], 'V', 'forward_voltage', {
          condition: `IF = ${amps} A`,
        }),
        this.row('ir', '5.0|10|50', 'µA', undefined, { condition: 'TA = 25°C' }),
        this.row('cj', '15|30|110', 'pF'),
      ],
    };
  }

  signalDiode(): Device {
    const volts = this.run([30, 40, 50, 75, 85, 100, 200, 250], this.random.pick([1, 1, 3]));
    const [peak, averaged] = [this.random.chance(0.65), this.random.chance(0.6)];
    return {
      headline: this.words(
        '||Surface Mount|Dual|Silicon Epitaxial Planar|Small Signal',
        'Fast Switching|High-speed Switching|Schottky Barrier|Switching|Band Switching|PIN|Low Leakage',
        'Diode|Diodes',
      ),
      parts: this.numbered(volts.length),
      packages: SMALL_OUTLINES,
      ratings: [
        ...this.maybe(
          0.3,
          this.row(
            'vrsm',
            volts.map((volt) => volt + 25),
            'V',
          ),
        ),
        ...this.random.shuffled([
          this.row(peak ? 'vrrm' : 'vr', volts, 'V', 'voltage'),
          ...this.maybe(
            peak ? 0.6 : 0,
            this.row(
              'vr',
              volts.map((volt) => volt - 10),
              'V',
            ),
          ),
        ]),
        ...this.random.shuffled([
          this.row(averaged ? 'io' : 'if', '100|150|200', 'mA', 'current'),
          ...this.maybe(averaged ? 0.5 : 0, this.row('if', '250|300', 'mA')),
        ]),
        ...this.maybe(0.5, this.row('ifrm', '450|500', 'mA')),
        this.row('ifsm', '1|2.0|4', 'A', undefined, { condition: 't = 1 s' }),
        ...this.maybe(0.8, this.row('pd', '150|200|350|500', 'mW', 'power_dissipation')),
      ],
      characteristics: [
        ...this.maybe(
          0.5,
          this.row('vbr', [volts[0]! + 5], 'V', undefined, { limit: 'min', condition: 'IR = 100 µA' }),
        ),
        this.row('vf', '0.715|0.855|0.37', 'V', 'forward_voltage', { condition: 'IF = 10 mA' }),
        ...this.maybe(
          0.5,
          this.row('vf', '1.0|1.25', 'V', 'forward_voltage', { condition: 'IF = 150 mA', typical: '0.92' }),
        ),
        this.row('ir', '25|100', 'nA', undefined, { condition: 'VR = 20 V' }),
        this.row('trr', '4|50', 'ns'),
      ],
    };
  }

  zener(): Device {
    const volts = this.run(ZENER_VOLTAGES, this.random.pick([1, 12, 20, 30]));
    const [power, unit] = this.oneOf('200 mW|350 mW|500 mW|1.0 W|1.3 W|5 W').split(' ') as [string, string];
    const prefix = this.prefix() + this.oneOf('55C|84C|52B|Z|');
    const scaled = (factor: number): number[] => volts.map((volt) => Number((volt * factor).toFixed(2)));
    const nominal = this.row('vz', volts, 'V', 'voltage', { limit: 'typ' });
    const limits = this.maybe(
      0.6,
      { ...nominal, label: undefined, figures: scaled(0.95).map(String), limit: 'min' },
      { ...nominal, label: undefined, figures: scaled(1.05).map(String), limit: 'max' },
    );
    const columns = [
      ...limits.slice(0, 1),
      nominal,
      ...limits.slice(1),
      this.row('iz', '5|20', 'mA'),
      this.row('zz', scaled(7), 'Ω'),
      this.row('ir', '0.1|5', 'µA'),
      this.row('vr', scaled(0.76), 'V'),
    ];
    const single = {
      ...nominal,
      limit: undefined,
      figures: [`${scaled(0.95)[0]} to ${scaled(1.05)[0]}`],
      condition: 'IZ = 5 mA',
    };
    return {
      headline: this.words(
        `||${power}${unit}|${power} ${unit}`,
        '|Surface Mount|Silicon Planar|Low Noise|Dual|Glass Passivated',
        'Zener Diode|Zener Diodes|Zener Voltage Regulators|Voltage Regulator Diodes',
      ),
      parts: volts.map((volt) => prefix + (volt < 10 ? volt.toFixed(1).replace('.', 'V') : volt)),
      packages: `${SMALL_OUTLINES}|DO-41|SMA`,
      ratings: [
        this.row('pd', power, unit, 'power_dissipation'),
        ...this.maybe(0.3, this.row('derate', '4.0|6.67', 'mW/°C')),
        ...this.maybe(
          0.6,
          this.row('vf', '0.9|1.1|1.2|1.5', 'V', 'forward_voltage', { condition: this.oneOf('@ IF = 10mA|at 200 mA') }),
        ),
      ],
      characteristics:
        volts.length > 1 ? [] : [single, this.row('ir', '0.5|2', 'µA', undefined, { condition: 'VR = 3.5 V' })],
      columns: volts.length > 1 ? columns : undefined,
    };
  }

  suppressor(): Device {
    const volts = this.run(
      [3.3, 5, 6, 6.5, 7, 8, 9, 10, 12, 13, 15, 18, 20, 24, 28, 33, 36, 48, 58, 70, 100, 170],
      this.random.pick([1, 10, 18]),
    );
    const watts = this.oneOf('200|400|600|1500|3000');
    const prefix = this.prefix();
    const scaled = (factor: number): string[] => volts.map((volt) => (volt * factor).toFixed(1));
    const columns = [
      this.row('vwm', volts, 'V', 'voltage'),
      this.row('vbr', scaled(1.11), 'V', undefined, { limit: 'min' }),
      this.row('vbr', scaled(1.23), 'V', undefined, { limit: 'max' }),
      this.row('vc', scaled(1.6), 'V'),
      this.row('ipp', '12|43.5', 'A'),
    ];
    return {
      headline: this.words(
        `||${watts}W`,
        '|Surface Mount|Unidirectional|Low Capacitance',
        'Transient Voltage Suppressor|Transient Voltage Suppressors|TVS Diode|ESD Protection Diode',
      ),
      parts: volts.map((volt) => `${prefix}${volt < 10 ? volt.toFixed(1) : volt}A`),
      packages: RECTIFIER_OUTLINES,
      ratings: [
        this.row('ppk', watts, 'W', 'power_dissipation'),
        ...this.maybe(0.7, this.row('pd', '1.0|3.3|5.0', 'W', 'power_dissipation'), this.row('ifsm', '40|100', 'A')),
      ],
      characteristics: volts.length > 1 ? [] : columns,
      columns:
        volts.length > 1
          ? this.random.pick([columns, [...columns.slice(1, 3), columns[0]!, ...columns.slice(3)]])
          : undefined,
    };
  }

  led(): Device {
    return {
      headline: this.words(
        '|High Power|Side View|5 mm Round|Ultra Bright|Chip Type',
        'Infrared Emitting Diode|LED Lamp|Red LED|Light Emitting Diode|GaAs Infrared Emitter',
      ),
      parts: this.numbered(1),
      packages: '|0603|TO-18|PLCC-2',
      ratings: this.random.shuffled([
        this.row('if', '20|30|50|100', 'mA', 'current'),
        this.row('ifrm', '1|0.5', 'A'),
        this.row('vr', '3|5|6', 'V', 'voltage'),
        this.row('pd', '75|100|150', 'mW', 'power_dissipation'),
      ]),
      characteristics: [
        this.row('vf', '1.5|1.6|2.5', 'V', 'forward_voltage', { typical: '1.25', condition: 'IF = 20mA' }),
        ...this.maybe(0.5, this.row('vfp', '3.5|4.0', 'V', undefined, { typical: '3.0', condition: 'IFM = 0.5A' })),
        this.row('ir', '10', 'µA', undefined, { condition: 'VR = 3V' }),
        this.row('flux', '1.0|3.3|12', 'mW', undefined, { limit: this.random.pick(['min', 'typ'] as const) }),
      ],
    };
  }

  transistor(): Device {
    const sign = this.random.pick([1, 1, -1]);
    const run = this.run([20, 25, 30, 40, 45, 60, 65, 80, 100, 150, 300], this.random.pick([1, 1, 3, 4]));
    const volts = (this.random.chance(0.4) ? run.reverse() : run).map((volt) => sign * volt);
    const above = (margin: number): number[] => volts.map((volt) => volt + sign * margin);
    const tabled = this.random.chance(0.88);
    const [amps, peak, unit] = this.oneOf('100 200 mA|500 800 mA|600 900 mA|1 2 A|3.0 5.0 A|15 30 A').split(' ') as [
      string,
      string,
      string,
    ];
    const polarity = sign < 0 ? 'PNP' : this.oneOf('NPN|NPN|PNP');
    const voltages = [
      this.row('vcbo', above(15), 'V'),
      ...this.maybe(0.25, this.row('vces', above(5), 'V')),
      this.row('vceo', volts, 'V', 'voltage'),
    ];
    return {
      headline: this.words(
        `${polarity}|${polarity} Silicon|Silicon ${polarity}|`,
        'General Purpose|Small Signal|Epitaxial Planar|Power|Darlington|High Voltage|Switching',
        'Transistor|Transistors|Transistor|Amplifier',
      ),
      parts: this.numbered(volts.length),
      packages: TRANSISTOR_OUTLINES,
      ratings: [
        ...(tabled ? [...this.random.shuffled(voltages), this.row('vebo', [sign * 5], 'V')] : []),
        this.row('ic', [sign * Number(amps)], unit, 'current'),
        ...this.maybe(0.5, this.row('icm', [sign * Number(peak)], unit), this.row('ib', '0.5|0.2', 'A')),
        this.row('pc', '250|310|625', 'mW', 'power_dissipation', { condition: this.oneOf('|@ TA = 25°C') }),
        ...this.maybe(
          0.3,
          this.row('derate', '2.8|5.0', 'mW/°C'),
          this.row('pc', '1.5|30|65', 'W', 'power_dissipation', { condition: '@ TC = 25°C' }),
        ),
      ],
      characteristics: [
        ...this.random
          .shuffled([
            this.row('bvcbo', above(15), 'V'),
            ...this.maybe(0.2, this.row('bvces', above(5), 'V')),
            this.row('bvceo', volts, 'V', tabled ? undefined : 'voltage'),
          ])
          .map((row) => ({ ...row, limit: 'min' as const, condition: 'IC = 1 mA, IB = 0' })),
        this.row('icbo', '15|100', 'nA', undefined, { condition: 'VCB = 30 V' }),
        this.row('vsat', '0.25|0.7|1.2', 'V', undefined, { condition: 'IC = 100 mA, IB = 5 mA' }),
        this.row('trr', '200|225', 'ns'),
      ],
    };
  }

  mosfet(): Device {
    const sign = this.random.pick([1, 1, -1]);
    const volts = sign * this.random.pick([20, 30, 60, 100, 200, 600]);
    const amps = sign * this.random.pick([2.8, 4.2, 12, 33, 75]);
    const current = this.row('id', [amps], 'A', 'current', { condition: 'TC = 25°C' });
    const power = this.row('pd', '1.4|45|130', 'W', 'power_dissipation', { condition: 'TC = 25°C' });
    return {
      headline: this.words(
        `||${Math.abs(volts)}V`,
        sign < 0 ? 'P-Channel' : 'N-Channel',
        '|Enhancement Mode|Power|Logic Level',
        'MOSFET|MOSFET|Field Effect Transistor',
      ),
      parts: this.numbered(1),
      packages: `${TRANSISTOR_OUTLINES}|SO-8`,
      ratings: [
        this.row('vds', [volts], 'V', 'voltage'),
        this.row('vgs', '±20|±12|±8', 'V'),
        current,
        ...this.maybe(0.6, {
          ...current,
          label: undefined,
          figures: [(amps * 0.7).toFixed(1)],
          condition: 'TC = 100°C',
        }),
        this.row('idm', [amps * 4], 'A'),
        power,
        ...this.maybe(0.4, { ...power, figures: ['0.9'], condition: 'TA = 70°C' }),
      ],
      characteristics: [
        this.row('bvdss', [volts], 'V', undefined, { limit: 'min' }),
        this.row('vth', '2.5|4', 'V'),
        this.row('idss', '1|25', 'µA'),
      ],
    };
  }

  thyristor(): Device {
    const volts = this.run([100, 200, 400, 600, 800], 3);
    return {
      headline: this.words('|Sensitive Gate|Standard', 'Triacs|Silicon Controlled Rectifiers|Thyristor|SCR'),
      parts: this.numbered(volts.length),
      packages: TRANSISTOR_OUTLINES,
      ratings: [
        this.row('vdrm', volts, 'V', 'voltage'),
        this.row('it', '0.8|4|12', 'A', 'current'),
        this.row('itsm', '10|100', 'A'),
      ],
      characteristics: [this.row('vt', '1.7|0.8', 'V'), this.row('itsm', '5|20', 'mA')],
    };
  }

  circuit(): Device {
    return {
      headline: this.words(
        '|Low Power|Dual|Precision|CMOS|3-Terminal|8-Bit',
        'Operational Amplifier|Positive Voltage Regulator|Low Dropout Regulator|Step-Down Converter|Shift Register|Voltage Comparator|Timer|Serial EEPROM|Line Driver',
      ),
      parts: this.numbered(this.random.integer(1, 2)),
      packages: 'SOIC-8|DIP-8|SOT-223|TO-220|TSSOP|QFN-16|SOT-23-5|PDIP|MSOP',
      ratings: [
        this.row('vcc', '6.5|7|16|18|35', 'V', 'voltage'),
        ...this.maybe(0.6, this.row('vpin', '5.5|30|2000', 'V')),
        ...this.maybe(0.5, this.row('iout', '25|150|500', 'mA', 'current')),
        ...this.maybe(0.5, this.row('pd', '500|680', 'mW', 'power_dissipation')),
      ],
      characteristics: [
        this.row('vpin', '3.3|1.2|5.2', 'V'),
        this.row('iq', '0.7|6', 'mA', undefined, { typical: '0.4' }),
      ],
    };
  }

  private row(
    wording: Wording,
    figures: string | readonly (string | number)[],
    unit: string,
    label?: string,
    rest?: Partial<Parameter>,
  ): Parameter {
    return parameter(this.random, wording, figures, unit, { label, ...rest });
  }

  private maybe(chance: number, ...rows: Parameter[]): Parameter[] {
    return this.random.chance(chance) ? rows : [];
  }

  private oneOf(alternatives: string): string {
    return oneOf(this.random, alternatives);
  }

  private words(...slots: string[]): string {
    return slots
      .map((slot) => this.oneOf(slot))
      .filter(Boolean)
      .join(' ');
  }

  /** Up to `most` neighbours from a series. */
  private run(series: readonly number[], most: number): number[] {
    const length = this.random.integer(Math.ceil(most / 2), most) * Number(this.random.chance(0.85)) || 1;
    const first = this.random.integer(0, series.length - length);
    return series.slice(first, first + length);
  }

  private prefix(): string {
    return (
      this.oneOf('|||1|2') +
      this.random
        .shuffled([...'BDFGHKMPRSUZ'])
        .slice(0, this.random.integer(2, 3))
        .join('')
    );
  }

  private numbered(count: number): string[] {
    const [prefix, suffix] = [
      this.random.chance(0.2) ? this.oneOf('1N|2N|2SC') : this.prefix(),
      this.oneOf('||||A|W|G|CT|-T'),
    ];
    const first = this.random.integer(101, this.random.pick([900, 6000]));
    return Array.from({ length: count }, (_, i) => `${prefix}${first + i}${suffix}`);
  }
}

const KINDS = [
  'rectifier',
  'rectifier',
  'signalDiode',
  'signalDiode',
  'zener',
  'zener',
  'suppressor',
  'led',
  'transistor',
  'transistor',
  'transistor',
  'mosfet',
  'thyristor',
  'circuit',
] as const;

export const inventDevice = (random: Random): Device => new Workshop(random)[random.pick(KINDS)]();
