// Scans, side by side with Debian's Tesseract: front pages, with the truth values found and memory, and whole patents.
//
//   npm run bench -- scans CORPUS [--front-pages COUNT] [--patents COUNT]
//
// COUNT takes so many files, evenly spread. With 0 that part is left out.
import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename, join } from 'node:path';
import { parseArgs, promisify } from 'node:util';
import { openPdf } from '#dist/ingest/formats/pdf/open-pdf.js';
import { corpusFolder, filesIn, readTruth, scratchFolder, spread } from './harness/files.js';
import { type Command, factloom, parseReports, sampleMemory, timed, type TimedRun } from './harness/measure.js';
import { printTable } from './harness/output.js';
import { pageWithoutWords } from './harness/stubs.js';
import { finderIn } from './scores/found-values.js';

/** Enough pages for each core to reach its working size. */
const PAGES_A_CORE_FOR_MEMORY = 10;

const { values: counts } = parseArgs({
  allowPositionals: true,
  options: { 'front-pages': { type: 'string' }, patents: { type: 'string' } },
});
const cores = availableParallelism();
const scratch = scratchFolder();

interface Comparison {
  work: string;
  /** How many times Tesseract's speed Factloom must have. */
  target: number;
  pages: number;
  theirs: Run;
  ours: Run;
}
type Run = TimedRun & { found?: number; values?: number; peak?: number };

const partOf = (files: string[], count = String(files.length)) => spread(files, Math.min(files.length, Number(count)));

/** One process for each core, each on one thread with its own list of files. */
function tesseract(pages: string[]): Command {
  const lists = Array.from({ length: Math.min(cores, pages.length) }, (_, core) => {
    const list = join(scratch, String(core));
    writeFileSync(list, pages.filter((_, at) => at % cores === core).join('\n'));
    return list;
  });
  return ['bash', '-c', 'for list; do OMP_THREAD_LIMIT=1 tesseract "$list" "$list" & done; wait', 'bash', ...lists];
}

const tesseractTexts = (pages: string[]) =>
  pages.map(
    (_, at) => readFileSync(join(scratch, `${at % cores}.txt`), 'utf8').split('\f')[Math.floor(at / cores)] ?? '',
  );

const extract = (files: string[]) => factloom('extract', '--json', ...files);

const reportedTexts = (stdout: string) =>
  parseReports(stdout).map(({ pages = [] }) => pages.map((page) => page.text).join('\n'));

/** How many of the pages' truth values their texts hold, and how many there are. */
function valuesFound(pages: string[], texts: string[]) {
  const found = texts.flatMap((text, at) => {
    const { fields } = readTruth<{ fields: Record<string, string[]> }>(pages[at]!);
    return Object.values(fields).flat().map(finderIn(text));
  });
  return { found: found.filter(Boolean).length, values: found.length };
}

async function frontPages(pages: string[]): Promise<Comparison> {
  const measure = async (command: (files: string[]) => Command, textsOf: (stdout: string) => string[]) => {
    const run = timed(command(pages));
    const found = valuesFound(pages, textsOf(run.stdout));
    // Watching takes processor time, so memory has a run of its own.
    const { samples } = await sampleMemory(command(pages.slice(0, cores * PAGES_A_CORE_FOR_MEMORY)));
    return { ...run, ...found, peak: Math.max(...samples) };
  };
  const theirs = await measure(tesseract, () => tesseractTexts(pages));
  const ours = await measure(extract, reportedTexts);
  return { work: 'Scanned front pages', target: 4.5, pages: pages.length, theirs, ours };
}

/** Whether Factloom reads a PDF's first page from its pixels. Those that it reads from their text would be no comparison. */
async function isScan(file: string) {
  const nothing = async () => pageWithoutWords();
  const pdf = await openPdf(file, {
    scanReader: async () => ({ readPage: nothing, readRegion: nothing, close: async () => undefined }),
  });
  const { source } = await pdf.readPage(1);
  pdf.close();
  return source === 'ocr';
}

async function scansIn(folder: string) {
  const scans = [];
  for (const file of filesIn(folder, '.pdf')) if (await isScan(file)) scans.push(file);
  return scans;
}

/** Tesseract reads no PDF, so it is given the pages as pictures. Drawing them is not counted. */
async function wholePatents(files: string[]): Promise<Comparison> {
  const draw = (file: string) =>
    promisify(execFile)('pdftoppm', [
      ...['-r', '300', '-gray', '-tiff', '-tiffcompression', 'packbits'],
      ...[file, join(scratch, basename(file, '.pdf'))],
    ]);
  await Promise.all(files.map(draw));
  const pages = filesIn(scratch, '.tif');
  const [theirs, ours] = [timed(tesseract(pages)), timed(extract(files))];
  console.log(`Whole patents: ${files.map((file) => basename(file, '.pdf')).join(', ')}`);
  return { work: 'Whole scanned patents', target: 5, pages: pages.length, theirs, ours };
}

if (timed(['tesseract', '--version']).status !== 0 || timed(['pdftoppm', '-v']).status !== 0) {
  console.error('This benchmark needs Tesseract and Poppler. On Debian: apt-get install tesseract-ocr poppler-utils');
  process.exit(1);
}
const pictures = ['patents', 'datasheets'].flatMap((set) => filesIn(join(corpusFolder(), set, 'dev'), '.png'));
const rows = [];
if (counts['front-pages'] !== '0') rows.push(await frontPages(partOf(pictures, counts['front-pages'])));
if (counts.patents !== '0')
  rows.push(await wholePatents(partOf(await scansIn(join(corpusFolder(), 'claims')), counts.patents)));

console.log(`On ${cores} cores\n`);
printTable(
  ['Work', 'Program', 'Pages/s', 'CPU s/page', 'Truth values in the text', 'Peak MB'],
  rows.flatMap(({ work, pages, theirs, ours }) =>
    Object.entries({ 'tesseract (OCR alone)': theirs, 'factloom extract': ours }).map(([program, run]) => [
      work,
      program,
      (pages / run.seconds).toFixed(2),
      (run.cpu / pages).toFixed(3),
      run.values ? `${run.found} of ${run.values} (${((100 * run.found!) / run.values).toFixed(1)}%)` : '',
      run.peak?.toFixed(0) ?? '',
    ]),
  ),
);
console.log();
printTable(
  ['Work', 'Pages', 'Pages/s against Tesseract', 'By CPU time', 'Target'],
  rows.map(({ work, pages, target, theirs, ours }) => [
    work,
    pages,
    `${(theirs.seconds / ours.seconds).toFixed(2)}×`,
    `${(theirs.cpu / ours.cpu).toFixed(2)}×`,
    `${target}×`,
  ]),
);
const fails = ({ target, theirs, ours }: Comparison) =>
  ours.status !== 0 || theirs.seconds / ours.seconds < target || (ours.found ?? 1) <= (theirs.found ?? 0);
if (rows.some(fails)) process.exitCode = 1;
