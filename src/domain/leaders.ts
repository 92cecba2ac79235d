/** Three dashes may be a range sign, as in "50---1000 V". */
const DASHED_LEADER = /[-‐‑‒–—−－]{5,}|[-‐‑‒–—−－](?: [-‐‑‒–—−－](?= )){4,}/g;

/** The lower end of a range that is known to lie below zero: a diode drop, a cold temperature, or one before a plus sign. */
const NEGATIVE_START =
  /^(?:0\.[3-7] ?V? ?(?:to|~)|[2-6][05] ?(?:[°º˚]? ?C|℃)? ?(?:to|~).{2,8}(?:C|℃)|[\d.]+ ?\S{0,2} ?(?:to|~) ?\+)/;
const LONGEST_START = 24;

/**
 * Turns the rows of dashes that lead from a name to its figure into `filler`, dash for dash. A leader that touches its
 * figure has swallowed any minus sign, and gives its last dash back only where the figure cannot be positive.
 */
export const withLeadersAs = (text: string, filler: string): string =>
  text.search(DASHED_LEADER) < 0
    ? text
    : text.replace(DASHED_LEADER, (dashes, start: number) => {
        const end = start + dashes.length;
        const filled = dashes.replace(/\S/g, filler);
        return NEGATIVE_START.test(text.slice(end, end + LONGEST_START)) ? `${filled.slice(0, -1)}-` : filled;
      });
