/** At least five dashes, since three may be a range sign, as in "50---1000 V". */
const DASHED_LEADER = /[-‐‑‒–—−－]{5,}|[-‐‑‒–—−－](?: [-‐‑‒–—−－](?= )){4,}/g;

/** The lower end of a range that is known to lie below zero: a diode drop, a cold temperature, or one before a plus sign. */
const NEGATIVE_START =
  /^(?:0\.[3-7] ?V? ?(?:to|~)|[2-6][05] ?(?:[°º˚]? ?C|℃)? ?(?:to|~).{2,8}(?:C|℃)|[\d.]+ ?\S{0,2} ?(?:to|~) ?\+)/;
const LONGEST_START = 24;

/**
 * Replaces each dash of a leader (the row of dashes between a name and its figure) with `filler`. A minus sign cannot
 * be told from a leader that touches it, so the last dash is kept only where the figure must be negative.
 */
export const withLeadersAs = (text: string, filler: string): string =>
  text.search(DASHED_LEADER) < 0
    ? text
    : text.replace(DASHED_LEADER, (dashes, start: number) => {
        const end = start + dashes.length;
        const filled = dashes.replace(/\S/g, filler);
        return NEGATIVE_START.test(text.slice(end, end + LONGEST_START)) ? `${filled.slice(0, -1)}-` : filled;
      });
