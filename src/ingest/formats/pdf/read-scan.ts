import { composed, type Box, transformed } from '../../../domain/box.js';
import type { RawPage, Word } from '../../../domain/page.js';
import { invertedProjection, projected } from '../../../domain/projection.js';
import { MOST_PIXELS_READ } from '../../limits.js';
import type { ScanReader } from '../../ocr/scan-reader.js';
import { damagedPage } from './damage.js';
import { hasDamagedPicture } from './damaged-pictures.js';
import type { Drawing } from './drawing.js';
import { embeddedScan } from './embedded-scan.js';
import { inverted, type PageView } from './frame.js';
import { holdsCentre } from './regions.js';
import { render } from './render.js';

/** Pixels along a page's longer side: A4 at 200 dpi, and at 300 dpi. */
const SHORTEST_SIDE = 2340;
const LONGEST_SIDE = 3510;
/** Pixels a point, 150 dpi, below which a poster's small print is lost. */
const LEAST_SCALE = 150 / 72;

const area = (box: Box): number => box.width * box.height;

/** The resolution of the page's main picture, so that it is not resampled, within what reading needs. */
function scaleFor(shown: PageView, { images }: Drawing): number {
  const side = Math.max(shown.width, shown.height);
  const main = images.reduce<Drawing['images'][number] | undefined>(
    (a, b) => (a && area(a.box) >= area(b.box) ? a : b),
    undefined,
  );
  const native = main ? Math.sqrt(area({ ...main.box, ...main.pixels }) / area(main.box)) : 0;
  const wanted = Math.max(Math.min(native || 0, LONGEST_SIDE / side), SHORTEST_SIDE / side, LEAST_SCALE);
  return Math.min(wanted, Math.sqrt(MOST_PIXELS_READ / (shown.width * shown.height)));
}

/** An image that cannot be decoded is drawn as nothing, which must not pass for a blank page. */
function checkDecoded({ pdfium: { c } }: PageView, { images }: Drawing): void {
  for (const { object } of images) {
    const bitmap = c.FPDFImageObj_GetBitmap(object);
    if (!bitmap) throw damagedPage('picture');
    c.FPDFBitmap_Destroy(bitmap);
  }
}

/** Reads a whole page from its pixels. Where its `sound` words stand, in the frame of `layer`, they are kept instead. */
export async function readScan(
  shown: PageView,
  drawing: Drawing,
  layer: Omit<RawPage, 'number' | 'source'>,
  scanReader: () => Promise<ScanReader>,
): Promise<Omit<RawPage, 'number'>> {
  if (await hasDamagedPicture(shown, drawing.images)) throw damagedPage('picture');
  const scale = scaleFor(shown, drawing);
  const embedded = embeddedScan(shown, drawing, scale);
  const image = embedded ?? render(shown, { x: 0, y: 0, width: shown.width, height: shown.height }, scale);
  const scan = await (await scanReader()).readPage(image);

  if (scan.words.length === 0 && !embedded) checkDecoded(shown, drawing);

  const toScan = composed(layer.toDisplay, inverted(scan.toDisplay));
  const turned = toScan[0] < Math.abs(toScan[1]);
  const toFlat = scan.perspective && invertedProjection(scan.perspective);
  const placed = (box: Box): Box =>
    toFlat
      ? transformed(projected(transformed(box, layer.toDisplay), toFlat), inverted(scan.toDisplay))
      : transformed(box, toScan);
  const sound = layer.words.map((word): Word => ({
    ...word,
    box: placed(word.box),
    ...(turned && { sideways: true, turns: undefined }),
  }));
  const level = sound.filter((word) => !word.sideways);
  const read = scan.words.filter((word) => !level.some((other) => holdsCentre(other.box, word.box)));
  const drawn = drawing.images.length === 0 && layer.rules.length > 0;
  return {
    ...scan,
    source: sound.length > 0 ? 'mixed' : 'ocr',
    words: [...sound, ...read],
    rules: drawn ? layer.rules.map(placed) : scan.rules,
  };
}
