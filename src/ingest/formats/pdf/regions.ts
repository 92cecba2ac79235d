import { type Box, bottom, enclosing, overlapX, overlapY, right } from '../../../domain/box.js';
import type { Drawing } from './drawing.js';
import type { Frame } from './frame.js';

/** A part of a page whose text, if it has any, is only in its pixels. */
export interface Region {
  box: Box;
  /** A picture with fewer letter-like marks than this is a drawing. */
  fewestLetters: number;
}

/** The shares of the page's height in which a letterhead and a footer lie. */
const HEAD = 0.17;
const FOOT = 0.12;
const LOGO_LETTERS = 2;
/** About three words. */
const PASSAGE_LETTERS = 14;
// In points.
const SMALLEST_LOGO = { width: 20, height: 7 };
const SMALLEST_PASSAGE = { width: 90, height: 7 };
/** An outlined letter takes about this many path segments. */
const SEGMENTS_A_LETTER = 12;

interface Cluster {
  box: Box;
  weight: number;
}

/** Joins boxes that lie within `across` and `down` of each other, adding up their weights. */
export function cluster(items: readonly Cluster[], across: number, down: number): Cluster[] {
  let clusters: Cluster[] = [];
  for (let item of items) {
    for (;;) {
      const { box } = item;
      const near = clusters.filter((other) => overlapX(other.box, box) > -across && overlapY(other.box, box) > -down);
      if (near.length === 0) break;
      clusters = clusters.filter((other) => !near.includes(other));
      item = { box: enclosing([item, ...near]), weight: near.reduce((sum, other) => sum + other.weight, item.weight) };
    }
    clusters.push(item);
  }
  return clusters;
}

export function clipped(box: Box, page: Frame): Box {
  const [x, y] = [Math.max(0, box.x), Math.max(0, box.y)];
  return {
    x,
    y,
    width: Math.max(0, Math.min(page.width, right(box)) - x),
    height: Math.max(0, Math.min(page.height, bottom(box)) - y),
  };
}

/** The pictures and outlines that may be text. A logo repeats on every page, so only the first page's is read. */
export function findPictures(page: Frame, drawing: Drawing, firstPage: boolean): Region[] {
  // A picture often comes in strips, which touch.
  const images = cluster(
    drawing.images.map(({ box }) => ({ box: clipped(box, page), weight: Infinity })),
    1,
    1,
  );
  const outlines = drawing.outlines.map((box) => ({
    box: clipped(box, page),
    weight: box.segments / SEGMENTS_A_LETTER,
  }));
  const marks = [...images.filter(({ box }) => Math.min(box.width, box.height) > 3), ...outlines];

  return cluster(marks, 9, 4).flatMap(({ box, weight }) => {
    const marginal = bottom(box) < HEAD * page.height || box.y > (1 - FOOT) * page.height;
    if (marginal && !firstPage && box.width < page.width / 2) return [];
    const logo = marginal && firstPage;
    const smallest = logo ? SMALLEST_LOGO : SMALLEST_PASSAGE;
    const fewestLetters = logo ? LOGO_LETTERS : PASSAGE_LETTERS;
    return box.width < smallest.width || box.height < smallest.height || weight < fewestLetters
      ? []
      : [{ box, fewestLetters }];
  });
}
