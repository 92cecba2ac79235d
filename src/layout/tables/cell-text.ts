import { centreY, enclosing, right } from '../../domain/box.js';
import { displayBox, type RawPage, type Word } from '../../domain/page.js';
import type { CellLine, LaidOutCell } from '../../domain/table.js';
import { flattened } from '../flattened.js';
import { withOverbar } from '../overbars.js';
import type { Fragment } from './cuts.js';
import type { GridCell } from './grid.js';
import type { Phrase } from './phrases.js';

/** Fragments whose middles differ by less than this many type heights are on one line, scripts included. */
const SAME_LINE = 0.55;
/** A footnote mark is at most this large, and raised by at least this much, relative to the type beside it. */
const [MARK_SIZE, MARK_RISE] = [0.88, 0.1];
const MARKS = /^[([]?(?:\d{1,2}|[a-z]|[*†‡§]{1,3})(?:[)\],]+[([]?(?:\d{1,2}|[a-z]))*[)\]]?,?$/;
/** A raised number after one of these is an exponent, and not a footnote mark. */
const BASE = /(?:^|[^\p{L}\d.]|\d(?=[xX]))(?:[xX×]?10|[cmµμk]?m|in|[AI])$/u;

export const isRaised = ({ box }: Word, phrase: Phrase): boolean =>
  box.height < MARK_SIZE * phrase.box.height && centreY(phrase.box) - centreY(box) > MARK_RISE * phrase.box.height;

const POWER = /^[-−–]?\d\d?$/;
const SUPERSCRIPTS = '⁰¹²³⁴⁵⁶⁷⁸⁹';

const hasRaised = ({ phrase, source }: Fragment): boolean =>
  source.words.length > 1 && phrase.words.some((word) => isRaised(word, source));

/** A line's footnote marks, and its text without them. Empty if the line has no mark or exponent. */
function superscriptsIn(line: readonly Fragment[]): Pick<CellLine, 'marks' | 'unmarked'> {
  const marks: string[] = [];
  let [unmarked, hasPower] = ['', false];
  for (const { phrase, source } of line) {
    for (const word of phrase.words) {
      const raised = source.words.length > 1 && isRaised(word, source);
      if (raised && POWER.test(word.text) && BASE.test(unmarked)) {
        unmarked += word.text.replace(/./g, (sign) => SUPERSCRIPTS[Number(sign)] ?? '⁻');
        hasPower = true;
      } else if (raised && MARKS.test(word.text)) marks.push(...word.text.match(/\w+|[*†‡§]+/g)!);
      else if (!raised || word.text !== ')' || !marks.length) unmarked += ` ${word.text}`;
    }
  }
  return marks.length ? { marks, unmarked: unmarked.trim() } : hasPower ? { unmarked: unmarked.trim() } : {};
}

function overbarsIn(line: readonly Fragment[], page: RawPage): Pick<CellLine, 'barred'> {
  const words = line.flatMap(({ phrase, source }) =>
    phrase.words.filter((word) => !(isRaised(word, source) && MARKS.test(word.text))),
  );
  const texts = words.map((word) => withOverbar(word, page));
  return texts.some((text, i) => text !== words[i]!.text) ? { barred: texts.join(' ') } : {};
}

/** A table's top left corner, and the height of its type. */
export interface Origin {
  x: number;
  y: number;
  size: number;
}

const inHeights = (length: number, { size }: Origin): number => Math.round((100 * length) / size) / 100;

function cellLineOf(line: Fragment[], page: RawPage, origin: Origin): CellLine {
  const { phrase, y } = line.sort((a, b) => a.x - b.x)[0]!;
  const words = line.length > 1 ? flattened(line.map((fragment) => fragment.phrase.words)) : phrase.words;
  const box = enclosing(words);
  const cellLine: CellLine = {
    text: line.length > 1 ? line.map((fragment) => fragment.phrase.text).join(' ') : phrase.text,
    box: displayBox(page, box),
    level: inHeights(y - origin.y, origin),
    start: inHeights(box.x - origin.x, origin),
    end: inHeights(right(box) - origin.x, origin),
    confidence: words.reduce((worst, { confidence }) => Math.min(worst, confidence), 1),
  };
  if (line.some(hasRaised)) Object.assign(cellLine, superscriptsIn(line));
  if (words.some((word) => withOverbar(word, page) !== word.text)) Object.assign(cellLine, overbarsIn(line, page));
  return cellLine;
}

/** A cell's fragments by printed line, from the top. */
function inLines(fragments: Fragment[]): Fragment[][] {
  if (fragments.length === 1) return [fragments];
  const lines: Fragment[][] = [];
  for (const fragment of fragments.toSorted((a, b) => a.y - b.y)) {
    const first = lines.at(-1)?.[0];
    const size = Math.max(fragment.source.box.height, first?.source.box.height ?? 0);
    if (first && fragment.y - first.y < SAME_LINE * size) lines.at(-1)!.push(fragment);
    else lines.push([fragment]);
  }
  return lines;
}

export function laidOutCell(
  { row, rowEnd, column, columnEnd, fragments, box }: GridCell,
  page: RawPage,
  origin: Origin,
): LaidOutCell {
  const lines = inLines(fragments).map((line) => cellLineOf(line, page, origin));
  const text = lines.length > 1 ? lines.map((line) => line.text).join('\n') : lines[0]!.text;
  const rowSpan = rowEnd - row;
  const columnSpan = columnEnd - column;
  return { row, column, rowSpan, columnSpan, text, box: displayBox(page, box), lines };
}
