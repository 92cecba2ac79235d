import { logSumExp } from '../../ml/choice-loss.js';
import type { SideLine } from './side-columns.js';
import { endsOpen } from './line-content.js';
import type { RowLine } from './row-lines.js';

/** The best of some alternatives, with its log-probability. `name` is absent if abstaining scored best. */
export interface Choice {
  name?: string;
  logProbability: number;
}

type Options = readonly { name: string; score: number }[];

/** `none` is the score of abstaining. */
export function choiceAmong(alternatives: Options, none = -Infinity): Choice {
  const options = [...alternatives, { name: undefined, score: none }];
  const best = options.reduce((a, b) => (b.score > a.score ? b : a));
  return { name: best.name, logProbability: best.score - logSumExp(options.map(({ score }) => score)) };
}

/** The score of abstaining in a table that is known to list parameters, where few columns have no role. */
const NO_ROLE_SCORE = -1.5;
const SURE = Math.log(0.9);

export function chooseRoles(columns: readonly Options[], ofParameters: boolean): Choice[] {
  const alone = columns.map((alternatives) => choiceAmong(alternatives, 0));
  const isNamed = alone.some(
    ({ name, logProbability }) => (name === 'name' || name === 'symbol') && logProbability > SURE,
  );
  return ofParameters && isNamed ? columns.map((alternatives) => choiceAmong(alternatives, NO_ROLE_SCORE)) : alone;
}

/** A row's keys, best first. It gets several only if it names each exactly: plain "Thermal resistance" gets none. */
export function chooseKeys<T extends { score: number; outright: boolean }>(claims: readonly T[]): T[] {
  const likely = claims.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
  return likely.length > 1 ? likely.filter(({ outright }) => outright) : likely;
}

export const logProbabilityOf = (score: number): number => -logSumExp([0, -score]);

/** A figure without its unit is certainly wrong, so a unit is accepted from these lower log-odds. */
const MIN_FOR_UNIT = -1;

/** Chooses the lines that describe a row of figures. The log-probability is that of getting every line right. */
export function chooseLines(
  found: readonly RowLine[],
  scoreOf: (line: RowLine) => number,
): { lines: SideLine[]; logProbability: number } {
  const scores = found.map((each) => (each.cues ? scoreOf(each) : Infinity));
  const bestOf = (role: string): number =>
    found.reduce(
      (best, { line }, i) => (line.owner.role === role && scores[i]! > (scores[best] ?? -Infinity) ? i : best),
      -1,
    );
  const best = { unit: bestOf('unit'), symbol: bestOf('symbol') };
  const chosen = { lines: [] as SideLine[], logProbability: 0 };
  found.forEach(({ line }, i) => {
    const { role } = line.owner;
    const score = scores[i]!;
    const last = chosen.lines.at(-1);
    const wraps =
      last?.owner === line.owner &&
      endsOpen(last.text) &&
      line.owner.lines[line.owner.lines.indexOf(last) + 1] === line;
    // A row has one unit and one symbol, which may wrap.
    const opensBest = role === 'unit' && i === best.unit - 1 && endsOpen(line.text);
    const isRival =
      role === 'unit' ? i !== best.unit : role === 'symbol' && found[best.symbol]!.line.owner !== line.owner;
    if (wraps || opensBest || (!isRival && score > (role === 'unit' ? MIN_FOR_UNIT : 0))) chosen.lines.push(line);
    if (!wraps && !isRival && score < Infinity) chosen.logProbability += logProbabilityOf(Math.abs(score));
  });
  return chosen;
}
