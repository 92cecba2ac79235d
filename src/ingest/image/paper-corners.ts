import type { Point } from '../../domain/projection.js';
import type { GrayImage } from './gray-image.js';
import { tonesAt } from './tones.js';

/** Each edge is searched for along this many rays from the image's border, in steps of 1 / `STEPS` of the image. */
const RAYS = 40;
const STEPS = 500;
/** A ray has reached the paper after this many steps on it in a row. The wood grain of a desk is shorter. */
const STEPS_ON_PAPER = 6;
/** Paper and desk must differ by at least this much in tone. */
const MIN_CONTRAST = 14;
/** The share of the rays that must meet one straight edge, and by how many steps they may miss it. */
const MIN_SUPPORT = 0.3;
const TOLERANCE = 1.5;

/** An edge at `depth + slope * along`, both in fractions of the picture. */
interface Edge {
  depth: number;
  slope: number;
}

/** The straight line that most of the points (along, depth) lie on. */
function edgeThrough(points: readonly Point[]): Edge | undefined {
  let [best, most]: [Edge | undefined, number] = [undefined, MIN_SUPPORT * RAYS];
  for (const [at, a] of points.entries()) {
    for (const b of points.slice(at + RAYS / 8)) {
      const slope = (b.y - a.y) / (b.x - a.x);
      const depth = a.y - slope * a.x;
      // Of lines that the same points lie near, the nearest wins.
      const support = points.reduce((sum, { x, y }) => {
        const miss = (STEPS * Math.abs(depth + slope * x - y)) / TOLERANCE;
        return miss < 1 ? sum + 1 - miss ** 2 / 4 : sum;
      }, 0);
      if (support > most && Math.abs(slope) < 1) [best, most] = [{ depth, slope }, support];
    }
  }
  return best;
}

/**
 * The corners of a page that lies on a darker or lighter ground, clockwise from the top left, in fractions of the
 * picture. Undefined unless all four edges show.
 */
export function findPaperCorners({ width, height, pixels }: GrayImage): Point[] | undefined {
  const toneAt = (x: number, y: number): number => pixels[Math.floor(y * height) * width + Math.floor(x * width)]!;
  const places = Array.from({ length: RAYS }, (_, ray) => (ray + 0.5) / RAYS);
  const medianTone = (tones: number[]): number => tonesAt(Uint8Array.from(tones), [0.5])[0]!;
  const [near, far] = [1 / STEPS, 1 - 1 / STEPS];
  const ground = medianTone(
    places.flatMap((at) => [toneAt(at, near), toneAt(at, far), toneAt(near, at), toneAt(far, at)]),
  );
  const middle = places.map((at) => 0.3 + 0.4 * at);
  const paper = medianTone(
    middle.flatMap((at) => [toneAt(at, at), toneAt(at, 1 - at), toneAt(at, 0.5), toneAt(0.5, at)]),
  );
  if (Math.abs(paper - ground) < MIN_CONTRAST) return undefined;

  const isPaper = (tone: number): boolean => tone > (paper + ground) / 2 === paper > ground;
  const edgeFrom = (isUpright: boolean, fromEnd: boolean): Edge | undefined => {
    const depthAt = (step: number): number => (fromEnd ? STEPS - step : step) / STEPS;
    const hits = places.flatMap((along) => {
      for (let step = 0.5, run = 0; step < STEPS / 2; step++) {
        run = isPaper(isUpright ? toneAt(depthAt(step), along) : toneAt(along, depthAt(step))) ? run + 1 : 0;
        // Paper that reaches the border has no edge there.
        if (run === STEPS_ON_PAPER) return step > run ? { x: along, y: depthAt(step - run + 1) } : [];
      }
      return [];
    });
    return edgeThrough(hits);
  };
  const [left, right] = [edgeFrom(true, false), edgeFrom(true, true)];
  const [top, foot] = [edgeFrom(false, false), edgeFrom(false, true)];
  if (!left || !right || !top || !foot) return undefined;
  const corner = (upright: Edge, level: Edge): Point => {
    const x = (upright.depth + upright.slope * level.depth) / (1 - upright.slope * level.slope);
    return { x, y: level.depth + level.slope * x };
  };
  return [corner(left, top), corner(right, top), corner(right, foot), corner(left, foot)];
}
