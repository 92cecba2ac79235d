import { useEffect, useRef } from 'react';
import { Link } from 'wouter';
import { useAddress } from '../../address.ts';
import type { Filtering } from '../tables/filtered-table.tsx';
import { type Count, useFacets } from './facets.tsx';
import { NAME_FILTERS } from './search.ts';
import { categoryName } from './vocabulary.ts';

/** Each category has its own parameters, so a change of category keeps only the part, maker and package filters. */
export function Categories({ filtering }: { filtering: Filtering }) {
  const [address] = useAddress();
  const chosen = address.get('category') ?? '';
  const { facets } = useFacets(filtering, {
    category: undefined,
    kinds: [],
    ratings: [],
    parameters: [],
    withCategories: true,
  });
  const counts = facets?.categories ?? [];
  const unlisted = ['', chosen].filter((name) => !counts.some((one) => one.name === name));
  const choices: (Partial<Count> & { name: string })[] = [
    ...[...new Set(unlisted)].map((name) => ({ name })),
    ...counts,
  ];
  const list = useRef<HTMLElement>(null);
  // In a narrow window they are one line, which scrolls.
  useEffect(() => {
    const { offsetLeft, offsetWidth } = list.current!.querySelector<HTMLElement>('[aria-current]')!;
    list.current!.scrollLeft = offsetLeft - (list.current!.clientWidth - offsetWidth) / 2;
  }, [chosen, counts.length]);
  function addressOf(category: string): string {
    const kept = NAME_FILTERS.map(({ key }) => [key, address.get(key) ?? '']);
    return `/parts?${new URLSearchParams([['category', category], ...kept].filter(([, value]) => value))}`;
  }
  return (
    <nav ref={list} className="categories" aria-label="Categories">
      {choices.map(({ name, count }) => (
        <Link key={name} href={addressOf(name)} aria-current={name === chosen ? 'true' : undefined}>
          {name ? categoryName(name) : 'All'} <span className="count">{count?.toLocaleString('en')}</span>
        </Link>
      ))}
    </nav>
  );
}
