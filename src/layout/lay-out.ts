import { type Line, lineOf, type Page, type PlacedLine, type RawPage, type Word } from '../domain/page.js';
import type { TypesetParagraph } from '../domain/typeset.js';
import { withRows } from './block-rows.js';
import { findBlocks } from './blocks.js';
import { findCells } from './cells.js';
import { type Flow, flowOf } from './flow.js';
import { inHalves } from './halves.js';
import { lineNumbersAmong } from './line-numbers.js';
import { findLines } from './lines.js';
import { withNeighbours } from './neighbours.js';
import { findPinDrawings } from './pin-drawings.js';
import { RuleIndex } from './rule-index.js';
import { findSlots } from './slots.js';
import { findTables } from './tables/find-tables.js';
import { typesetParagraphs } from './typeset-paragraphs.js';

type Views = Omit<Page, keyof RawPage>;

const placedLines = (lines: readonly Line[], { height }: RawPage): PlacedLine[] =>
  withNeighbours(
    lines.map(({ text, box, words }): PlacedLine => ({
      text,
      box,
      words,
      depth: box.y / height,
      over: undefined,
      under: undefined,
    })),
    ({ words }) => !words[0]!.sideways,
  );

/** The views of one page. Each is worked out when it is first asked for. */
class Layout implements Views {
  private readonly ruleIndex: RuleIndex;
  private readonly lineNumbers: Word[];
  /** The upright, printed lines, in no order. */
  private readonly printed: Line[];
  private readonly known: Partial<Views & { flow: Flow }> = {};

  constructor(private readonly page: RawPage) {
    const numbers = lineNumbersAmong(page.words);
    const text = numbers.size ? { ...page, words: page.words.filter((word) => !numbers.has(word)) } : page;
    this.ruleIndex = new RuleIndex(page);
    this.lineNumbers = [...numbers];
    this.printed = findLines(text, this.ruleIndex);
  }

  private get flow(): Flow {
    return (this.known.flow ??= flowOf(this.page, this.printed, this.lineNumbers, this.ruleIndex));
  }

  get lines(): Page['lines'] {
    return (this.known.lines ??= placedLines(this.flow.lines(), this.page));
  }

  get paragraphs(): Page['paragraphs'] {
    return (this.known.paragraphs ??= this.flow.paragraphs());
  }

  get tables(): Page['tables'] {
    return (this.known.tables ??= findTables(this.page, this.printed));
  }

  get cells(): Page['cells'] {
    const lines = (): Line[] => this.printed.concat(this.lineNumbers.map((word) => lineOf([word])));
    return (this.known.cells ??= findCells(lines(), this.ruleIndex, this.page));
  }

  get slots(): Page['slots'] {
    return (this.known.slots ??= findSlots(this.flow.lines(), this.page));
  }

  get pinDrawings(): Page['pinDrawings'] {
    return () => findPinDrawings(this.page);
  }

  get blocksBy(): Page['blocksBy'] {
    return (rules) => {
      const ordered = rules.inHalves ? inHalves(this.flow.lines(), this.page) : this.flow.lines();
      return withRows(findBlocks(ordered, this.page, rules), this.page, ordered, rules.isNote);
    };
  }
}

const LAYOUT = Symbol('layout');

/**
 * All pages share these getters. V8 allocates an object's own getters, and functions that are assigned to its fields, in
 * the old generation. There they would keep that page's whole layout alive until the next full garbage collection.
 */
const GETTERS: PropertyDescriptorMap = {};
for (const view of ['lines', 'paragraphs', 'tables', 'cells', 'slots', 'pinDrawings', 'blocksBy'] as const) {
  GETTERS[view] = {
    enumerable: true,
    configurable: true,
    get(this: { [LAYOUT]: Layout }) {
      return this[LAYOUT][view];
    },
  };
}

function layOutWords(page: RawPage): Page {
  const copy = Object.defineProperty(Object.assign({}, page), LAYOUT, { value: new Layout(page) });
  return Object.defineProperties(copy, GETTERS) as Page;
}

/** A typeset page knows its paragraphs and has no tables. Its words are laid out only for a finder that asks for more. */
function layOutTypeset(page: RawPage, typeset: readonly TypesetParagraph[]): Page {
  let laidOut: Page | undefined;
  const inferred = (): Page => (laidOut ??= layOutWords(page));
  return {
    ...page,
    paragraphs: typesetParagraphs(typeset),
    tables: [],
    get lines() {
      return inferred().lines;
    },
    get cells() {
      return inferred().cells;
    },
    get slots() {
      return inferred().slots;
    },
    pinDrawings: () => [],
    blocksBy: (rules) => inferred().blocksBy(rules),
  };
}

export const layOut = (page: RawPage): Page => (page.typeset ? layOutTypeset(page, page.typeset) : layOutWords(page));
