import { centreX, centreY } from '../../domain/box.js';
import type { Cell, Line, RawPage } from '../../domain/page.js';
import { ColumnHeaders } from './column-headers.js';
import { entriesOf, type Entry } from './entries.js';
import { withNeighbours } from '../neighbours.js';
import { rowOf } from './rows.js';
import type { RuleIndex } from '../rule-index.js';

/** In characters. Row and column headers are looked up only for texts up to this length, since values are short. */
const LONGEST_VALUE = 32;

/** The numbers on a graph's axes lie within this many points of the labels of its curves. */
const GRAPH_REACH = 110;

const isLooseNumber = ({ text, before }: Pick<Cell, 'text' | 'before'>): boolean =>
  /^[-−–]?[\d.,]+k?$/.test(text) && !before.some((line) => /\p{Ll}{4}|[A-Z]\d/u.test(line.text));

const linesOf = (entries: readonly Entry[]): Line[] => entries.map((entry) => entry.line);

/** Counts the unlabelled numbers near each cell; many of them suggest a graph. Cells must be sorted from the top. */
function countLooseNumbers(cells: readonly Cell[]): void {
  const loose = cells.filter(isLooseNumber).map(({ box }) => ({ x: centreX(box), y: centreY(box) }));
  let first = 0;
  for (const cell of loose.length ? cells : []) {
    const x = centreX(cell.box);
    const y = centreY(cell.box);
    while (first < loose.length && loose[first]!.y <= y - GRAPH_REACH) first++;
    for (let i = first; i < loose.length && loose[i]!.y < y + GRAPH_REACH; i++)
      if (Math.abs(loose[i]!.x - x) < GRAPH_REACH) cell.looseNumbers++;
  }
}

/** Reads a page's lines as table cells, each value with its row and column headers. */
export function findCells(lines: readonly Line[], ruleIndex: RuleIndex, page: RawPage): Cell[] {
  const entries = entriesOf(lines, ruleIndex);
  const columns = new ColumnHeaders(entries);
  const cells = entries.map(({ line, frame }, index): Cell => {
    const { text, box, words } = line;
    const isValue = text.length <= LONGEST_VALUE;
    const above = isValue ? columns.headersOf(index) : [];
    const { before, after } = isValue ? rowOf(entries, index, above.at(-1)) : { before: [], after: [] };
    return {
      text,
      box,
      words,
      frame: isValue ? frame : undefined,
      before: linesOf(before),
      after: linesOf(after),
      above: linesOf(above),
      depth: box.y / page.height,
      over: undefined,
      under: undefined,
      looseNumbers: 0,
    };
  });
  countLooseNumbers(cells);
  return withNeighbours(cells);
}
