import { type Box, bottom, centreX, centreY, enclosing, overlapX, overlapY, right } from '../../../domain/box.js';
import type { Word } from '../../../domain/page.js';
import { intersection } from './clip.js';
import type { Drawing } from './drawing.js';
import type { Frame } from './frame.js';

/** What a picture must show to be worth reading. Sizes are in points. */
interface Threshold {
  width: number;
  fewestLetters: number;
  tallestLetter: number;
  /** The share of it that letters take up: less of a graph or a drawing than of a table. */
  leastCoverage: number;
}

/** A part of a page whose text is only in its pixels. Without a threshold it is known to hold text. */
export interface Region {
  box: Box;
  threshold?: Threshold;
  /** The quarter turns clockwise that set its text upright. */
  turns?: number;
}

const LOGO: Threshold = { width: 20, fewestLetters: 2, tallestLetter: 80, leastCoverage: 0.035 };
/** A first page holds most of a document's facts, and three words of it are worth reading. */
const FRONT_PASSAGE: Threshold = { width: 90, fewestLetters: 14, tallestLetter: 40, leastCoverage: 0.035 };
/** What is left of a retyped scan is a few lines on a whole page. */
const BACKDROP: Threshold = { ...FRONT_PASSAGE, leastCoverage: 0 };
const PASSAGE: Threshold = { width: 120, fewestLetters: 14, tallestLetter: 30, leastCoverage: 0.055 };

/** The shares of the page's height in which a letterhead and a footer lie. */
const HEAD = 0.17;
const FOOT = 0.12;
const SHORTEST_PICTURE = 7;
/** A copyright line, a company's legal form, or the code of a patent's title. */
const NAMES_ISSUER = /^(?:©.*|(?:inc|incorporated|corp|corporation|ltd|llc|gmbh)[.,]*|\(54\))$/i;
const FIGURE_CAPTION = /^(?:fig(?:ure|ura|ur)?|abb(?:ildung)?)(?![a-z])/i;
/** How far above or below its figure a caption stands, in points. */
const CAPTION_REACH = 30;
/** An outlined letter takes about this many path segments. */
const SEGMENTS_A_LETTER = 12;
/** In points, along the text and across it. Illegible words this close to each other are read as one passage. */
const [GARBLED_ALONG, GARBLED_ACROSS] = [40, 12];

interface Cluster {
  box: Box;
  weight: number;
}

/** Joins boxes that lie within `across` and `down` of each other, adding up their weights. */
export function cluster(items: readonly Cluster[], across: number, down: number): Cluster[] {
  const clusters: Cluster[] = [];
  for (let item of items) {
    // A cluster that has grown may reach those that were passed.
    for (let grown = true; grown;) {
      grown = false;
      for (let at = clusters.length - 1; at >= 0; at--) {
        const other = clusters[at]!;
        if (!(overlapY(other.box, item.box) > -down && overlapX(other.box, item.box) > -across)) continue;
        item = { box: enclosing([item, other]), weight: item.weight + other.weight };
        clusters.splice(at, 1);
        grown = true;
      }
    }
    clusters.push(item);
  }
  return clusters;
}

/** The passages that some illegible words make, each of words that are turned alike. */
export const findGarbled = (words: readonly Word[]): Region[] =>
  [0, 1, 2, 3].flatMap((turns) => {
    const boxes = words.filter((word) => (word.turns ?? 0) === turns).map(({ box }) => ({ box, weight: 1 }));
    const [across, down] = turns % 2 ? [GARBLED_ACROSS, GARBLED_ALONG] : [GARBLED_ALONG, GARBLED_ACROSS];
    return cluster(boxes, across, down).map(({ box }) => ({ box, turns }));
  });

export const clipped = (box: Box, { width, height }: Frame): Box => intersection(box, { x: 0, y: 0, width, height });

export function holdsCentre(outer: Box, inner: Box): boolean {
  const x = centreX(inner);
  const y = centreY(inner);
  return x > outer.x && x < right(outer) && y > outer.y && y < bottom(outer);
}

export const fillsPage = (box: Box, page: Frame): boolean => box.width * box.height > 0.9 * page.width * page.height;

/**
 * The pictures and outlines that may be text. OCR costs many times what a text layer does, so a logo is read only on
 * a first page whose text does not say who issued it, and what is captioned as a figure is not even decoded.
 */
export function findPictures(page: Frame, drawing: Drawing, words: readonly Word[], firstPage: boolean): Region[] {
  // A picture often comes in strips, which touch.
  const images = cluster(
    drawing.images.map(({ box }) => ({ box: clipped(box, page), weight: Infinity })),
    1,
    1,
  );
  const outlines = drawing.outlines.map(({ box, segments }) => ({
    box: clipped(box, page),
    weight: segments / SEGMENTS_A_LETTER,
  }));
  const marks = [...images.filter(({ box }) => Math.min(box.width, box.height) > 3), ...outlines];
  const logoWanted = firstPage && !words.some((word) => NAMES_ISSUER.test(word.text));
  const isFigure = (box: Box): boolean =>
    words.some(
      (word) =>
        overlapX(word.box, box) > -CAPTION_REACH &&
        overlapY(word.box, box) > -CAPTION_REACH &&
        FIGURE_CAPTION.test(word.text),
    );

  return cluster(marks, 9, 4).flatMap(({ box, weight }) => {
    if (weight === Infinity && fillsPage(box, page)) return [{ box, threshold: firstPage ? BACKDROP : PASSAGE }];
    const marginal = bottom(box) < HEAD * page.height || box.y > (1 - FOOT) * page.height;
    if (marginal && !logoWanted && box.width < page.width / 2) return [];
    const threshold = marginal && logoWanted ? LOGO : firstPage ? FRONT_PASSAGE : PASSAGE;
    if (box.width < threshold.width || box.height < SHORTEST_PICTURE || weight < threshold.fewestLetters) return [];
    return threshold !== LOGO && isFigure(box) ? [] : [{ box, threshold }];
  });
}
