import type { Random } from '../../../../domain/random.js';
import { type Column, Typesetter } from '../../typesetter.js';
import { capitalLetters, charactersBetween, ideographs, variant } from '../../wording.js';
import type { FrontPage } from '../front-page.js';
import { ipcSymbols } from '../identifiers.js';

const ALPHABETS: Record<string, (random: Random, count: number) => string> = {
  H: ideographs,
  K: charactersBetween(0x30a2, 0x30f3),
  S: charactersBetween(0xac00, 0xd7a3),
  A: capitalLetters,
  D: charactersBetween(0x31, 0x39),
};

/** One of some variants, in which "{H2-4}" is two to four ideographs. K is katakana, S Korean syllables, A capitals and D digits. */
export const fromPattern = (random: Random, variants: string): string =>
  variant(random, variants).replace(
    /\{([HKSAD])(\d+)(?:-(\d+))?\}/g,
    (_, alphabet: string, least: string, most = least) =>
      ALPHABETS[alphabet]!(random, random.integer(Number(least), Number(most))),
  );

/** A column of a page, and how far down it is filled. */
export interface Cursor extends Column {
  y: number;
}

interface FieldStyle {
  /** The value begins on the row under its caption. */
  below?: boolean;
  /** How far the value stands from the code, in characters. Without it the value follows its caption. */
  tab?: number;
  /** The rows that are set in bold. */
  bold?: readonly string[];
}

/** Sets fields as the Chinese, Japanese and Korean gazettes do, where a row may break after any character. */
export class Gazette {
  page = new Typesetter();
  readonly size: number;
  readonly step: number;
  /** The share of codes and captions that OCR garbles. */
  private readonly garbledShare: number;
  /** OCR or the text layer leaves no space between a caption and its value. */
  private readonly fuses: boolean;

  constructor(
    readonly front: FrontPage,
    private readonly brackets = '(#)',
  ) {
    const { random } = front;
    this.size = random.between(8.5, 10.5);
    this.step = this.size * random.between(1.15, 1.5);
    this.garbledShare = random.chance(0.3) ? 0.1 : 0;
    this.fuses = random.chance(0.2);
  }

  /** A made-up text, recorded as a true value of a label. */
  stated(label: string, variants: string): string {
    const text = fromPattern(this.front.random, variants);
    this.front.state(label, text);
    return text;
  }

  symbols(label: string, most = 8): string[] {
    const { random } = this.front;
    const symbols = ipcSymbols(random, random.integer(1, most)).map(({ symbol }) => symbol);
    if (label) this.front.state(label, ...symbols);
    return symbols;
  }

  wrap(text: string, width: number): string[] {
    const rows = [''];
    for (const unit of text.match(/[!-~]+|./gu) ?? []) {
      if (this.page.measure(rows.at(-1) + unit, this.size) > width) rows.push(unit.trim());
      else rows[rows.length - 1] += unit;
    }
    return rows;
  }

  /** Sets a row, in which U+3000 is a space as wide as a character. */
  row(text: string, x: number, y: number, bold = false): void {
    for (const part of text.split('　')) x += this.page.place(part, x, y, { size: this.size, bold }).width + this.size;
  }

  /** Sets a field whose value has some paragraphs, and gives its rows. */
  field(
    at: Cursor,
    code: string,
    caption: string,
    value: string | string[],
    { below, tab, bold = [] }: FieldStyle = {},
  ): string[] {
    const { random } = this.front;
    const mark = random.chance(this.garbledShare) ? variant(random, ' | #) | (#') : this.brackets;
    const read = random.chance(this.garbledShare) ? caption.replace(/\p{Lo}/u, ideographs(random, 1)) : caption;
    const lead = `${code && mark.replace('#', code)} ${read}`.trim();
    const x = at.x + (code ? 0 : 2 * this.size);
    const after = x + this.page.measure(`${lead}  `, this.size);
    const start = below ? at.x + 2 * this.size : Math.max(after, at.x + (tab ?? 0) * this.size);
    const rows = [value]
      .flat()
      .flatMap((text) => this.wrap(text, at.x + at.width - start).map((row) => ({ row, bold: bold.includes(text) })));
    const fused = this.fuses && !below && !tab && /^\p{Lo}/u.test(rows[0]?.row ?? '');
    this.row(fused ? lead + rows[0]!.row : lead, x, at.y);
    if (below || !rows.length) at.y += this.step;
    for (const [i, { row, bold }] of rows.entries()) {
      if (i || !fused) this.row(row, start, at.y, bold);
      at.y += this.step;
    }
    return rows.map(({ row }) => row);
  }

  /** Sets the abstract under its caption. */
  abstract(at: Cursor, caption: string, paragraphs: string[]): void {
    const rows = this.field(at, '57', caption, paragraphs, { below: true });
    this.front.stateAbstract(rows, rows.join(''));
  }

  /** Draws a ruling line under some columns, and gives a column below it as wide as all of them. */
  below(...columns: Cursor[]): Cursor {
    const [{ x }, last] = [columns[0]!, columns.at(-1)!];
    const y = Math.max(...columns.map((column) => column.y)) + this.front.random.between(2, 14);
    this.page.rule(x, y, last.x + last.width, y);
    return { x, width: last.x + last.width - x, y: y + 6 };
  }

  halves({ x, width, y }: Cursor): [Cursor, Cursor] {
    return [
      { x, width: width / 2 - 6, y },
      { x: x + width / 2 + 6, width: width / 2 - 6, y },
    ];
  }
}
