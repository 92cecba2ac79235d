import { bottom, type Box, composed, right, transformed } from '../../../domain/box.js';
import type { ErrorReport } from '../../../domain/errors.js';
import type { RawPage, Word } from '../../../domain/page.js';
import { areaOf, holdsCentre, median, overlaps, padded, regionToPixels, scaleWithin } from '../../geometry.js';
import type { GrayImage } from '../../image/gray-image.js';
import { MAX_PIXELS_READ } from '../../limits.js';
import { between, type PageView, turned } from './frame.js';
import { findLettering } from './lettering.js';
import type { ReadRegion } from './region-reader.js';
import type { Region } from './regions.js';
import { render } from './render.js';

/** In pixels a point: 216 dpi for OCR, and half of that for the quick check for lettering. */
const READING_SCALE = 3;
const PREVIEW_SCALE = 1.5;
/** In points. */
const PADDING = 2;
/** What is read from a picture with less confidence is mostly line art taken for letters. */
const MIN_CONFIDENCE = 0.45;
/** In points. A thicker sideways word is a watermark or the like. It is not blanked out, as print lies under it. */
const THICKEST_SIDEWAYS = 20;

/** Unread print is reported from this many lines and this share of the image. A drawing's labels cover less. */
const [MIN_UNREAD_LINES, MIN_UNREAD_SHARE] = [8, 0.05];
/** In points. A narrower or lower image is a logo, a formula or a one-column drawing, and is never reported. */
const SMALLEST_BLOCK = { width: 300, height: 120 };

const ILLEGIBLE_PICTURE: ErrorReport = {
  code: 'ILLEGIBLE_PICTURE',
  message:
    'Part of the page is a picture of print that could not be read, so its facts are missing. If it is not in Latin script, name its language with --lang, such as --lang jpn.',
};

function isUnreadText(region: Box, unread: readonly Box[], image: GrayImage): boolean {
  const area = unread.reduce((sum, box) => sum + areaOf(box), 0);
  const isBlock = region.width >= SMALLEST_BLOCK.width && region.height >= SMALLEST_BLOCK.height;
  return isBlock && unread.length >= MIN_UNREAD_LINES && area >= MIN_UNREAD_SHARE * image.width * image.height;
}

type Found = Pick<RawPage, 'words' | 'rules' | 'error'>;

/** Renders a region, and paints over the words that are already known. */
function renderUnknown(view: PageView, box: Box, wanted: number, known: readonly Box[]): GrayImage {
  const scale = scaleWithin(box, wanted, MAX_PIXELS_READ);
  const image = render(view, box, scale);
  const { width, height, pixels } = image;
  for (const word of known) {
    const place = transformed(word, regionToPixels(box, scale));
    const [from, to] = [Math.max(0, Math.floor(place.x)), Math.min(width, Math.ceil(right(place)))];
    const [top, maxY] = [Math.max(0, Math.round(place.y)), Math.min(height, Math.round(bottom(place)))];
    if (from >= to || top >= maxY) continue;
    const corners = [top * width + from, top * width + to - 1, (maxY - 1) * width + from, (maxY - 1) * width + to - 1];
    const paper = median(corners.map((at) => pixels[at]!));
    for (let y = top; y < maxY; y++) pixels.fill(paper, y * width + from, y * width + to);
  }
  return image;
}

/** Reads regions by OCR. Returns their rules, and the words that are not among the text layer's `trusted` ones. */
export async function readRegions(
  view: PageView,
  regions: readonly Region[],
  trusted: readonly Word[],
  readRegion: ReadRegion,
): Promise<Found> {
  const known = trusted.filter(
    (word) => !word.sideways || Math.min(word.box.width, word.box.height) < THICKEST_SIDEWAYS,
  );
  const found: Found = { words: [], rules: [] };
  for (const region of regions) {
    const { turns = 0 } = region;
    const upright = turned(view, turns);
    const toUpright = between(view, upright);
    const outer = padded(region.box, PADDING);
    const box = transformed(outer, toUpright);
    const reach = padded(outer, PADDING);
    const taken = known.filter((word) => overlaps(word.box, reach)).map((word) => transformed(word.box, toUpright));
    const certain = !region.threshold;
    if (region.threshold) {
      const { minLetters, minCoverage, tallestLetter } = region.threshold;
      const preview = renderUnknown(upright, box, PREVIEW_SCALE, taken);
      const { letters, coverage } = findLettering(preview, tallestLetter * PREVIEW_SCALE);
      if (letters < minLetters || coverage < minCoverage) continue;
    }
    const image = renderUnknown(upright, box, READING_SCALE, taken);
    const read = await readRegion(image);
    if (!certain && isUnreadText(box, read.unread ?? [], image)) found.error = ILLEGIBLE_PICTURE;
    const [across, down] = [box.width / image.width, box.height / image.height];
    const toPage = composed([across, 0, 0, down, box.x, box.y], between(upright, view));
    const words = read.words
      .filter((word) => certain || word.confidence >= MIN_CONFIDENCE)
      .map((word) => ({ ...word, box: transformed(word.box, toPage), ...(turns > 0 && { sideways: true, turns }) }))
      .filter((word) => !known.some((other) => holdsCentre(other.box, word.box)));
    found.words.push(...words);
    known.push(...words);
    if (!certain) found.rules.push(...read.rules.map((rule) => transformed(rule, toPage)));
  }
  return found;
}
