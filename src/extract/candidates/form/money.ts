import { isRaisedAfter } from '../../../domain/placement.js';
import { currenciesIn, findAmounts, type FoundAmount, money, moneyValue } from '../../../values/money.js';
import type { Candidate, CandidateFinder } from '../../candidate.js';
import { stepCues, upTo } from '../../features/cues.js';
import { candidateAt } from './slot-candidate.js';
import { type Slot, slotsOf } from './slots.js';

type SlotAmount = FoundAmount & { slot: Slot };

/** Sums are looked for among this many amounts before and after one. */
const REACH = 5;
/** A longer row of digits with no sign of being money is a code. */
const LARGEST_BARE = 999_999;

const centsOf = ({ amount }: FoundAmount): number => Math.round(Math.abs(amount) * 100);
const showsMoney = ({ decimals, currency }: FoundAmount): boolean => decimals === 2 || currency !== undefined;

/** A whole number passes for an amount only as the last thing in its slot. */
const isOffered = (found: SlotAmount): boolean =>
  showsMoney(found) ||
  (Math.abs(found.amount) <= LARGEST_BARE &&
    found.end === found.slot.text.length &&
    /^(?:amount|wordless|code|captioned|numbered)$/.test(found.slot.content)) ||
  (found.grouping !== undefined && found.grouping.trim() !== '');

/** A slot's text with a decimal sign in place of the space before raised cents, so that every word keeps its place. */
function withRaisedCents({ text, passage: { words } }: Slot): string {
  return words.reduce((repaired, { word, start }, i) => {
    const units = words[i - 1]?.word;
    const isCents = units && /^\d\d(?![\d.,])/.test(word.text) && /(?<![.,]\d?)\d$/.test(units.text);
    if (!isCents || !isRaisedAfter(word, units)) return repaired;
    return repaired.slice(0, start - 1) + (units.text.includes('.') ? ',' : '.') + repaired.slice(start);
  }, text);
}

function amountsIn(slot: Slot): SlotAmount[] {
  const text = withRaisedCents(slot);
  // On a scan, "12 00" at the end of a slot has probably lost its decimal sign.
  const repaired = slot.page.source === 'text' ? text : text.replace(/(?<=(?:^|[^\d.,])\d{1,3}) (?=\d\d$)/, '.');
  const guessed = repaired === text ? [] : findAmounts(repaired).filter(({ end }) => end === repaired.length);
  // An account statement has its credit marks in a column of their own.
  const isMarked = slot.right !== undefined && /^\(?cr\.?\)?$/i.test(slot.right.text);
  return [...findAmounts(text), ...guessed].map((found) =>
    isMarked && found.end === text.length && found.amount > 0
      ? { ...found, amount: -found.amount, credit: true, slot }
      : { ...found, slot },
  );
}

/** Cues for whether an amount is a sum or a difference of those around it, as a total or a balance is. */
function arithmeticCues(cents: number, before: readonly number[], after: readonly number[]): string[] {
  const pairs = (amounts: readonly number[], holds: (a: number, b: number) => boolean): boolean =>
    amounts.some((a, i) => amounts.slice(i + 1).some((b) => a > 0 && b > 0 && holds(a, b)));
  const runningSum = before.some((_, i) => i < before.length - 2 && before.slice(i).reduce((a, b) => a + b) === cents);
  const next = after[0];
  return [
    `sum of those before:${pairs(before, (a, b) => a + b === cents) || runningSum}`,
    `difference of those before:${pairs(before, (a, b) => a - b === cents)}`,
    `sum of those after:${pairs(after, (a, b) => a + b === cents)}`,
    `difference of those after:${pairs(after, (a, b) => a - b === cents)}`,
    `part of a later sum:${pairs(after, (a, b) => cents + a === b)}`,
    `part of an earlier sum:${before.some((a) => a > 0 && after.includes(cents + a))}`,
    `rounds one before:${before.some((a) => a !== cents && Math.abs(a - cents) < 5 && cents % 5 === 0)}`,
    `rounded after:${after.some((a) => a !== cents && Math.abs(a - cents) < 5 && a % 5 === 0)}`,
    `next amount:${next === undefined ? 'none' : Math.sign(next - cents)} previous:${Math.sign((before.at(-1) ?? 0) - cents)}`,
  ];
}

/** Every amount. One without a currency takes the document's, where the document names only one. */
export const moneyFinder: CandidateFinder = {
  ...money,
  find(pages) {
    const slots = slotsOf(pages);
    const offered = slots.flatMap(amountsIn).filter(isOffered);
    const currencies = new Set(slots.flatMap(({ text }) => currenciesIn(text)));
    if (currencies.size > 1) currencies.delete('$');
    const only = currencies.size === 1 ? [...currencies][0] : undefined;
    const sure = offered.filter(showsMoney).map(centsOf);
    const sizes = [...new Set(sure)].sort((a, b) => b - a);
    // A lone negative amount is a discount. On a refund most are, and the total among them.
    const isRefund =
      offered.filter((found) => showsMoney(found) && found.amount < 0).length > sure.filter(Boolean).length / 2;
    let seen = 0;
    return offered.map((found): Candidate => {
      const cents = centsOf(found);
      const before = sure.slice(Math.max(0, seen - REACH), seen);
      if (showsMoney(found)) seen++;
      const larger = sizes.findIndex((size) => size <= cents);
      const currency = found.currency === '$' ? (only ?? '$') : (found.currency ?? only);
      return candidateAt(found.slot, found, moneyValue(found.amount, currency), [
        `decimals:${found.decimals} others show cents:${sure.length > 1}`,
        `grouping:${found.grouping} currency:${found.currency !== undefined}`,
        `sign:${Math.sign(isRefund || found.credit ? cents : found.amount)}`,
        `round:${cents % 1000 === 0} ${cents % 100 === 0}`,
        `larger amounts:${upTo(larger < 0 ? sizes.length : larger, 4)}`,
        ...stepCues('share of the largest', cents / (sizes[0] || Infinity), [0.05, 0.2, 0.5, 0.9]),
        ...stepCues('amounts after', sure.length - seen, [1, 2, 3, 5, 8, 14]),
        ...stepCues('amounts before', seen, [2, 3, 5]),
        ...arithmeticCues(cents, before, sure.slice(seen, seen + REACH)),
      ]);
    });
  },
};
