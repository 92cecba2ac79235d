// Damaged copies of the samples, and of the same documents in the other formats that Factloom reads.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { escapeUTF8 } from 'entities';
import { PDFDocument, StandardFonts } from 'pdf-lib';
import sharp from 'sharp';
import type { Box } from '#dist/domain/box.js';
import { packagePath } from '#dist/domain/package-path.js';
import { Random } from '#dist/domain/random.js';
import { openPdf } from '#dist/ingest/formats/pdf/open-pdf.js';
import { layOut } from '#dist/layout/lay-out.js';
import type { InputFile } from '../bench/harness/client.js';

const FOLDER = packagePath('samples');
/** What a disk or a download loses at a time. */
const LONGEST_BLOCK = 4096;
/** Headers and indexes lie at a file's ends, and are where damage misleads a reader most. */
const END_BYTES = 512;
/** What a number in a header or in markup is replaced with. */
const ODD_NUMBERS = ['0', '-1', '65536', '999999999', '1e30'];

const samples = readdirSync(FOLDER)
  .filter((name) => !/\.(json|md)$/.test(name))
  .sort()
  .map((name) => ({ name, bytes: readFileSync(join(FOLDER, name)) }));

async function pictures() {
  const strip = (top: number) =>
    sharp(join(FOLDER, 'wo-2019-084417-a1.png')).extract({ left: 0, top, width: 1000, height: 400 }).grayscale();
  const pages = await Promise.all([100, 500, 900].map((top) => strip(top).png().toBuffer()));
  return {
    'strip.webp': await strip(100).webp().toBuffer(),
    'strip.gif': await strip(100).gif({ effort: 1 }).toBuffer(),
    'strip.avif': await strip(100).avif({ effort: 0 }).toBuffer(),
    'progressive.jpg': await strip(100).jpeg({ progressive: true }).toBuffer(),
    'pages.tiff': await sharp(pages, { join: { animated: true } })
      .tiff({ compression: 'lzw' })
      .toBuffer(),
  };
}

/** Three pages and a filled form, with their objects in compressed streams. */
async function longerPdf() {
  const document = await PDFDocument.create({ updateMetadata: false });
  for (const name of ['norvane-nsd340.pdf', 'norvane-1n4148w.pdf', 'us-9914302-b2.pdf']) {
    const source = await PDFDocument.load(readFileSync(join(FOLDER, name)));
    document.addPage((await document.copyPages(source, [0]))[0]!);
  }
  const field = document.getForm().createTextField('remark');
  field.setText('Checked on receipt');
  field.addToPage(document.getPage(0), { x: 60, y: 20, font: await document.embedFont(StandardFonts.Helvetica) });
  return document.save();
}

/** A datasheet's page as an OCR engine would save it, twice over where the format has pages. */
async function transcripts() {
  const source = await openPdf(join(FOLDER, 'norvane-nsd340.pdf'), {
    scanReader: () => Promise.reject(new Error('The sample has its own text.')),
  });
  const page = layOut(await source.readPage(1));
  source.close();
  const [width, height] = [Math.round(page.width), Math.round(page.height)];
  type Edges = [left: number, top: number, right: number, bottom: number];
  type Markup = (content: string, edges: Edges) => string;
  const edges = ({ box: { x, y, width, height } }: { box: Box }): Edges => [
    Math.round(x),
    Math.round(y),
    Math.round(x + width),
    Math.round(y + height),
  ];
  const written = (line: Markup, word: Markup) =>
    page.lines
      .map((each) => line(each.words.map((one) => word(escapeUTF8(one.text), edges(one))).join(' '), edges(each)))
      .join('\n');

  const hocr = written(
    (words, box) => `<span class="ocr_line" title="bbox ${box.join(' ')}">${words}</span>`,
    (text, box) => `<span class="ocrx_word" title="bbox ${box.join(' ')}; x_wconf 96">${text}</span>`,
  );
  const alto = written(
    (words) => `<TextLine>${words}</TextLine>`,
    (text, [x, y, right, bottom]) =>
      `<String CONTENT="${text}" HPOS="${x}" VPOS="${y}" WIDTH="${right - x}" HEIGHT="${bottom - y}"/>`,
  );
  const pageXml = written(
    (words) => `<TextLine>${words}</TextLine>`,
    (text, [x, y, right, bottom]) =>
      `<Word><Coords points="${x},${y} ${right},${bottom}"/><TextEquiv><Unicode>${text}</Unicode></TextEquiv></Word>`,
  );
  const text = page.lines.map((line) => line.text).join('\n');
  return {
    'sheet.hocr': `<html><body>${`<div class="ocr_page" title="bbox 0 0 ${width} ${height}">${hocr}</div>`.repeat(2)}</body></html>`,
    'sheet.alto': `<alto><Layout>${`<Page WIDTH="${width}" HEIGHT="${height}">${alto}</Page>`.repeat(2)}</Layout></alto>`,
    'sheet.xml': `<PcGts><Page imageWidth="${width}" imageHeight="${height}"><TextRegion>${pageXml}</TextRegion></Page></PcGts>`,
    'sheet.txt': text,
    'wide.txt': Buffer.from(`\ufeff${text}`, 'utf16le'),
  };
}

const made = { ...(await pictures()), 'pages.pdf': await longerPdf(), ...(await transcripts()) };

/** The files before any damage. */
const wholeSamples = [
  ...samples,
  ...Object.entries(made).map(([name, content]) => ({ name, bytes: Buffer.from(content) })),
];

function placeIn({ length }: Uint8Array, random: Random) {
  const depth = random.integer(0, Math.min(END_BYTES, length - 1));
  return random.chance(0.6) ? random.integer(0, length - 1) : random.pick([depth, length - 1 - depth]);
}

const replaced = (bytes: Buffer, at: number, length: number, other: Buffer) =>
  Buffer.concat([bytes.subarray(0, at), other, bytes.subarray(at + length)]);

/** Each takes a copy of a file's bytes. */
const MUTATIONS: Record<string, (bytes: Buffer, random: Random) => Buffer> = {
  truncated: (bytes, random) => bytes.subarray(0, placeIn(bytes, random)),
  flipped(bytes, random) {
    for (let left = random.integer(1, 8); left > 0; left--) bytes[placeIn(bytes, random)]! ^= 1 << random.integer(0, 7);
    return bytes;
  },
  zeroed(bytes, random) {
    const at = placeIn(bytes, random);
    return bytes.fill(0, at, Math.min(bytes.length, at + random.integer(1, LONGEST_BLOCK)));
  },
  spliced(bytes, random) {
    const donor = random.pick(wholeSamples).bytes;
    const from = placeIn(donor, random);
    const block = donor.subarray(from, from + random.integer(0, LONGEST_BLOCK));
    return replaced(bytes, placeIn(bytes, random), random.integer(0, LONGEST_BLOCK), block);
  },
  renumbered(bytes, random) {
    const { 0: number, index } = random.pick([...bytes.toString('latin1').matchAll(/\d+/g)]);
    return replaced(bytes, index, number.length, Buffer.from(random.pick(ODD_NUMBERS)));
  },
};

/** `count` damaged files, the same for the same seed. A name such as `17-truncated-pages.tiff` says what was done. */
export function* mutatedSamples(count: number, seed: number): Generator<InputFile> {
  const random = new Random(seed);
  for (let index = 0; index < count; index++) {
    const { name, bytes } = random.pick(wholeSamples);
    const [kind, mutate] = random.pick(Object.entries(MUTATIONS));
    yield { name: `${index}-${kind}-${name}`, bytes: mutate(Buffer.from(bytes), random) };
  }
}
