import { groupedBy, groupsOf } from '../domain/grouped-by.js';
import { mapInSlices } from '../domain/time-slices.js';
import type { PartSheet, PartSheetFilter } from '../graph/queries.js';
import { ascending } from '../graph/sort-key.js';
import { figuresOf, type Limit } from '../search/parameters/figures.js';
import { rangeText } from './figure.js';
import { kindsIn } from './kinds.js';
import { inPackages } from './packages.js';
import { isMatch } from './part-query.js';
import { type PartProfile, profileBatches } from './profile.js';
import type { PartSearch } from './search.js';

export interface Count {
  name: string;
  count: number;
}

/** The figures of one key, section, limit and unit among the matches. */
export interface KeyRange {
  key: string;
  section?: string;
  limit: Limit;
  unit: string;
  count: number;
  least: number;
  most: number;
  text: string;
}

const byCount = (a: Count, b: Count): number => b.count - a.count || ascending(a.name, b.name);

function countNames(names: readonly string[]): Count[] {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts].map(([name, count]) => ({ name, count })).sort(byCount);
}

/** Reading all rows of this many part sheets takes some tens of milliseconds. */
const PART_SHEETS_PER_READ = 400;

/** Calls `use` with each match's profile, limited to the packages in which it matches. */
async function forEachMatch(search: PartSearch, keys: readonly string[], use: (profile: PartProfile) => void) {
  const { store, vocabulary } = search;
  const sheets = groupsOf(await search.sheets(), ({ document }) => document).flat();
  const read = keys.flatMap((key) => vocabulary.synonyms(key));
  const others: PartSheet[] = [];
  for (let start = 0; start < sheets.length; start += PART_SHEETS_PER_READ) {
    const batch = [...groupedBy(sheets.slice(start, start + PART_SHEETS_PER_READ), ({ document }) => document)];
    const documents = batch.map(([document]) => document);
    const rows = await store.keyRowsOf(documents, read);
    await mapInSlices([...batch.entries()], ([at, [, own]]) => {
      for (const sheet of own) {
        const profile = search.profileOfRows(sheet, rows[at]!, keys);
        if (profile) use(profile);
        else others.push(sheet);
      }
    });
  }
  const packages = new Map((await search.describe(others)).map(({ sheet, packages }) => [sheet, packages]));
  for await (const batch of profileBatches(store, vocabulary, others, { keys, labels: [], brief: true })) {
    await mapInSlices(batch, (profile) => {
      const own = packages.get(profile.sheet)!;
      use(own.length > 0 ? inPackages(profile, own) : profile);
    });
  }
}

export const countsOf = async (search: PartSearch, facet: 'category' | 'maker' | 'packages' | 'kinds') =>
  countNames((await search.matches(facet === 'kinds')).flatMap((match) => match[facet] ?? []));

/** If the filter is broad, the store counts each category from its index without reading any part sheet. */
export async function categoryCountsOf(search: PartSearch): Promise<Count[]> {
  const { parts, packages, ratings = [] } = search.query.filter;
  const isNarrow = parts || packages || ratings.some(({ refersTo, label }) => refersTo || label === 'category');
  if (isNarrow || search.needsEvaluation) return countsOf(search, 'category');
  const counts = search.vocabulary.categoryNames.map(async (name) => ({
    name,
    count: await search.store.countPartSheets({ ratings: [{ label: 'category', value: name }, ...ratings] }),
  }));
  return (await Promise.all(counts)).filter(({ count }) => count > 0).sort(byCount);
}

export const kindCountsOf = async (search: PartSearch): Promise<Count[]> =>
  kindsIn(search.query.category).length > 0 ? countsOf(search, 'kinds') : [];

export async function keyRangesOf(search: PartSearch, wanted?: readonly string[]): Promise<KeyRange[]> {
  const { vocabulary } = search;
  const keys = wanted ?? [...vocabulary.keys.keys()];
  const ranges = new Map<string, Omit<KeyRange, 'text'> & { last?: PartProfile }>();
  await forEachMatch(search, keys, (profile) => {
    for (const row of profile.parameters) {
      const { section, keys: own = [] } = row.columns;
      // As in a search, a requested key includes the rows of its synonyms.
      const meant = wanted ? own.flatMap((key) => vocabulary.synonyms(key, [profile.category])) : own;
      for (const key of meant.filter((one) => keys.includes(one))) {
        for (const { limit, unit, size } of Object.values(figuresOf(row, vocabulary.key(key)))) {
          const id = `${key} ${section} ${limit} ${unit}`;
          if (!ranges.has(id)) ranges.set(id, { key, section, limit, unit, count: 0, least: size, most: size });
          const range = ranges.get(id)!;
          [range.least, range.most] = [Math.min(range.least, size), Math.max(range.most, size)];
          if (range.last !== profile) [range.count, range.last] = [range.count + 1, profile];
        }
      }
    }
  });
  return [...ranges]
    .sort(([a], [b]) => ascending(a, b))
    .map(([, { key, section, limit, unit, count, least, most }]) => {
      const text = rangeText(least, most, unit);
      return { key, section, limit, unit, count, least, most, text };
    });
}

/** The parts that fail no criterion but do not match, because a figure or the package is missing. */
export async function leftOutOf(search: PartSearch): Promise<{ count: number; keys: Count[]; parts: string[] }> {
  const { filter, criteria } = search.query;
  const lacking: { part: string; keys: string[] }[] = [];
  async function collect(among: PartSheetFilter, unknown: string[]): Promise<void> {
    await search.forEachEvaluated(among, ({ part }, evaluations) => {
      const open =
        evaluations.find(isMatch) ??
        evaluations.find(({ results }) => results.every(({ outcome }) => outcome !== 'failed'));
      if (!open) return;
      const missing = criteria.filter((_, i) => open.results[i]!.outcome === 'missing');
      const keys = [...new Set([...unknown, ...missing.map(({ key }) => key.name)])];
      if (keys.length > 0) lacking.push({ part: part.name, keys });
    });
  }
  const { packages, ...others } = filter;
  if (criteria.length > 0) await collect(filter, []);
  if (packages) await collect({ ...others, lacksPackage: true }, ['package']);
  const parts = [...new Set(lacking.map(({ part }) => part))].sort(ascending);
  return { count: lacking.length, keys: countNames(lacking.flatMap(({ keys }) => keys)), parts };
}
