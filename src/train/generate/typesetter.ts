import type { Box } from '../../domain/box.js';
import type { RawPage, Word } from '../../domain/page.js';

export interface Style {
  /** The height of the type, from ascender to descender, in points. */
  size: number;
  bold?: boolean;
  /** Which end of a line, or its middle, stands at x. */
  align?: 'left' | 'centre' | 'right';
}

/** A part of the page's width. */
export interface Column {
  x: number;
  width: number;
}

export interface ParagraphStyle extends Style {
  /** From one line to the next, as a multiple of the size. */
  leading?: number;
  /** How far the first line starts to the right of the others; negative for a hanging indent. */
  indent?: number;
  /** Spread the words of each line but the last to the full width, and break long words at its end. */
  justified?: boolean;
}

/** Where x lies along a line, as a share of its width. */
export const ANCHORS = { left: 0, centre: 0.5, right: 1 };
const SPACE = 0.28;
const LEADING = 1.15;
/** No printer spreads words further apart than this many type heights. */
const WIDEST_SPACE = 0.9;

/** A letter's width in type heights, roughly as in Helvetica. */
function letterWidth(letter: string): number {
  if (letter === ' ') return SPACE;
  if (letter >= '\u2e80') return 1;
  if ("iljtfrI.,:;'|!()[]/-".includes(letter)) return 0.3;
  if ('mwMW'.includes(letter)) return 0.82;
  return letter >= 'A' && letter <= 'Z' ? 0.67 : 0.53;
}

/** Sets text on a made-up page as words with boxes. No pixels are drawn. Each y is the top of a line. */
export class Typesetter {
  private readonly words: Word[] = [];
  private readonly rules: Box[] = [];

  /** `stretch` makes the typeface narrower (below 1) or wider. */
  constructor(
    readonly width = 595,
    readonly height = 842,
    private readonly stretch = 1,
  ) {}

  measure(text: string, size: number): number {
    let width = 0;
    for (const letter of text) width += letterWidth(letter);
    return width * size * this.stretch;
  }

  /** Sets one line, and gives its box. */
  place(text: string, x: number, y: number, style: Style, space = this.measure(' ', style.size)): Box {
    const texts = text.split(' ').filter(Boolean);
    const width = this.measure(texts.join(''), style.size) + space * Math.max(0, texts.length - 1);
    const left = x - width * ANCHORS[style.align ?? 'left'];
    let at = left;
    for (const word of texts) {
      const box = { x: at, y, width: this.measure(word, style.size), height: style.size };
      this.words.push({ text: word, box, confidence: 1, ...(style.bold && { bold: true }) });
      at += box.width + space;
    }
    return { x: left, y, width, height: style.size };
  }

  /** The lines into which a text breaks. A newline always breaks. */
  wrap(text: string, width: number, { size, indent = 0, justified }: ParagraphStyle): string[] {
    const lines: string[] = [];
    const fits = (line: string): boolean => this.measure(line, size) <= width - (lines.length ? 0 : indent);
    for (const part of text.split('\n')) {
      let line = '';
      for (const word of part.split(' ')) {
        const longer = line ? `${line} ${word}` : word;
        if (!line || fits(longer)) {
          line = longer;
          continue;
        }
        const half = Math.floor(word.length / 2);
        const breaks = justified && /^\p{L}\p{Ll}{6,}\W?$/u.test(word) && fits(`${line} ${word.slice(0, half)}-`);
        lines.push(breaks ? `${line} ${word.slice(0, half)}-` : line);
        line = breaks ? word.slice(half) : word;
      }
      lines.push(line);
    }
    return lines;
  }

  /** The space between words at which a line fills a width. */
  spaceToFill(text: string, width: number, size: number): number {
    return (width - this.measure(text.replaceAll(' ', ''), size)) / (text.split(' ').length - 1);
  }

  /** Sets one line between x and x + width. */
  line(text: string, x: number, y: number, width: number, style: ParagraphStyle): void {
    const spread = this.spaceToFill(text, width, style.size);
    const fills = style.justified && spread > 0 && spread < WIDEST_SPACE * style.size;
    this.place(text, x + width * ANCHORS[style.align ?? 'left'], y, style, fills ? spread : undefined);
  }

  /** Sets a text between x and x + width, and gives its lines and the y at which a next line would go. */
  paragraph(
    text: string,
    x: number,
    y: number,
    width: number,
    style: ParagraphStyle,
  ): { lines: string[]; next: number } {
    const lines = this.wrap(text, width, style);
    const step = style.size * (style.leading ?? LEADING);
    for (const [i, line] of lines.entries()) {
      const indent = i ? 0 : (style.indent ?? 0);
      const justified = style.justified && i < lines.length - 1;
      this.line(line, x + indent, y + i * step, width - indent, { ...style, justified });
    }
    return { lines, next: y + lines.length * step };
  }

  /** A horizontal or vertical ruling line between two points. */
  rule(x: number, y: number, toX: number, toY: number): void {
    this.rules.push({ x, y, width: Math.max(toX - x, 0.5), height: Math.max(toY - y, 0.5) });
  }

  page(number: number): RawPage {
    const { width, height, words, rules } = this;
    return { number, width, height, source: 'text', words, rules, toDisplay: [1 / width, 0, 0, 1 / height, 0, 0] };
  }
}
