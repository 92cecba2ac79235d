import type { FigureRow } from '../../extract/records/figure-rows.js';
import type { SideLine } from '../../extract/records/side-columns.js';
import { symbolSetBy, termsOf } from '../../extract/records/line-content.js';
import { unitOfParameter } from '../../extract/records/parameter-limits.js';
import { scopeIn, withoutNotes, wordingOf } from '../../extract/records/parameter-wording.js';
import { withLimitApart } from '../../extract/records/printed-figure.js';
import type { RowLine } from '../../extract/records/row-lines.js';
import { folded } from '../../values/folding.js';
import { unitAsPrinted } from '../../values/unit.js';
import { numbersIn, type DatasheetTruth, type TrueParameter, wordsOf } from './datasheet-truth.js';
import { sum } from '../../layout/statistics.js';

/** A line belongs to a true row that has at least the first share of its tokens, and not to one below the second. */
const [ENOUGH, TOO_FEW] = [0.7, 0.45];

/** Splits a text into tokens that survive rewording: each condition as its symbol and numbers, and the other words. */
function tokensOf(text: string, overruled: readonly string[] = []): { conditions: string[]; words: string[] } {
  const { name, conditions } = wordingOf(text);
  const terms = termsOf(conditions).filter((term) => !overruled.includes(symbolSetBy(term) ?? ''));
  const [set, other] = [terms.filter(symbolSetBy), terms.filter((term) => !symbolSetBy(term))];
  const rest = [name, ...other].join(' ');
  return {
    conditions: set.map((term) => `${folded(symbolSetBy(term)!)} ${numbersIn(term).sort().join()}`),
    words: [
      ...wordsOf(rest).filter((word) => !/^(?:to|of|or|and|the|only)$/.test(word)),
      ...numbersIn(rest).map(String),
    ],
  };
}

function tokensOfTruth({ name, symbol, conditions = '', parts = [] }: TrueParameter): Set<string> {
  const all = [name, ...termsOf(conditions), symbol ?? '', ...parts].map((text) => tokensOf(text));
  return new Set(all.flatMap((tokens) => [...tokens.conditions, ...tokens.words]));
}

function hasFigures(truth: TrueParameter, { figures }: FigureRow): boolean {
  const stated = [truth.min, truth.typ, truth.max, truth.value]
    .filter((each) => typeof each === 'number')
    .map(Math.abs);
  const printed = figures.flatMap(({ figure }) =>
    figure.ends.flatMap((end) => ('number' in end ? Math.abs(end.number) : [])),
  );
  return (
    printed.length > 0 &&
    printed.every((each) => stated.includes(each)) &&
    stated.every((each) => printed.includes(each))
  );
}

/**
 * Whether a line belongs to a true row. Undefined where it adds nothing to the nearer lines, whose tokens are in
 * `said`.
 */
function isAbout(
  line: SideLine,
  truth: TrueParameter,
  said: Set<string>,
  overruled: readonly string[],
): boolean | undefined {
  const { role } = line.owner;
  const { text } = withoutNotes(line.text);
  if (role === 'unit' || role === 'symbol') {
    const unit = (printed: string): string => JSON.stringify(unitAsPrinted(printed));
    const agrees =
      role === 'symbol'
        ? !!folded(text) && folded(truth.symbol ?? '').includes(folded(text))
        : JSON.stringify(unitOfParameter(withLimitApart(text).text, truth.name)) === unit(truth.unit ?? '');
    return agrees && said.has(role) ? undefined : agrees && !!said.add(role);
  }
  const { parts, rest } = scopeIn(line.text);
  if (line.kind === 'part' && parts.length)
    return parts.some((part) =>
      [...(truth.parts ?? []), truth.name].some((each) => folded(each).includes(folded(part))),
    );
  const known = tokensOfTruth(truth);
  const { conditions, words } = tokensOf(rest, overruled);
  const tokens = [...conditions, ...words];
  if (!tokens.length) return line.sets.length ? false : undefined;
  const share = (list: string[]): number => list.filter((token) => known.has(token)).length / list.length;
  const shared = Math.min(...[conditions, words].filter((list) => list.length).map(share));
  if (shared < ENOUGH) return Math.max(shared, share(tokens)) < TOO_FEW || !conditions.length ? false : undefined;
  const isNew = tokens.some((token) => known.has(token) && !said.has(token));
  for (const token of tokens) said.add(token);
  return isNew || (line.hasFigures && line.owner.levels.length === 1 ? false : undefined);
}

function answersBy(truth: TrueParameter, row: FigureRow, lines: readonly RowLine[]): Map<RowLine, boolean | undefined> {
  const distance = ({ line: { printed, owner }, cues }: RowLine): number =>
    (cues ? 1 : 0) +
    Math.abs(printed.level - row.level) * (printed.level > row.level ? 1.5 : 1) +
    (owner.first > row.last || owner.last < row.first ? 3 : 0);
  const [said, overruled] = [new Set<string>(), [] as string[]];
  return new Map(
    lines
      .toSorted((a, b) => distance(a) - distance(b))
      .map((found) => {
        const answer = isAbout(found.line, truth, said, overruled);
        if (answer || !found.cues) overruled.push(...found.line.sets);
        return [found, answer];
      }),
  );
}

/**
 * Which lines belong to a row of figures. Truth files list parameters and not lines, so a line belongs if it prints
 * part of the true parameter with those figures. If several parameters have them, the ones that best match the row's
 * own lines are used, and the answer is undefined where they differ.
 */
export function trueLines(
  row: FigureRow,
  lines: readonly RowLine[],
  page: number,
  { parameters = [] }: DatasheetTruth,
): Map<RowLine, boolean | undefined> {
  const rivals = parameters
    .filter((truth) => truth.page === page && hasFigures(truth, row))
    .map((truth) => answersBy(truth, row, lines));
  const weight = ({ line: { owner, printed }, cues }: RowLine): number => {
    if (!cues) return 4;
    if (owner.first <= row.last && owner.last >= row.first) return 2;
    return Math.abs(printed.level - row.level) < 8 ? 1 : 0;
  };
  const fits = rivals.map((answers) => sum(lines, (found) => (answers.get(found) ? weight(found) : 0)));
  const best = rivals.filter((_, i) => fits[i] === Math.max(...fits));
  return new Map(
    lines.map((found) => {
      const [answer, other] = new Set(best.flatMap((answers) => answers.get(found) ?? []));
      return [found, other === undefined ? answer : undefined];
    }),
  );
}
