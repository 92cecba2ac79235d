import { composed } from '../../../domain/box.js';
import type { RawPage } from '../../../domain/page.js';
import { checkPixels } from '../../limits.js';
import type { ScanReader } from '../../ocr/scan-reader.js';
import { decodeFonts } from './decode-fonts.js';
import { type Drawing, readDrawing } from './drawing.js';
import { between, type Frame, type PageView, turned } from './frame.js';
import { readGlyphs } from './glyphs.js';
import { findHidden } from './hidden-text.js';
import { mendFigures } from './mend-figures.js';
import { readRegions } from './read-regions.js';
import { readScan } from './read-scan.js';
import { clipped, cluster, fillsPage, findPictures } from './regions.js';
import { joinRules } from './rules.js';
import { dominantTurns, findWords, type LayerWord } from './words.js';

/** A stamp, a watermark or a running head has fewer words than this. */
const FEWEST_WORDS = 40;
/** The share of a page that a scan covers at the least. */
const SCAN_COVERAGE = 0.6;
/** In points. Illegible words this close to each other are read as one passage. */
const [GARBLED_ACROSS, GARBLED_DOWN] = [40, 12];

/** Whether the page's body is in its pixels, so that its orientation and skew are unknown too. */
function isScan(page: Frame, drawing: Drawing, sound: number, unsound: number): boolean {
  if (sound >= FEWEST_WORDS) return false;
  if (sound === 0) return unsound + drawing.images.length + drawing.outlines.length + drawing.strokes > 0;
  const pictured = drawing.images.reduce(
    (sum, { box }) => sum + clipped(box, page).width * clipped(box, page).height,
    0,
  );
  return pictured > SCAN_COVERAGE * page.width * page.height;
}

/** An OCR layer in Cyrillic, Greek or Chinese was made by an engine that knew the script, which ours may not. */
function inOtherScript(words: readonly LayerWord[]): boolean {
  const foreign = words.filter(({ word }) => /[^\P{L}\p{sc=Latin}µ]{2}/u.test(word.text));
  return foreign.length > words.length / 2;
}

/** Takes a page's text layer where it is sound, and reads the rest from the pixels. */
export async function readPdfPage(
  shown: PageView,
  number: number,
  scanReader: () => Promise<ScanReader>,
): Promise<RawPage> {
  const text = readGlyphs(shown);
  decodeFonts(shown, text);
  const turns = dominantTurns(text.glyphs);
  const upright = turned(shown, turns);
  const drawing = readDrawing(upright);
  for (const { pixels } of drawing.images) checkPixels(pixels.width, pixels.height);

  const words = findWords(text.glyphs, shown, upright, turns);
  const hidden = findHidden(upright, words, drawing);
  if (hidden.size > FEWEST_WORDS && inOtherScript([...hidden])) hidden.clear();
  const visible = words.filter((word) => !hidden.has(word));
  const illegible = visible.filter((word) => word.illegible && !word.word.sideways);
  const layer = {
    width: upright.width,
    height: upright.height,
    words: visible.filter((word) => !word.illegible).map(({ word }) => word),
    rules: drawing.rules,
    toDisplay: composed(between(upright, shown), [1 / shown.width, 0, 0, 1 / shown.height, 0, 0]),
  };
  if (isScan(upright, drawing, layer.words.length, illegible.length)) {
    const scan = await readScan(shown, drawing, layer, scanReader);
    // Where our engine can read nothing, an old OCR layer is the best that there is.
    const fallBack = scan.error && hidden.size > FEWEST_WORDS;
    return fallBack ? { ...layer, number, source: 'text', words: words.map(({ word }) => word) } : { ...scan, number };
  }

  const garbled = cluster(
    illegible.map(({ word }) => ({ box: word.box, weight: 1 })),
    GARBLED_ACROSS,
    GARBLED_DOWN,
  );
  const regions = [...garbled, ...findPictures(upright, drawing, layer.words, number === 1)];
  const retyped =
    drawing.images.some(({ box }) => fillsPage(box, upright)) && text.fonts.every((font) => !font.embedded);
  const read = await readRegions(upright, regions, layer.words, scanReader);
  return {
    ...layer,
    number,
    source: read.words.length > 0 ? 'mixed' : 'text',
    words: [...(retyped ? mendFigures(layer.words) : layer.words), ...read.words],
    rules: read.rules.length > 0 ? joinRules([...layer.rules, ...read.rules]) : layer.rules,
  };
}
