import type { Random } from '../../../domain/random.js';
import type { Typesetter } from '../typesetter.js';
import { oneOf, repeated } from '../wording.js';
import { printedDate } from '../patent/identifiers.js';

/** One revision of a datasheet, as printed. */
interface Issue {
  revision: string;
  date: string;
}

/** A datasheet's current revision and date, each empty if it is not printed, and the texts that print them. */
export interface Edition extends Issue {
  heads: string[];
  footers: string[];
  /** From the first issue to this one. */
  history: Issue[];
}

const DATES =
  'Month YYYY|Month YYYY|Month, YYYY|MMM. YYYY|MMM YYYY|DD Month YYYY|Month DD, YYYY|DD-MMM-YY|DD-MMM-YYYY|YYYY MMM DD|YYYY-MM-DD|YYYY.MM|MM/YYYY|MM/DD/YYYY|MM/YY|YYYY年MM月';
/** In these, # is the revision, @ its date, < an earlier date and $ the document's number. */
const HEADS =
  'Rev. # — @|@|@\nSupersedes data of <|<\nRevised @|SLVS$# – < – REVISED @|SNOS$ – @|Datasheet Version #|REV #|Issue #, @|Date: @|< RELEASED, @ UPDATED|版本:#';
const FOOTERS =
  'Rev. #|REV. #|Rev.#|@ − Rev. #|Rev. #, @|Revision: @|@|@|Rev. #\n@|DS2$1#-page 1|5$#–SEEPR–@|19-0$; Rev #; @|Version #, @|DS3$ Rev. # - 2\n@|Ver. #|REV #\n@|NV$_DS_Rev.#';
const OTHERS = 'RoHS Directive 2002/95/EC Jan. 27, 2003|Tested to AEC-Q100 Rev. B|Compliant with USB V2.0|2/16|1/8';

/** Each issue is later than the one before it. */
function inventIssues(random: Random, lettered: boolean): Issue[] {
  const [form, numbering, first] = [oneOf(random, DATES), oneOf(random, '#|#|1.#|1.0.#'), random.integer(1984, 2016)];
  return repeated(random.integer(2, 6), (i) => {
    const date = new Date(Date.UTC(first + 2 * i, random.integer(0, 11), random.integer(13, 28)));
    const revision = lettered ? 'ABCDEF'[i]! : numbering.replace('#', String(i + 1));
    return { revision, date: printedDate(date, form) };
  });
}

export function inventEdition(random: Random): Edition {
  const head = random.chance(0.35) ? oneOf(random, HEADS) : '';
  const footer = random.chance(head ? 0.2 : 0.7) ? oneOf(random, FOOTERS) : '';
  const issues = inventIssues(random, /[$1]#/.test(head + footer) || random.chance(0.3));
  const { revision, date } = issues.at(-1)!;
  const marks = { '#': revision, '@': date, '<': issues[0]!.date, $: String(random.integer(100, 999)) };
  const printed = (form: string): string[] =>
    form ? form.replace(/[#@<$]/g, (mark) => marks[mark as keyof typeof marks]).split('\n') : [];
  const history = random.chance(0.15) ? issues : [];
  const shows = (mark: string): boolean => history.length > 0 || (head + footer).includes(mark);
  return {
    revision: shows('#') ? revision : '',
    date: shows('@') ? date : '',
    heads: printed(head),
    footers: [...printed(footer), ...(random.chance(0.15) ? [oneOf(random, OTHERS)] : [])],
    history,
  };
}

/** A revision history: a table from either end, or a list of changes. */
export function setHistory(page: Typesetter, random: Random, { history }: Edition): void {
  const [top, style] = [random.between(70, 500), { size: 9 }];
  page.place(oneOf(random, 'Revision History|REVISION HISTORY|12 Revision history|Document history'), 40, top, {
    size: 12,
    bold: true,
  });
  if (random.chance(0.3)) {
    history.slice(1).forEach(({ revision, date }, i) => {
      const before = history[i]!;
      const text = `Changes from Revision ${before.revision} (${before.date}) to Revision ${revision} (${date})`;
      page.place(text, 40, top + 24 * (history.length - i), style);
    });
    return;
  }
  const [revisionAt, dateAt] = random.shuffled([40, 150]) as [number, number];
  const prefix = oneOf(random, '||Rev. |V');
  const rows = (random.chance(0.5) ? history : history.toReversed()).map(({ revision, date }) => [
    (/\d\.|\./.test(revision + prefix) ? prefix : '') + revision,
    date,
    oneOf(random, 'Updated the ordering table|Corrected figure 3|New template'),
  ]);
  [['Revision', 'Date', 'Changes'], ...rows].forEach((row, i) =>
    [revisionAt, dateAt, 280].forEach((x, column) => page.place(row[column]!, x, top + 24 + 16 * i, style)),
  );
}
