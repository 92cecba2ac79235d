import { type Box, composed, transformed } from '../../../domain/box.js';
import type { RawPage, Word } from '../../../domain/page.js';
import { invertedProjection, projected } from '../../../domain/projection.js';
import { areaOf, boxOfSize, holdsCentre, inverted, scaleWithin } from '../../geometry.js';
import { MAX_PIXELS_READ } from '../../limits.js';
import type { ScanReader } from '../../ocr/scan-reader.js';
import { hasDamagedPicture } from './damaged-pictures.js';
import { embeddedScan } from './embedded-scan.js';
import type { PageView } from './frame.js';
import type { PageGraphics } from './graphics.js';
import { damagedPage } from './raw-streams.js';
import { render } from './render.js';

/** Pixels along a page's longer side: A4 at 200 dpi, and at 300 dpi. */
const SHORTEST_SIDE = 2340;
const LONGEST_SIDE = 3510;
/** Pixels a point, 150 dpi, below which a poster's small print is lost. */
const MIN_SCALE = 150 / 72;

/** The scale of the page's largest image, to avoid resampling, but within the range that OCR needs. */
function scaleFor(shown: PageView, { images }: PageGraphics): number {
  const side = Math.max(shown.width, shown.height);
  const [main] = images.toSorted((a, b) => areaOf(b.box) - areaOf(a.box));
  const native = main ? Math.sqrt(areaOf(main.pixels) / areaOf(main.box)) : 0;
  const wanted = Math.max(Math.min(native || 0, LONGEST_SIDE / side), SHORTEST_SIDE / side, MIN_SCALE);
  return scaleWithin(shown, wanted, MAX_PIXELS_READ);
}

/** PDFium renders nothing for an image that it cannot decode, which must not be mistaken for a blank page. */
function checkDecoded({ pdfium: { c } }: PageView, { images }: PageGraphics): void {
  for (const { object } of images) {
    const bitmap = c.FPDFImageObj_GetBitmap(object);
    if (!bitmap) throw damagedPage('picture');
    c.FPDFBitmap_Destroy(bitmap);
  }
}

/** Reads a whole page by OCR. The words of `layer`, its trusted text layer, replace what OCR reads in their places. */
export async function readScan(
  shown: PageView,
  graphics: PageGraphics,
  layer: Omit<RawPage, 'number' | 'source'>,
  scanReader: () => Promise<ScanReader>,
): Promise<Omit<RawPage, 'number'>> {
  if (await hasDamagedPicture(shown, graphics.images)) throw damagedPage('picture');
  const scale = scaleFor(shown, graphics);
  const embedded = embeddedScan(shown, graphics, scale);
  const image = embedded ?? render(shown, boxOfSize(shown), scale);
  const scan = await (await scanReader()).readPage(image);

  if (scan.words.length === 0 && !embedded) checkDecoded(shown, graphics);

  const toScan = composed(layer.toDisplay, inverted(scan.toDisplay));
  const turned = toScan[0] < Math.abs(toScan[1]);
  const toFlat = scan.perspective && invertedProjection(scan.perspective);
  const placed = (box: Box): Box =>
    toFlat
      ? transformed(projected(transformed(box, layer.toDisplay), toFlat), inverted(scan.toDisplay))
      : transformed(box, toScan);
  const trusted = layer.words.map((word): Word => ({
    ...word,
    box: placed(word.box),
    ...(turned && { sideways: true, turns: undefined }),
  }));
  const level = trusted.filter((word) => !word.sideways);
  const read = scan.words.filter((word) => !level.some((other) => holdsCentre(other.box, word.box)));
  const drawn = graphics.images.length === 0 && layer.rules.length > 0;
  return {
    ...scan,
    source: trusted.length > 0 ? 'mixed' : 'ocr',
    words: [...trusted, ...read],
    rules: drawn ? layer.rules.map(placed) : scan.rules,
  };
}
