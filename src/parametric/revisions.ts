import { groupsOf } from '../domain/grouped-by.js';
import type { PartSheet } from '../graph/queries.js';
import { ascending } from '../graph/sort-key.js';
import { compareRevisions } from '../values/revision.js';
import { compareParameters, figuresToCompare, hasExtraFigure, type ParameterComparison } from './comparison.js';
import type { KeyedFigure } from './main-figures.js';
import { factOf, type PartProfile } from './profile.js';

export interface Change extends Omit<ParameterComparison, 'values' | 'disagree'> {
  kind: 'changed' | 'conditions' | 'added' | 'removed';
  before: KeyedFigure[];
  after: KeyedFigure[];
}

export interface Revision {
  sheet: PartSheet;
  /** The same maker's datasheet before it. */
  previous?: PartSheet;
  changes: Change[];
}

const KINDS: Change['kind'][] = ['changed', 'conditions', 'added', 'removed'];

/** Sorts by date or by revision, whichever more of the datasheets have. Those without it are dropped. */
function inOrder(profiles: readonly PartProfile[]): PartProfile[] {
  const dateOf = ({ facts }: PartProfile) => factOf(facts, 'revision_date')?.date ?? '';
  const nameOf = ({ facts }: PartProfile) => factOf(facts, 'revision')?.value ?? '';
  const [dated, named] = [profiles.filter(dateOf), profiles.filter(nameOf)];
  const byName = (a: PartProfile, b: PartProfile): number => compareRevisions(nameOf(a), nameOf(b));
  return dated.length >= named.length
    ? dated.sort((a, b) => ascending(dateOf(a), dateOf(b)) || byName(a, b))
    : named.sort(byName);
}

/** Merges the removal and the addition of one figure under different conditions into a single change. */
function withConditionsChanged(changes: readonly Change[]): Change[] {
  const sameFigure = ({ key, name, section, limit, before, after }: Change): string =>
    JSON.stringify([key ?? name, section, limit, [...before, ...after].map(({ text }) => text)]);
  return groupsOf(changes, sameFigure).flatMap((same) => {
    const [removed, added] = (['removed', 'added'] as const).map((wanted) => same.find(({ kind }) => kind === wanted));
    return same.length === 2 && removed && added
      ? { ...added, kind: 'conditions' as const, before: removed.before }
      : same;
  });
}

function changesBetween(earlier: PartProfile, later: PartProfile): Change[] {
  const both = [earlier, later].map(figuresToCompare);
  const changes = compareParameters(both).flatMap(({ values, ...figure }): Change[] => {
    const [before = [], after = []] = both.map((one) => values.find(({ sheet }) => sheet === one.sheet)?.figures);
    if (!hasExtraFigure(before, after) && !hasExtraFigure(after, before)) return [];
    return [
      { ...figure, before, after, kind: before.length === 0 ? 'added' : after.length === 0 ? 'removed' : 'changed' },
    ];
  });
  return withConditionsChanged(changes).sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind));
}

/** Each maker's datasheets for a part, oldest first, with what changed from the one before. */
export function revisionsOf(profiles: readonly PartProfile[]): Revision[] {
  const made = profiles.filter(({ maker }) => maker).sort((a, b) => ascending(a.maker!.name, b.maker!.name));
  return groupsOf(made, ({ maker }) => maker!.id).flatMap((own) =>
    inOrder(own).map((profile, i, ordered) => ({
      sheet: profile.sheet,
      previous: ordered[i - 1]?.sheet,
      get changes() {
        return i === 0 ? [] : changesBetween(ordered[i - 1]!, profile);
      },
    })),
  );
}
