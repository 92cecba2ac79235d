import type { Random } from '../../../domain/random.js';
import { type Column, type Style, Typesetter } from '../typesetter.js';
import { total, variant } from '../wording.js';
import { HouseStyle, type Printed } from './house-style.js';
import type { Role } from './roles.js';

/** A value of the document, with the caption under which it stands, if any. */
export interface Entry extends Printed {
  role: Role;
  caption?: string;
}

export const ARRANGEMENTS = ['inline', 'inline', 'tabbed', 'tabbed', 'spread', 'stacked', 'table'] as const;
type Arrangement = (typeof ARRANGEMENTS)[number];

const MARGIN = 45;

/** A business document while it is being set: its page, its style and what it has stated so far. */
export class FormBuilder {
  readonly style: HouseStyle;
  readonly setter: Typesetter;
  readonly entries: Entry[] = [];
  readonly size: number;
  readonly step: number;
  readonly whole: Column;
  readonly halves: [Column, Column];
  private readonly capitals: boolean;
  private readonly colon: string;

  constructor(readonly random: Random) {
    this.style = new HouseStyle(random);
    this.setter = new Typesetter(595, 842, random.between(0.85, 1.1));
    this.size = random.between(8, 10.5);
    this.step = this.size * random.between(1.1, 1.6);
    this.whole = { x: MARGIN, width: 595 - 2 * MARGIN };
    this.halves = [
      { x: MARGIN, width: 240 },
      { x: 320, width: 230 },
    ];
    this.capitals = random.chance(0.25);
    this.colon = variant(random, ': | : | : |  : | ');
  }

  /** Records a value. It gets one of its role's captions, unless it is `bare`. */
  state(role: Role, value: Printed, bare = false): Entry {
    const entry = { ...value, role, caption: bare ? undefined : variant(this.random, role.captions) };
    this.entries.push(entry);
    return entry;
  }

  captionOf({ caption }: Entry): string {
    return caption ? caption + this.colon : '';
  }

  /** Sets lines under each other in a column, and returns where the next would go. */
  lines(texts: readonly string[], { x, width }: Column, y: number, style: Partial<Style> = {}): number {
    const size = style.size ?? this.size;
    for (const text of texts) {
      this.setter.line(this.capitals ? text.toUpperCase() : text, x, y, width, { ...style, size });
      y += this.step + size - this.size;
    }
    return y;
  }

  /** Sets captions with their values, and returns where the next line would go. */
  fields(
    entries: readonly Entry[],
    arrangement: Arrangement,
    column: Column,
    y: number,
    style: Partial<Style> = {},
  ): number {
    const { random, size, step, setter } = this;
    const bold = { bold: random.chance(0.4), ...style };
    const measure = (text: string): number =>
      setter.measure(this.capitals ? text.toUpperCase() : text, style.size ?? size);
    const widths = entries.map(
      (entry) => Math.max(...[this.captionOf(entry), ...entry.lines].map(measure)) + 2.5 * size,
    );
    if (arrangement === 'table' && total(widths) < column.width) {
      let x = column.x;
      return Math.max(
        y,
        ...entries.map((entry, i) => {
          const cell = { x: (x += widths[i]!) - widths[i]!, width: widths[i]! };
          return this.lines(entry.lines, cell, this.lines([entry.caption ?? ''], cell, y, bold));
        }),
      );
    }
    const tab = Math.max(...entries.map((entry) => measure(this.captionOf(entry)))) + size * random.between(1, 4);
    for (const entry of entries) {
      const caption = this.captionOf(entry);
      const indent = arrangement === 'inline' ? measure(`${caption} `) : tab;
      const fits = entry.lines.every((line) => indent + measure(line) < column.width + 2 * size);
      if (!caption) y = this.lines(entry.lines, column, y, style);
      else if (!fits || arrangement === 'stacked' || arrangement === 'table')
        y = this.lines(entry.lines, column, this.lines([caption], column, y, bold)) + step / 2;
      else {
        this.lines([caption], column, y, bold);
        const align = arrangement === 'spread' ? 'right' : 'left';
        y = this.lines(entry.lines, { x: column.x + indent, width: column.width - indent }, y, { ...style, align });
      }
    }
    return y;
  }
}
