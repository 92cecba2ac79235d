import { type Box, centreX, centreY, overlapX, right } from './box.js';

/** The next text to one side. */
export interface Neighbour {
  /** Its index in the list that both are in: the page's lines, cells or slots. */
  index: number;
  /** The white space between the two, in heights of their type. */
  gap: number;
}

/** Where a text stands among the others of its page. */
export interface Placement {
  /** How far down its page it begins, from 0 to 1. */
  depth: number;
  over?: Neighbour;
  under?: Neighbour;
}

/** Looks a neighbour up in `list`, unless the gap to it exceeds `widestGap`. */
export const neighbourIn = <T>(
  list: readonly T[],
  neighbour: Neighbour | undefined,
  widestGap = Infinity,
): T | undefined => (neighbour && neighbour.gap <= widestGap ? list[neighbour.index] : undefined);

// Geometric tests on texts, shared by layout and extraction.
type Text = { box: Box };

/** The centre of one lies within the height of the other. */
export const onOneRow = ({ box: a }: Text, { box: b }: Text): boolean =>
  Math.abs(centreY(a) - centreY(b)) < Math.max(a.height, b.height) / 2;

export const inOneColumn = (a: Text, b: Text): boolean => overlapX(a.box, b.box) > 0;

/** Short texts in the order of a list that is set in columns: down the first, and then down the next. */
export function columnByColumn<T extends Text>(texts: readonly T[]): T[] {
  const columns: T[][] = [];
  let edge = -Infinity;
  for (const text of texts.toSorted((a, b) => a.box.x - b.box.x)) {
    if (text.box.x > edge) columns.push([]);
    columns.at(-1)!.push(text);
    edge = Math.max(edge, right(text.box));
  }
  return columns.flatMap((column) => column.sort((a, b) => a.box.y - b.box.y));
}

export const startsBefore = (a: Text, b: Text): boolean => a.box.x < b.box.x;

/** How far `lower` stands below `upper`, in its own heights. */
export const rowsBelow = (upper: Text, lower: Text): number =>
  (centreY(lower.box) - centreY(upper.box)) / lower.box.height;

/** They are set flush left, centred or flush right with each other. The upper one may begin at a later word. */
export const areAligned = ({ box: upper }: Text, { box: lower }: Text, start = upper): boolean =>
  [lower.x - start.x, centreX(lower) - centreX(upper), right(lower) - right(upper)].some(
    (offset) => Math.abs(offset) < upper.height,
  );

/** Raised print is at most this tall, and its middle is this much higher, in heights of the text before it. */
const [RAISED_SIZE, RISE] = [0.85, 0.08];

/** It is set small and high, close after another text, as the cents of a price may be. */
export const isRaisedAfter = ({ box }: Text, { box: before }: Text): boolean =>
  box.height <= RAISED_SIZE * before.height &&
  centreY(before) - centreY(box) >= RISE * before.height &&
  box.x - right(before) < before.height / 2;

/** Of several texts side by side, the one with the most horizontal overlap with another text. */
export const mostInLine = <T extends Text>(texts: readonly T[], { box }: Text): T =>
  texts.reduce((a, b) => (overlapX(b.box, box) > overlapX(a.box, box) ? b : a));

/** A centred heading may start this share of the page's width beyond a text that it heads. */
const HEADING_OVERHANG = 1 / 8;

/** The nearest heading above a text that starts over it or to its left. `headings` are sorted from the top. */
export const headingOver = <T extends Text>(headings: readonly T[], { box }: Text, pageWidth: number): T | undefined =>
  headings.findLast(
    (heading) => heading.box.y < box.y - 1 && heading.box.x < right(box) + HEADING_OVERHANG * pageWidth,
  );

/** Whether a text follows a heading in a list that is set in columns: it is under it, or in a later column. */
export const comesAfter = ({ box }: Text, { box: heading }: Text, pageWidth: number): boolean =>
  box.x > right(heading) || (box.y > heading.y && heading.x < right(box) + HEADING_OVERHANG * pageWidth);
