// Cuts labelled lines from real documents. Usage: node training/ocr/harvest.mjs DATA FOLDER…
// Digital pages are labelled by their text layers. Scans are labelled by the present model, where it is sure or where
// a word list or the document's truth file confirms it.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { distance } from 'fastest-levenshtein';
import sharp from 'sharp';
import { centreX, centreY, overlapX, transformed } from '../../dist/domain/box.js';
import { displayBox } from '../../dist/domain/page.js';
import { binariseScan, deskewed } from '../../dist/ingest/image/binarised-scan.js';
import { cropLine } from '../../dist/ingest/ocr/crop-line.js';
import { findPrint } from '../../dist/ingest/ocr/find-print.js';
import { ALPHABET, CROP_HEIGHT, FRAME_WIDTH } from '../../dist/ingest/ocr/recogniser-format.js';
import { Recogniser } from '../../dist/ingest/ocr/recogniser.js';
import { Pipeline } from '../../dist/pipeline/pipeline.js';

/** A wider line does not fit a training strip, so it is cut at a space. */
const MAX_WIDTH = 520;
const SURE = 0.98;
/** Rarer words are too often another word misread. */
const COMMON_WORDS = 3000;
/** Lines kept of each page, the most doubtful first. */
const LINES_PER_PAGE = 36;
/** A logo is one line of a page, and would otherwise hardly ever be drawn. */
const LOGO_COPIES = 3;

const [data, ...folders] = process.argv.slice(2);
const json = (path) => JSON.parse(readFileSync(path, 'utf8'));
const alphabet = new Set(ALPHABET.replace('\ufffd', ''));
const { en, de, fr, it } = json(join(data, 'sources.json')).words;
const lexicon = new Set([en, de, fr, it].flatMap((words) => words.slice(0, COMMON_WORDS)));
const lettersOf = (text) => /\p{L}{3,}/u.exec(text)?.[0] ?? '';
const similarity = (a, b) => 1 - distance(a.toLowerCase(), b.toLowerCase()) / Math.max(a.length, b.length);
const textOf = (words) => words.map((word) => word.text).join(' ');

async function firstPage(file, dpi) {
  if (file.endsWith('.pdf')) {
    const graymap = execFileSync('pdftoppm', ['-q', '-gray', '-cropbox', '-r', dpi, '-l', '1', file], {
      maxBuffer: 2 ** 28,
    });
    const [head, width, height] = /^P5\s(\d+) (\d+)\s255\s/.exec(graymap.toString('latin1', 0, 32));
    return { width: Number(width), height: Number(height), pixels: graymap.subarray(head.length) };
  }
  const image = sharp(file).toColourspace('b-w');
  const { data: pixels, info } = await image.raw().toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, pixels };
}

/** Parts of a line, each with its words and its columns. */
function piecesOf(words, width) {
  const pieces = [{ words: [], from: 0, to: width }];
  words.forEach((word, at) => {
    if (at > 0 && FRAME_WIDTH * word.last + 20 - pieces.at(-1).from > MAX_WIDTH) {
      pieces.at(-1).to = (FRAME_WIDTH / 2) * (words[at - 1].last + word.first + 1);
      pieces.push({ words: [], from: pieces.at(-1).to, to: width });
    }
    pieces.at(-1).words.push(word);
  });
  return pieces.filter(({ words, from, to }) => words.length > 0 && to - from <= MAX_WIDTH);
}

/** Moves a cut between two words to the middle of the blank between them. */
function snapped({ ink, width }, cut) {
  if (cut === 0 || cut === width) return cut;
  const inkAround = (x) => {
    let sum = Math.abs(x - cut);
    for (let y = 6; y < 26; y++) for (let near = x - 3; near < x + 3; near++) sum += ink[y * width + near];
    return sum;
  };
  return Array.from({ length: 21 }, (_, step) => cut - 10 + step).reduce((a, b) =>
    inkAround(b) < inkAround(a) ? b : a,
  );
}

function byTextLayer(words, box, layer) {
  const inside = layer.filter(
    (word) =>
      overlapX(word.box, box) > word.box.width / 2 && Math.abs(centreY(word.box) - centreY(box)) < 0.3 * box.height,
  );
  const label = textOf(inside.sort((a, b) => centreX(a.box) - centreX(b.box)))
    .replace(/[–−]/g, '-')
    .replace(/[’‘]/g, "'")
    .replace(/[“”]/g, '"');
  const read = textOf(words);
  if (label === read) return label;
  // Text layers lose symbols and split words, so they overrule only a doubtful reading, and only in letters and digits.
  const shape = (text) => text.replace(/[A-Za-z0-9.,]/g, '');
  const doubtful = words.some((word) => word.confidence < 0.9);
  return doubtful && shape(label) === shape(read) && similarity(label, read) >= 0.75 ? label : undefined;
}

function byAgreement(words, truthWords) {
  const texts = words.map(({ text, confidence }) => {
    const letters = lettersOf(text);
    if (confidence >= SURE || truthWords.includes(text)) return text;
    const isPlain = /^(\p{Lu}{3,}|\p{L}\p{Ll}{2,})[.,:]?$/u.test(text);
    if (confidence > 0.5 && isPlain && lexicon.has(letters.toLowerCase())) return text;
    const close = truthWords.filter(
      (word) => word.length > 5 && distance(word, text) === 1 && lettersOf(word) !== letters,
    );
    return new Set(close).size === 1 ? close[0] : undefined;
  });
  return texts.includes(undefined) ? undefined : texts.join(' ');
}

/** A lone word in large letters that reads much like the first word of the maker's name. */
function asLogo(words, makers) {
  const read = textOf(words).replace(/[^A-Za-z]/g, '');
  const name = makers
    .map(lettersOf)
    .find((name) => name.length > 3 && read.length <= name.length && similarity(name, read) >= 0.5);
  if (
    !name ||
    read.length < 3 ||
    (words.length > 1 && similarity(name, read) < 1) ||
    (lexicon.has(read.toLowerCase()) && similarity(name, read) < 1)
  )
    return undefined;
  return /^.[a-z]+$/.test(read) ? name[0] + name.slice(1).toLowerCase() : name.toUpperCase();
}

async function linesOf(file, dpi, recogniser, pipeline) {
  const truthFile = file.replace(/\.\w+$/, '.json');
  const { fields = {}, source, parts } = existsSync(truthFile) ? json(truthFile) : {};
  const page = source === 'digital' || parts ? (await pipeline.read(file))[0] : undefined;
  const layer = page?.lines.flatMap((line) => line.words).map((word) => ({ ...word, box: displayBox(page, word.box) }));
  const truthWords = Object.values(fields).flat().join(' ').split(' ');
  const makers = (fields.manufacturer ?? []).flatMap((name) => name.split(' | '));

  const image = await firstPage(file, layer ? dpi : '300');
  const sheet = deskewed(binariseScan(image), 0);
  const crops = findPrint(sheet).lines.flatMap((line) => (line.kind === 'sideways' ? [] : cropLine(sheet, line)));
  const lines = (await recogniser.read(crops)).flatMap((read, at) =>
    piecesOf(read, crops[at].width).flatMap(({ words, from, to }) => {
      const crop = crops[at];
      [from, to] = [snapped(crop, from), snapped(crop, to)];
      const onSheet = transformed({ x: from, y: 0, width: to - from, height: CROP_HEIGHT }, crop.toScan);
      const box = transformed(transformed(onSheet, sheet.toSource), [1 / image.width, 0, 0, 1 / image.height, 0, 0]);
      const logo = onSheet.height > 1.8 * sheet.glyphSize && read.length === words.length && asLogo(words, makers);
      const label = logo || (layer ? byTextLayer(words, box, layer) : byAgreement(words, truthWords));
      // A lone character on a scan is often a piece of a drawing.
      if (!label || ![...label].every((character) => alphabet.has(character)) || (!layer && label.length < 3))
        return [];
      const confidence = logo ? 0 : words.reduce((product, word) => product * word.confidence, 1);
      return Array(logo ? LOGO_COPIES : 1).fill({ crop, from, width: to - from, label, confidence });
    }),
  );
  return lines.sort((a, b) => a.confidence - b.confidence).slice(0, LINES_PER_PAGE);
}

/** One crop below another, in sixteen tones, and their labels beside them. */
async function save(lines, path) {
  const pixels = new Uint8Array(MAX_WIDTH * CROP_HEIGHT * lines.length);
  lines.forEach(({ crop, from, width }, row) => {
    for (let y = 0; y < CROP_HEIGHT; y++) {
      const tones = crop.ink.subarray(y * crop.width + from, y * crop.width + from + width);
      pixels.set(
        tones.map((tone) => 17 * Math.round(tone / 17)),
        (row * CROP_HEIGHT + y) * MAX_WIDTH,
      );
    }
  });
  const raw = { width: MAX_WIDTH, height: CROP_HEIGHT * lines.length, channels: 1 };
  await sharp(pixels, { raw }).toColourspace('b-w').png().toFile(`${path}.png`);
  writeFileSync(`${path}.json`, JSON.stringify(lines.map(({ label, width }) => [label, width])));
}

mkdirSync(join(data, 'lines'), { recursive: true });
const [recogniser, pipeline] = [await Recogniser.open(), await Pipeline.open({ jobs: 1 })];
const files = folders.flatMap((folder) =>
  readdirSync(folder)
    .filter((name) => /\.(pdf|png|jpg)$/.test(name))
    .map((name) => join(folder, name)),
);
for (const [at, file] of files.entries()) {
  const lines = await linesOf(file, ['150', '200', '250'][at % 3], recogniser, pipeline);
  if (lines.length > 0) await save(lines, join(data, 'lines', basename(file).replaceAll('.', '-')));
}
await Promise.all([recogniser.close(), pipeline.close()]);
