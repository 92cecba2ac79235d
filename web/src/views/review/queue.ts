import { useEffect, useState } from 'react';
import type { List } from '../../graphql.ts';
import type { Action } from './keys.tsx';

export interface Queue<Node> {
  current: Node | undefined;
  place: number;
  moves: Action[];
  /** The list is being asked for again, and its current item may have been decided elsewhere. */
  stale: boolean;
}

/** A place in a list that shrinks as it is worked through, and the actions that move it. */
export function useQueue<Node>(list: List<Node>): Queue<Node> {
  const [wanted, setWanted] = useState(0);
  const { data: nodes = [], hasNextPage, isFetching, error, fetchNextPage } = list;
  const place = Math.max(0, Math.min(wanted, nodes.length - 1));
  useEffect(() => {
    if (place === nodes.length - 1 && hasNextPage && !isFetching && !error) void fetchNextPage();
  }, [place, nodes.length, hasNextPage, isFetching, error, fetchNextPage]);
  const moves = [
    { key: 'j', name: 'Skip', run: () => setWanted(place + 1) },
    { key: 'k', name: 'Back', run: () => setWanted(place - 1) },
  ];
  return { current: nodes[place], place, moves, stale: list.isRefetching };
}
