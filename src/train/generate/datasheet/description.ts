import type { Random } from '../../../domain/random.js';
import type { Fields } from '../../truth.js';
import type { Typesetter } from '../typesetter.js';
import { oneOf } from '../wording.js';
import { inventDevice } from './devices.js';
import { KNOWN_MAKERS } from './letterhead.js';
import type { Device } from './device-generator.js';

const FEATURES = [
  'Low forward voltage drop',
  'Small outline package saves space',
  'High surge current capability',
  'Ideal for automated placement',
  'Epitaxial planar die construction',
  'Glass passivated chip junction',
  'High temperature soldering: 260°C/10 seconds',
  'Qualified to AEC-Q101',
  'Flammability rating UL 94V-0',
  '0.375" (9.5 mm) lead length, 5 lbs. (2.3 kg) tension',
  'Advanced Trench Technology',
  'Suits Surface Mount Devices',
  'Portable Electronics and Battery Systems',
  'High gain at VCE = 5 V, IC = 2 mA',
  'Low on-resistance at VGS = 4.5 V',
  'Sharp breakdown characteristic',
  'ESD protection up to 2 kV',
  'Low leakage, below 1 µA',
  'Fast switching diode for general use',
  'For switching regulator and amplifier circuits',
  'UL recognized, file E142814',
  'Can be driven by 2.5V to 5.5V logic',
];
const SYNONYMS: Record<string, string> = {
  'SOT-23': 'TO-236AB',
  'DO-41': 'DO-204AL',
  SMA: 'DO-214AC',
  'TO-92': 'TO-226AA',
  DPAK: 'TO-252',
  'SOD-323': 'SC-76',
};

/** What stands between a datasheet's title and its tables: features, mechanical data and the drawing. */
export class Description {
  constructor(
    private readonly page: Typesetter,
    private readonly random: Random,
    private readonly device: Device,
    private readonly size: number,
    public y: number,
  ) {}

  private section(heading: string, lines: readonly string[]): void {
    const { size } = this;
    this.page.place(heading, 40, this.y, { size: size * 1.3, bold: true });
    this.y = this.page.paragraph(lines.join('\n'), 40, this.y + 2 * size, 290, { size, leading: 1.3 }).next + size;
  }

  compose(makerMention: string | undefined): Fields {
    const fields: Fields = {};
    const { random, device } = this;
    const own = oneOf(random, device.packages ?? '');
    const names = [own, random.chance(0.4) ? SYNONYMS[own] : undefined].filter(Boolean);
    const printed = names.length > 1 ? `${own} (${names[1]})` : own;
    const [drawn, listed] = [own && random.chance(0.7), own && random.chance(0.55)];
    if (drawn) this.drawing(printed + oneOf(random, '|||| Package'));
    if (random.chance(0.15)) this.sidebar();
    if (drawn || listed) fields.case = [names.join(' | ')];

    const other = inventDevice(random);
    const otherCase = oneOf(random, other.packages ?? 'SOIC-8|SOT-23-5');
    const patent = `${random.integer(3, 9)},${random.integer(100, 999)},${random.integer(100, 999)}`;
    const otherCases = `Also available in the ${otherCase} case as ${other.parts[0]}|Other outlines:\n${otherCase} = ${other.parts[0]}|Smaller than the conventional ${otherCase} package|Footprint compatible with ${otherCase}|For ${otherCase} see ${other.parts[0]}`;
    const remarks = [
      `Complementary type: ${other.parts[0]}`,
      `Designed for complementary use with the\n${other.parts[0]} series`,
      `Replaces ${oneOf(random, KNOWN_MAKERS)} ${other.parts[0]}`,
      `Marking: ${oneOf(random, 'A6|K1N|T4|1AM')}`,
      ...(otherCase && !names.includes(otherCase) ? [oneOf(random, otherCases)] : []),
    ].filter(() => random.chance(0.15));
    if (random.chance(0.12)) {
      remarks.push(
        `${oneOf(random, 'Covered by U.S. Patent No.|Protected by US patent|U.S. Pat. No.|Construction is covered by Patent No.')} ${patent}`,
      );
      fields.cited_patent = [`US${patent.replaceAll(',', '')}`];
    }
    const features = device.features ?? [];
    for (const { label, value } of features) if (label) fields[label] = [value!];
    const boasts = [...random.shuffled(FEATURES).slice(0, random.integer(2, 5)), ...features.map(({ text }) => text)];
    const bullet = oneOf(random, '• |• |* |- |');
    this.section(
      oneOf(random, 'Features|FEATURES|Features and Benefits|Applications'),
      random.shuffled([...boasts, ...remarks]).map((line) => bullet + line),
    );
    // Datasheets mention related parts in running text, which are not values of `model`.
    const relative = random.pick([
      device.parts[0]!.replace(/\d(?=\D*$)/, '$&0'),
      device.parts[0] + oneOf(random, 'G|T|C|EVM'),
      other.parts[0]!,
    ]);
    const relation = oneOf(
      random,
      `|| It is pin-compatible with the ${relative}.| For a lower voltage, see ${relative}.| Unlike ${relative} devices it needs no other parts.`,
    );
    if (makerMention || random.chance(0.35))
      this.section('Description', [
        `The ${makerMention ?? ''} ${device.parts[0]} is a ${device.headline.toLowerCase()} designed for industrial and consumer equipment.${relation}`,
      ]);

    const weight = random.chance(0.45)
      ? oneOf(random, '0.008 grams|0.13 g|0.34 gram|1.1 grams|31 mg|2.24 g|9.5 mg')
      : '';
    const mechanical = [
      listed
        ? `${oneOf(random, 'Case:|Case: JEDEC|Package:|Case style:')} ${printed}${oneOf(random, '|, molded plastic| molded plastic body')}`
        : 'Case: Molded plastic',
      'Terminals: Solderable per MIL-STD-202, Method 208',
      ...(weight
        ? [`${oneOf(random, 'Weight:|Approx. weight:|Weight: 0.012 ounce,|Mass:|Weight: approx.')} ${weight}`]
        : []),
    ];
    if (listed || weight)
      this.section(
        oneOf(random, 'Mechanical Data|MECHANICAL DATA|Mechanical Characteristics'),
        mechanical.map((line) => bullet + line),
      );
    return { ...fields, weight: weight ? [weight] : [] };
  }

  private drawing(name: string): void {
    const { random, page, size, y } = this;
    page.place(name, 460, y + random.between(0, 30), {
      size: size * random.between(1, 1.5),
      bold: random.chance(0.6),
      align: 'centre',
    });
    for (let i = 0; i < 4; i++) {
      const label = oneOf(random, '0.107 (2.7)|DIA.|1.0 (25.4) MIN|2.9±0.2|A|GND|TOP VIEW|K1|RoHS|OUT');
      page.place(label, random.between(380, 500), y + 48 + 11 * i, { size: size * 0.8 });
    }
  }

  /** A marking diagram and ordering codes, which look like the title's parts. */
  private sidebar(): void {
    const { random, page, size } = this;
    const [part] = this.device.parts as [string];
    const lines = [
      'MARKING DIAGRAM',
      part.slice(2),
      'ORDERING INFORMATION',
      `${part}${oneOf(random, 'T1G|-7-F|RL|TR|-E3')}`,
      `S${part}T3G`,
    ];
    lines.forEach((line, i) =>
      page.place(line, 345, this.y + 12 * i, {
        size: i === 1 ? size * random.between(1, 1.6) : size * 0.9,
        bold: i % 2 === 0 && i < 3,
      }),
    );
  }
}
