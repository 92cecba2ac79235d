import { constants, getPriority, setPriority } from 'node:os';

/** Lets queries go first on a busy machine. Processes that this one starts from now on inherit it. */
export function yieldToQueries(): void {
  // Only root may raise a priority that is lower already.
  setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
}
