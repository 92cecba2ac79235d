import type { Random } from '../../domain/random.js';
import type { Fields, GeneratedDocument } from '../truth.js';
import { type Device, inventDevice } from './datasheet/devices.js';
import { inventMaker, type Maker, OTHER_MAKERS, setLetterhead, titleOf } from './datasheet/letterhead.js';
import { oneOf, type Parameter, parameter } from './datasheet/parameters.js';
import { type House, Tables } from './datasheet/tables.js';
import { Typesetter } from './typesetter.js';

const LABELS =
  'manufacturer model type case voltage current forward_voltage power_dissipation thermal_resistance weight storage_temperature cited_patent'.split(
    ' ',
  );
/** A family's figures for these labels count as one range. */
const RANGED = ['voltage', 'current'];
const FEATURES = [
  'Low forward voltage drop',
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
  'Sharp breakdown characteristic',
  'ESD protection up to 2 kV',
  'Low leakage, below 1 µA',
  'Fast switching diode for general use',
  'For switching regulator and amplifier circuits',
  'UL recognized, file E142814',
  'Operates from 2.5V to 5.5V logic',
];
const SYNONYMS: Record<string, string> = {
  'SOT-23': 'TO-236AB',
  'DO-41': 'DO-204AL',
  SMA: 'DO-214AC',
  'TO-92': 'TO-226AA',
  DPAK: 'TO-252',
  'SOD-323': 'SC-76',
};
/** A table that would start below this goes on the next page. */
const LOWEST_TABLE = 600;

const SPELLINGS = [
  (name: string): string => name,
  (name: string): string => name.replace(/\b(?!to|and|at\b|ms\b|s\b)[a-z]/g, (letter) => letter.toUpperCase()),
  (name: string): string => name.replace(/\b(?!to|and|at\b|ms\b|s\b)[a-z]/g, (letter) => letter.toUpperCase()),
  (name: string): string => name.toLowerCase(),
];

function spanOf({ figures, unit }: Parameter): string {
  const sorted = figures.toSorted((a, b) => Number(a) - Number(b));
  return `${[...new Set([sorted[0], sorted.at(-1)])].join(' to ')} ${unit}`;
}

/** Lays out one device, and notes the truth of whatever it prints. */
class Sheet {
  private readonly fields: Fields = Object.fromEntries(LABELS.map((label) => [label, []]));
  private readonly sheets: Typesetter[] = [];
  private readonly house: House;
  private readonly maker: Maker;
  private readonly device: Device;
  private readonly title: ReturnType<typeof titleOf>;
  private y = 0;

  constructor(private readonly random: Random) {
    this.device = inventDevice(random);
    this.maker = inventMaker(random);
    this.title = titleOf(random, this.device.parts);
    this.house = {
      size: random.between(7, 9.5),
      ruling: random.pick(['grid', 'grid', 'rows', 'none']),
      unit: random.pick(['after', 'after', 'after', 'after', 'attached', 'before']),
      symbolFirst: random.chance(0.3),
      partsAcross: this.device.parts.length > 4 || random.chance(0.55),
      spell: random.pick(SPELLINGS),
    };
  }

  compose(): GeneratedDocument {
    if (this.random.chance(0.04)) this.cover();
    this.newPage();
    this.head();
    this.description();
    this.tables();
    return {
      pages: this.sheets.map((sheet, i) => sheet.page(i + 1)),
      truth: { class: 'datasheet', fields: this.fields },
    };
  }

  private get sheet(): Typesetter {
    return this.sheets.at(-1)!;
  }

  private note(label: string, ...values: string[]): void {
    this.fields[label] = [...new Set([...this.fields[label]!, ...values.filter(Boolean)])];
  }

  private noteRows(rows: readonly Parameter[]): void {
    for (const row of rows) {
      if (row.label)
        this.note(
          row.label,
          ...(RANGED.includes(row.label) ? [spanOf(row)] : row.figures.map((figure) => `${figure} ${row.unit}`)),
        );
    }
  }

  /** A distributor's page in front of the maker's. */
  private cover(): void {
    const sheet = new Typesetter();
    const { name } = inventMaker(this.random);
    sheet.place('Distributed by:', 60, 60, { size: 14 });
    sheet.place(name || 'Parts Direct', 60, 80, { size: 26, bold: true });
    sheet.paragraph(
      'The content and copyrights of the attached material are the property of its owner.',
      60,
      160,
      400,
      { size: 11 },
    );
    this.sheets.push(sheet);
  }

  private newPage(): void {
    const { random, maker, title } = this;
    const running = this.y > 0;
    this.sheets.push(new Typesetter(595, 842, random.between(0.82, 1)));
    const footers = [
      ...maker.footers,
      ...[`Rev. ${random.integer(1, 9)}`, `DS${random.integer(10000, 39999)}`, title.lines.join(' ')].filter(() =>
        random.chance(0.35),
      ),
    ];
    random
      .shuffled(footers)
      .forEach((text, i) =>
        this.sheet.place(text, i % 2 ? 555 : 40, 790 + 10 * i, { size: 7, align: i % 2 ? 'right' : 'left' }),
      );
    if (running) this.sheet.place(title.lines.join(' '), 555, 30, { size: 12, bold: true, align: 'right' });
    this.y = 70;
  }

  private head(): void {
    const { random, device } = this;
    const headline = random.chance(0.04)
      ? ''
      : random.chance(0.45)
        ? device.headline.replace(/\b[A-Z][a-z-]+|\b[a-z]+/g, (word) => word.toUpperCase())
        : device.headline;
    const rows = [...device.ratings, ...(device.columns ?? [])];
    const [voltage, current] = RANGED.map((label) => rows.find((row) => row.label === label));
    const taglines: string[] = [];
    if (voltage && random.chance(0.35)) {
      taglines.push(
        oneOf(random, '||VOLTAGE RANGE |Voltage: ') + spanOf(voltage).replace(/V$/, oneOf(random, 'V|Volts|VOLTS')),
      );
      this.noteRows([voltage]);
      if (current && random.chance(0.6))
        taglines.push(
          oneOf(random, '|CURRENT |Current - ') + spanOf(current).replace(/ A$/, oneOf(random, 'A| Ampere| Amperes')),
        );
    }
    this.y =
      setLetterhead(this.sheet, random, this.maker, this.title.lines, headline, taglines) + random.between(8, 30);
    this.note('manufacturer', this.maker.name);
    this.note('model', ...this.title.named);
    this.note('type', headline);
  }

  private section(heading: string, lines: readonly string[]): void {
    const { size } = this.house;
    this.sheet.place(heading, 40, this.y, { size: size * 1.3, bold: true });
    this.y = this.sheet.paragraph(lines.join('\n'), 40, this.y + 2 * size, 290, { size, leading: 1.3 }).next + size;
  }

  private description(): void {
    const { random, device } = this;
    const own = oneOf(random, device.packages);
    const names = [own, random.chance(0.4) ? SYNONYMS[own] : undefined].filter(Boolean);
    const printed = names.length > 1 ? `${own} (${names[1]})` : own;
    const [drawn, listed] = [own && random.chance(0.7), own && random.chance(0.55)];
    if (drawn) this.drawing(printed + oneOf(random, '|||| Package'));
    if (random.chance(0.15)) this.sidebar();
    if (drawn || listed) this.note('case', names.join(' | '));

    const stranger = inventDevice(random);
    const otherCase = oneOf(random, stranger.packages);
    const patent = `${random.integer(3, 9)},${random.integer(100, 999)},${random.integer(100, 999)}`;
    const remarks = [
      `Complementary type: ${stranger.parts[0]}`,
      `Replaces ${oneOf(random, OTHER_MAKERS)} ${stranger.parts[0]}`,
      `Marking: ${oneOf(random, 'A6|K1N|T4|1AM')}`,
      ...(otherCase && !names.includes(otherCase)
        ? [`Also available in the ${otherCase} case as ${stranger.parts[0]}`]
        : []),
    ].filter(() => random.chance(0.15));
    if (random.chance(0.12)) {
      remarks.push(
        `${oneOf(random, 'Covered by U.S. Patent No.|Protected by US patent|U.S. Pat. No.|Construction is covered by Patent No.')} ${patent}`,
      );
      this.note('cited_patent', `US${patent.replaceAll(',', '')}`);
    }
    const bullet = oneOf(random, '• |• |* |- |');
    this.section(
      oneOf(random, 'Features|FEATURES|Features and Benefits|Applications'),
      random
        .shuffled([...random.shuffled(FEATURES).slice(0, random.integer(2, 5)), ...remarks])
        .map((line) => bullet + line),
    );
    if (random.chance(0.25))
      this.section('Description', [
        `The ${device.parts[0]} is a ${device.headline.toLowerCase()} designed for industrial and consumer equipment.`,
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
    this.note('weight', weight);
  }

  private drawing(name: string): void {
    const { random, sheet, y } = this;
    const { size } = this.house;
    sheet.place(name, 460, y + random.between(0, 30), {
      size: size * random.between(1, 1.5),
      bold: random.chance(0.6),
      align: 'centre',
    });
    for (let i = 0; i < 4; i++)
      sheet.place(
        oneOf(random, '0.107 (2.7)|DIA.|1.0 (25.4) MIN|2.9±0.2|A|GND|TOP VIEW|K1|RoHS|OUT'),
        random.between(380, 500),
        y + 48 + 11 * i,
        { size: size * 0.8 },
      );
  }

  /** A marking diagram and ordering codes, which look like the title's parts. */
  private sidebar(): void {
    const { random, sheet } = this;
    const [part] = this.device.parts as [string];
    const { size } = this.house;
    const lines = [
      'MARKING DIAGRAM',
      part.slice(2),
      'ORDERING INFORMATION',
      `${part}${oneOf(random, 'T1G|-7-F|RL|TR|-E3')}`,
      `S${part}T3G`,
    ];
    lines.forEach((line, i) =>
      sheet.place(line, 345, this.y + 12 * i, {
        size: i === 1 ? size * random.between(1, 1.6) : size * 0.9,
        bold: i % 2 === 0 && i < 3,
      }),
    );
  }

  private thermalRows(): Parameter[] {
    const { random } = this;
    const unit = oneOf(random, '°C/W|°C/W|K/W');
    const range = (low: string, high: string): string => `${low}${oneOf(random, ' to +| to | ~ +|...+|~')}${high}`;
    const stored = [range(oneOf(random, '-55|-65|-40|-50'), oneOf(random, '150|175|125|200'))];
    const apart = [
      parameter(random, 'tj', [random.pick(['150', range('-25', '85'), range('-55', '110')])], '°C'),
      parameter(random, 'tstg', stored, '°C', { label: 'storage_temperature' }),
    ];
    // Some makers name both temperatures once, and tell their figures apart by the symbols.
    if (random.chance(0.12)) {
      apart[0]!.name = parameter(random, 'tjstg', stored, '°C').name;
      Object.assign(apart[1]!, { name: '', symbol: 'TSTG' });
    }
    return [
      ...(random.chance(0.55)
        ? [parameter(random, 'rja', '50|62.5|200|357|500|625', unit, { label: 'thermal_resistance' })]
        : []),
      ...(random.chance(0.3)
        ? [parameter(random, 'rjc', '1.5|15|28|83.3', unit, { label: 'thermal_resistance' })]
        : []),
      ...(random.chance(0.5)
        ? [parameter(random, 'tjstg', stored, '°C', { label: 'storage_temperature' })]
        : apart.slice(0, random.chance(0.85) || !apart[1]!.name ? 2 : 1)),
      ...(random.chance(0.2) ? [parameter(random, 'tl', '260|300', '°C')] : []),
    ];
  }

  private table(heading: string, rows: readonly Parameter[], set: (tables: Tables, y: number) => number): void {
    if (!rows.length) return;
    const { random, house } = this;
    if (this.y > LOWEST_TABLE) this.newPage();
    const text = oneOf(random, heading);
    this.sheet.place(
      `${random.pick([text, text.toUpperCase()])}${oneOf(random, '| (TA = 25°C unless otherwise noted)| (Ta=25°C)')}`,
      40,
      this.y,
      { size: house.size * 1.25, bold: true },
    );
    this.y = set(new Tables(this.sheet, house, random), this.y + 2 * house.size) + 14;
    this.noteRows(rows);
  }

  private tables(): void {
    const { random } = this;
    const { parts, columns, characteristics } = this.device;
    const joint = parts.length > 4 && !columns;
    const ratings = [...this.device.ratings, ...(joint ? characteristics : []), ...this.thermalRows()];
    const uniform = ratings.every(({ figures }) => figures.length === 1);
    const [listed, transposed] = [
      uniform && ratings.every(({ name }) => name) && random.chance(0.15),
      !uniform && random.chance(0.15),
    ];
    const varying = transposed
      ? ratings.filter(({ figures, unit }) => figures.length > 1 || /[AW]$/.test(unit)).slice(0, 7)
      : [];
    const rest = ratings.filter((row) => !varying.includes(row));
    const limits = !joint && random.chance(0.15);
    const heading =
      'Absolute Maximum Ratings|Maximum Ratings|Limiting values|Maximum Ratings and Thermal Characteristics';
    this.table(heading, varying, (tables, y) => tables.family(varying, parts, y));
    this.table(heading, rest, (tables, y) =>
      listed ? tables.list(rest, y) : tables.parameters(rest, parts, limits, y),
    );
    // Many sheets are known by their first page alone.
    if (random.chance(0.2)) return;
    const electrical = 'Electrical Characteristics|Characteristics|Electrical Specifications';
    if (!joint)
      this.table(electrical, characteristics, (tables, y) => tables.parameters(characteristics, parts, true, y));
    if (columns && this.y + parts.length * 1.6 * this.house.size > 700) this.newPage();
    if (columns) this.table(electrical, columns, (tables, y) => tables.family(columns, parts, y));
  }
}

/** A made-up datasheet of a made-up maker, with its truth. */
export const generateDatasheet = (random: Random): GeneratedDocument => new Sheet(random).compose();
