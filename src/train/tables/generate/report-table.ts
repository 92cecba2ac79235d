import type { Random } from '../../../domain/random.js';
import { oneOf, repeated, times } from '../../generate/wording.js';
import { addSection, type Align, type TableDraft, emptyDraft } from './draft.js';
import { code, numberFormat, names, number, prose, sentence, signal, type Text, words } from './texts.js';

/** The shares of a report's values that are a remark instead, and that have a footnote mark. */
const [WORDED, MARKED] = [0.01, 0.01];

function counter(random: Random): Text {
  let value = random.pick([0, 0, random.integer(1960, 2020), random.integer(1960, 2020)]);
  const format = random.pick([String, String, String, (n: number) => `${n}–${n + 1}`, (n: number) => `FY ${n}`]);
  return () => format(++value);
}

function wordy(random: Random): Text {
  const bullet = random.chance(0.15) ? '• ' : '';
  const parting = oneOf(random, '\n|\n|\n\n');
  const [amount, name] = [numberFormat(random), names(random, 2)];
  return random.pick<Text>([
    () => repeated(random.integer(1, 3), () => `${name(random)}${oneOf(random, ':|')} ${amount(random)}`).join(parting),
    names(random, 2),
    names(random, 4),
    names(random, 10),
    () => oneOf(random, 'Yes|No|No|na'),
    () => oneOf(random, 'X|H|L|||'),
    code,
    signal,
    () => sentence(random, random.integer(3, 14)),
    () => prose(random, random.integer(1, 2)),
    () => repeated(random.integer(1, 2), () => sentence(random, random.integer(4, 12))).join('\n'),
    () => repeated(random.integer(1, 3), () => bullet + names(random, 5)(random)).join(parting),
  ]);
}

/** One to three rows of headings, the upper ones over groups of columns. */
function addHeader(draft: TableDraft, stubs: number, random: Random): void {
  const count = draft.columns.length;
  const levels = count - stubs < 2 ? 1 : random.pick([1, 1, 1, 1, 2, 2, 2, count > 5 ? 3 : 1]);
  const name = names(random, random.pick([1, 2, 2, 3, 3, 5, 8]));
  const date = random.pick([counter(random), names(random, 1), () => `May ${random.integer(1, 28)}, 2009`]);
  const leaf = random.pick<Text>([
    ...times(4, name),
    counter(random),
    () => `${name(random)}\n${date(random)}`,
    () => `${name(random)}\n(${oneOf(random, '%|n|kg|EUR|years')})`,
    () => (random.chance(0.4) ? name(random) : oneOf(random, 'No.|(%)|N|%')),
    () => oneOf(random, 'N|%|No.|Total|Mean|SD|(95% CI)'),
  ]);
  const group = random.pick([names(random, 3), names(random, 6), counter(random)]);
  const fill = (row: number, from: number, to: number): void => {
    const even = random.pick([2, 2, 3, 4, to - from, Math.ceil((to - from) / 2), 0, 0]);
    for (let column = from, span; column < to; column += span) {
      span = row === levels - 1 ? 1 : Math.min(to - column, even || random.integer(1, 6));
      if (span === 1) draft.cells.push({ row, column, rowSpan: levels - row, text: leaf(random) });
      else {
        draft.cells.push({ row, column, columnSpan: span, text: group(random), align: 'centre' });
        fill(row + 1, column, column + span);
      }
    }
  };
  for (let column = 0; column < stubs; column++)
    if (random.chance(0.7)) draft.cells.push({ row: 0, column, rowSpan: levels, text: name(random) });
  fill(0, stubs, count);
  draft.rows = draft.headerRows = levels;
}

/** A table of a report: statistics, or words and sentences. */
export function reportTable(random: Random, mostColumns: number, mostRows: number): TableDraft {
  const textual = random.chance(0.3);
  const count = Math.min(
    mostColumns,
    textual ? random.pick([2, 2, 3, 3, 4, 5, 6]) : random.pick([2, 3, 3, 4, 4, 5, 5, 6, 7, 8, 10, 12]),
  );
  const stubs = count > 3 && random.chance(0.2) ? 2 : 1;
  const numberAlign = random.pick<Align>(['right', 'right', 'right', 'centre', 'centre', 'left']);
  const shared = random.chance(0.5) ? numberFormat(random) : undefined;
  const stub = (): Text =>
    random.pick([
      names(random, 1),
      names(random, 3),
      names(random, 5),
      names(random, 11),
      names(random, 5),
      counter(random),
      random.pick([code, numberFormat(random)]),
    ]);
  const isText = repeated(count, (column) => column < stubs || random.chance(textual ? 0.85 : 0.06));
  const texts = isText.map((text, column) =>
    column < stubs ? stub() : text ? wordy(random) : (shared ?? numberFormat(random)),
  );
  const draft = emptyDraft(isText.map((text) => (!text ? numberAlign : random.chance(0.85) ? 'left' : 'centre')));
  if (random.chance(0.93)) addHeader(draft, stubs, random);

  const rows =
    draft.rows +
    Math.max(draft.rows ? 1 : 3, Math.min(mostRows, random.pick([1, 2, 3, 4, 5, 6, 8, 10, 14, 20, 30, 45])));
  const [blank, dash] = [random.pick([0, 0, 0, 0.05, 0.3]), random.pick([0, 0, 0.05, 0.3])];
  const [sectioned, boldSections, indent] = [random.chance(0.25), random.chance(0.6), random.pick([0, 0.7, 1.5])];
  const placeholder = oneOf(random, '–|—|-|n/a|..|Ref.|None|†|#');
  const sectionAlign = random.chance(0.85) ? 'left' : 'centre';
  // Standard errors under their estimates have no name of their own.
  const errors = !textual && stubs === 1 && random.chance(0.06);
  while (draft.rows < rows) {
    if (sectioned) addSection(draft, { text: names(random, 5)(random), bold: boldSections, align: sectionAlign });
    else draft.groups.add(draft.rows);
    const length = errors ? 2 : stubs > 1 ? random.integer(1, 4) : random.integer(2, 7);
    for (let line = 0; line < length && (line === 0 || draft.rows < rows); line++) {
      const row = draft.rows++;
      const bold = draft.rows === rows && random.chance(0.25);
      for (const [column, make] of texts.entries()) {
        const merged = column === 0 && (stubs > 1 || errors);
        if ((merged && line > 0) || (column >= stubs && random.chance(blank))) continue;
        let text = column >= stubs && random.chance(dash) ? placeholder : make(random);
        if (errors && line > 0) text = `(${number(random)})`;
        else if (column >= stubs && random.chance(WORDED)) text = words(random, 2);
        else if (column >= stubs && !textual && random.chance(MARKED)) text += '^a';
        const rowSpan = merged && !errors ? Math.max(1, Math.min(length, rows - row)) : 1;
        if (text)
          draft.cells.push({ row, column, text, bold, rowSpan, indent: column === 0 && sectioned ? indent : 0 });
      }
    }
  }
  return { ...draft, leaders: stubs === 1 && !textual && random.chance(0.07) };
}
