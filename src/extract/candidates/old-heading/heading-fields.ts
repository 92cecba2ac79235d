import type { DocumentClass } from '../../../domain/document-class.js';
import { lineOf, type Page, type Word } from '../../../domain/page.js';
import { rowsBelow } from '../../../domain/placement.js';
import { takeUntil } from '../../../domain/take-until.js';
import { joinLines } from '../../../values/text.js';
import { hasCode } from '../field-opening.js';
import type { Field } from '../fields.js';
import { Passage } from '../passage.js';
import { type Clause, GRANT, partyClauses, procedureClauses } from './clauses.js';
import { headingRowsOn, rowOf } from './rows.js';
import { mayHaveOldHeading, seriesOf } from './signs.js';

/** The cue of every field that comes from such a heading. */
export const OLD_HEADING = 'mark:heading';
const [TITLE, ABSTRACT] = [['54'], ['57']];
/** A short ruling line separates the abstract from the description, so the next row is this many heights lower. */
const ABSTRACT_END_GAP = 1.9;

const NUMBER_ROW = /^\P{L}*(?:(?:Des|Re|No)\.|Plant Pat\.)?\P{L}*$/u;
/** A long title and seven inventors take no more rows. */
const MAX_ROWS_ABOVE = 20;
/** The first row after the names and the title. */
const PROCEDURE_ROW =
  /^\W*(?:No Draw|App[l1i]\w+ (?:f[i1l]+ed |\w+\.? \d)|APPLICATION FILED|F[i1l]{2}ed |Original (?:No|app)|Continuation|Division of|Substitute|Refile)|(?:SPECIFICATION|Specification) (?:of|form)|Letters Patent|Patented \w+\.? \d|Ser(?:ial|\.) No/;
const GRANT_ALONE = /^\W*Letters Patent N/;
/** The heading's last row, and the first of what follows it. */
const LAST_ROW = /\d Claims?\b(?! priority)|\(C[lI1]\W/;
const BODY_ROW = /^\W*(?:To all whom|ABSTRACT OF|(?:This|The present|My|Our|The) (?:inv|disc))/;
const MAX_PROCEDURE_ROWS = 12;
/** The rows about the application each have a date, a number or one of these words. Prose seldom has. */
const PROCEDURE_CONTINUES = /\d{3}|\d, \d|\bapplication\b|\bCl|\bterm\b|^\(?No /i;
/** Signs of a row of names, where the title is in the same capitals. */
const OF_NAMES = /[.,]$|, OF |ASSIGNOR|CORPORATION/;

const textOf = (words: Word[]): string => lineOf(words).text;
const inCapitals = (words: Word[]): boolean => {
  const text = textOf(words);
  return text.replace(/\P{Ll}/gu, '').length < text.replace(/\P{Lu}/gu, '').length / 2;
};

/** Joins rows into running text. Hyphenated words are made whole, and an initial's misread comma becomes a stop. */
function runningWords(rows: readonly Word[][]): Word[] {
  const words: Word[] = [];
  for (const row of rows) {
    for (const [i, word] of row.entries()) {
      const last = words.at(-1);
      const broken = !i && last && /\p{L}[-¬]$/u.test(last.text);
      if (broken) words.splice(-1, 1, { ...last, text: joinLines([last.text.replace('¬', '-'), word.text]) });
      else words.push(/^\p{Lu},$/u.test(word.text) ? { ...word, text: `${word.text[0]}.` } : word);
    }
  }
  return words;
}

/** The title comes before the names since 1933. Until then both are in capitals, and it comes after them. */
function titleAndNames(rows: Word[][]): [Word[][], Word[][]] {
  const names = rows.findIndex((row) => !inCapitals(row));
  if (names > 0) return [rows.slice(0, names), rows.slice(names)];
  let title = Math.max(1, rows.length - 1);
  while (title > 1 && !OF_NAMES.test(textOf(rows[title - 1]!))) title--;
  return [rows.slice(title), rows.slice(0, title)];
}

/** A title was printed with a full stop until the 1920s. */
function withoutStop(title: Word[][]): Word[][] {
  const last = title.at(-1)?.at(-1);
  return last ? title.with(-1, title.at(-1)!.with(-1, { ...last, text: last.text.replace(/(?<=.)\.$/, '') })) : title;
}

function procedureRows(rows: Word[][]): Word[][] {
  const texts = rows.map(textOf);
  const body = texts.findIndex((text) => BODY_ROW.test(text));
  const last = texts.slice(0, body < 0 ? MAX_PROCEDURE_ROWS : body).findIndex((text) => LAST_ROW.test(text));
  if (last >= 0) return rows.slice(0, last + 1);
  return takeUntil(rows, (_, i) => i === body || (i > 0 && !PROCEDURE_CONTINUES.test(texts[i]!)));
}

/** Headings have had an abstract under them since 1967. */
function abstractRows(rows: Word[][]): Word[][] {
  const caption = rows.findIndex((row) => /^ABSTRACT/.test(textOf(row)));
  const below = caption < 0 ? [] : rows.slice(caption + 1);
  const isAfterGap = (row: Word[], i: number): boolean => rowsBelow(below[i - 1]![0]!, row[0]!) > ABSTRACT_END_GAP;
  return takeUntil(below, (row, i) => i > 0 && (isAfterGap(row, i) || /^[A-Z ]{10,}$/.test(textOf(row))));
}

function fieldOf(rows: Word[][], codes: string[], page: Page, { labels }: DocumentClass, body = 0): Field {
  const passage = new Passage(rows.map((words) => rowOf(words, page)));
  const named = labels.filter((label) => hasCode(label, codes));
  const heading = body ? passage.phrase({ start: 0, end: body }) : undefined;
  const start = body + /^[\s.,]*/.exec(passage.text.slice(body))![0].length;
  return { page, passage, body: start, codes, heading, named, continued: false, cues: [OLD_HEADING] };
}

/**
 * Until 1971 a US patent has no front page, but a heading over its text: "Ann Lee, Akron, Ohio, assignor to …". These
 * are its parts, under the codes that a front page would give them. Undefined for any other page.
 */
export function oldHeadingFields(page: Page, documentClass: DocumentClass): Field[] | undefined {
  const found = mayHaveOldHeading(page.lines.map(({ text }) => text).join('\n')) ? headingRowsOn(page) : undefined;
  const end = found?.rows.findIndex((row) => PROCEDURE_ROW.test(textOf(row)) || BODY_ROW.test(textOf(row))) ?? -1;
  if (!found || end < 1 || end > MAX_ROWS_ABOVE) return undefined;
  const { head, rows } = found;
  const isNumber = (row: Word[]): boolean => NUMBER_ROW.test(textOf(row));
  const above = rows.slice(0, end);
  const worded = above.filter((row) => !isNumber(row));
  const procedure = procedureRows(rows.slice(end));
  const next = rows.slice(end + procedure.length);
  // From 1866 to 1871 the title follows the number and the date.
  const late = GRANT_ALONE.test(textOf(rows[end]!)) ? next.findIndex((row) => !inCapitals(row)) : 0;
  const [title, names] = late > 0 ? [next.slice(0, late), worded] : titleAndNames(worded);

  const field = (own: Word[][], codes: string[], body?: number): Field[] =>
    own[0]?.length ? [fieldOf(own, codes, page, documentClass, body)] : [];
  const sentence = (own: Word[][], clausesOf: (text: string) => Clause[]): Field[] => {
    if (!own.length) return [];
    const passage = new Passage([rowOf(runningWords(own), page)]);
    return clausesOf(passage.text).flatMap(({ codes, body, ...span }) => {
      const words = span.end > body ? passage.wordsIn(span) : [];
      return field([words.map(({ word }) => word)], codes, Math.max(0, body - (words[0]?.start ?? 0)));
    });
  };
  const fields = [
    ...field([head], GRANT),
    ...field(above.filter(isNumber), GRANT),
    ...field(withoutStop(title), TITLE),
    ...sentence(names, partyClauses),
    ...sentence(procedure, procedureClauses),
    ...field(abstractRows(rows), ABSTRACT),
  ];
  const series = seriesOf([head, ...above.filter(isNumber), ...procedure].map(textOf).join('\n'));
  return series ? fields.map((each) => ({ ...each, series })) : fields;
}
