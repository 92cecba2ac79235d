import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { Box } from '../domain/box.js';
import type { StoredPage } from '../domain/document-graph.js';
import { extraFieldsOf, type Page, type RawPage, type Word } from '../domain/page.js';
import { typesetText, withTypesetWords } from '../domain/typeset.js';

/** Boxes are kept to a hundredth of a point, and confidences to a thousandth: finer than any reader measures. */
const BOX_STEPS = 100;
const CONFIDENCE_STEPS = 1000;
/** The fastest level packs a page within a tenth of the best one. */
export const DEFLATE = { level: 1 };
/** The fields of a page's layout. They are not stored, and their getters are not called, which would run the layout. */
const LAYOUT: Record<Exclude<keyof Page, keyof RawPage>, true> = {
  lines: true,
  cells: true,
  slots: true,
  blocksBy: true,
  pinDrawings: true,
  paragraphs: true,
  tables: true,
};

type PackedBox = [x: number, y: number, width: number, height: number];
type PackedWord = [text: string, confidence: number, box: PackedBox, marks?: Partial<Word>];
type Packed = Omit<StoredPage, 'words' | 'rules'> & { words: PackedWord[]; rules: PackedBox[] };

const steps = (length: number): number => Math.round(length * BOX_STEPS);
const packBox = ({ x, y, width, height }: Box): PackedBox => [steps(x), steps(y), steps(width), steps(height)];

const unpackBox = ([x, y, width, height]: PackedBox): Box => ({
  x: x / BOX_STEPS,
  y: y / BOX_STEPS,
  width: width / BOX_STEPS,
  height: height / BOX_STEPS,
});

function packWord(word: Word): PackedWord {
  const packed: PackedWord = [word.text, Math.round(word.confidence * CONFIDENCE_STEPS), packBox(word.box)];
  const marks = extraFieldsOf(word);
  if (marks) packed.push(marks);
  return packed;
}

export function encodePage(page: StoredPage): Buffer {
  const fields = Object.keys(page).filter((key) => !(key in LAYOUT) && key !== 'words') as (keyof StoredPage)[];
  const raw = Object.fromEntries(fields.map((key) => [key, page[key]])) as unknown as StoredPage;
  // A typeset page's words and text follow from its paragraphs.
  const packed: Packed = page.typeset
    ? { ...raw, words: [], rules: [], text: '', spans: undefined }
    : { ...raw, words: page.words.map(packWord), rules: raw.rules.map(packBox) };
  return deflateRawSync(JSON.stringify(packed), DEFLATE);
}

export function decodePage(bytes: ArrayBuffer | NodeJS.ArrayBufferView): StoredPage {
  const packed = JSON.parse(inflateRawSync(bytes).toString()) as Packed;
  if (packed.typeset) return withTypesetWords({ ...packed, ...typesetText(packed.typeset), words: [], rules: [] });
  const words = packed.words.map(([text, confidence, box, marks]) => ({
    text,
    box: unpackBox(box),
    confidence: confidence / CONFIDENCE_STEPS,
    ...marks,
  }));
  return { ...packed, words, rules: packed.rules.map(unpackBox) };
}
