import { isRightToLeft, type RawPage, type Word } from '../../../domain/page.js';
import { toFractions } from '../../geometry.js';
import type { OpenSource } from '../../page-source.js';
import { Paginator } from './paginator.js';
import { streamText } from './text-file.js';

// In points. Text is laid out in a fixed pitch, so that columns made with spaces stay columns.
const PITCH = 5;
const TYPE_HEIGHT = 10;
const LEADING = 12;
const MARGIN = 36;
const TAB_STOP = 8;
const [A4_WIDTH, A4_HEIGHT] = [595, 842];

function layOutPage(rows: readonly string[], number: number): RawPage {
  const words: Word[] = [];
  let width = A4_WIDTH;
  rows.forEach((row, line) => {
    let column = 0;
    for (const [text] of row.matchAll(/\S+|\s/g)) {
      const box = {
        x: MARGIN + column * PITCH,
        y: MARGIN + line * LEADING,
        width: text.length * PITCH,
        height: TYPE_HEIGHT,
      };
      if (/\S/.test(text)) words.push({ text, box, confidence: 1, ...(isRightToLeft(text) && { inOrder: true }) });
      // A tab must separate two cells even if it falls just before a tab stop.
      column = text === '\t' ? Math.ceil((column + 3) / TAB_STOP) * TAB_STOP : column + text.length;
    }
    width = Math.max(width, 2 * MARGIN + column * PITCH);
  });
  const height = Math.max(A4_HEIGHT, 2 * MARGIN + rows.length * LEADING);
  return { number, width, height, source: 'text', words, rules: [], toDisplay: toFractions({ width, height }) };
}

async function paginate(path: string, keepsRows: boolean): Promise<string[][]> {
  const paginator = new Paginator(keepsRows);
  for await (const piece of streamText(path)) paginator.add(piece);
  return paginator.end();
}

/** Plain text. A form feed starts a page. */
export const openPlainText: OpenSource = async (path) => {
  // Pages are counted first, so that too long a text is refused with none of it in memory.
  await paginate(path, false);
  const pages = await paginate(path, true);
  return {
    pageCount: pages.length,
    readPage: async (number) => layOutPage(pages[number - 1]!, number),
    close: () => undefined,
  };
};
