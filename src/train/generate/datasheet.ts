import type { Random } from '../../domain/random.js';
import type { Fields, GeneratedDocument } from '../truth.js';
import { Description } from './datasheet/description.js';
import { inventDevice } from './datasheet/devices.js';
import { type Edition, inventEdition, setHistory } from './datasheet/edition.js';
import { setGraphs } from './datasheet/graphs.js';
import { inventMaker, type Maker, setLetterhead, titleOf } from './datasheet/letterhead.js';
import { Packaging } from './datasheet/packaging.js';
import { type Parameter, thermalRows } from './datasheet/parameters.js';
import { type HouseStyle, Tables } from './datasheet/tables.js';
import type { Device } from './datasheet/device-generator.js';
import { Typesetter } from './typesetter.js';
import { oneOf } from './wording.js';

const LABELS =
  'manufacturer model type case voltage current forward_voltage power_dissipation thermal_resistance weight storage_temperature cited_patent category revision revision_date'.split(
    ' ',
  );
/** A family's figures for these labels count as one range. */
const RANGED = ['voltage', 'current'];
/** Lines under a headline that are not part of it. */
const TAGLINES =
  'RoHS Device|5% TOLERANCE|Silizium-Dioden für die Oberflächenmontage|Transistors de commutation|Halogen Free|Preferred Device|Lead-free finish';
/** A table that would start below this goes on the next page. */
const LOWEST_TABLE = 600;

const inTitleCase = (name: string): string =>
  name.replace(/\b(?!to|and|at\b|ms\b|s\b)[a-z]/g, (letter) => letter.toUpperCase());
/** Title case is the commonest. */
const SPELLINGS = [
  (name: string): string => name,
  inTitleCase,
  inTitleCase,
  (name: string): string => name.toLowerCase(),
];

function spanOf({ figures, unit }: Parameter): string {
  const sorted = figures.toSorted((a, b) => Number(a) - Number(b));
  return `${[...new Set([sorted[0], sorted.at(-1)])].join(' to ')} ${unit}`;
}

/** Lays out one device's datasheet, and records the truth of whatever it prints. */
class DatasheetBuilder {
  private readonly fields: Fields = Object.fromEntries(LABELS.map((label) => [label, []]));
  private readonly pages: Typesetter[] = [];
  private readonly house: HouseStyle;
  private readonly maker: Maker;
  private readonly device: Device;
  private readonly edition: Edition;
  private readonly title: ReturnType<typeof titleOf>;
  private y = 0;
  /** Some makers set the headline under the features, just over the ratings. */
  private lowHeadline = '';

  constructor(private readonly random: Random) {
    const device = inventDevice(random);
    // A connector's or a capacitor's series often has a name and no number.
    const series =
      ['connector', 'passive'].includes(device.category) && random.chance(0.5) && oneOf(random, 'XH|MKP|KV');
    this.device = series ? { ...device, parts: [series] } : device;
    this.maker = inventMaker(random);
    this.edition = inventEdition(random);
    this.title = series ? { lines: [`Type ${series}`], named: [] } : titleOf(random, device.parts);
    this.house = {
      size: random.between(7, 9.5),
      rules: random.pick(['grid', 'grid', 'rows', 'none']),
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
    const packaging =
      this.device.packages === undefined ? new Packaging(this.random, this.device.parts[0]!) : undefined;
    const places = ['features', 'sentence', 'diagrams', 'table', 'rows', 'outlines'].filter(
      () => packaging && this.random.chance(0.33),
    );
    if (places.length) this.note('case', ...packaging!.truth);
    if (places.includes('features')) this.device.features!.push({ text: packaging!.feature });
    if (places.includes('diagrams')) packaging!.setDiagrams(this.page, this.y + 70);
    const description = new Description(this.page, this.random, this.device, this.house.size, this.y);
    for (const [label, values] of Object.entries(description.compose(this.maker.mention))) this.note(label, ...values);
    this.y = description.y;
    if (places.includes('sentence')) {
      this.page.paragraph(packaging!.sentence, 40, this.y, 250, { size: this.house.size });
      this.y += 40;
    }
    if (this.lowHeadline) {
      this.page.place(this.lowHeadline, 40, this.y + 10, { size: 14, bold: true });
      this.y += 40;
    }
    if (places.includes('table')) {
      if (this.y > LOWEST_TABLE || this.random.chance(0.4)) this.newPage();
      this.y = packaging!.setTable(this.page, this.y + 20);
    }
    this.tables();
    if (places.includes('rows')) {
      if (this.y > LOWEST_TABLE) this.newPage();
      packaging!.setRows(this.page, this.y + 10);
    }
    if (this.random.chance(0.35)) setGraphs(this.newPage(), this.random);
    if (places.includes('outlines')) packaging!.setOutlines(this.newPage());
    const { notice } = this.maker;
    if (notice) this.newPage().paragraph(notice, 40, this.random.between(200, 600), 500, { size: 8 });
    if (this.edition.history.length) setHistory(this.newPage(), this.random, this.edition);
    this.note('revision', this.edition.revision);
    this.note('revision_date', this.edition.date);
    return {
      pages: this.pages.map((page, i) => ({ ...page.page(i + 1), ...(i === 0 && this.maker.unprinted) })),
      truth: { class: 'datasheet', fields: this.fields },
    };
  }

  private get page(): Typesetter {
    return this.pages.at(-1)!;
  }

  private note(label: string, ...values: string[]): void {
    this.fields[label] = [...new Set([...this.fields[label]!, ...values.filter(Boolean)])];
  }

  private noteRows(rows: readonly Parameter[]): void {
    for (const row of rows.filter(({ label }) => label)) {
      const values = RANGED.includes(row.label!) ? [spanOf(row)] : row.figures.map((figure) => `${figure} ${row.unit}`);
      this.note(row.label!, ...values);
    }
  }

  /** A distributor's page in front of the maker's. */
  private cover(): void {
    const page = new Typesetter();
    const { name } = inventMaker(this.random);
    page.place('Distributed by:', 60, 60, { size: 14 });
    page.place(name || 'Parts Direct', 60, 80, { size: 26, bold: true });
    const notice = 'The content and copyrights of the attached material are the property of its owner.';
    page.paragraph(notice, 60, 160, 400, { size: 11 });
    this.pages.push(page);
  }

  private newPage(): Typesetter {
    const { random, maker, title } = this;
    const running = this.y > 0;
    this.pages.push(new Typesetter(595, 842, random.between(0.82, 1)));
    const footers = [
      ...maker.footers,
      ...this.edition.footers,
      ...[`DS${random.integer(10000, 39999)}`, title.lines.join(' ')].filter(() => random.chance(0.35)),
    ];
    random.shuffled(footers).forEach((text, i) =>
      this.page.place(text, i % 2 ? 555 : 40, 775 + 9 * i, {
        size: random.pick([7, 7, 7, 9]),
        align: i % 2 ? 'right' : 'left',
      }),
    );
    if (running) this.page.place(title.lines.join(' '), 555, 30, { size: 12, bold: true, align: 'right' });
    this.y = 70;
    return this.page;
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
    if (headline.length < 50 && random.chance(0.06)) this.lowHeadline = headline;
    const taglines: string[] = [];
    if (voltage && random.chance(device.columns ? 0.6 : 0.35)) {
      taglines.push(
        oneOf(random, '||VOLTAGE RANGE |Voltage: ') + spanOf(voltage).replace(/V$/, oneOf(random, 'V|Volts|VOLTS')),
      );
      this.noteRows([voltage]);
      if (current && random.chance(0.6))
        taglines.push(
          oneOf(random, '|CURRENT |Current - ') + spanOf(current).replace(/ A$/, oneOf(random, 'A| Ampere| Amperes')),
        );
    }
    if (random.chance(0.16)) taglines.push(oneOf(random, TAGLINES));
    const onTop = this.lowHeadline ? '' : headline;
    this.y = setLetterhead(this.page, random, this.maker, this.edition.heads, this.title.lines, onTop, taglines);
    this.y += random.between(8, 30);
    this.note('manufacturer', this.maker.name);
    this.note('model', ...this.title.named);
    this.note('type', headline);
    if (headline && device.headlineCurrent) this.note('current', device.headlineCurrent);
    this.note('category', device.category);
  }

  private table(heading: string, rows: readonly Parameter[], set: (tables: Tables, y: number) => number): void {
    if (!rows.length) return;
    const { random, house } = this;
    if (this.y > LOWEST_TABLE) this.newPage();
    const text = oneOf(random, heading);
    const cased = random.pick([text, text.toUpperCase()]);
    const remark = oneOf(random, '| (TA = 25°C unless otherwise noted)| (Ta=25°C)');
    this.page.place(cased + remark, 40, this.y, { size: house.size * 1.25, bold: true });
    this.y = set(new Tables(this.page, house, random), this.y + 2 * house.size) + 14;
    this.noteRows(rows);
  }

  private tables(): void {
    const { random } = this;
    const { parts, columns, operating = [], characteristics } = this.device;
    const joint = parts.length > 4 && !columns;
    const ratings = [...this.device.ratings, ...(joint ? characteristics : []), ...thermalRows(random)];
    const uniform = ratings.every(({ figures }) => figures.length === 1);
    const listed = uniform && ratings.every(({ name }) => name && name !== 'Temperature range') && random.chance(0.15);
    const transposed = !uniform && random.chance(0.15);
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
    this.table('Recommended Operating Conditions|Operating Ratings|Operating Range', operating, (tables, y) =>
      random.chance(0.2) ? tables.list(operating, y) : tables.parameters(operating, parts, random.chance(0.7), y),
    );
    // Many real examples consist of their first page alone.
    if (random.chance(0.2)) return;
    const electrical = 'Electrical Characteristics|Characteristics|Electrical Specifications';
    if (!joint)
      this.table(electrical, characteristics, (tables, y) => tables.parameters(characteristics, parts, true, y));
    // A long table may be cut off, so that the title's voltage range is wider than that of the rows shown.
    const listedParts =
      this.fields.voltage!.length && random.chance(0.5) ? parts.slice(0, Math.ceil(parts.length * 0.6)) : parts;
    if (columns && this.y + parts.length * 1.6 * this.house.size > 700) this.newPage();
    if (columns) this.table(electrical, columns, (tables, y) => tables.family(columns, listedParts, y));
  }
}

/** A made-up datasheet of a made-up maker, with its truth. */
export const generateDatasheet = (random: Random): GeneratedDocument => new DatasheetBuilder(random).compose();
