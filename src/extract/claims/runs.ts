import { claimReferences } from '../../values/claim-references.js';
import { type ClaimsHeading, closesClaims, opensNextPart } from './headings.js';
import { bareNumberIn, type ClaimNumber } from './numbers.js';
import type { Segment } from './segments.js';

/** A numbered paragraph with what follows it up to the next. */
export interface Item {
  number: ClaimNumber;
  segments: Segment[];
}

/** Items that are numbered in sequence. They may be claims, or the steps or embodiments of a description. */
export interface Run {
  heading?: Segment;
  items: Item[];
  /** It is followed by a closing line that offices print only after claims. */
  closed: boolean;
}

/** Claims may be missing from the numbers of a run, but no more than this many in a row. */
const LONGEST_GAP = 30;
/** After a gap of more pages than this, only the very next number continues a run. */
const MAX_PAGES_APART = 1;
/** A heading may be followed by this many paragraphs, such as a date of receipt, before its first claim. */
const LONGEST_PREAMBLE = 4;
/** This many segments ahead are searched for a better match for a number. */
const LOOK_AHEAD = 60;
/** A claim has at least this many characters in its first paragraph, unless a colon ends that. */
const SHORTEST_OPENING = 12;

/** A speck or a line number may follow the full stop. */
export const endsSentence = (text: string): boolean =>
  /(?:[.。．][\]"'”’)]?(?: \S{1,3})?|ed ?[)\]])$/.test(text.slice(-8));

const textAfterNumber = ({ text, number }: Segment): string => text.slice(number!.end);

/** A step within a claim begins with a lower-case letter, and a row of a table has few letters. */
function readsAsClaim(segment: Segment): boolean {
  const text = textAfterNumber(segment);
  return /^[([]?\P{Ll}|^[([]\p{L}{3}/u.test(text) && /\p{L}{3}|\p{Lo}/u.test(text.slice(0, SHORTEST_OPENING * 2));
}

const refersBack = (segment: Segment): boolean =>
  claimReferences(textAfterNumber(segment), segment.number!.first).dependsOn.length > 0;

/** Reads a document's segments once, from first to last. */
class RunFinder {
  readonly runs: Run[] = [];
  private open?: Run;
  private taken = new Set<number>();
  private heading?: { segment: Segment; at: number };

  constructor(private readonly segments: readonly Segment[]) {
    for (const [at, segment] of segments.entries()) {
      if (segment.heading) this.noteHeading(segment, at);
      else if (closesClaims(segment.text) || opensNextPart(segment.text)) this.close(closesClaims(segment.text));
      else if (!this.opensItem(segment, at)) this.append(segment, at);
    }
  }

  /** "Amended claims" may be followed by "What is claimed is:". */
  private noteHeading(segment: Segment, at: number): void {
    this.heading = { segment: segment.heading!.set ? segment : (this.headingOver(at) ?? segment), at };
  }

  private headingOver(at: number): Segment | undefined {
    return this.heading && at - this.heading.at <= LONGEST_PREAMBLE ? this.heading.segment : undefined;
  }

  private isMidClaim(): boolean {
    return this.open?.heading !== undefined && !endsSentence(this.open.items.at(-1)!.segments.at(-1)!.text);
  }

  private append(segment: Segment, at: number): void {
    if (!this.headingOver(at) || this.isMidClaim()) this.open?.items.at(-1)!.segments.push(segment);
  }

  private close(closed: boolean): void {
    if (this.open) this.open.closed = closed;
    this.open = this.heading = undefined;
  }

  private opensItem(segment: Segment, at: number): boolean {
    const heading = this.headingOver(at);
    const number = segment.number ?? this.bareNumber(segment, at) ?? (heading && this.soleClaim(segment, at));
    if (!number) return false;
    if (heading ? !this.isRepeated(heading.heading!, number) : segment.number && this.startsAnew(segment, at)) {
      this.runs.push((this.open = { heading, items: [], closed: false }));
      this.taken = new Set();
    } else if (!this.open || !(heading || !segment.number || this.continues(segment, at))) return false;
    this.open!.items.push({ number, segments: [segment] });
    this.taken.add(number.first);
    this.heading = undefined;
    return true;
  }

  /** A number without a full stop counts only as the 1 under a heading, or as the next after a complete sentence. */
  private bareNumber(segment: Segment, at: number): ClaimNumber | undefined {
    const number = segment.isRow ? undefined : bareNumberIn(segment.text);
    if (!number) return undefined;
    if (number.first === 1) return this.headingOver(at) && !this.isMidClaim() ? number : undefined;
    if (!this.open || number.first !== this.expected() || !this.followsSentence(at)) return undefined;
    // Among claims that have their full stops, it may be the number of a line.
    const isUsual = !this.open.items[0]!.segments[0]!.number;
    const hasRival = this.ahead(at).some((other) => other.number?.first === number.first && readsAsClaim(other));
    return !hasRival && (isUsual || refersBack({ ...segment, number })) ? number : undefined;
  }

  /** A design's claim has no number, nor has any other that is the only one. OCR may also have lost a 1. */
  private soleClaim(segment: Segment, at: number): ClaimNumber | undefined {
    const isPreamble = this.segments
      .slice(at + 1, at + 1 + LONGEST_PREAMBLE)
      .some(({ number, heading }) => heading || (number && (number.first === 1 || this.heading!.segment.heading!.set)));
    const isSentence = !segment.isRow && /^\S{0,3} ?\p{Lu}.* \p{Ll}+/u.test(segment.text.slice(0, 100));
    const follows = at === this.heading!.at + 1 && segment.text.length >= SHORTEST_OPENING;
    return follows && isSentence && !isPreamble && !this.isMidClaim()
      ? { first: 1, last: 1, end: 0, misread: false }
      : undefined;
  }

  /** Some applications have "Claims" at the head of each page of them. */
  private isRepeated({ set }: ClaimsHeading, { first }: ClaimNumber): boolean {
    return this.open?.heading !== undefined && this.open.heading.heading!.set === set && first === this.expected();
  }

  private expected(): number {
    return this.open!.items.at(-1)!.number.last + 1;
  }

  private followsSentence(at: number): boolean {
    return at === 0 || endsSentence(this.segments[at - 1]!.text);
  }

  private startsAnew(segment: Segment, at: number): boolean {
    if (segment.number!.first !== 1 || !readsAsClaim(segment)) return false;
    if (!this.open) return true;
    // Within claims, a 1 is a step's number, or what OCR has left of another claim's.
    const next = this.nextClaimNumber(at);
    if (next !== undefined && next > 2 && next === this.expected() + 1) return false;
    return !this.open.heading || (this.followsSentence(at) && !refersBack(segment));
  }

  private ahead(at: number): Segment[] {
    const segments = this.segments.slice(at + 1, at + LOOK_AHEAD);
    const end = segments.findIndex(({ heading }) => heading);
    return end < 0 ? segments : segments.slice(0, end);
  }

  private nextClaimNumber(at: number): number | undefined {
    return this.ahead(at).find((other) => other.number && readsAsClaim(other))?.number!.first;
  }

  private continues(segment: Segment, at: number): boolean {
    const [{ first }, expected] = [segment.number!, this.expected()];
    const isSure = refersBack(segment) || (this.followsSentence(at) && readsAsClaim(segment));
    if (first === expected) {
      if (isSure) return true;
      // In "… according to claim" / "2." the number ends a sentence, and in "comprising: 1. … 2. …" it is a step's.
      const hasRival = this.ahead(at).some(
        (other, i) => other.number?.first === first && this.followsSentence(at + 1 + i) && readsAsClaim(other),
      );
      return !hasRival && (readsAsClaim(segment) || this.followsSentence(at));
    }
    const isNear = segment.page - this.open!.items.at(-1)!.segments[0]!.page <= MAX_PAGES_APART;
    if (!isSure || !isNear || segment.offset > 0) return false;
    const next = this.nextClaimNumber(at);
    if (next === expected + 1 || refersBack(segment)) return true;
    return !this.taken.has(first) && (first - expected <= LONGEST_GAP || next === first + 1) && next !== expected;
  }
}

export const runsIn = (segments: readonly Segment[]): Run[] => new RunFinder(segments).runs;
