import type { Random } from '../../../domain/random.js';
import { oneOf } from '../wording.js';
import type { Parameter } from './parameters.js';
import type { Typesetter } from '../typesetter.js';

/** How one maker sets its tables. */
export interface HouseStyle {
  size: number;
  rules: 'grid' | 'rows' | 'none';
  /** Where the unit stands. */
  unit: 'after' | 'before' | 'attached';
  symbolFirst: boolean;
  /** A family's parts have a column each, or a row each. */
  partsAcross: boolean;
  /** Gives a parameter's name the maker's capitals. */
  spell(name: string): string;
}

interface TableCell {
  text: string;
  /** How many columns it covers. */
  span?: number;
}

const LEFT = 40;

/** Sets tables down a page, in one house style. Each method gives the y below its table. */
export class Tables {
  constructor(
    private readonly page: Typesetter,
    private readonly house: HouseStyle,
    private readonly random: Random,
  ) {}

  /** A row for each parameter, with one column of values, a column for each part, or Min, Typ and Max. */
  parameters(rows: readonly Parameter[], parts: readonly string[], limits: boolean, y: number): number {
    const { house, random } = this;
    const across = !limits && house.partsAcross && rows.some(({ figures }) => figures.length > 1);
    const values = limits
      ? oneOf(random, 'Min Typ Max|MIN. TYP. MAX.').split(' ')
      : across
        ? parts
        : [oneOf(random, 'Value|Rating|Limits|Ratings|Max')];
    const conditions = !across && random.chance(limits ? 0.7 : 0.3);
    const arrange = <T>(name: T, symbol: T, condition: T, figures: T[], unit: T): T[] => [
      ...(house.symbolFirst ? [symbol, name] : [name, symbol]),
      ...(conditions ? [condition] : []),
      ...(house.unit === 'before' ? [unit] : []),
      ...figures,
      ...(house.unit === 'after' ? [unit] : []),
    ];
    const cellOf = (text: string): TableCell => ({ text });
    const heading = cellOf(oneOf(random, 'Parameter|Characteristic|Rating|Item|PARAMETER'));
    const grid = [arrange(heading, cellOf('Symbol'), cellOf('Conditions'), values.map(cellOf), cellOf('Unit'))];
    for (const row of rows) {
      const stacked = !across && row.figures.length > 1;
      for (const [i, figure] of (stacked ? row.figures : row.figures.slice(0, 1)).entries()) {
        const condition = [i ? '' : row.condition, stacked ? parts[i] : ''].filter(Boolean).join(' ');
        const name = [i ? '' : house.spell(row.name), conditions ? '' : condition].filter(Boolean).join(' ');
        const figures = limits
          ? this.limits(row, figure)
          : across
            ? this.merged(row, parts.length)
            : [{ text: this.printed(figure, row) }];
        const unit = cellOf(i && random.chance(0.5) ? '' : row.unit);
        grid.push(arrange(cellOf(name), cellOf(i ? '' : row.symbol), cellOf(condition), figures, unit));
      }
    }
    const valueWidth = Math.min(limits ? 48 : 95, 290 / values.length);
    const nameWidth = Math.min(250, 515 - 52 - 36 - valueWidth * values.length - (conditions ? 105 : 0));
    const valueWidths = values.map(() => valueWidth);
    return this.draw(grid, arrange(nameWidth, 52, 105, valueWidths, 36), y, house.symbolFirst ? 1 : 0);
  }

  /** A row for each part, and the units in the headers. */
  family(columns: readonly Parameter[], parts: readonly string[], y: number): number {
    const named = this.random.chance(0.75);
    const bracket = this.random.pick([
      (unit: string) => `(${unit})`,
      (unit: string) => `[${unit}]`,
      (unit: string) => unit.replace(/^V$/, 'Volts'),
    ]);
    const header = ({ name, symbol, limit, unit }: Parameter): TableCell => ({
      text: [
        named ? this.house.spell(name) : '',
        symbol,
        limit ? { min: 'Min', typ: 'Nom', max: 'Max' }[limit] : '',
        bracket(unit),
      ]
        .filter(Boolean)
        .join('\n'),
    });
    const grid = [
      [{ text: oneOf(this.random, 'Type|Part Number|Device|Type No.') }, ...columns.map(header)],
      ...parts.map((part, i) => [
        { text: part },
        ...columns.map(({ figures }) => ({ text: figures[i] ?? figures[0]! })),
      ]),
    ];
    return this.draw(grid, [80, ...columns.map(() => Math.min(80, 435 / columns.length))], y, 0);
  }

  /** Ratings as a list of sentences, with no table. */
  list(rows: readonly Parameter[], y: number): number {
    const { size } = this.house;
    const separator = oneOf(this.random, ': |: | - | . . . . . . . . | ------------ ');
    rows.forEach((row, i) => {
      const name = `${this.house.spell(row.name)} ${row.condition ?? ''}`.trim();
      const figure = `${row.figures[0]}${oneOf(this.random, ' |')}${row.unit}`;
      const text =
        row.label === 'power_dissipation' && this.random.chance(0.3) ? `${figure} ${name}` : name + separator + figure;
      this.page.place(`• ${text}`, LEFT, y + i * size * 1.4, { size });
    });
    return y + rows.length * size * 1.4;
  }

  private printed(figure: string, { unit }: Parameter): string {
    return (
      (this.house.unit === 'attached' ? `${figure} ${unit}` : figure) +
      (this.random.chance(0.04) ? oneOf(this.random, ' 1)|*| (2)') : '')
    );
  }

  private limits(row: Parameter, figure: string): TableCell[] {
    const ends = figure.split(' to ');
    const blank = oneOf(this.random, '-|—|');
    const limit = row.limit ?? 'max';
    const under = (column: string): string | undefined => (limit === column ? figure : undefined);
    const texts =
      ends.length > 1 ? [ends[0], undefined, ends[1]] : [under('min'), under('typ') ?? row.typical, under('max')];
    return texts.map((text) => ({ text: text ? this.printed(text, row) : blank }));
  }

  /** Neighbouring parts with the same figure share a cell. */
  private merged(row: Parameter, count: number): TableCell[] {
    const cells: TableCell[] = [];
    for (let i = 0; i < count; i++) {
      if (i && (row.figures[i] ?? row.figures[0]) === (row.figures[i - 1] ?? row.figures[0])) cells.at(-1)!.span!++;
      else cells.push({ text: this.printed(row.figures[i]!, row), span: 1 });
    }
    return cells;
  }

  private draw(grid: readonly TableCell[][], widths: readonly number[], top: number, nameColumn: number): number {
    const { page } = this;
    const { rules } = this.house;
    const size = Math.min(this.house.size, Math.min(...widths.slice(2, -1)) / 5.5);
    const edge = (column: number): number => widths.slice(0, column).reduce((x, width) => x + width, LEFT);
    const centred = this.random.chance(0.5);
    let y = top;
    for (const [index, row] of grid.entries()) {
      let column = 0;
      const cells = row.map(({ text, span = 1 }) => {
        const [x, far, left] = [edge(column), edge(column + span), column === nameColumn];
        column += span;
        return { x, far, left, lines: page.wrap(text, /\p{L}{4}|=/u.test(text) ? far - x - 8 : Infinity, { size }) };
      });
      const height = (Math.max(...cells.map(({ lines }) => lines.length)) * 1.15 + 0.45) * size;
      const continues = index > 0 && !row[1 - nameColumn]!.text && !row[nameColumn]!.text.includes('erat');
      if (rules !== 'none' && !continues) page.rule(LEFT, y, edge(widths.length), y);
      for (const { x, far, left, lines } of cells) {
        const offset = centred ? (height - lines.length * 1.15 * size) / 2 : 0.25 * size;
        lines.forEach((line, i) =>
          page.place(line, left ? x + 4 : (x + far) / 2, y + offset + i * 1.15 * size, {
            size,
            bold: index === 0,
            align: left ? 'left' : 'centre',
          }),
        );
        if (rules === 'grid') for (const wall of [x, far]) page.rule(wall, y, wall, y + height);
      }
      y += height;
    }
    if (rules !== 'none') page.rule(LEFT, y, edge(widths.length), y);
    return y;
  }
}
