import { constants, getPriority, setPriority } from 'node:os';

/** Lets queries go first on a busy machine. Child processes started afterwards inherit the priority. */
export function lowerPriority(): void {
  // Keep a priority that is lower already: only root may raise it.
  setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
}
