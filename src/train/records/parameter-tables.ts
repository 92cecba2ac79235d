import type { ParameterKey, RecordKind } from '../../domain/document-class.js';
import type { Random } from '../../domain/random.js';
import type { Grid } from '../../extract/records/grid.js';
import type { ParameterColumn } from '../../extract/records/parameter-columns.js';
import { gridOfTexts } from './generated-tables.js';
import { maybe, repeated } from '../generate/wording.js';

export interface GeneratedParameters {
  grid: Grid;
  roles: (ParameterColumn | null)[];
  section: string;
}

/** A column of a generated table: its role, its headers from the top, and its cell in the row of a parameter. */
interface Column {
  role: ParameterColumn | null;
  headers: string[];
  cell(key: ParameterKey, row: number): string;
}

const HEADERS: Record<ParameterColumn, string[]> = {
  name: [
    'Parameter',
    'Characteristic',
    'Characteristics',
    'Rating',
    'Description',
    'Item',
    'Type Number',
    '参数',
    '参数说明',
    'Parameter',
    '',
  ],
  symbol: ['Symbol', 'Symbol', 'Sym.', 'Symbols', '符号', '名称', 'Parameter', ''],
  conditions: ['Conditions', 'Test Conditions', 'Test Condition', 'Comments', 'Notes / Conditions', '测试条件', ''],
  min: ['Min', 'Min.', 'Minimum', 'Min (2)', '最小值'],
  typ: ['Typ', 'Typ.', 'Typical', 'Nom', 'Typ (1)', '典型值'],
  max: ['Max', 'Max.', 'Maximum', 'Max (2)', '最大值'],
  value: ['Value', 'Rating', 'Ratings', 'Limit', 'Limits', 'Range', 'Device', '数值'],
  unit: ['Unit', 'Units', 'Unit', '单位'],
  part: ['Part Number', 'Type', 'Device', 'Type No.', 'Part No.', 'Model', 'Types', ''],
};
const SETTINGS = [
  'VCC = 5 V',
  'TA = 25 °C',
  'IF = 10 mA',
  'VGS = 10 V',
  'f = 1 MHz',
  'RL = 2 kΩ',
  'IC = 100 mA',
  'No load',
  'open base',
];
const ITEMS = ['Driver', 'Receiver', 'All pins', 'VIN', 'EN, FB', 'Human-body model', 'Data input', 'Rising'];
const PACKAGES = ['D', 'PW', 'DBV (SOT-23)', 'N', 'DGK', 'SOIC', '8 PINS'];
const NONSENSE = ['', '', '#', 'T=', 'R/VE', '"lt', 'EXI', '$&'];
const PREFIXED = /^[VAWΩFsC]$/;

class TableWriter {
  private readonly isChinese: boolean;
  private readonly family: string;

  constructor(private readonly random: Random) {
    this.isChinese = random.chance(0.08);
    this.family = `${random.pick(['1N', 'BZ', 'SM', 'MMB', 'RS', 'P6KE', 'TL', 'SS'])}${random.integer(1, 99)}`;
  }

  column(role: ParameterColumn, cell: Column['cell'], ...above: string[]): Column {
    const headers = HEADERS[role].filter((header) => /\p{Lo}/u.test(header) === this.isChinese);
    return { role, headers: [...above, this.random.pick(headers.length ? headers : HEADERS[role])], cell };
  }

  readonly part = (index: number): string => `${this.family}${index + 1}${this.family.length % 2 ? 'A' : '0'}`;
  readonly figure = (): string =>
    String(Number(this.random.between(0.1, 10 ** this.random.integer(0, 3)).toPrecision(this.random.integer(1, 3))));
  readonly unit = ({ units: [base = ''] }: ParameterKey): string =>
    (PREFIXED.test(base) ? this.random.pick(base === 'C' ? ['n'] : ['', '', 'm', 'µ', 'n']) : '') +
    base.replace('K/', '°C/');

  /** Names and symbols first, then the figures; the conditions and the unit stand before or after them. */
  list(figures: Column[], unit = this.column('unit', this.unit)): Column[] {
    const { random } = this;

    const name = this.column('name', ({ aliases }) =>
      random.pick(aliases.filter((alias) => /\p{Lo}/u.test(alias) === this.isChinese).concat(aliases[0]!)),
    );
    const symbol = this.column('symbol', ({ symbols }) => random.pick(symbols));
    const named = [name, ...maybe(random, 0.8, symbol)];
    const settings = (): string => random.shuffled(SETTINGS).slice(0, random.integer(0, 2)).join(', ');
    const conditions = maybe(random, 0.65, this.column('conditions', settings));
    const supply = maybe<Column>(random, 0.1, {
      role: 'conditions',
      headers: [random.pick(['VCC (V)', 'VDD Vdc', 'VCC V', 'TA (°C)'])],
      cell: () => random.pick(['2.0', '4.5', '6.0', '5', '10', '15']),
    });
    const partOfRow: Column['cell'] = (_, row) => this.part(row % 3);
    const part = maybe(random, 0.08, this.column('part', partOfRow));
    const notes = maybe<Column>(random, 0.12, {
      role: null,
      headers: [random.pick(['Notes', 'Note', 'Fig.', 'Test Circuit', 'Test Level', 'Pin'])],
      cell: () => random.pick(['', '1', '2', '3']),
    });
    const isSymbolFirst = random.chance(0.45);
    // A second column under the names' header tells a parameter's rows apart.
    const items = maybe<Column>(random, 0.15, { ...name, cell: () => random.pick(['', '', ...ITEMS]) });
    const colours = maybe<Column>(random, 0.04, {
      role: 'conditions',
      headers: [random.pick(['Color', 'Package', 'Grade'])],
      cell: () => random.pick(['Red', 'Green', 'SOT-23', 'TO-92']),
    });
    const before = [
      ...(isSymbolFirst ? [...named.reverse(), ...items] : [name, ...items, ...named.slice(1)]),
      ...part,
      ...colours,
    ];
    const form = random.next();
    if (form < 0.1) return [...before, unit, ...figures, ...conditions];
    return form < 0.3
      ? [...before, ...supply, ...figures, unit, ...conditions, ...notes]
      : [...before, ...conditions, ...supply, ...notes, ...figures, unit];
  }

  limits(...above: string[]): Column[] {
    const roles = this.random.pick([
      ['min', 'typ', 'max'],
      ['min', 'typ', 'max'],
      ['min', 'max'],
      ['typ', 'max'],
    ] as const);
    const blank = this.random.pick(['', '', '—', '-']);
    return roles.map((role) => this.column(role, () => (this.random.chance(0.35) ? blank : this.figure()), ...above));
  }

  /** Figures printed with their units, mostly under no header: a list of ratings, or a summary by symbols. */
  measures(): Column[] {
    const { random } = this;
    const headed = (role: ParameterColumn, cell: Column['cell'], ...headers: string[]): Column => ({
      role,
      headers: [random.pick(headers)],
      cell,
    });
    const measure = (key: ParameterKey): string =>
      `${random.chance(0.4) ? `-${this.figure()} ${random.pick(['', this.unit(key)])} to ` : ''}${this.figure()} ${this.unit(key)}`;
    const symbolOf = ({ symbols, aliases }: ParameterKey): string => symbols[0] ?? aliases[0]!;
    const name = headed(
      'name',
      (key) => random.pick(key.aliases.slice(0, 2)) + (random.chance(0.3) ? `, ${symbolOf(key)}` : ''),
      '',
    );
    return random.pick([
      () => [name, headed('value', measure, '')],
      () => [name, headed('value', measure, ''), name, headed('value', measure, '')],
      () => [
        name,
        ...(random.chance(0.5) ? [headed('name', () => random.pick(['', '', ...ITEMS]), '')] : []),
        headed('value', measure, 'Unit', 'Value', 'Value / Unit'),
      ],
      () => [headed('symbol', symbolOf, ''), headed('value', measure, '')],
      () => [
        headed('symbol', (key) => `${symbolOf(key)} (${this.unit(key)})`, ''),
        headed('conditions', (_, row) => (row % 2 ? random.pick(SETTINGS) : this.figure()), ''),
        headed('value', this.figure, ''),
      ],
    ])();
  }

  /** One column of limits, whose unit says which limit each is. */
  typicalAndLimit(): Column[] {
    const unit = (key: ParameterKey): string => this.unit(key) + this.random.pick(['', ' (max)', ' (max)', ' (min)']);
    const figures = [
      this.column('typ', this.figure),
      { ...this.column('value', this.figure), headers: [this.random.pick(['Limit', 'Limits'])] },
    ];
    return this.list(figures, { role: 'unit', headers: ['Units (Limit)'], cell: unit });
  }

  /** A logic family's guaranteed limits, for each range of temperatures. The parameter's name says which limit they are. */
  guaranteed(): Column[] {
    const heading = this.random.pick(['Guaranteed Limit', 'Guaranteed Limits', 'Limits']);
    const isOnTop = this.random.chance(0.5);
    const ranges = ['TA = +25°C', 'TA = -40°C to +85°C', '-55 to 125°C'].slice(0, this.random.integer(2, 3));
    const limits = ranges.map((range): Column => ({
      role: 'value',
      headers: isOnTop ? [heading, range] : [range, heading],
      cell: this.figure,
    }));
    return this.list(isOnTop ? limits : [this.column('typ', this.figure, ranges[0]!), ...limits]);
  }

  /** A column of figures for each package. */
  packages(count: number): Column[] {
    const figures = this.random.shuffled(PACKAGES).slice(0, count);
    const pins = this.random.pick([[], [], ['8 PINS'], ['16 Pins']]);
    const isOne = this.random.chance(0.3);
    const columns = figures.map((name, i): Column => {
      const headers = isOne
        ? [this.part(i), `${figures[0]} (8 Pins)`]
        : [this.part(i >> 1), ...this.random.shuffled([name, ...pins])];
      return { role: 'value', headers, cell: (_, row) => (row > 4 ? 'n/a' : this.figure()) };
    });
    return this.list(columns).filter(({ role }) => role !== 'conditions' || this.random.chance(0.2));
  }

  /** A row for each part. The headers name the parameters, and some columns give the current at which one is measured. */
  transposed(keys: readonly ParameterKey[]): Column[] {
    const { random } = this;
    const marking: Column = {
      role: null,
      headers: [random.pick(['Marking', 'Marking Code', 'Device Marking'])],
      cell: (_, row) => `Z${row}`,
    };
    const groups = keys.flatMap((key): Column[] => {
      const [name, symbol, unit] = [key.aliases[0]!, key.symbols[0]!, this.unit(key)];
      const [setting, settingUnit] = random.pick([
        ['IZT', 'mA'],
        ['IT', 'mA'],
        ['VR', 'V'],
        ['IF', 'A'],
        ['IZK', 'mA'],
      ] as const);
      const isSet = random.chance(0.5);
      const headers = [name, `${symbol}${isSet && random.chance(0.6) ? ` @ ${setting}` : ''}`];
      const figures: Column[] = random.chance(0.35)
        ? this.limits(name, `${symbol} (${unit})`).map((column) => ({ ...column, cell: this.figure }))
        : [{ role: 'value', headers: [...headers, random.pick([unit, `(${unit})`])], cell: this.figure }];
      const condition: Column = {
        role: 'conditions',
        headers: [random.pick([name, 'Test Current']), setting, `(${settingUnit})`],
        cell: () => random.pick(['1', '5', '5', '20']),
      };
      return isSet ? [...figures, condition] : figures;
    });
    const packages: Column = {
      role: 'conditions',
      headers: ['Package'],
      cell: () => random.pick(['TO-92', 'SOT-23', 'SOIC-8']),
    };
    return [
      random.chance(0.15) ? packages : this.column('part', (_, row) => this.part(row)),
      ...(random.chance(0.3) ? [marking] : []),
      ...groups,
    ];
  }
}

/** A table of parameters in one of the forms that datasheets use, with the names and symbols of a kind's keys. */
export function generateParameterTable(random: Random, { keys = [], sections = [] }: RecordKind): GeneratedParameters {
  const writer = new TableWriter(random);
  const rows = random.shuffled(keys.filter(({ symbols }) => symbols.length)).slice(0, random.integer(2, 10));
  const several = <T>(make: (index: number) => T): T[] => repeated(random.integer(2, 5), make);
  const columns = random.pick([
    () => writer.list(writer.limits()),
    () => writer.list([writer.column('value', writer.figure)]),
    () => writer.list(several((i): Column => ({ role: 'value', headers: [writer.part(i)], cell: writer.figure }))),
    () =>
      writer.list(
        several((i) => writer.limits(random.chance(0.5) ? writer.part(i) : `${50 * i - 25} °C`))
          .slice(0, 3)
          .flat(),
      ),
    () => (random.chance(0.3) ? writer.guaranteed() : writer.list(writer.limits())),
    () => writer.measures(),
    () => (random.chance(0.3) ? writer.typicalAndLimit() : writer.packages(random.integer(1, 6))),
    () => writer.transposed(rows.slice(0, 4)),
  ])();
  const { name: section, titles } = random.pick(sections);
  const style = random.chance(0.3)
    ? (text: string) => text.replace(/\p{L}{3,}/gu, (word) => word.toUpperCase())
    : (text: string) => text;
  const depth = Math.max(...columns.map(({ headers }) => headers.length));
  // OCR makes nonsense of headers in a script that it does not know.
  const read = random.chance(0.05) ? (text: string) => text && random.pick(NONSENSE) : style;
  const header = repeated(depth, (row) =>
    columns.map(({ headers }) => read(headers[row - depth + headers.length] ?? '')),
  );
  const body = rows.map((key, row) => columns.map((column) => column.cell(key, row)));
  const title = style(random.pick(titles)) + random.pick(['', ' (TA = 25 °C unless otherwise noted)']);
  const isHeaded = header.flat().some(Boolean);
  // Layout does not always recognise a title, and then gives it as a subtitle or a line above the table.
  const grid = gridOfTexts(isHeaded ? header : [], body, title);
  if (random.chance(0.2))
    Object.assign(grid, {
      title: random.pick(['', writer.part(0), 'Table 2.']),
      ...(random.chance(0.5) ? { above: [title] } : { subtitle: title }),
    });
  return { grid, roles: columns.map(({ role }) => role), section };
}
