import type { ParameterKey } from '../domain/document-class.js';
import { distinctBy, groupedBy } from '../domain/grouped-by.js';
import { memoizedByObject } from '../domain/memoize.js';
import { type Figure, figuresOf, guaranteedFigure } from '../search/parameters/figures.js';
import type { ParameterRow } from '../search/parameters/row.js';
import { isMoreBetter, rowsOf, worstOf } from './figure.js';
import { mainFigure } from './main-figures.js';
import type { PartProfile } from './profile.js';
import { mainConditionSignature, ratingsOf } from './signatures.js';
import { nominalsOf } from './variants.js';

/** How an alternative's figure compares with the original's. */
export type Standing = 'better' | 'same' | 'worse' | 'different' | 'incomparable' | 'unknown';

export interface SideBySide {
  key: string;
  standing: Standing;
  original?: Figure;
  alternative?: Figure;
}

/** Tight enough to tell 2.8 V from 2.85 V. A range's midpoint needs more room: 13.8 to 15.6 V means 15 V. */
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
function worstBySignature(
  profile: PartProfile,
  key: ParameterKey,
  figuresIn: (row: ParameterRow) => (Figure | undefined)[],
) {
  const entries = rowsOf(profile, key).flatMap((row) => {
    const figures = figuresIn(row).filter((figure) => figure !== undefined);
    const conditions = figures.length > 0 && mainConditionSignature(row, key, profile.vocabulary);
    return ratingsOf(row, key).flatMap((rating) =>
      figures.map((figure) => ({ figure, signature: [figure.limit, figure.unit, rating, conditions].join('|') })),
    );
  });
  const worst = new Map<string, Figure>();
  for (const [signature, alike] of groupedBy(entries, (entry) => entry.signature)) {
    const figures = alike.map(({ figure }) => figure);
    worst.set(signature, worstOf(figures, key)!);
  }
  return worst;
}

/** Cached, because one original is compared with thousands of alternatives. */
const worstOfOriginal = memoizedByObject<PartProfile, Map<string, Map<string, Figure>>>(() => new Map());

const idOf = ({ row, limit }: Figure): string => row.id + limit;

function standingOf(ours: Figure, theirs: Figure, key: ParameterKey): Standing {
  if (ours.size === theirs.size) return 'same';
  if (!key.better) return 'different';
  return theirs.size > ours.size === isMoreBetter(key, ours.limit) ? 'better' : 'worse';
}

/**
 * Compares two parts on one key, under equal conditions: by guaranteed figures if possible, or else by typical ones.
 * Figures with no counterpart are shown as "incomparable" or "unknown".
 */
export function sideBySide(original: PartProfile, alternative: PartProfile, key: ParameterKey): SideBySide[] {
  const line = (standing: Standing, ours?: Figure, theirs?: Figure): SideBySide => ({
    key: key.name,
    standing,
    original: ours,
    alternative: theirs,
  });
  const guaranteed = (row: ParameterRow) => [
    key.better === 'wider' ? figuresOf(row, key).min : undefined,
    guaranteedFigure(row, key),
  ];
  const typical = (row: ParameterRow) => [figuresOf(row, key).typ];
  const known = worstOfOriginal(original);
  for (const [kind, figuresIn] of key.better === 'equal' ? [] : Object.entries({ guaranteed, typical })) {
    const [theirs, id] = [worstBySignature(alternative, key, figuresIn), `${kind} ${key.name}`];
    if (!known.has(id)) known.set(id, worstBySignature(original, key, figuresIn));
    const lines = [...known.get(id)!].flatMap(([signature, ours]) => {
      const other = theirs.get(signature);
      return other ? line(standingOf(ours, other, key), ours, other) : [];
    });
    // A row that is both VRRM and VR would otherwise be listed twice.
    if (lines.length > 0) return distinctBy(lines, (one) => `${idOf(one.original!)},${idOf(one.alternative!)}`);
  }
  const [ours, theirs] = [mainFigure(original, key), mainFigure(alternative, key)];
  if (!ours || !theirs) return ours || theirs ? [line('unknown', ours, theirs)] : [];
  if (key.better !== 'equal') return [line('incomparable', ours, theirs)];
  return [line(haveSameNominal(original, alternative, key.name) ? 'same' : 'different', ours, theirs)];
}
