import type { Box } from '../../../domain/box.js';
import type { GrayImage } from '../../image/gray-image.js';
import { displayed, type PageView } from './frame.js';
import type { Pdfium } from './pdfium.js';
import { render } from './render.js';

/** What a glyph looks like, whatever its size. */
export interface Shape {
  /** The ink of its bounding box on a coarse grid, with unit length. */
  grid: Float32Array;
  /** In ems: its width, and its top and bottom above the baseline. */
  width: number;
  top: number;
  bottom: number;
  /** The loops that it closes, which tell θ from 0. */
  holes: number;
}

export interface Match {
  text: string;
  distance: number;
}

const GRID = 10;
/** Pixels to the em: enough to tell θ from 0. */
const EM = 40;
const INK = 96;
const OTHER_TOPOLOGY = 0.03;

const ASCII = String.fromCharCode(...Array.from({ length: 94 }, (_, i) => 33 + i));
const LATIN = `${ASCII}°±µ×–—•®©™`;
/** The signs of ratings and units. Greek letters that look like Latin ones are left to those. Δ and Ω go by the Symbol font's own code points. */
const SIGNS = 'αβγδεηθλμ\u00b5πρστφω\u2206ΘΣΦ\u2126™°±×≤≥≈−+=<>∞•→√′″♦∅∗~()';
const SPECIMENS = {
  Helvetica: LATIN,
  'Helvetica-Bold': LATIN,
  'Times-Roman': LATIN,
  'Times-Bold': LATIN,
  Symbol: SIGNS,
};

/** One less the Euler number, from the patterns of two by two pixels (Gray, 1971). */
function countHoles(ink: Box, inked: (x: number, y: number) => boolean): number {
  let turns = 0;
  for (let y = ink.y; y <= ink.y + ink.height; y++) {
    for (let x = ink.x; x <= ink.x + ink.width; x++) {
      const [corner, opposite] = [inked(x, y), inked(x - 1, y - 1)];
      const count = Number(corner) + Number(opposite) + Number(inked(x - 1, y)) + Number(inked(x, y - 1));
      turns += count === 1 ? 1 : count === 3 ? -1 : count === 2 && corner === opposite ? -2 : 0;
    }
  }
  return Math.max(0, 1 - turns / 4);
}

/** Undefined where nothing is printed. `baseline` is a row of the image. */
function measure({ width, height, pixels }: GrayImage, baseline: number): Shape | undefined {
  let [left, top, far, low] = [width, height, -1, -1];
  // The corners show the paper, which may be dark.
  const paper = [pixels[0]!, pixels[width - 1]!, pixels.at(-width)!, pixels.at(-1)!].sort((a, b) => a - b)[2]!;
  const inked = (x: number, y: number): boolean =>
    x >= 0 && y >= 0 && x < width && y < height && Math.abs(pixels[y * width + x]! - paper) >= INK;
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (!inked(x, y)) continue;
      left = Math.min(left, x);
      far = Math.max(far, x);
      top = Math.min(top, y);
      low = y;
    }
  }
  if (far < 0) return undefined;

  const grid = new Float32Array(GRID * GRID);
  const [across, down] = [far - left + 1, low - top + 1];
  const samples = 3 * GRID;
  for (let row = 0; row < samples; row++) {
    const line = (top + Math.floor(((row + 0.5) * down) / samples)) * width + left;
    for (let column = 0; column < samples; column++) {
      const ink = Math.abs(pixels[line + Math.floor(((column + 0.5) * across) / samples)]! - paper);
      grid[Math.floor(row / 3) * GRID + Math.floor(column / 3)]! += ink;
    }
  }
  const soft = blurred(grid);
  const length = Math.hypot(...soft) || 1;
  return {
    grid: soft.map((value) => value / length),
    width: across / EM,
    top: (baseline - top) / EM,
    bottom: (baseline - low - 1) / EM,
    holes: countHoles({ x: left, y: top, width: across, height: down }, inked),
  };
}

/** Spreads ink to neighbouring cells, so that weight and serifs matter less than form. */
function blurred(grid: Float32Array): Float32Array {
  return grid.map((value, cell) => {
    const column = cell % GRID;
    const beside = (column > 0 ? grid[cell - 1]! : value) + (column < GRID - 1 ? grid[cell + 1]! : value);
    return 3 * value + beside + (grid[cell - GRID] ?? value) + (grid[cell + GRID] ?? value);
  });
}

/** The shape of the glyph whose ink lies in `ink`, drawn with the page's own font. */
export function shapeAt(view: PageView, ink: Box, baseline: number, size: number): Shape | undefined {
  const margin = size / EM;
  const region = {
    x: ink.x - margin,
    y: ink.y - margin,
    width: ink.width + 2 * margin,
    height: ink.height + 2 * margin,
  };
  if (Math.max(region.width, region.height) > 4 * size) return undefined;
  return measure(render(view, region, EM / size), ((baseline - region.y) * EM) / size);
}

function drawSpecimens(pdfium: Pdfium): { text: string; shape: Shape }[] {
  const { c } = pdfium;
  const document = c.FPDF_CreateNewDocument();
  const specimens = [];
  for (const [font, characters] of Object.entries(SPECIMENS)) {
    const page = c.FPDFPage_New(document, 0, 1.5 * EM, 1.5 * EM);
    const object = pdfium.withString(font, 'utf8', (name) => c.FPDFPageObj_NewTextObj(document, name, EM));
    c.FPDFPageObj_Transform(object, 1, 0, 0, 1, 0.2 * EM, 0.4 * EM);
    c.FPDFPage_InsertObject(page, object);
    const view = displayed(pdfium, page);
    for (const text of font === 'Symbol' ? characters : [...characters, '°C']) {
      pdfium.withString(text, 'utf16le', (string) => c.FPDFText_SetText(object, string));
      const shape = measure(render(view, { x: 0, y: 0, width: view.width, height: view.height }, 1), 1.1 * EM);
      if (shape) specimens.push({ text: text.replace('\u2206', 'Δ').replace('μ', 'µ').normalize('NFC'), shape });
    }
    c.FPDF_ClosePage(page);
  }
  c.FPDF_CloseDocument(document);
  return specimens;
}

let specimens: ReturnType<typeof drawSpecimens> | undefined;

function distance(a: Shape, b: Shape): number {
  let likeness = 0;
  for (let cell = 0; cell < GRID * GRID; cell++) likeness += a.grid[cell]! * b.grid[cell]!;
  const misplaced = (a.top - b.top) ** 2 + (a.bottom - b.bottom) ** 2 + (a.width - b.width) ** 2 / 2;
  return 1 - likeness + misplaced + (a.holes === b.holes ? 0 : OTHER_TOPOLOGY);
}

/** The characters of PDFium's built-in fonts that a shape resembles, the closest first. */
export function matchShape(pdfium: Pdfium, shape: Shape): Match[] {
  specimens ??= drawSpecimens(pdfium);
  const matches = specimens.map((specimen) => ({ text: specimen.text, distance: distance(shape, specimen.shape) }));
  return matches.sort((a, b) => a.distance - b.distance);
}
