import { readFile } from 'node:fs/promises';
import type * as OpenType from 'opentype.js';
import { FactloomError } from '../../domain/errors.js';
import type { Random } from '../../domain/random.js';
import { ALPHABET } from '../../ml/handwriting/alphabet.js';
import { trimmed, type UprightInk } from '../../ml/handwriting/ink.js';
import { measureLines } from '../../ml/handwriting/line-geometry.js';
import { scalesOf } from '../../ml/handwriting/straighten.js';
import { importForTraining } from './optional-package.js';

type Point = [x: number, y: number];

interface Glyph {
  contours: Point[][];
  advance: number;
}

/** Line segments for each curve, and scan lines for each row of pixels. */
const [CURVE_STEPS, SCAN_LINES] = [4, 3];
/** The size at which a font is measured, and ordinary text to measure it by. */
const [EM, SPECIMEN] = [90, 'The people of a small town had been asking for their own bridge over the river'];

function contoursOf(commands: readonly OpenType.PathCommand[]): Point[][] {
  const contours: Point[][] = [];
  for (const command of commands) {
    if (command.type === 'Z') continue;
    if (command.type === 'M') contours.push([]);
    const contour = contours.at(-1)!;
    if (command.type === 'Q' || command.type === 'C') {
      const controls: Point[] = [contour.at(-1)!, [command.x1, command.y1]];
      if (command.type === 'C') controls.push([command.x2, command.y2]);
      for (let step = 1; step < CURVE_STEPS; step++) {
        const t = step / CURVE_STEPS;
        let points: Point[] = [...controls, [command.x, command.y]];
        while (points.length > 1) {
          points = points
            .slice(1)
            .map(([x, y], i) => [t * x + (1 - t) * points[i]![0], t * y + (1 - t) * points[i]![1]]);
        }
        contour.push(points[0]!);
      }
    }
    contour.push([command.x, command.y]);
  }
  return contours;
}

/** Fills contours by their winding: each edge adds its direction to everything on its right. */
function fill(contours: readonly Point[][]): UprightInk {
  let [left, top, right, bottom] = [0, 0, 0, 0];
  for (const contour of contours) {
    for (const [x, y] of contour) {
      left = Math.min(left, Math.floor(x));
      top = Math.min(top, Math.floor(y));
      right = Math.max(right, Math.ceil(x));
      bottom = Math.max(bottom, Math.ceil(y));
    }
  }
  const [width, height] = [right - left + 2, bottom - top + 1];
  const steps = new Float32Array(width * height);
  for (const contour of contours) {
    contour.forEach(([x0, y0], i) => {
      const [x1, y1] = contour[(i + 1) % contour.length]!;
      const last = (Math.max(y0, y1) - top) * SCAN_LINES;
      for (let line = Math.ceil((Math.min(y0, y1) - top) * SCAN_LINES); line < last; line++) {
        const x = Math.max(0, x0 + ((x1 - x0) * (top + line / SCAN_LINES - y0)) / (y1 - y0) - left);
        const at = Math.floor(line / SCAN_LINES) * width + Math.floor(x);
        steps[at]! += Math.sign(y1 - y0) * (1 - (x % 1));
        steps[at + 1]! += Math.sign(y1 - y0) * (x % 1);
      }
    });
  }
  const pixels = new Uint8Array(steps.length);
  for (let i = 0, winding = 0; i < steps.length; i++) {
    winding += steps[i]!;
    pixels[i] = 255 * Math.min(1, Math.abs(winding) / SCAN_LINES);
  }
  return trimmed({ width, height, pixels, left, top });
}

/** A handwriting font. It renders words already straightened, like those that are cut from a page. */
export class Font {
  /** Its lower-case letters look like capitals. */
  readonly capitalsOnly: boolean;
  private readonly upright: (point: Point) => Point;

  private constructor(private readonly glyphs: Map<string, Glyph>) {
    const heights = (letter: string): number[] =>
      glyphs.get(letter)?.contours.flatMap((c) => c.map(([, y]) => -y)) ?? [];
    const top = (letter: string): number => Math.max(...heights(letter));
    this.capitalsOnly = top('n') > 0.8 * top('h') && -Math.min(...heights('p')) < 0.2 * top('p');

    const ink = this.asDesigned(SPECIMEN);
    const box = { x: ink.left, y: ink.top, width: ink.width, height: ink.height };
    const geometry = measureLines([[{ ink, box }]])[0]!;
    const [{ across, down }, middle] = [scalesOf(geometry), geometry.middle(box.width / 2)];
    this.upright = ([x, y]) => [(x + geometry.slant * (y - middle)) * across, (y - middle) * down];
  }

  /** Reads a TrueType, OpenType or WOFF file. */
  static async load(file: string): Promise<Font> {
    const { default: openType } = await importForTraining<{ default: typeof OpenType }>('opentype.js');
    const glyphs = new Map<string, Glyph>();
    try {
      const font = openType.parse(new Uint8Array(await readFile(file)).buffer);
      for (const letter of ALPHABET) {
        const glyph = font.charToGlyph(letter);
        const contours = contoursOf(glyph.getPath(0, 0, EM).commands);
        const advance = ((glyph.advanceWidth ?? 0) * EM) / font.unitsPerEm;
        if (glyph.index && (contours.length || letter === ' ')) glyphs.set(letter, { contours, advance });
      }
    } catch (cause) {
      throw new FactloomError('CORRUPT_FILE', `${file} is not a font that can be read. Remove it.`, { cause });
    }
    return new Font(glyphs);
  }

  has(text: string): boolean {
    return [...text].every((letter) => this.glyphs.has(letter));
  }

  /** With its own slant and proportions, 90 pixels to the em, and the baseline at zero. */
  asDesigned(text: string): UprightInk {
    return fill(this.outline(text, () => ({ scale: 1, lift: 0, gap: 0 })));
  }

  /** No two of a hand's letters are alike, so each is sized and placed a little differently. */
  write(word: string, random: Random): UprightInk {
    const [jitter, tracking] = [random.between(0, 1), random.between(-0.03, 0.06)];
    const contours = this.outline(word, () => ({
      scale: 1 + jitter * random.between(-0.18, 0.18),
      lift: jitter * random.between(-0.03, 0.03) * EM,
      gap: (tracking + jitter * random.between(-0.04, 0.04)) * EM,
    }));
    return fill(contours.map((contour) => contour.map(this.upright)));
  }

  private outline(text: string, vary: () => { scale: number; lift: number; gap: number }): Point[][] {
    let pen = 0;
    return [...text].flatMap((letter) => {
      const { contours = [], advance = EM / 3 } = this.glyphs.get(letter) ?? {};
      const [{ scale, lift, gap }, start] = [vary(), pen];
      pen += advance * scale + gap;
      return contours.map((contour) => contour.map(([x, y]): Point => [start + x * scale, y * scale - lift]));
    });
  }
}
