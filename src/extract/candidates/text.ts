import type { Label } from '../../domain/document-class.js';
import { officeOfBanner } from '../../values/office.js';
import { joinLines, text } from '../../values/text.js';
import type { Candidate, CandidateFinder } from '../candidate.js';
import { upTo } from '../features/cues.js';
import { countLetters } from './east-asian/script.js';
import { candidateIn, gapName, isCoded, isFieldOf, labelsOfType, PARAGRAPH_GAP } from './field-candidate.js';
import { type Field, fieldsOf } from './fields.js';
import { eastAsianScript } from './issuing-office.js';
import { type ValueRow, valueRowsOf, isTextRow } from './value-rows.js';

/** The longest titles run to this many rows. */
const LONGEST_TEXT = 7;
/** In a field that no code or caption marks: how many rows are searched, and how many a text may have. */
const [MAX_UNMARKED_ROWS, LONGEST_UNMARKED] = [16, 4];

const LONGEST_BANNER = 120;

function caseOf(row: string): string {
  if (!isTextRow(row)) return 'wordless';
  if (row.replace(/\P{Ll}/gu, '').length < row.length / 8) return 'upper';
  return /^\P{L}*\p{Ll}/u.test(row) ? 'lower' : 'sentence';
}

const isBold = ({ words }: ValueRow): boolean => words.filter((word) => word.bold).length > words.length / 2;
/** A row that ends in a hyphen, a comma or a small word does not end its text. */
const OPEN_ENDED =
  /(?:[-,]|\b(?:and|or|of|for|the|an?|with|in|to|und|oder|zu[mr]?|mit|für|eine[rsm]?|de[rs]?|et|pour|d[ui]|l[ae]|y|para|per|za))$/i;

/** Cues for whether a text continues from one row to the next. */
function lineBreakCues(above: ValueRow, below: ValueRow): string[] {
  const restyled = isBold(above) !== isBold(below) || Math.abs(Math.log(above.size / below.size)) > 0.3;
  const ending = OPEN_ENDED.test(above.text) ? 'open' : /[.。]$/.test(above.text) ? 'stop' : 'plain';
  const gap = below.gap > PARAGRAPH_GAP ? gapName(below.gap) : below.gap > PARAGRAPH_GAP * 0.6 ? 'slight' : 'none';
  const cases = `${caseOf(above.text)}-${caseOf(below.text)}`;
  return [
    `gap ${gap}`,
    `full ${above.full}`,
    `restyled ${restyled}`,
    ending,
    cases,
    `${gap} ${above.full} ${ending}`,
    `${gap} ${cases}`,
  ];
}

function runCandidate(
  field: Field,
  rows: ValueRow[],
  from: number,
  to: number,
  labels: readonly Label[],
  cues: string[],
): Candidate {
  const run = rows.slice(from, to);
  const [before, first, last, next] = [rows[from - 1], run[0]!, run.at(-1)!, rows[to]];
  const inner = new Set(run.slice(1).flatMap((row, i) => lineBreakCues(run[i]!, row)));
  const value = joinLines(run.map((row) => row.text));
  const candidate = candidateIn(field, { start: first.start, end: last.end }, { value }, labels, [
    ...cues,
    `rows:${upTo(run.length, 5)}`,
    `names an office:${value.length < LONGEST_BANNER && officeOfBanner(value) !== undefined}`,
    `first row:${from === 0} ${caseOf(first.text)}`,
    `text below:${upTo(Math.floor(Math.log2(1 + rows.length - to)), 3)}`,
    ...(before ? lineBreakCues(before, first).map((cue) => `before:${cue}`) : []),
    ...(next ? lineBreakCues(last, next).map((cue) => `next:${cue}`) : ['next:nothing']),
    ...[...inner].map((cue) => `inner:${cue}`),
  ]);
  candidate.neighbours.after = next && field.passage.phrase(next);
  return { ...candidate, text: value, words: run.flatMap((row) => row.words) };
}

/** Returns the rows before which a text that starts at `from` may end. `marked`: the field has the label's code. */
type RunEnds = (rows: readonly ValueRow[], from: number, marked: boolean) => number[];

function runFinder(endsOf: RunEnds): CandidateFinder {
  const find: CandidateFinder['find'] = (pages, label, documentClass) => {
    const labels = labelsOfType(documentClass, label.type);
    const fields = fieldsOf(pages, documentClass);
    const coded = isCoded(fields);
    const anyMarked =
      coded && fields.some((field) => isFieldOf(field, labels) && field.body < field.passage.text.length);
    // OCR for Latin script leaves only scraps of a Japanese title, so on such a page a row needs East Asian letters.
    const script = eastAsianScript(pages, fields);
    const markedBefore = new Set<Field>();
    return fields.flatMap((field, i) => {
      const marked = isFieldOf(field, labels);
      // If a code or caption marks the text somewhere, other fields are skipped. An East Asian page always marks it, so
      // if nothing does, the text is in a picture that was not read.
      if (!marked && (anyMarked || script || field.page.number > 1) && labels.every(({ codes }) => codes.length))
        return [];
      const rows = valueRowsOf(field);
      const cues = [
        `marked before:${marked && markedBefore.size > 0}`,
        ...[-1, 1].map((step) => `field ${step}:${fields[i + step]?.codes[0] ?? fields[i + step]?.named[0]?.name}`),
      ];
      if (marked && rows.length) markedBefore.add(field);
      const introduced = !marked && (field.named.length > 0 || field.cues.includes('caption:look-alike'));
      return rows.slice(0, marked ? undefined : MAX_UNMARKED_ROWS * 2).flatMap((row, from) => {
        const opensParagraph = from === 0 ? !introduced : row.gap > PARAGRAPH_GAP * 0.6 || (marked && from < 3);
        const uncoded =
          labels.some(({ codes }) => !codes.length) || (!coded && !marked && from < MAX_UNMARKED_ROWS / 2);
        if (!isTextRow(row.text) || (script && !countLetters(row.text)) || !(opensParagraph || uncoded)) return [];
        return endsOf(rows, from, marked).map((to) => runCandidate(field, rows, from, to, labels, cues));
      });
    });
  };
  return { ...text, find };
}

/** A text of one row or a few: a title, a name, an address. */
export const textFinder = runFinder((rows, from, marked) => {
  const ends = [from + 1];
  for (let to = from + 1; to < rows.length && ends.length < (marked ? LONGEST_TEXT : LONGEST_UNMARKED); to++) {
    if (rows[to]!.gap > 2 * PARAGRAPH_GAP) break;
    ends.push(to + 1);
  }
  return ends;
});

/** One printed row. */
export const lineFinder = runFinder((_, from) => [from + 1]);

/** The most paragraphs in one value. */
const MAX_PARAGRAPHS = 6;

/** Running text, of one paragraph or several. */
export const paragraphFinder = runFinder((rows, from, marked) => {
  const ends: number[] = [];
  for (let to = from + 1; to <= rows.length && ends.length < MAX_PARAGRAPHS; to++) {
    const [last, next] = [rows[to - 1]!, rows[to]];
    const stops = /[.。]\W?$/.test(last.text) && (!last.full || !isTextRow(next?.text ?? ''));
    if ((!next || next.gap > PARAGRAPH_GAP || stops) && (marked || to > from + 1)) ends.push(to);
  }
  return ends;
});
