import { composed } from '../../../domain/box.js';
import { reportOf } from '../../../domain/errors.js';
import type { RawPage, Word } from '../../../domain/page.js';
import type { ScanReader } from '../../ocr/scan-reader.js';
import { withColumnsJoined } from '../vertical-text.js';
import type { Annotations } from './annotations.js';
import { withCombsJoined } from './combs.js';
import { damagedPage } from './damage.js';
import { hasDamagedPicture } from './damaged-pictures.js';
import { decodeFonts } from './decode-fonts.js';
import type { Drawing } from './drawing.js';
import { withFieldValues } from './field-values.js';
import { between, type Frame, type PageView } from './frame.js';
import { type TextLayer, withOnly } from './glyphs.js';
import { mendFigures } from './mend-figures.js';
import { readRegions } from './read-regions.js';
import { readScan } from './read-scan.js';
import type { ReadRegion } from './region-reader.js';
import { clipped, fillsPage, findGarbled, findPictures, holdsCentre } from './regions.js';
import { joinLines, longEnough } from './rules.js';
import { look } from './visible-text.js';
import { findWords, type LayerWord } from './words.js';

/** A stamp, a watermark or a running head has fewer words than this. */
const FEWEST_WORDS = 40;
/** The share of a page that a scan covers at the least. */
const SCAN_COVERAGE = 0.6;

function isPictured(page: Frame, { images }: Drawing): boolean {
  const pictured = images.reduce((sum, { box }) => sum + clipped(box, page).width * clipped(box, page).height, 0);
  return pictured > SCAN_COVERAGE * page.width * page.height;
}

/** Whether the page's body is in its pixels, so that its orientation and skew are unknown too. */
function isScan(page: Frame, drawing: Drawing, sound: number, unsound: number): boolean {
  if (sound >= FEWEST_WORDS) return false;
  if (sound === 0) return unsound + drawing.images.length + drawing.outlines.length + drawing.strokes.length > 0;
  return isPictured(page, drawing);
}

/** An OCR layer in Cyrillic, Greek or Chinese was made by an engine that knew the script, which ours may not. */
function inOtherScript(words: readonly LayerWord[]): boolean {
  const foreign = words.filter(({ word }) => /[^\P{L}\p{sc=Latin}µ]{2}/u.test(word.text));
  return foreign.length > words.length / 2;
}

/** Takes a page's text layer where it is sound, and reads the rest from the pixels. */
export async function readPdfPage(
  shown: PageView,
  { fields, firstObject }: Annotations,
  number: number,
  scanReader: () => Promise<ScanReader>,
  readRegion: ReadRegion,
): Promise<RawPage> {
  const { text, hidden, turns, upright, drawing } = look(shown);
  const wordsOf = (layer: TextLayer): LayerWord[] => {
    decodeFonts(shown, layer);
    return findWords(layer.glyphs, shown, upright, turns);
  };
  const visible = wordsOf(text);
  const oldLayer = isPictured(upright, drawing) ? wordsOf(withOnly(hidden)) : [];
  if (oldLayer.length > FEWEST_WORDS && inOtherScript(oldLayer)) visible.push(...oldLayer.splice(0));
  const illegible = visible.filter((word) => word.illegible && !word.style.diagonal).map(({ word }) => word);
  let sound = {
    words: withColumnsJoined(visible.filter((word) => !word.illegible).map(({ word }) => word)),
    rules: drawing.rules,
  };
  if (fields.length > 0) {
    const typed = (words: LayerWord[]): Word[] =>
      words.filter(({ style }) => drawing.texts.get(style.object)!.root >= firstObject).map(({ word }) => word);
    sound = withFieldValues(sound, upright, fields, {
      shown: typed(visible),
      hidden: typed(wordsOf(withOnly(hidden))),
    });
  }
  const layer = {
    width: upright.width,
    height: upright.height,
    ...withCombsJoined(sound),
    toDisplay: composed(between(upright, shown), [1 / shown.width, 0, 0, 1 / shown.height, 0, 0]),
  };
  if (isScan(upright, drawing, layer.words.length, illegible.length)) {
    const scan = await readScan(shown, drawing, layer, scanReader);
    // Where our engine can read nothing, an old OCR layer is the best that there is.
    if (!scan.error || oldLayer.length <= FEWEST_WORDS) return { ...scan, number };
    return { ...layer, number, source: 'text', words: [...visible, ...oldLayer].map(({ word }) => word) };
  }

  const regions = [...findGarbled(illegible), ...findPictures(upright, drawing, layer.words, number === 1)];
  const retyped =
    drawing.images.some(({ box }) => fillsPage(box, upright)) && text.fonts.every((font) => !font.embedded);
  const read = await readRegions(upright, regions, layer.words, readRegion);
  const pictures = drawing.images.filter(({ box }) => regions.some((region) => holdsCentre(region.box, box)));
  const damaged = await hasDamagedPicture(upright, pictures);
  return {
    ...layer,
    number,
    source: read.words.length > 0 ? 'mixed' : 'text',
    words: [...(retyped ? mendFigures(layer.words) : layer.words), ...read.words],
    rules: read.rules.length > 0 ? longEnough(joinLines([...layer.rules, ...read.rules])) : layer.rules,
    ...(read.error && { error: read.error }),
    ...(damaged && { error: reportOf(damagedPage('picture')) }),
  };
}
