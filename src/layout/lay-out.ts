import { type Line, lineOf, type Page, type PlacedLine, type RawPage, type Word } from '../domain/page.js';
import { withRows } from './block-rows.js';
import { findBlocks } from './blocks.js';
import { findCells } from './cells/find-cells.js';
import { type Flow, flowOf } from './flow.js';
import { inHalves } from './equal-columns.js';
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

/** What all the views of a page start from. */
interface PageBasics {
  ruleIndex: RuleIndex;
  lineNumbers: Word[];
  /** The upright, printed lines, in no order. */
  lines: Line[];
}

function basicsOf(page: RawPage): PageBasics {
  const ruleIndex = new RuleIndex(page);
  const numbers = lineNumbersAmong(page.words);
  const text = numbers.size ? { ...page, words: page.words.filter((word) => !numbers.has(word)) } : page;
  return { ruleIndex, lineNumbers: [...numbers], lines: findLines(text, ruleIndex) };
}

/** A page's views, each computed on first use. A typeset page lists its own paragraphs, and has no tables. */
class Layout implements Views {
  private readonly cache: Partial<Views & { basics: PageBasics; flow: Flow }> = {};

  constructor(private readonly page: RawPage) {}

  private get basics(): PageBasics {
    return (this.cache.basics ??= basicsOf(this.page));
  }

  private get flow(): Flow {
    const { lines, lineNumbers, ruleIndex } = this.basics;
    return (this.cache.flow ??= flowOf(this.page, lines, lineNumbers, ruleIndex));
  }

  get lines(): Page['lines'] {
    return (this.cache.lines ??= placedLines(this.flow.lines(), this.page));
  }

  get paragraphs(): Page['paragraphs'] {
    const { typeset } = this.page;
    return (this.cache.paragraphs ??= typeset ? typesetParagraphs(typeset) : this.flow.paragraphs());
  }

  get tables(): Page['tables'] {
    return (this.cache.tables ??= this.page.typeset ? [] : findTables(this.page, this.basics.lines));
  }

  get cells(): Page['cells'] {
    const { lines, lineNumbers, ruleIndex } = this.basics;
    return (this.cache.cells ??= findCells(
      lines.concat(lineNumbers.map((word) => lineOf([word]))),
      ruleIndex,
      this.page,
    ));
  }

  get slots(): Page['slots'] {
    return (this.cache.slots ??= findSlots(this.flow.lines(), this.page));
  }

  get pinDrawings(): Page['pinDrawings'] {
    return () => (this.page.typeset ? [] : findPinDrawings(this.page));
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
 * All pages share these getters. V8 allocates an object's own getters, and functions assigned to its fields, in the old
 * generation. There they would keep that page's whole layout alive until the next full garbage collection.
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

export function layOut(page: RawPage): Page {
  const copy = Object.defineProperty(Object.assign({}, page), LAYOUT, { value: new Layout(page) });
  return Object.defineProperties(copy, GETTERS) as Page;
}
