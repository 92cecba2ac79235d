import { matchesIn, type Span } from '../../../values/span.js';

/** A span of a text that may be a name. `how` tells by which pattern it was found, and becomes a cue. */
export type NameMatch = Span & { how: string };

/** The first group that took part in each match of a pattern, which needs the flags `d` and `g`. */
export const groupMatches = (text: string, pattern: RegExp, how: string): NameMatch[] =>
  matchesIn(text, pattern).map((match) => {
    const [start, end] = match.indices!.slice(1).find(Boolean)!;
    return { start, end, how };
  });
