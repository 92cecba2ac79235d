import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Link } from 'wouter';
import { ask } from '../../graphql.ts';
import { counted, inWords } from '../../wording.ts';
import type { Limit } from '../part/figures.tsx';
import type { Filtering } from '../tables/filtered-table.tsx';
import { FILTER, VARIABLES } from './search.ts';

export interface Count {
  name: string;
  count: number;
}

export interface KeyRange {
  key: string;
  section: string | null;
  limit: Limit;
  unit: string;
  least: number;
  most: number;
  text: string;
}

export type Listing = 'categories' | 'kinds' | 'packages' | 'makers';

export interface Facets extends Partial<Record<Listing, Count[]>> {
  parameters?: KeyRange[];
  leftOut?: { count: number; keys: Count[]; parts: string[] };
}

const FACETS = `query (${VARIABLES}, $keys: [String!], $withCategories: Boolean! = false, $withKinds: Boolean! = false,
    $withPackages: Boolean! = false, $withMakers: Boolean! = false, $withRanges: Boolean! = false,
    $withLeftOut: Boolean! = false) {
  partSheets(${FILTER}) { facets {
    categories @include(if: $withCategories) { name count }
    kinds @include(if: $withKinds) { name count }
    packages @include(if: $withPackages) { name count }
    makers @include(if: $withMakers) { name count }
    parameters(keys: $keys) @include(if: $withRanges) { key section limit unit least most text }
    leftOut @include(if: $withLeftOut) { count keys { name count } parts } } } }`;

/** Sorting the same matches differently does not count them again within this time. A decision does. */
const STALE_AFTER_MS = 30_000;

/** Facets read every match, so they are fetched after the rows. The previous ones stay on screen meanwhile. */
export function useFacets({ filter, hasRows }: Filtering, variables: Record<string, unknown>, isWanted = true) {
  const all = { ...filter, ...variables };
  const { data, error, isPending, isPlaceholderData } = useQuery({
    queryKey: [FACETS, all],
    queryFn: ({ signal }) => ask<{ partSheets: { facets: Facets } }>(FACETS, all, signal),
    enabled: hasRows && isWanted,
    placeholderData: keepPreviousData,
    staleTime: STALE_AFTER_MS,
  });
  return { facets: data?.partSheets.facets, error, isStale: isPending || isPlaceholderData };
}

interface FacetProps {
  title: string;
  counts: Count[] | undefined;
  chosen: string[];
  isStale: boolean;
  nameOf?(name: string): string;
  onToggle(name: string): void;
}

/** There may be thousands of makers. The rest are found by typing a name. */
const MAX_CHOICES = 100;

/** A list of checkboxes. A checked one stays in it, even if no part matches it. */
export function Facet({ title, counts = [], chosen, isStale, nameOf = String, onToggle }: FacetProps) {
  const listed = counts.filter(({ name }, i) => i < MAX_CHOICES || chosen.includes(name));
  const others = chosen.filter((name) => !listed.some((one) => one.name === name));
  const choices: (Partial<Count> & { name: string })[] = [...others.map((name) => ({ name })), ...listed];
  if (choices.length === 0 && !isStale) return null;
  return (
    <fieldset className="facet" aria-busy={isStale}>
      <legend>{title}</legend>
      <div>
        {choices.map(({ name, count }) => (
          <label key={name} title={nameOf(name)}>
            <input type="checkbox" checked={chosen.includes(name)} onChange={() => onToggle(name)} />
            <span>{nameOf(name)}</span> <span className="count">{count?.toLocaleString('en')}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

/** The parts that were left out only because their datasheets lack the figure or the package. */
export function LeftOut({ filtering }: { filtering: Filtering }) {
  const { facets, error, isStale } = useFacets(filtering, { withLeftOut: true });
  if (error) return <p className="left-out">Those that lack a figure could not be counted. {error.message}</p>;
  if (isStale || !facets?.leftOut) return <p className="left-out pending">Counting those that lack a figure…</p>;
  const { count, keys, parts } = facets.leftOut;
  if (count === 0) return <p className="left-out">No part was left out for a missing value.</p>;
  const lacking = keys.map(({ name, count }) => `${inWords(name)} (${count.toLocaleString('en')})`);
  return (
    <details className="left-out">
      <summary>
        {counted(count, 'part')} left out for a missing value: {lacking.join(', ')}
      </summary>
      <p>
        They fail no filter, but their sheets give no package, or no figure at that limit and those conditions, or it
        was not read.
        {parts.length < count && ' These are among them:'}
      </p>
      <ul>
        {parts.map((part) => (
          <li key={part}>
            <Link href={`/parts?${new URLSearchParams({ part })}`}>{part}</Link>
          </li>
        ))}
      </ul>
    </details>
  );
}
