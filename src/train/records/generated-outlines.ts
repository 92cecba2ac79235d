import type { ParameterKey, RecordKind } from '../../domain/document-class.js';
import type { Random } from '../../domain/random.js';
import type { CellLine, LaidOutCell } from '../../domain/table.js';
import { type Grid, gridsOf } from '../../extract/records/grid.js';
import type { ParameterColumn } from '../../extract/records/parameter-columns.js';
import { repeated } from '../generate/wording.js';

/**
 * A table whose parameters have several rows of figures each. `about` gives, for each line of text, the vertical levels
 * of the figures that it applies to.
 */
export interface GeneratedOutline {
  grid: Grid;
  roles: ParameterColumn[];
  about: Map<CellLine, number[]>;
}

/** `supply` is a second column of conditions, with a voltage for each row. */
type OutlineColumn = ParameterColumn | 'supply';

/** A printed line, before it is put into a cell. `row` counts the table's lines, and may lie between two. */
interface Entry {
  role: OutlineColumn;
  text: string;
  row: number;
  indent: number;
  about: number[];
  /** The rows that its cell covers, where a table merges them. */
  span?: [number, number];
}

interface Style {
  /** `ruled`: cells span the rows that they apply to. `stacked`: one cell a parameter. `open`: one row a line. */
  cells: 'ruled' | 'stacked' | 'open';
  isCentred: boolean;
  indent: number;
  /** Where conditions and parts are printed. */
  conditions: 'name' | 'conditions';
  parts: 'name' | 'conditions' | 'part';
  repeatsUnit: boolean;
}

const LEADING = 1.3;
const COLUMN_WIDTH = 30;
const SETTINGS = [
  'VCC V',
  'VDD V',
  'VIN V',
  'IO mA',
  'IC mA',
  'VCE V',
  'VGS V',
  'RL kΩ',
  'CL pF',
  'f kHz',
  'TA °C',
  'TJ °C',
  'IF mA',
];
const REMARKS = [
  'No load',
  'All inputs open',
  'Outputs enabled',
  'Pulse test',
  'Over temperature',
  'Shutdown mode',
  'Human body model',
];
const ITEMS = [
  ['Logic', 'Drivers', 'Receivers'],
  ['Commercial', 'Industrial', 'Military'],
  ['Dual-In-Line', 'Small Outline', 'Metal Can'],
  ['8-Pin PDIP', '8-Pin SOIC', 'SOT-23'],
  ['Source', 'Sink'],
  ['Continuous', 'Pulsed'],
  ['All Bits Low', 'All Bits High'],
  ['Single Supply', 'Dual Supply'],
  ['Rising', 'Falling'],
  ['A, B inputs', 'Control pins', 'All other pins'],
  ['Operating', 'Storage'],
];
const TAILS = [
  'with respect to ground',
  'per channel',
  '(Either Input)',
  'High-to-Low Level Output',
  'at rated load',
  '(Note 2)',
];

const SUPPLIES = ['2.0', '4.5', '6.0'];

const inTitleCase = (text: string): string => text.replace(/(?:^| )\w/g, (start) => start.toUpperCase());

class OutlineWriter {
  readonly entries: Entry[] = [];
  /** The rows at which each parameter begins, and that after the last. */
  readonly starts = [1];
  private readonly family: string;

  constructor(
    private readonly random: Random,
    private readonly style: Style,
  ) {
    this.family = `${random.pick(['LM', 'CD', '2N', 'TL', 'BC'])}${random.integer(10, 99)}`;
  }

  addParameter(key: ParameterKey): void {
    const { random, style } = this;
    const top = this.starts.at(-1)!;
    const [varied, ...fixed] = random.shuffled(SETTINGS);
    const form = random.pick(['one', 'one', 'one', 'conditions', 'conditions', 'items', 'parts', 'both'] as const);
    const shared = repeated(random.pick([0, 0, 1, 1, 2]), (i) =>
      random.chance(0.15)
        ? random.pick(REMARKS)
        : fixed
            .slice(2 * i, 2 * i + random.integer(1, 2))
            .map(this.setting)
            .join(', '),
    );
    const items = random.pick(ITEMS);
    const outer = form === 'one' ? 1 : form === 'items' ? items.length : random.integer(2, 3);
    const inner = form === 'both' ? 2 : 1;
    const name = this.nameLines(key);
    const crowdsName =
      form === 'items' ||
      (style.conditions === 'name' && form !== 'one') ||
      (style.parts === 'name' && form !== 'one' && form !== 'conditions');
    const sharedInName = style.conditions === 'name' || (form === 'items' && random.chance(0.3));
    const nameHeight = name.length + (sharedInName ? shared.length : 0);
    // The figures start below the name or the shared conditions, if the lines that tell the rows apart use that column.
    const isHeaded = form !== 'one' && !sharedInName && form !== 'items' && random.chance(0.6);
    let first = top;
    if (crowdsName) first += nameHeight;
    else if (isHeaded) first += shared.length;
    else if (form === 'one' && style.cells === 'open' && random.chance(0.4)) first += nameHeight - 1;
    const rows = repeated(outer * inner, (i) => first + i);
    const trails = !sharedInName && !isHeaded && form !== 'one' && form !== 'items';
    const end = Math.max(
      rows.at(-1)! + 1,
      top + nameHeight,
      sharedInName ? 0 : (trails ? rows.at(-1)! + 1 : top) + shared.length,
    );
    const whole: [number, number] = [top, end - 1];
    const place = (role: ParameterColumn, texts: string[], from: number, mayCentre: boolean, indent = 0): void => {
      const start = mayCentre && style.isCentred ? this.centred(whole, texts.length) : from;
      texts.forEach((text, i) =>
        this.entries.push({
          role,
          text,
          row: start + i,
          indent: i || indent ? style.indent * (indent || Number(random.chance(0.5))) : 0,
          about: rows,
          span: mayCentre ? whole : undefined,
        }),
      );
    };
    place('name', name, top, !crowdsName && !(sharedInName && shared.length));
    const bracketed = shared.map((text) => (style.cells === 'stacked' ? `(${text})` : text));
    if (sharedInName) place('name', bracketed, top + name.length, false, 1);
    else place('conditions', shared, trails ? rows.at(-1)! + 1 : top, form === 'one' || form === 'items');
    if (key.symbols.length && random.chance(0.9))
      place('symbol', [random.pick(key.symbols)], random.chance(0.7) ? top : first, true);
    const unit = (key.units[0] ?? '').replace('K/', '°C/');
    if (unit && !style.repeatsUnit) place('unit', [unit], random.chance(0.6) ? first : top, true);
    rows.forEach((row, i) => {
      const add = (role: ParameterColumn, text: string, about = [row]): number =>
        this.entries.push({
          role,
          text,
          row,
          indent: role === 'name' ? style.indent : 0,
          about,
          span: about.length > 1 && role !== 'name' ? [row, about.at(-1)!] : undefined,
        });
      if (unit && style.repeatsUnit) add('unit', unit);
      add('max', String(random.integer(1, 500)));
      if (form === 'items') add('name', items[i]!);
      if (form === 'conditions' || (form === 'both' && i % inner === 0))
        add(style.conditions, this.setting(varied!), rows.slice(i, i + inner));
      if (form === 'parts' || form === 'both')
        add(
          form === 'both' && style.parts === style.conditions ? 'part' : style.parts,
          `${this.family}${form === 'both' ? i % inner : i}A`,
        );
    });
    this.starts.push(end);
  }

  /** A logic family's parameter: rows for several supplies, in blocks whose conditions wrap beside them. */
  addSupplied(key: ParameterKey): void {
    const { random, style } = this;
    const top = this.starts.at(-1)!;
    const [blocks, height] = [random.integer(1, 2), random.integer(2, 3)];
    const rows = repeated(blocks * height, (i) => top + i);
    const place = (role: OutlineColumn, texts: string[], about: number[]): void => {
      const span: [number, number] = [about[0]!, about.at(-1)!];
      const start = style.isCentred ? this.centred(span, texts.length) : span[0];
      texts.forEach((text, i) => this.entries.push({ role, text, row: start + i, indent: 0, about, span }));
    };
    const alias = key.aliases[0]!;
    const cut = alias.lastIndexOf(' ');
    const wraps = cut > 0 && random.chance(0.6);
    const limit = random.pick(['Minimum High-Level', 'Maximum Low-Level', 'Maximum']);
    const name = wraps ? [`${limit} ${alias.slice(0, cut)}`, inTitleCase(alias.slice(cut + 1))] : this.nameLines(key);
    place('name', name, rows);
    place('symbol', key.symbols.slice(0, 1), rows);
    place('unit', key.units.slice(0, 1), rows);
    const settings = random.shuffled(SETTINGS.slice(2)).slice(0, random.integer(1, 2));
    for (let block = 0; block < blocks; block++)
      place('conditions', settings.map(this.setting), rows.slice(block * height, (block + 1) * height));
    rows.forEach((row, i) => {
      place('supply', [SUPPLIES[i % height]!], [row]);
      place('max', [String(random.integer(1, 500))], [row]);
    });
    this.starts.push(top + rows.length);
  }

  private readonly setting = (setting: string): string => setting.replace(' ', ` = ${this.random.integer(1, 120)} `);

  private centred([top, bottom]: [number, number], height: number): number {
    const row = (top + bottom - height + 1) / 2;
    return this.style.cells === 'open' ? Math.floor(row) : row;
  }

  private nameLines({ aliases }: ParameterKey): string[] {
    const { random } = this;
    const name = random.pick(aliases.filter((alias) => /^[ -~]+$/.test(alias)));
    const words = (random.chance(0.6) ? inTitleCase(name) : name).split(' ');
    if (random.chance(0.12)) return [words.join(' '), random.pick(TAILS)];
    const cut = words.length > 2 && random.chance(0.3) ? words.length - 1 : 0;
    return cut ? [words.slice(0, cut).join(' '), words.slice(cut).join(' ')] : [words.join(' ')];
  }
}

/**
 * The grid rows that an entry's cell covers. A grid row is a printed line, or a whole parameter in the stacked style.
 */
function spanOf({ row, span }: Entry, { cells }: Style, starts: readonly number[]): [number, number] {
  if (cells !== 'stacked') return cells === 'ruled' && span ? span : [Math.floor(row), Math.floor(row)];
  const parameter = starts.findLastIndex((start) => start <= row) + 1;
  return [parameter, parameter];
}

/** A table in which names, conditions, parts, symbols and units are printed once for several rows of figures. */
export function generateOutline(random: Random, { keys = [] }: RecordKind): GeneratedOutline {
  const cells = random.pick(['ruled', 'stacked', 'open', 'open'] as const);
  const style: Style = {
    cells,
    isCentred: random.chance(cells === 'open' ? 0.1 : 0.5),
    indent: random.pick([0, 1, 1, 1.5]),
    conditions: random.chance(0.3) ? 'name' : 'conditions',
    parts: random.pick(['name', 'conditions', 'part'] as const),
    repeatsUnit: random.chance(0.5),
  };
  const writer = new OutlineWriter(random, style);
  const isSupplied = random.chance(0.15);
  for (const key of random.shuffled(keys).slice(0, random.integer(4, 8))) {
    if (isSupplied) writer.addSupplied(key);
    else writer.addParameter(key);
  }
  const named = random.pick<ParameterColumn[]>([['name'], ['name', 'symbol'], ['symbol', 'name']]);
  const order: OutlineColumn[] = [...named, 'conditions', 'supply', 'part', 'max', 'unit'];
  const roles = order.filter((role) => writer.entries.some((entry) => entry.role === role));

  const about = new Map<CellLine, number[]>();
  const made = new Map<string, LaidOutCell>();
  const header = roles.map((role): Entry => ({ role, text: role, row: 0, indent: 0, about: [] }));
  for (const entry of [...header, ...writer.entries].sort((a, b) => a.row - b.row)) {
    const column = roles.indexOf(entry.role);
    if (column < 0) continue;
    const [row, last] = spanOf(entry, style, writer.starts);
    const start = column * COLUMN_WIDTH + entry.indent;
    const box = { x: column, y: entry.row, width: 1, height: 1 };
    const { text } = entry;
    const line = { text, box, confidence: 1, level: entry.row * LEADING, start, end: start + text.length / 2 };
    const levels = entry.about.map((each) => each * LEADING);
    about.set(line, levels);
    const rowSpan = last - row + 1;
    const cell = made.get(`${row} ${column}`) ?? { row, column, rowSpan, columnSpan: 1, text: '', box, lines: [] };
    cell.lines.push(line);
    cell.text = cell.lines.map(({ text }) => text).join('\n');
    made.set(`${row} ${column}`, cell);
  }
  const table = { page: 1, box: { x: 0, y: 0, width: 1, height: 1 }, cells: [...made.values()], headerRows: 1 };
  return { grid: gridsOf([table])[0]!, roles: roles.map((role) => (role === 'supply' ? 'conditions' : role)), about };
}
