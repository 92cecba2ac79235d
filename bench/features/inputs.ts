// The inputs of bench/features.ts. `scale` is 1 for the small ones and 10 for the large.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PDFDocument } from 'pdf-lib';
import { packagePath } from '#dist/domain/package-path.js';
import { fileAt, idOf, type InputFile } from '../harness/client.js';
import { filesIn, spread, trainingScans, truthPathOf } from '../harness/files.js';
import { parseReports } from '../harness/measure.js';
import { Program } from '../harness/program.js';
import { distinctCopy, partVariants, sampleVariants, writeFiles } from '../harness/sample-variants.js';

/** At scale 1. */
export const COUNTS = {
  scans: 2,
  handwritten: 1,
  files: 20,
  pages: 20,
  documents: 30,
  examples: 3,
  whole: 2,
  publications: 18,
  parts: 12,
  bomLines: 20,
};
/** A digital file of 14 pages. */
export const WHOLE_PATENT = 'EP2850716B1';
/** The width of a letter and the height of a line in the hOCR files, in pixels. */
const [PITCH, LINE] = [14, 36];

async function firstPagesJoined(files: InputFile[]) {
  const book = await PDFDocument.create({ updateMetadata: false });
  for (const { bytes } of files) book.addPage((await book.copyPages(await PDFDocument.load(bytes), [0]))[0]!);
  return { name: 'several.pdf', bytes: await book.save() };
}

/** A patent's front page, and then three pages of its description again and again. */
async function lengthened({ bytes }: InputFile, pages: number) {
  const [book, patent] = [await PDFDocument.create({ updateMetadata: false }), await PDFDocument.load(bytes)];
  const numbers = Array.from({ length: pages }, (_, i) => i && 1 + (i % 3));
  for (const page of await book.copyPages(patent, numbers)) book.addPage(page);
  return { name: 'long.pdf', bytes: await book.save() };
}

function hocr(text: string) {
  const span = (kind: string, column: number, row: number, length: number, content: string) =>
    `<span class="${kind}" title="bbox ${column * PITCH} ${row * LINE} ${(column + length) * PITCH} ${row * LINE + 24}">${content}</span>`;
  const escaped = (word: string) => word.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  const lines = text.split('\n').map((line, row) => {
    const words = [...line.matchAll(/\S+/g)].map(({ 0: word, index }) =>
      span('ocrx_word', index, row, word.length, escaped(word)),
    );
    return span('ocr_line', 0, row, line.length, words.join(' '));
  });
  return `<html><body><div class="ocr_page" title="bbox 0 0 2480 3508">${lines.join('\n')}</div></body></html>`;
}

/** A weekly file of real grants, again and again with other numbers. */
function weekly(corpus: string, copies: number) {
  const grants = readFileSync(join(corpus, 'office-xml/uspto-weekly-18-grants-ipg120327.xml'), 'utf8');
  const renumbered = (copy: number) =>
    grants.replace(/\d{4}(?=<\/doc-number>)/g, (digits) =>
      String((Number(digits) + 100 * copy) % 1e4).padStart(4, '0'),
    );
  return { name: 'weekly.xml', bytes: Array.from({ length: copies }, (_, copy) => renumbered(copy)).join('') };
}

/** One number in ten is unknown, and has near misses to be found. */
const billOfMaterials = (lines: number, parts: number) =>
  Array.from({ length: lines }, (_, i) => `NV${3000 + (i % parts)}${i % 10 ? 'DBVR' : 'X'}`);

export type Inputs = Awaited<ReturnType<typeof makeInputs>>;

export async function makeInputs(program: Program, corpus: string, folder: string, scale: number) {
  const count = (kind: keyof typeof COUNTS) => COUNTS[kind] * scale;
  const variants = await sampleVariants(count('documents'));
  const written = (name: string, files: Parameters<typeof writeFiles>[1]) => writeFiles(join(folder, name), files);
  const documents = written('documents', variants);
  const patent = fileAt(join(corpus, `claims/${WHOLE_PATENT}.pdf`));
  const long = await lengthened(patent, count('pages'));

  const reports = parseReports(await program.run('extract', '--json', ...documents.slice(0, COUNTS.files)));
  const texts = Array.from(
    { length: count('files') },
    (_, i) => `${reports[i % reports.length]!.pages![0]!.text}\nCopy ${i}`,
  );

  function receipts(split: string) {
    const scans = spread(filesIn(join(corpus, 'receipts', split), '.jpg'), count('examples'));
    written(split, scans.flatMap((scan) => [scan, truthPathOf(scan)]).map(fileAt));
    return join(folder, split);
  }
  const parts = [
    ...filesIn(packagePath('docs/parts'), '.pdf'),
    ...written('parts', await partVariants(count('parts'))),
  ];
  const numbers = billOfMaterials(count('bomLines'), count('parts') / 4);
  return {
    datasheets: spread(filesIn(join(corpus, 'parameters/dev'), '.pdf'), count('whole')),
    patents: written(
      'patents',
      Array.from({ length: count('whole') }, (_, i) => distinctCopy(patent, i)),
    ),
    tables: spread(filesIn(join(corpus, 'tables'), '.pdf'), count('whole')),
    weekly: written('weekly', [weekly(corpus, scale)]),
    parts,
    numbers,
    bom: written('bom', [{ name: 'board.csv', bytes: ['MPN', ...numbers].join('\n') }])[0]!,
    scans: trainingScans(corpus, count('scans')),
    handwritten: spread(filesIn(join(corpus, 'handwriting/iam-pages/scans'), '.webp'), count('handwritten')),
    digital: documents.slice(0, count('files')),
    long: written('long', [long]),
    several: written('several', [await firstPagesJoined(variants.slice(0, count('pages')))]),
    longId: idOf(long.bytes),
    longPages: count('pages'),
    texts: written(
      'texts',
      texts.map((bytes, i) => ({ name: `${i}.txt`, bytes })),
    ),
    hocr: written(
      'hocr',
      texts.map((text, i) => ({ name: `${i}.hocr`, bytes: hocr(text) })),
    ),
    documents,
    examples: receipts('train'),
    heldOut: receipts('dev'),
  };
}
