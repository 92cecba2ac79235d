import { enclosing } from '../domain/box.js';
import { type Line, lineOf, type Paragraph, type RawPage, type Word } from '../domain/page.js';
import { flattened } from './flattened.js';
import { graphLabelsAmong } from './graph-labels.js';
import { paragraphsOf } from './paragraphs.js';
import { fromTheTop, rowsOf } from './printed-rows.js';
import { inColumns } from './reading-order.js';
import { mirrored, mirroredLine, readsFromTheRight } from './right-to-left.js';
import { RuleIndex } from './rule-index.js';
import { withoutRunningLines } from './running-heads.js';
import { withHandwrittenLines } from './handwritten-lines.js';

/** A page in reading order. Both views are lazy, since most callers need only the paragraphs. */
export interface Flow {
  lines(): Line[];
  paragraphs(): Paragraph[];
}

function aside(role: Paragraph['role'], lines: Line[], separator = '\n'): Paragraph[] {
  return lines.length
    ? [{ role, text: lines.map(({ text }) => text).join(separator), box: enclosing(lines), lines }]
    : [];
}

function flowFromTheLeft(
  page: RawPage,
  printed: readonly Line[],
  numbers: readonly Word[],
  ruleIndex: RuleIndex,
): Flow {
  const sorted = fromTheTop(printed);
  const { head, bodyRows, foot } = withoutRunningLines(rowsOf(sorted), page, numbers.length > 0);
  const body = sorted.slice(head.length, sorted.length - foot.length);
  const graphLabels = graphLabelsAmong(body, bodyRows);
  const text = graphLabels.size ? body.filter((line) => !graphLabels.has(line)) : body;
  const columns = withHandwrittenLines(inColumns(text, page.rules, numbers.length > 0), page.words);
  // Margin text and the titles of upright axes are set sideways.
  const labels = [...graphLabels, ...page.words.filter((word) => word.sideways).map((word) => lineOf([word]))];
  const numberLines = numbers.map((word) => lineOf([word]));
  return {
    lines: () => head.concat(flattened(flattened(columns)), foot, labels, numberLines),
    paragraphs: () =>
      paragraphsOf(columns, ruleIndex).concat(
        aside('label', labels),
        aside('head', head),
        aside('foot', foot),
        aside('line-numbers', numberLines, ' '),
      ),
  };
}

/** Puts a page's text in reading order. A right-to-left page is ordered as its mirror image. */
export function flowOf(page: RawPage, printed: readonly Line[], numbers: readonly Word[], ruleIndex: RuleIndex): Flow {
  if (!readsFromTheRight(page.words)) return flowFromTheLeft(page, printed, numbers, ruleIndex);
  const mirror = (words: readonly Word[]): Word[] => words.map((word) => ({ ...word, box: mirrored(word.box) }));
  const image = { ...page, words: mirror(page.words), rules: page.rules.map(mirrored) };
  const flow = flowFromTheLeft(image, printed.map(mirroredLine), mirror(numbers), new RuleIndex(image));
  return {
    lines: () => flow.lines().map(mirroredLine),
    paragraphs: () =>
      flow
        .paragraphs()
        .map(({ box, lines, ...rest }) => ({ ...rest, box: mirrored(box), lines: lines.map(mirroredLine) })),
  };
}
