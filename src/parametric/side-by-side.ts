import type { ParameterKey } from '../domain/document-class.js';
import { groupedBy } from '../domain/grouped-by.js';
import { rememberedWith } from '../domain/remembered.js';
import { type Figure, figuresOf, guaranteedFigure } from '../search/parameters/figures.js';
import type { Row } from '../search/parameters/row.js';
import { isMoreBetter, rowsOf, worstOf } from './figure.js';
import { mainConditionsOf, ratingsOf } from './likeness.js';
import { mainFigure } from './main-figures.js';
import type { PartProfile } from './profile.js';
import { nominalsOf } from './variants.js';

/** How an alternative's figure stands to the original's. */
export type Standing = 'better' | 'same' | 'worse' | 'different' | 'incomparable' | 'unknown';

export interface SideBySide {
  key: string;
  standing: Standing;
  original?: Figure;
  alternative?: Figure;
}

/** Parts 2.8 V from 2.85 V. The middle of a tolerance strays further from its nominal value: 13.8 to 15.6 V is 15 V. */
const NOMINAL_TOLERANCE = { printed: 0.01, middle: 0.03 };

function isSameNominal(a: Figure, b: Figure): boolean {
  const arePrinted = [a, b].every(({ row }) => typeof row.columns.typ === 'number');
  return Math.abs(a.size - b.size) <= NOMINAL_TOLERANCE[arePrinted ? 'printed' : 'middle'] * Math.abs(a.size);
}

/** Whether two parts have the same nominal values of a key. Undefined where either has none. */
export function haveSameNominal(original: PartProfile, alternative: PartProfile, key: string): boolean | undefined {
  const [ours, theirs] = [nominalsOf(original, key), nominalsOf(alternative, key)];
  if (ours.length === 0 || theirs.length === 0) return undefined;
  const isAmong = (others: Figure[]) => (figure: Figure) => others.some((other) => isSameNominal(figure, other));
  return ours.every(isAmong(theirs)) && theirs.every(isAmong(ours));
}

/** A part's worst figure for each limit, rating and main conditions of a key. */
function worstByLikeness(profile: PartProfile, key: ParameterKey, figuresIn: (row: Row) => (Figure | undefined)[]) {
  const entries = rowsOf(profile, key).flatMap((row) => {
    const figures = figuresIn(row).filter((figure) => figure !== undefined);
    const conditions = figures.length > 0 && mainConditionsOf(row, key, profile.vocabulary);
    return ratingsOf(row, key).flatMap((rating) =>
      figures.map((figure) => ({ figure, likeness: [figure.limit, figure.unit, rating, conditions].join('|') })),
    );
  });
  const groups = [...groupedBy(entries, ({ likeness }) => likeness)];
  return new Map(
    groups.map(([likeness, alike]) => [
      likeness,
      worstOf(
        alike.map(({ figure }) => figure),
        key,
      )!,
    ]),
  );
}

/** One original is set beside thousands of alternatives. */
const worstOfOriginal = rememberedWith<PartProfile, Map<string, Map<string, Figure>>>(() => new Map());

function standingOf(ours: Figure, theirs: Figure, key: ParameterKey): Standing {
  if (ours.size === theirs.size) return 'same';
  if (!key.better) return 'different';
  return theirs.size > ours.size === isMoreBetter(key, ours.limit) ? 'better' : 'worse';
}

/**
 * Two parts' figures of one key, like with like: guaranteed ones where they have any under the same conditions, and
 * else typical ones. Figures with nothing like them are shown, and not judged.
 */
export function sideBySide(original: PartProfile, alternative: PartProfile, key: ParameterKey): SideBySide[] {
  const line = (standing: Standing, ours?: Figure, theirs?: Figure): SideBySide => ({
    key: key.name,
    standing,
    original: ours,
    alternative: theirs,
  });
  const guaranteed = (row: Row) => [
    key.better === 'wider' ? figuresOf(row, key).min : undefined,
    guaranteedFigure(row, key),
  ];
  const typical = (row: Row) => [figuresOf(row, key).typ];
  const known = worstOfOriginal(original);
  for (const [kind, figuresIn] of key.better === 'equal' ? [] : Object.entries({ guaranteed, typical })) {
    const [theirs, id] = [worstByLikeness(alternative, key, figuresIn), `${kind} ${key.name}`];
    if (!known.has(id)) known.set(id, worstByLikeness(original, key, figuresIn));
    const lines = [...known.get(id)!].flatMap(([likeness, ours]) => {
      const other = theirs.get(likeness);
      return other ? line(standingOf(ours, other, key), ours, other) : [];
    });
    // A row that is VRRM and VR at once would stand there twice.
    const distinct = new Map(
      lines.map((one) => [[one.original, one.alternative].map((f) => f!.row.id + f!.limit).join(), one]),
    );
    if (lines.length > 0) return [...distinct.values()];
  }
  const [ours, theirs] = [mainFigure(original, key), mainFigure(alternative, key)];
  if (!ours || !theirs) return ours || theirs ? [line('unknown', ours, theirs)] : [];
  if (key.better !== 'equal') return [line('incomparable', ours, theirs)];
  return [line(haveSameNominal(original, alternative, key.name) ? 'same' : 'different', ours, theirs)];
}
