import type { ParameterSource } from '../../domain/document-class.js';
import type { Fact } from '../../domain/fact.js';
import { groupsOf } from '../../domain/grouped-by.js';
import { partKey } from '../../values/part-number.js';
import { asDoubtful, confirms, isRange } from './evidence.js';
import { isWorkingRange, type RowFact } from './row-facts.js';
import { coverAll, coversAny, merged, scopedAs } from './scopes.js';

/** A source with the parameters that the datasheet has for it. */
export interface SourceRows {
  source: ParameterSource;
  rowFacts: RowFact[];
}

/** What the class's network accepts on the first pages. */
export interface NetworkFacts {
  facts: Fact[];
  /** They stand in a table, and not in running text. */
  isTabled: boolean;
}

/** From this confidence up, a network fact from a table is more often right than a parameter that contradicts it. */
const SURE_IN_TABLE = 0.9;

/** The cap for a range that no row confirms. It is sometimes a regulator's output, or belongs to an example circuit. */
const MAX_IF_ONLY_FEATURED = 0.85;

/** Below this confidence a range may come from a graph or an example, so an absolute maximum is preferred. */
const MIN_TO_BEAT_A_ROW = 0.7;

const spanOf = ({ quantity }: RowFact): number => quantity.max - quantity.min;

/** One row for each part: its first, which has the mildest conditions, or the widest range of that row's parameter. */
function oneForEachPart({ source, rowFacts }: SourceRows): RowFact[] {
  const inSections = source.sections?.map((section) => rowFacts.filter(({ row }) => row.section === section));
  const preferred = inSections?.find((some) => some.length) ?? rowFacts;
  const alike = preferred.filter(({ parts }) => !parts === !preferred[0]!.parts);
  const rated = new Set<string>();
  return groupsOf(alike, ({ parts, packages }) => `${parts?.join()} ${packages?.join()}`).flatMap(
    ([first, ...later]) => {
      const rivals = source.limit === 'range' ? later.filter(({ row }) => row.symbol === first!.row.symbol) : [];
      const chosen = rivals.reduce((a, b) => (spanOf(b) > spanOf(a) ? b : a), first!);
      const keyOf = (part: string): string => `${partKey(part)} ${chosen.packages?.join()}`;
      const parts = chosen.parts?.filter((part) => !rated.has(keyOf(part)));
      for (const part of parts ?? []) rated.add(keyOf(part));
      return !parts ? chosen : parts.length ? { ...chosen, parts } : [];
    },
  );
}

/** Rows as facts. A value that is the same for all the title's parts becomes one fact without parts. */
function factsOf(rows: readonly RowFact[], models: readonly string[]): Fact[] {
  const isForAll = rows.every(({ value }) => value === rows[0]!.value) && coverAll(rows, models);
  return isForAll ? [scopedAs(rows[0]!, [])] : merged(rows);
}

/** Whether a figure is from a later row of the rating's own parameter, as a drain current at 100 °C is. */
function isDerated(
  [fact, ...others]: readonly Fact[],
  [first]: readonly RowFact[],
  rowFacts: readonly RowFact[],
): boolean {
  if (!fact || others.length || fact.parts || first!.parts || confirms(first!, fact)) return false;
  const isSame = ({ row }: RowFact): boolean => row.name === first!.row.name && row.symbol === first!.row.symbol;
  return rowFacts.some(
    (rowFact) => isSame(rowFact) && rowFact.row.conditions !== first!.row.conditions && confirms(rowFact, fact),
  );
}

/** The ratings of the parts on a family table's later pages, which the class's network does not read. */
function furtherParts(printed: readonly Fact[], rows: readonly RowFact[]): Fact[] {
  if (!printed.some((fact) => fact.parts || isRange(fact))) return [];
  const rated = printed.flatMap(({ parts = [] }) => parts);
  const lastRated = Math.max(0, ...printed.map(({ parts, page }) => (parts ? page : 0)));
  return merged(rows.filter(({ parts, page }) => parts && page > lastRated && !coversAny(parts, rated)));
}

/** Whether a range takes in all the rows and ends with one, as "3 to 5.5 V" does "3 to 3.6 V" and "4.5 to 5.5 V". */
function summarises({ quantity }: Fact, rows: readonly RowFact[]): boolean {
  const { min, max } = quantity!;
  const ranges = rows.map((row) => row.quantity);
  return (
    ranges.every((row) => row.min >= min && row.max <= max) && ranges.some((row) => row.min === min || row.max === max)
  );
}

/**
 * Chooses a range, such as a supply voltage. It prefers the row that gives it, then a range in the list of features,
 * then a row from a later source. Without any of these, the network's facts are kept with low confidence.
 */
function oneRange(
  printed: readonly Fact[],
  wanted: ParameterSource,
  best: SourceRows | undefined,
  models: readonly string[],
): Fact[] {
  const { condition } = wanted;
  const rows = best ? oneForEachPart(best) : [];
  const least = best && best.source.limit !== 'range' ? MIN_TO_BEAT_A_ROW : 0;
  const range = printed.find((fact) => !fact.parts && isWorkingRange(fact.quantity!) && fact.confidence >= least);
  if (range && (best?.source.limit !== 'range' || (!rows[0]!.parts && summarises(range, rows)))) {
    const confirming = rows.filter(({ value }) => value === range.value).map(({ confidence }) => confidence);
    const most = best?.source.limit === 'range' ? 1 : MAX_IF_ONLY_FEATURED;
    const confidence = Math.max(Math.min(range.confidence, most), ...confirming);
    return [{ ...range, confidence, ...(condition && { qualifiers: { condition } }) }];
  }
  return best ? factsOf(rows, models) : printed.map(asDoubtful);
}

/** The facts of a label with one value per part. Only the first source that has any rows is used. */
export function oneRating(
  { facts, isTabled }: NetworkFacts,
  bySource: readonly SourceRows[],
  models: readonly string[],
): Fact[] {
  const first = bySource.findIndex(({ rowFacts }) => rowFacts.length > 0);
  const best = bySource[first];
  const ranged = bySource.slice(0, best ? first + 1 : undefined).findLast(({ source }) => source.limit === 'range');
  if (ranged?.source.condition) return oneRange(facts, ranged.source, best, models);
  if (!best) return facts;

  const rows = oneForEachPart(best);
  const isConfirmed = facts.some((fact) => best.rowFacts.some((rowFact) => confirms(rowFact, fact)));
  const span = ranged ? undefined : facts.find((fact) => !fact.parts && isWorkingRange(fact.quantity!));
  const variesByPackage = new Set(rows.map(({ packages, value }) => packages && value)).size > 1;
  if (variesByPackage && !facts.some(({ parts }) => parts)) return merged(rows);
  if (isDerated(facts, rows, best.rowFacts)) return factsOf(rows, models);
  if (isConfirmed) return [...facts, ...(ranged ? [] : furtherParts(facts, rows))];
  // A suppressor's headline may span its breakdown voltages. Its parts are still rated by their stand-off voltages.
  if (span) return rows[0]!.parts ? [span, ...merged(rows)] : facts;
  return isTabled && facts.every(({ confidence }) => confidence >= SURE_IN_TABLE)
    ? facts.map(asDoubtful)
    : factsOf(rows, models);
}
