import { composed } from '../../../domain/box.js';
import { reportOf } from '../../../domain/errors.js';
import type { RawPage, Word } from '../../../domain/page.js';
import { areaOf, clipped, holdsCentre, toFractions } from '../../geometry.js';
import type { ScanReader } from '../../ocr/scan-reader.js';
import { withColumnsJoined } from '../vertical-text.js';
import type { Annotations } from './annotations.js';
import { withCombsJoined } from './combs.js';
import { hasDamagedPicture } from './damaged-pictures.js';
import { decodeFonts } from './decode-fonts.js';
import { withFieldValues } from './field-values.js';
import { between, type Frame, type PageView } from './frame.js';
import { layerOf, type TextLayer } from './glyphs.js';
import type { PageGraphics } from './graphics.js';
import { damagedPage } from './raw-streams.js';
import { readRegions } from './read-regions.js';
import { readScan } from './read-scan.js';
import type { ReadRegion } from './region-reader.js';
import { fillsPage, findGarbled, findPictures } from './regions.js';
import { joinLines, withoutShortLines } from './rules.js';
import { joinSplitNumbers } from './split-numbers.js';
import { readVisibleContent } from './visible-text.js';
import { findWords, type LayerWord } from './words.js';

/** A stamp, a watermark or a running head has fewer words than this. */
const MIN_WORDS = 40;
/** The minimum share of a page that a scan covers. */
const SCAN_COVERAGE = 0.6;

function isCoveredByImages(page: Frame, { images }: PageGraphics): boolean {
  return images.reduce((sum, { box }) => sum + areaOf(clipped(box, page)), 0) > SCAN_COVERAGE * areaOf(page);
}

/** Whether the page must be read as a scan, given how many words of its text layer are trusted and untrusted. */
function isScan(page: Frame, graphics: PageGraphics, trusted: number, untrusted: number): boolean {
  if (trusted >= MIN_WORDS) return false;
  if (trusted === 0) return untrusted + graphics.images.length + graphics.outlines.length + graphics.strokes.length > 0;
  return isCoveredByImages(page, graphics);
}

/** An OCR layer in Cyrillic, Greek or Chinese was made by an engine that knew the script, which ours may not. */
function inOtherScript(words: readonly LayerWord[]): boolean {
  const foreign = words.filter(({ word }) => /[^\P{L}\p{sc=Latin}µ]{2}/u.test(word.text));
  return foreign.length > words.length / 2;
}

/** Reads one page: from its text layer where that can be trusted, and by OCR elsewhere. */
export async function readPdfPage(
  shown: PageView,
  { fields, firstObject }: Annotations,
  number: number,
  scanReader: () => Promise<ScanReader>,
  readRegion: ReadRegion,
): Promise<RawPage> {
  const { text, hidden, turns, upright, graphics } = readVisibleContent(shown);
  const wordsOf = (layer: TextLayer): LayerWord[] => {
    decodeFonts(shown, layer);
    return findWords(layer.glyphs, shown, upright, turns);
  };
  const visible = wordsOf(text);
  const ocrLayer = isCoveredByImages(upright, graphics) ? wordsOf(layerOf(hidden)) : [];
  if (ocrLayer.length > MIN_WORDS && inOtherScript(ocrLayer)) visible.push(...ocrLayer.splice(0));
  const illegible = visible.filter((word) => word.illegible && !word.style.diagonal).map(({ word }) => word);
  let trusted = {
    words: withColumnsJoined(visible.filter((word) => !word.illegible).map(({ word }) => word)),
    rules: graphics.rules,
  };
  if (fields.length > 0) {
    const typed = (words: LayerWord[]): Word[] =>
      words.filter(({ style }) => graphics.texts.get(style.object)!.root >= firstObject).map(({ word }) => word);
    trusted = withFieldValues(trusted, upright, fields, {
      shown: typed(visible),
      hidden: typed(wordsOf(layerOf(hidden))),
    });
  }
  const layer = {
    width: upright.width,
    height: upright.height,
    ...withCombsJoined(trusted),
    toDisplay: composed(between(upright, shown), toFractions(shown)),
  };
  if (isScan(upright, graphics, layer.words.length, illegible.length)) {
    const scan = await readScan(shown, graphics, layer, scanReader);
    // If our engine cannot read the scan, fall back on the file's own OCR layer.
    if (!scan.error || ocrLayer.length <= MIN_WORDS) return { ...scan, number };
    return { ...layer, number, source: 'text', words: [...visible, ...ocrLayer].map(({ word }) => word) };
  }

  const regions = [...findGarbled(illegible), ...findPictures(upright, graphics, layer.words, number === 1)];
  const retyped =
    graphics.images.some(({ box }) => fillsPage(box, upright)) && text.fonts.every((font) => !font.embedded);
  const read = await readRegions(upright, regions, layer.words, readRegion);
  const pictures = graphics.images.filter(({ box }) => regions.some((region) => holdsCentre(region.box, box)));
  const damaged = await hasDamagedPicture(upright, pictures);
  return {
    ...layer,
    number,
    source: read.words.length > 0 ? 'mixed' : 'text',
    words: [...(retyped ? joinSplitNumbers(layer.words) : layer.words), ...read.words],
    rules: read.rules.length > 0 ? withoutShortLines(joinLines([...layer.rules, ...read.rules])) : layer.rules,
    ...(read.error && { error: read.error }),
    ...(damaged && { error: reportOf(damagedPage('picture')) }),
  };
}
