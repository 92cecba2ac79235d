import { Fragment, type ReactNode, useEffect, useState } from 'react';
import { useMayWrite } from '../../access.ts';
import { useAddress } from '../../address.ts';
import type { Action } from '../../components/keys.tsx';
import { Empty, Loading, Problem } from '../../components/states.tsx';
import { useDecision } from '../../components/use-decision.ts';
import type { Change, List } from '../../graphql.ts';

/** Where a card stands in its queue. */
export interface QueuePosition {
  /** From 1. */
  number: number;
  /** The list is being fetched again, and someone else may have decided on the card. */
  isStale: boolean;
  /** The card is held, and someone else has decided on it. */
  isGone: boolean;
  moves: Action[];
  /** Keeps the card on screen even if it leaves the list, so that typed text or an error message is not lost. */
  hold(): void;
  release(): void;
}

interface Props<Node> {
  list: List<Node>;
  keyOf(node: Node): string;
  empty: ReactNode;
  children(node: Node, position: QueuePosition): ReactNode;
}

/** Shows one card at a time of a list that shrinks as it is worked through. The position is kept in the URL. */
export function Queue<Node>({ list, keyOf, empty, children }: Props<Node>) {
  const [address, go] = useAddress();
  const [held, setHeld] = useState<Node>();
  const { data: nodes = [], hasNextPage, isFetching, error, fetchNextPage } = list;
  const wanted = Math.max(1, Math.trunc(Number(address.get('place'))) || 1) - 1;
  useEffect(() => {
    if (wanted >= nodes.length - 1 && hasNextPage && !isFetching && !error) void fetchNextPage();
  }, [wanted, nodes.length, hasNextPage, isFetching, error, fetchNextPage]);

  const place = hasNextPage ? wanted : Math.max(0, Math.min(wanted, nodes.length - 1));
  const current = held ?? nodes[place];
  if (!current)
    return error ? <Problem error={error} /> : isFetching || hasNextPage ? <Loading /> : <Empty>{empty}</Empty>;

  const found = nodes.findIndex((node) => keyOf(node) === keyOf(current));
  const isGone = found < 0;
  const release = (): void => setHeld(undefined);
  const moveTo = (next: number) => () => {
    release();
    go({ place: next > 0 ? String(next + 1) : '' }, true);
  };
  const moves = isGone
    ? [{ key: 'j', name: 'Go on', run: release }]
    : [
        { key: 'j', name: 'Skip', disabled: found === nodes.length - 1 && !hasNextPage, run: moveTo(found + 1) },
        { key: 'k', name: 'Back', disabled: found === 0, run: moveTo(found - 1) },
      ];
  const position = {
    number: place + 1,
    isStale: list.isRefetching,
    isGone,
    moves,
    hold: () => setHeld(current),
    release,
  };
  return <Fragment key={keyOf(current)}>{children(current, position)}</Fragment>;
}

/** A card's decisions. The card stays until one has gone through. */
export function useCard({ isStale, isGone, moves, hold, release }: QueuePosition) {
  const { decide, busy, isPending, error } = useDecision();
  const mayWrite = useMayWrite();
  return {
    /** A card that has just been decided here is gone too, a moment before the next one shows. */
    mayDecide: mayWrite && (!isGone || isPending),
    busy: busy || isStale,
    error: error ?? (isGone && !isPending ? new Error('Someone else has decided on this meanwhile.') : null),
    moves: moves.map((move) => ({ ...move, disabled: move.disabled || isPending })),
    decide(change: Change, onDone?: () => void) {
      hold();
      decide(change, () => {
        release();
        onDone?.();
      });
    },
  };
}
