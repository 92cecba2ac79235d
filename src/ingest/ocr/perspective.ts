import { type Box, centreX, centreY, composed, enclosing, overlapY } from '../../domain/box.js';
import {
  cornersOf,
  invertedProjection,
  type Point,
  projectedPoint,
  type Projection,
  projectionOnto,
} from '../../domain/projection.js';
import { areaOf, enclosingBoxes, median, padded, toFractions } from '../geometry.js';
import type { BinarisedScan } from '../image/binarised-scan.js';
import type { GrayImage } from '../image/gray-image.js';
import { findPaperCorners } from '../image/paper-corners.js';
import { skewOf } from '../image/skew.js';
import { fittedSlope } from './crop-line.js';
import type { PrintedLine } from './find-lines.js';

/** Opposite edges of a page that differ by less than this angle, in radians, are parallel. */
const PARALLEL = 0.035;
/** The glyphs needed to measure a line's slope, and the lines needed to measure how slopes change down the page. */
const MIN_GLYPHS = 10;
const MIN_LINES = 5;
const MAX_LINES = 80;
/** From about this slope, the line finder breaks a line up. */
const STEEP = 0.1;
/** Lines fan out if they diverge by this many glyph heights, and the median error is under this share of the fan. */
const MIN_FAN = 3;
const MAX_MISS = 0.15;
/** The range of margin slopes that is tried, and how much better than vertical margins they must align line ends. */
const [STEEPEST_MARGIN, MARGIN_STEP] = [0.3, 0.01];
const MIN_GAIN = 1.3;
/** The slopes of lines are measured no better than this. */
const SLOPE_ERROR = 0.003;
/** This share of the lines may lie off the paper: false lines in the wood grain of a desk. */
const MAX_OUTSIDE = 0.1;

/** A line of print by its middle, its slope and its ends. */
interface FittedLine extends Point {
  slope: number;
  box: Box;
}

const fitLine = ({ box, glyphs }: PrintedLine): FittedLine => ({
  x: centreX(box),
  y: centreY(box),
  slope: fittedSlope(glyphs, box),
  box,
});

const endsOf = ({ x, y, slope, box }: FittedLine): Point[] =>
  [-box.width / 2, box.width / 2].map((half) => ({ x: x + half, y: y + slope * half }));

const fitLongLines = (lines: readonly PrintedLine[]): FittedLine[] =>
  lines
    .filter(({ kind, glyphs }) => kind === 'level' && glyphs.length >= MIN_GLYPHS)
    .sort((a, b) => b.box.width - a.box.width)
    .slice(0, MAX_LINES)
    .map(fitLine);

/** Lines far from level are found in short pieces, each too short to measure. Their glyphs together show the slope. */
function fitSteepLines(lines: readonly PrintedLine[], glyphSize: number): FittedLine[] {
  const pieces = lines.filter(
    ({ kind, glyphs }) => kind === 'level' && glyphs.length > 2 && glyphs.length < MIN_GLYPHS,
  );
  const climbOf = ({ glyphs }: PrintedLine): number => {
    const [first, last] = [glyphs.reduce((a, b) => (b.x < a.x ? b : a)), glyphs.reduce((a, b) => (b.x > a.x ? b : a))];
    return (centreY(last) - centreY(first)) / Math.max(3 * glyphSize, last.x - first.x);
  };
  return [1, -1].flatMap((way) => {
    const steep = pieces.filter((piece) => way * climbOf(piece) > STEEP);
    if (steep.length < Math.max(MIN_LINES, pieces.length / 4)) return [];
    const region = enclosing(steep);
    const glyphs = lines.filter(({ box }) => overlapY(box, region) > 0).flatMap((line) => line.glyphs);
    const slope = Math.tan(skewOf(glyphs, glyphSize));
    return way * slope > STEEP ? steep.map((piece) => ({ ...fitLine(piece), slope })) : [];
  });
}

/** The corners of a page whose edges are visible and not parallel. */
function cornersByEdges(image: GrayImage): Point[] | undefined {
  const corners = findPaperCorners(image);
  if (!corners) return undefined;
  const angle = (from: number, to: number): number =>
    Math.atan2((corners[to]!.y - corners[from]!.y) * image.height, (corners[to]!.x - corners[from]!.x) * image.width);
  const taper = Math.max(Math.abs(angle(0, 1) - angle(3, 2)), Math.abs(angle(0, 3) - angle(1, 2)));
  return taper > PARALLEL ? corners : undefined;
}

/** The lines' slope at the origin and its growth per pixel down (Theil–Sen). Undefined if they do not fan out. */
function fanOf(fits: readonly FittedLine[], height: number, glyphSize: number): [number, number] | undefined {
  if (fits.length < MIN_LINES) return undefined;
  const levels = fits.map((fit) => fit.y - fit.slope * fit.x);
  const span = Math.max(...levels) - Math.min(...levels);
  const growth = median(
    fits.flatMap((a, i) =>
      fits.flatMap((b, j) =>
        levels[j]! - levels[i]! > span / 4 ? (b.slope - a.slope) / (levels[j]! - levels[i]!) : [],
      ),
    ),
  );
  const slope = median(fits.map((fit, at) => fit.slope - growth * levels[at]!));
  const miss = median(fits.map((fit, at) => Math.abs(fit.slope - slope - growth * levels[at]!)));
  const fan = Math.abs(growth) * span;
  const parting = (fan * enclosing(fits).width) / glyphSize;
  return parting > MIN_FAN && miss < MAX_MISS * fan && span > height / 8 ? [slope, growth] : undefined;
}

/** Searches for the margins' lean at the origin, and its growth across, that best aligns the levelled lines' ends. */
function marginsOf(ends: readonly Point[], width: number, glyphSize: number): [number, number] {
  const counts = new Float32Array(Math.ceil((8 * width) / glyphSize));
  const alignment = (lean: number, growth: number): number => {
    counts.fill(0);
    let pairs = 0;
    for (const { x, y } of ends) {
      const band = Math.round(counts.length / 2 + (2 * (x - lean * y)) / (1 + growth * y) / glyphSize);
      pairs += (counts[band] ?? 0) + ((counts[band - 1] ?? 0) + (counts[band + 1] ?? 0)) / 2;
      counts[band]!++;
    }
    return pairs;
  };
  let [best, most]: [[number, number], number] = [[0, 0], MIN_GAIN * alignment(0, 0)];
  for (let lean = -STEEPEST_MARGIN; lean <= STEEPEST_MARGIN; lean += MARGIN_STEP) {
    for (let taper = -STEEPEST_MARGIN; taper <= STEEPEST_MARGIN; taper += 2 * MARGIN_STEP) {
      // One margin alone fits any taper, so the least is preferred.
      const score = alignment(lean, taper / width) * (1 - Math.abs(taper) / 2);
      if (score > most) [best, most] = [[lean, taper / width], score];
    }
  }
  return best;
}

/** The corners around the print of a page whose lines fan out. */
function cornersByLines(
  { image, source, toSource, glyphSize }: BinarisedScan,
  lines: readonly PrintedLine[],
  fits: readonly FittedLine[],
): Point[] | undefined {
  const centred = (fit: FittedLine): FittedLine => ({
    ...fit,
    x: fit.x - image.width / 2,
    y: fit.y - image.height / 2,
  });
  const fan = fanOf(fits.map(centred), image.height, glyphSize);
  if (!fan) return undefined;

  const levelled = ({ x, y }: Point): Point => ({ x: x / (1 + fan[1] * x), y: (y - fan[0] * x) / (1 + fan[1] * x) });
  const withWords = lines
    .filter(({ glyphs }) => glyphs.length > 2)
    .map(fitLine)
    .map(centred);
  const [lean, growth] = marginsOf(withWords.flatMap(endsOf).map(levelled), image.width, glyphSize);
  const flat = (point: Point): Point => {
    const { x, y } = levelled({ x: point.x - image.width / 2, y: point.y - image.height / 2 });
    return { x: (x - lean * y) / (1 + growth * y), y: y / (1 + growth * y) };
  };
  const shown = (point: Point): Point => {
    const down = point.y / (1 - growth * point.y);
    const across = point.x * (1 + growth * down) + lean * down;
    const x = across / (1 - fan[1] * across);
    return { x: x + image.width / 2, y: down * (1 + fan[1] * x) + fan[0] * x + image.height / 2 };
  };
  const around = (point: Point): Box => padded({ ...point, width: 0, height: 0 }, 4 * glyphSize);
  const print = enclosingBoxes(lines.flatMap(({ box }) => cornersOf(box).map(flat).map(around)));
  if (areaOf(print) > 4 * areaOf(image)) return undefined;
  const toPhoto = composed(toSource, toFractions(source));
  return cornersOf(print).map((corner) => projectedPoint(shown(corner), [...toPhoto, 0, 0]));
}

/** The mean deviation of some lines' directions from their median, in radians. Each line is given by its two ends. */
function spreadOf(lines: readonly Point[][]): number {
  const ways = lines.map(([from, to]) => ({ x: to!.x - from!.x, y: to!.y - from!.y }));
  const angles = ways.map(({ x, y }) => Math.atan2(ways[0]!.x * y - ways[0]!.y * x, ways[0]!.x * x + ways[0]!.y * y));
  const usual = median(angles);
  return angles.reduce((sum, angle) => sum + Math.abs(angle - usual), 0) / Math.max(1, angles.length);
}

/** Whether a perspective keeps the lines on the page and makes them parallel. Torn or curled pages give false ones. */
function straightens(
  perspective: Projection,
  { source, toSource }: BinarisedScan,
  fits: readonly FittedLine[],
): boolean {
  const inPhoto = fits.map((fit) => endsOf(fit).map((end) => projectedPoint(end, [...toSource, 0, 0])));
  const toFlat = invertedProjection(perspective);
  const flat = inPhoto.map((ends) =>
    ends.map(({ x, y }) => projectedPoint({ x: x / source.width, y: y / source.height }, toFlat)),
  );
  const isOnPage = ({ x, y }: Point): boolean => Math.min(x, y) > 0 && Math.max(x, y) < 1;
  const inPixels = flat.map((ends) => ends.map(({ x, y }) => ({ x: x * source.width, y: y * source.height })));
  const outside = flat.filter((ends) => !ends.every(isOnPage));
  return outside.length <= MAX_OUTSIDE * flat.length && spreadOf(inPixels) < spreadOf(inPhoto) / 2 + SLOPE_ERROR;
}

/** If a page was photographed at an angle, the projection from fractions of the flat page to fractions of the photo. */
export function findPerspective(scan: BinarisedScan, lines: readonly PrintedLine[]): Projection | undefined {
  const long = fitLongLines(lines);
  const fits = [...long, ...fitSteepLines(lines, scan.glyphSize).slice(0, MAX_LINES)];
  for (const find of [() => cornersByEdges(scan.source), () => cornersByLines(scan, lines, fits)]) {
    const corners = find();
    const perspective = corners && projectionOnto(corners);
    // Steep pieces share one estimated slope, so they look parallel in the photo even where their lines fan out.
    const trials = long.length > 1 && long.length < fits.length ? [fits, long] : [fits];
    if (perspective && trials.some((some) => straightens(perspective, scan, some))) return perspective;
  }
  return undefined;
}
