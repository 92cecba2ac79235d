import type { Random } from '../../../domain/random.js';
import { type Column, type ParagraphStyle, Typesetter } from '../typesetter.js';
import { variant } from '../wording.js';
import type { Entry } from './front-page.js';

/** Where a text continues, if y is past the foot of its column. */
export type Overflow = (y: number) => { column: Column; y: number } | undefined;

/** Sets fields on a page in one randomly chosen house style. */
export class EntrySetter {
  readonly page: Typesetter;
  readonly size: number;
  readonly leading: number;
  /** How far a field's text is indented from its code. */
  readonly hang: number;
  /** The space between two fields. */
  readonly spacing: number;
  private readonly brackets: string;
  /** The share of INID codes that OCR garbles: most of those in circles, and a few others. */
  private readonly garbledShare: number;
  readonly bodyPlace: string;
  /** The captions are in a script that OCR cannot read. */
  private readonly captionsLost: boolean;
  private readonly colon: string;
  private readonly justified: boolean;

  constructor(
    private readonly random: Random,
    american: boolean,
  ) {
    this.page = new Typesetter(595, 842, random.between(0.8, 1));
    this.size = random.between(7, 9);
    this.leading = random.between(1.02, 1.45);
    this.hang = this.size * random.between(2.2, 3.2);
    this.spacing = this.size * random.between(american ? 0.1 : 0.3, american ? 0.9 : 2.2);
    this.brackets = variant(random, american ? '(#) | [#]' : '(#) | (#) | (#) | (#) | (#) | [#] | # | # | # | ');
    this.garbledShare = this.brackets === '#' ? random.next() : random.chance(0.2) ? 0.2 : 0;
    this.bodyPlace = american ? 'tab' : variant(random, 'inline | inline | below | mixed | mixed | tab | far');
    this.colon = variant(random, american ? ':' : ': | : | : |  : | ');
    this.captionsLost = !american && this.brackets === '(#)' && random.chance(0.06);
    this.justified = random.chance(0.4);
  }

  style(more: Partial<ParagraphStyle> = {}): ParagraphStyle {
    return { size: this.size, leading: this.leading, ...more };
  }

  /** Sets a field's codes as OCR might give them, and gives their width. */
  codes(codes: readonly string[], x: number, y: number): number {
    const { random } = this;
    const read = (code: string): string =>
      random.chance(this.garbledShare)
        ? variant(
            random,
            ` |  |  | @ | ® | ${code} | ${code}) | (${code[0]}) | ${random.integer(1, 9)}${code[1] ?? ''} | ©)`,
          ).trim()
        : this.brackets.replace('#', code);
    return this.page.place(codes.map(read).join(' '), x, y, { size: this.size }).width;
  }

  /** Sets a field, going on in `overflow` at the foot of its column. Gives the y below it and its body's lines. */
  set(
    entry: Entry,
    column: Column,
    top: number,
    style = this.style(),
    overflow?: Overflow,
  ): { next: number; lines: string[] } {
    const { page, size } = this;
    const step = style.size * (style.leading ?? 1);
    const codesWidth = this.codes(entry.codes, column.x, top);
    const flush = entry.form === 'heading' || entry.form === 'run-in' || entry.form === 'flush';
    let indent = flush ? 0 : this.hang;
    const start = Math.max(indent, codesWidth ? codesWidth + size / 2 : 0);
    let y = top;
    let lead = '';
    const caption = this.captionsLost
      ? ''
      : entry.caption && entry.caption + (entry.body && entry.form !== 'heading' ? this.colon : '');
    const captionWidth = page.measure(caption, size);
    const below =
      entry.form === 'below' ||
      this.bodyPlace === 'below' ||
      entry.body.includes('\t') ||
      (this.bodyPlace === 'mixed' && entry.body.length > 30) ||
      entry.body.startsWith('•');
    if (entry.form === 'heading') {
      page.place(caption, column.x + column.width / 2, y, { size, align: 'centre', bold: true });
      y += step * (entry.body ? this.random.between(1, 1.6) : 1);
    } else if (entry.form === 'run-in') {
      lead = entry.caption + variant(this.random, '— |  —  | -');
    } else if (
      caption &&
      this.bodyPlace === 'far' &&
      !flush &&
      column.width > 300 &&
      captionWidth < column.width / 3 &&
      !/^5[47]/.test(entry.codes[0] ?? '')
    ) {
      page.place(caption, column.x + start, y, { size });
      indent = column.width * 0.45;
    } else if (caption && below) {
      y = page.paragraph(caption, column.x + start, y, column.width - start, this.style()).next;
    } else if (caption && (this.bodyPlace === 'tab' || !this.colon) && captionWidth < column.width / 2.2) {
      page.place(caption, column.x + start, y, { size });
      indent = Math.max(start + captionWidth + size / 2, this.hang + 5.5 * size);
    } else if (caption) {
      lead = `${caption} `;
    }
    const firstIndent = y === top ? Math.max(0, start - indent) + (style.indent ?? 0) : (style.indent ?? 0);
    const running = { justified: this.justified && !entry.body.includes('\n'), ...style };
    const lines =
      entry.body || lead
        ? page.wrap(lead + entry.body, entry.body.includes('\t') ? Infinity : column.width - indent, {
            ...running,
            indent: firstIndent,
          })
        : [];
    let { x, width } = column;
    for (const [i, line] of lines.entries()) {
      const moved = i ? overflow?.(y) : undefined;
      if (moved) [{ x, width }, y] = [moved.column, moved.y];
      const inset = indent + (i ? 0 : firstIndent);
      if (line.includes('\t')) this.row(line, x + inset, y, width - inset);
      else
        page.line(line, x + inset, y, width - inset, {
          ...running,
          justified: running.justified && i < lines.length - 1,
        });
      y += step;
    }
    const captionWords = lead.split(' ').length - 1;
    const body = lines.join('\n').replace(new RegExp(`^(?:\\S+\\s){${captionWords}}`), '');
    return { next: Math.max(y, top + step), lines: body.split('\n') };
  }

  private row(line: string, x: number, y: number, width: number): void {
    const cells = line.split('\t');
    let end = -Infinity;
    for (const [i, cell] of cells.entries()) {
      const stop = x + (i * width * 0.9) / Math.max(cells.length, 2.5);
      const box = this.page.place(cell, Math.max(stop, end + this.size), y, { size: this.size * 0.92 });
      end = box.x + box.width;
    }
  }

  /** Sets fields one under another. */
  stack(entries: readonly Entry[], column: Column, top: number): number {
    return entries.reduce((y, entry) => this.set(entry, column, y).next + this.spacing, top);
  }

  /** Sets fields down the first column and on in the second, breaking inside a field if `breaks`. Gives the y below each column. */
  flow(
    entries: readonly Entry[],
    [left, right]: [Column, Column],
    top: number,
    share: number,
    breaks: boolean,
  ): [number, number] {
    const rows = (entry: Entry): number =>
      this.page.wrap(`${entry.caption} ${entry.body}`, left.width - 2 * this.hang, this.style()).length;
    const foot =
      top + share * entries.reduce((sum, entry) => sum + rows(entry) * this.size * this.leading + this.spacing, 0);
    let [column, y, leftEnd] = [left, top, top];
    const overflow: Overflow = (at) => {
      if (column !== left || at < foot) return undefined;
      [column, leftEnd] = [right, at];
      return { column, y: top };
    };
    for (const entry of entries) {
      y = overflow(y)?.y ?? y;
      y = this.set(entry, column, y, this.style(), breaks ? overflow : undefined).next + this.spacing;
    }
    return column === left ? [y, top] : [leftEnd, y];
  }
}
