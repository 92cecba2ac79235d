import type { Box } from '../../../domain/box.js';
import type { Random } from '../../../domain/random.js';
import { type Style, Typesetter } from '../../generate/typesetter.js';
import type { TrueTable } from '../true-answers.js';

/** The width of a typewriter's letter, in heights of its type. */
const TYPEWRITER = 0.62;

/**
 * A page that is being generated, with the truth of its tables. In its texts, "^" raises the word after it like a
 * footnote mark.
 */
export class PageBuilder extends Typesetter {
  readonly tables: TrueTable[] = [];

  /** Each letter's width, once it has been measured. Measuring is most of the cost of a page. */
  private readonly widths: number[] = [];

  constructor(
    readonly random: Random,
    width: number,
    height: number,
    /** The height of its body type. */
    readonly size: number,
    readonly typewritten: boolean,
  ) {
    super(width, height, random.between(0.8, 1.12));
  }

  override measure(text: string, size: number): number {
    if (this.typewritten) return text.length * TYPEWRITER * size;
    let width = 0;
    for (let i = 0; i < text.length; i++) width += this.widths[text.charCodeAt(i)] ??= super.measure(text[i]!, 1);
    return width * size;
  }

  override place(text: string, x: number, y: number, style: Style, space?: number): Box {
    const [body = '', mark] = text.split('^');
    const box = super.place(body, x, y, style, space);
    if (!mark) return box;
    const raised = super.place(mark, box.x + box.width, y - 0.1 * style.size, { size: 0.65 * style.size });
    return { ...box, width: box.width + raised.width };
  }

  frame(x: number, y: number, width: number, height: number): void {
    for (const level of [y, y + height]) this.rule(x, level, x + width, level);
    for (const side of [x, x + width]) this.rule(side, y, side, y + height);
  }

  /** A leader line between two x positions: a row of `dot`, or a solid line if `dot` is ''. */
  leader(from: number, to: number, y: number, size: number, dot: string): void {
    if (!dot) return to - from > size ? this.rule(from, y + 0.85 * size, to, y + 0.85 * size) : undefined;
    const count = Math.floor((to - from) / this.measure(dot, size));
    if (count > 3) this.place(dot.repeat(count), from, y, { size });
  }
}

/** Where a block of a page may go. A block gives the y at which it ends, which is never below `bottom`. */
export interface Space {
  x: number;
  y: number;
  width: number;
  bottom: number;
}

export type Block = (page: PageBuilder, space: Space) => number;

/** Fills a rectangle with a chart or a drawing, which must not be taken for a table. */
export type Drawing = (page: PageBuilder, x: number, y: number, width: number, height: number, size: number) => void;
