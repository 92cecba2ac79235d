import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import sharp from 'sharp';
import { type Box, right } from '../../domain/box.js';
import { groupsOf } from '../../domain/grouped-by.js';
import { inAlphabet } from '../../ml/handwriting/alphabet.js';
import { cropInk, type Ink, type PlacedInk, type UprightInk } from '../../ml/handwriting/ink.js';
import { measureLines } from '../../ml/handwriting/line-geometry.js';
import { straighten } from '../../ml/handwriting/straighten.js';
import { pennTags } from './lob-tags.js';
import { fromOntoNotes } from './relabel.js';
import type { Token } from './token.js';

export interface IamWord extends Token {
  id: string;
  sentence: string;
  /** IAM notes a segmentation error somewhere on its line, so the image may not show the text. */
  doubtful: boolean;
  /** `word` for IAM's own word image; otherwise it was cropInk from a line image. */
  source: string;
  /** Where its image is: in a sprite sheet of words, and on the original page. */
  sheet?: { file: string; box: Box; size: { width: number; height: number }; onPage?: Box };
}

/** One page of the IAM database. */
export interface IamForm {
  id: string;
  writer: string;
  words: IamWord[];
}

/** A table with a header, tabs, and no quoting. */
export async function readTable(file: string): Promise<Record<string, string>[]> {
  const [header, ...rows] = (await readFile(file, 'utf8'))
    .split(/\r?\n/)
    .filter(Boolean)
    .map((line) => line.split('\t'));
  return rows.map((cells) => Object.fromEntries(header!.map((name, i) => [name, cells[i] ?? ''])));
}

/** An id is form-line-word. */
const formOf = (id: string): string => id.slice(0, -6);
export const lineOf = ({ id }: IamWord): string => id.slice(0, -3);

/** The forms of one table, such as `train` or `validation-text-only`. */
export async function readForms(iam: string, table: string): Promise<IamForm[]> {
  const rows = await readTable(join(iam, `${table}.tsv`));
  return groupsOf(rows, (row) => formOf(row.id!)).map((form) => {
    const tags = pennTags(form.map((row) => ({ text: row.text!, lob: row.pos! })));
    const words = form.map((row, i): IamWord => {
      const box = (prefix: string): Box => {
        const [x, y, width, height] = ['x', 'y', 'w', 'h'].map((name) => Number(row[prefix + name]));
        return { x: x!, y: y!, width: width!, height: height! };
      };
      const { width, height } = box('orig_');
      const onPage = row.page_x ? box('page_') : undefined;
      return {
        id: row.id!,
        text: inAlphabet(row.text!),
        pos: tags[i],
        entity: fromOntoNotes(row.ne!),
        sentence: row.sentence!,
        doubtful: row.seg !== 'ok',
        source: row.source!,
        sheet: row.sheet ? { file: join(iam, row.sheet), box: box(''), size: { width, height }, onPage } : undefined,
      };
    });
    return { id: formOf(form[0]!.id!), writer: form[0]!.writer!, words };
  });
}

/** The height of the ink's centre, as a share of the image's. */
function inkCentre({ width, height, pixels }: Ink): number {
  let [sum, total] = [0.5, 1];
  pixels.forEach((ink, i) => {
    sum += (ink ** 2 * (Math.floor(i / width) + 0.5)) / height;
    total += ink ** 2;
  });
  return sum / total;
}

/** In page pixels, at IAM's 300 dpi. */
const USUAL_GAP = 40;

/** Positions a line's words. One with no known box follows the previous word, level with a nearby long word. */
function positionWords(line: readonly IamWord[], sheet: Ink): PlacedInk[] {
  const inks = line.map((word) => cropInk(sheet, word.sheet!.box));
  let next = 0;
  return line.map((word, i) => {
    let box = word.sheet!.onPage;
    if (!box) {
      const distance = (other: number): number => Math.abs(other - i) + (10 / line[other]!.sheet!.box.width ** 0.5) * 4;
      const known = [...line.keys()].filter((other) => line[other]!.sheet!.onPage);
      const [nearest] = known.sort((a, b) => distance(a) - distance(b));
      const beside = nearest === undefined ? undefined : line[nearest]!.sheet!.onPage!;
      const middle = beside ? beside.y + beside.height * inkCentre(inks[nearest!]!) : 0;
      box = { ...word.sheet!.size, x: next, y: middle - word.sheet!.size.height * inkCentre(inks[i]!) };
    }
    next = right(box) + USUAL_GAP;
    return { ink: inks[i]!, box };
  });
}

export type IamWordImage = IamWord & { upright: UprightInk; piece: PlacedInk };

/** Loads the images of a form's words. Each is straightened with its line, as on a scanned page. */
export async function loadWordImages(form: IamForm): Promise<IamWordImage[]> {
  const words = form.words.filter((word) => word.sheet);
  if (!words.length) return [];
  const image = sharp(words[0]!.sheet!.file).extractChannel(0);
  const { data, info } = await image.raw().toBuffer({ resolveWithObject: true });
  const sheet = { width: info.width, height: info.height, pixels: Uint8Array.from(data).map((gray) => 255 - gray) };
  const lines = groupsOf(words, lineOf).map((line) => positionWords(line, sheet));
  const geometries = measureLines(lines);
  return lines
    .flatMap((line, i) => line.map((piece) => ({ piece, upright: straighten(piece, geometries[i]!) })))
    .map((images, i) => ({ ...words[i]!, ...images }));
}
