import { type Box, bottom, composed, overlapX, overlapY, right, transformed } from '../../../domain/box.js';
import type { ErrorReport } from '../../../domain/errors.js';
import type { RawPage, Word } from '../../../domain/page.js';
import type { GrayImage } from '../../image/gray-image.js';
import { MOST_PIXELS_READ } from '../../limits.js';
import { between, type PageView, turned } from './frame.js';
import { findLettering } from './lettering.js';
import type { ReadRegion } from './region-reader.js';
import { holdsCentre, type Region } from './regions.js';
import { render } from './render.js';

/** Pixels a point: 216 dpi for reading, and half of that for a first look. */
const READING_SCALE = 3;
const LOOKING_SCALE = 1.5;
/** In points. */
const PADDING = 2;
/** What is read from a picture with less confidence is mostly line art taken for letters. */
const LEAST_CONFIDENCE = 0.45;
/** In points. The box of a thicker slanted word, such as a watermark, lies over print that is still to be read. */
const THICKEST_SIDEWAYS = 20;

/** A picture of text has this many lines, and those that were not read cover this share of it. A figure's labels cover less. */
const [FEWEST_UNREAD_LINES, LEAST_UNREAD_SHARE] = [8, 0.05];
/** In points. A picture that is narrower or lower is a logo, a formula or a figure in one column. */
const SMALLEST_BLOCK = { width: 300, height: 120 };

const ILLEGIBLE_PICTURE: ErrorReport = {
  code: 'ILLEGIBLE_PICTURE',
  message:
    'Part of the page is a picture of print that could not be read, so its facts are missing. If it is not in Latin script, name its language with --lang, such as --lang jpn.',
};

function isUnreadText(region: Box, unread: readonly Box[], image: GrayImage): boolean {
  const area = unread.reduce((sum, { width, height }) => sum + width * height, 0);
  const isBlock = region.width >= SMALLEST_BLOCK.width && region.height >= SMALLEST_BLOCK.height;
  return isBlock && unread.length >= FEWEST_UNREAD_LINES && area >= LEAST_UNREAD_SHARE * image.width * image.height;
}

type Found = Pick<RawPage, 'words' | 'rules' | 'error'>;

/** A region as pixels, without the words that are known already. */
function picture(view: PageView, box: Box, wanted: number, known: readonly Box[]): GrayImage {
  const scale = Math.min(wanted, Math.sqrt(MOST_PIXELS_READ / (box.width * box.height)));
  const image = render(view, box, scale);
  const { width, height, pixels } = image;
  for (const word of known) {
    const place = transformed(word, [scale, 0, 0, scale, -box.x * scale, -box.y * scale]);
    const [from, to] = [Math.max(0, Math.floor(place.x)), Math.min(width, Math.ceil(right(place)))];
    const [top, low] = [Math.max(0, Math.round(place.y)), Math.min(height, Math.round(bottom(place)))];
    if (from >= to || top >= low) continue;
    const corners = [top * width + from, top * width + to - 1, (low - 1) * width + from, (low - 1) * width + to - 1];
    const paper = corners.map((at) => pixels[at]!).sort((a, b) => a - b)[2]!;
    for (let y = top; y < low; y++) pixels.fill(paper, y * width + from, y * width + to);
  }
  return image;
}

const padded = ({ x, y, width, height }: Box): Box => ({
  x: x - PADDING,
  y: y - PADDING,
  width: width + 2 * PADDING,
  height: height + 2 * PADDING,
});

/** The words and rules in those regions that show text besides the `sound` words of the text layer. */
export async function readRegions(
  view: PageView,
  regions: readonly Region[],
  sound: readonly Word[],
  readRegion: ReadRegion,
): Promise<Found> {
  const known = sound.filter((word) => !word.sideways || Math.min(word.box.width, word.box.height) < THICKEST_SIDEWAYS);
  const found: Found = { words: [], rules: [] };
  for (const region of regions) {
    const { turns = 0 } = region;
    const upright = turned(view, turns);
    const toUpright = between(view, upright);
    const box = transformed(padded(region.box), toUpright);
    const reach = padded(padded(region.box));
    const taken = known
      .filter((word) => overlapY(word.box, reach) > 0 && overlapX(word.box, reach) > 0)
      .map((word) => transformed(word.box, toUpright));
    const certain = !region.threshold;
    if (region.threshold) {
      const { fewestLetters, leastCoverage, tallestLetter } = region.threshold;
      const { letters, coverage } = findLettering(
        picture(upright, box, LOOKING_SCALE, taken),
        tallestLetter * LOOKING_SCALE,
      );
      if (letters < fewestLetters || coverage < leastCoverage) continue;
    }
    const image = picture(upright, box, READING_SCALE, taken);
    const read = await readRegion(image);
    if (!certain && isUnreadText(box, read.unread ?? [], image)) found.error = ILLEGIBLE_PICTURE;
    const toPage = composed(
      [box.width / image.width, 0, 0, box.height / image.height, box.x, box.y],
      between(upright, view),
    );
    const words = read.words
      .map((word) => ({ ...word, box: transformed(word.box, toPage), ...(turns > 0 && { sideways: true, turns }) }))
      .filter(
        (word) =>
          (certain || word.confidence >= LEAST_CONFIDENCE) && !known.some((other) => holdsCentre(other.box, word.box)),
      );
    found.words.push(...words);
    known.push(...words);
    if (!certain) found.rules.push(...read.rules.map((rule) => transformed(rule, toPage)));
  }
  return found;
}
