import { overlapX, overlapY } from '../../domain/box.js';
import type { Word } from '../../domain/page.js';
import { cropLine } from './crop-line.js';
import { legibleCharacters, type OcrEngine, type OcrResult } from './engine.js';
import type { PrintedLine } from './find-lines.js';
import { placeWords } from './place-words.js';
import { Recogniser } from './recogniser.js';

/** What the network writes for another script and for print that is upside down. */
const UNREADABLE = '\ufffd';
/** A line of at most this many glyphs that is read with less than this confidence is a piece of a drawing. */
const FEW_GLYPHS = 3;
const MIN_CONFIDENCE = 0.35;

/** Adds a line's words to `reading`, unless they are noise. `turns` sets the line upright, if it is sideways. */
function addLine(line: PrintedLine, words: readonly Word[], turns: number, reading: OcrResult): void {
  const isNoise = line.glyphs.length <= FEW_GLYPHS && line.box.width < FEW_GLYPHS * line.box.height;
  if ((isNoise || line.kind !== 'level') && words.every((word) => word.confidence < MIN_CONFIDENCE)) return;
  const legible = words.filter((word) => !word.text.includes(UNREADABLE));
  if (line.kind === 'sideways') {
    if (legibleCharacters(legible) > line.glyphs.length / 3)
      reading.words.push(...legible.map((word) => ({ ...word, sideways: true, turns })));
    return;
  }
  reading.words.push(...legible);
  if (!isNoise && legible.length < words.length) reading.unread.push(line.box);
}

/** Drops what was read across a sideways line, and the dashed lines of drawings. */
function withoutNoise(words: readonly Word[]): Word[] {
  const sideways = words.filter((word) => word.sideways);
  const isCrossed = ({ box }: Word): boolean =>
    sideways.some((other) => overlapX(box, other.box) > box.width / 2 && overlapY(box, other.box) > 0);
  return words.filter((word) => word.sideways || (word.text !== '|' && !isCrossed(word)));
}

export async function openBuiltinEngine(): Promise<OcrEngine> {
  const recogniser = await Recogniser.open();
  return {
    readsSideways: true,
    async read(scan, lines) {
      const crops = lines.map((line) => cropLine(scan, line));
      const read = await recogniser.read(crops.flat());
      const reading: OcrResult = { words: [], unread: [] };
      let next = 0;
      lines.forEach((line, at) => {
        const directions = crops[at]!.map((crop) => placeWords(read[next++]!, crop));
        const runsDown = directions.length > 1 && legibleCharacters(directions[1]!) > legibleCharacters(directions[0]!);
        addLine(line, directions[Number(runsDown)]!, runsDown ? 3 : 1, reading);
      });
      return { ...reading, words: withoutNoise(reading.words) };
    },
    close: () => recogniser.close(),
  };
}
