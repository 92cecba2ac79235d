import { useEffect, useRef, useState } from 'react';
import { type Change, useChange } from '../graphql.ts';

/** The longest pause within a double click. Nobody reads a value and decides on it in less. */
const LOCKOUT_MS = 500;

export interface DecisionState {
  decide(change: Change, onDone?: () => void): void;
  /** While true, `decide` does nothing. */
  busy: boolean;
  isPending: boolean;
  error: Error | null;
}

/**
 * Sends decisions one at a time. It ignores any in the first moments after its component appears or a decision is done,
 * so that the second half of a double click cannot decide on the next item.
 */
export function useDecision(): DecisionState {
  const { mutate, isPending, error } = useChange();
  const [isReady, setReady] = useState(false);
  // A second press can come before React has shown the first.
  const sent = useRef(false);
  useEffect(() => {
    if (isReady || isPending) return;
    const timer = setTimeout(() => {
      sent.current = false;
      setReady(true);
    }, LOCKOUT_MS);
    return () => clearTimeout(timer);
  }, [isReady, isPending]);
  function decide(change: Change, onDone?: () => void) {
    if (!isReady || sent.current) return;
    sent.current = true;
    setReady(false);
    mutate(change, { onSuccess: onDone });
  }
  return { decide, busy: !isReady, isPending, error };
}
