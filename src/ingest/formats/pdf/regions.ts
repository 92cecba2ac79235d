import { bottom, type Box, enclosing } from '../../../domain/box.js';
import type { Word } from '../../../domain/page.js';
import { areaOf, areNear, clipped } from '../../geometry.js';
import type { Frame } from './frame.js';
import type { PageGraphics } from './graphics.js';

/** What a picture must show to be worth reading. Sizes are in points. */
interface Threshold {
  width: number;
  minLetters: number;
  tallestLetter: number;
  /** The share of it that letters must cover. They cover less of a graph or a drawing than of a table. */
  minCoverage: number;
}

/** A part of a page to be read by OCR. One without a threshold is known to hold text. */
export interface Region {
  box: Box;
  threshold?: Threshold;
  /** The quarter turns clockwise that set its text upright. */
  turns?: number;
}

const LOGO: Threshold = { width: 20, minLetters: 2, tallestLetter: 80, minCoverage: 0.035 };
/** A first page holds most of a document's facts, and three words of it are worth reading. */
const FIRST_PAGE_TEXT: Threshold = { width: 90, minLetters: 14, tallestLetter: 40, minCoverage: 0.035 };
/** The full-page image behind a retyped scan keeps only the few lines that were not retyped. */
const BACKDROP: Threshold = { ...FIRST_PAGE_TEXT, minCoverage: 0 };
const LATER_PAGE_TEXT: Threshold = { width: 120, minLetters: 14, tallestLetter: 30, minCoverage: 0.055 };

/** The shares of the page's height in which a letterhead and a footer lie. */
const HEAD = 0.17;
const FOOT = 0.12;
const SHORTEST_PICTURE = 7;
/** A copyright line, a company's legal form, or the code of a patent's title. */
const NAMES_ISSUER = /^(?:©.*|(?:inc|incorporated|corp|corporation|ltd|llc|gmbh)[.,]*|\(54\))$/i;
const DRAWING_CAPTION = /^(?:fig(?:ure|ura|ur)?|abb(?:ildung)?)(?![a-z])/i;
/** How far a caption may be from its drawing, in points. */
const CAPTION_REACH = 30;
/** An outlined letter takes about this many path segments. */
const SEGMENTS_A_LETTER = 12;
/** In points, along the text and across it. Illegible words this close together are read as one region. */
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
        if (!areNear(other.box, item.box, across, down)) continue;
        item = { box: enclosing([item, other]), weight: item.weight + other.weight };
        clusters.splice(at, 1);
        grown = true;
      }
    }
    clusters.push(item);
  }
  return clusters;
}

/** Groups illegible words into regions, each of words with the same orientation. */
export const findGarbled = (words: readonly Word[]): Region[] =>
  [0, 1, 2, 3].flatMap((turns) => {
    const boxes = words.filter((word) => (word.turns ?? 0) === turns).map(({ box }) => ({ box, weight: 1 }));
    const [across, down] = turns % 2 ? [GARBLED_ACROSS, GARBLED_ALONG] : [GARBLED_ALONG, GARBLED_ACROSS];
    return cluster(boxes, across, down).map(({ box }) => ({ box, turns }));
  });

export const fillsPage = (box: Box, page: Frame): boolean => areaOf(box) > 0.9 * page.width * page.height;

/**
 * Finds the images and outlines that may be text. OCR costs many times what a text layer does, so a logo is read only
 * on a first page whose text does not name its issuer, and a drawing with a caption is not even decoded.
 */
export function findPictures(
  page: Frame,
  graphics: PageGraphics,
  words: readonly Word[],
  firstPage: boolean,
): Region[] {
  // An image often comes in strips that touch. A weight estimates the number of letters, which an image does not limit.
  const strips = graphics.images.map(({ box }) => ({ box: clipped(box, page), weight: Infinity }));
  const images = cluster(strips, 1, 1);
  const outlines = graphics.outlines.map(({ box, segments }) => ({
    box: clipped(box, page),
    weight: segments / SEGMENTS_A_LETTER,
  }));
  const marks = [...images.filter(({ box }) => Math.min(box.width, box.height) > 3), ...outlines];
  const logoWanted = firstPage && !words.some((word) => NAMES_ISSUER.test(word.text));
  const isCaptionedDrawing = (box: Box): boolean =>
    words.some((word) => areNear(word.box, box, CAPTION_REACH) && DRAWING_CAPTION.test(word.text));

  return cluster(marks, 9, 4).flatMap(({ box, weight }) => {
    if (weight === Infinity && fillsPage(box, page))
      return [{ box, threshold: firstPage ? BACKDROP : LATER_PAGE_TEXT }];
    const marginal = bottom(box) < HEAD * page.height || box.y > (1 - FOOT) * page.height;
    if (marginal && !logoWanted && box.width < page.width / 2) return [];
    const threshold = marginal && logoWanted ? LOGO : firstPage ? FIRST_PAGE_TEXT : LATER_PAGE_TEXT;
    if (box.width < threshold.width || box.height < SHORTEST_PICTURE || weight < threshold.minLetters) return [];
    return threshold !== LOGO && isCaptionedDrawing(box) ? [] : [{ box, threshold }];
  });
}
