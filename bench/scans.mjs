// Scans, side by side with Debian's Tesseract: speed, truth values found and memory. Usage: node bench/scans.mjs CORPUS
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { finderIn } from './found-values.mjs';
import { corpusFolder, factloom, filesIn, jsonLines, printTable, timed, watched } from './measure.mjs';

const LEAST_RATIO = 2;
/** Enough pages for each core to reach its working size. */
const PAGES_A_CORE_FOR_MEMORY = 10;

const cores = availableParallelism();
const files = ['patents', 'datasheets'].flatMap((set) => filesIn(join(corpusFolder(), set, 'dev'), '.png'));
const scratch = mkdtempSync(join(tmpdir(), 'factloom-scans-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));

/** One process for each core, each on one thread with its own list of files. */
function tesseract(pages) {
  const lists = Array.from({ length: cores }, (_, core) => {
    const list = join(scratch, String(core));
    writeFileSync(list, pages.filter((_, at) => at % cores === core).join('\n'));
    return list;
  });
  return ['bash', '-c', 'for list; do OMP_THREAD_LIMIT=1 tesseract "$list" "$list" & done; wait', 'bash', ...lists];
}

function tesseractTexts() {
  const pages = Array.from({ length: cores }, (_, core) =>
    readFileSync(join(scratch, `${core}.txt`), 'utf8').split('\f'),
  );
  return files.map((_, at) => pages[at % cores][Math.floor(at / cores)]);
}

const factloomTexts = (stdout) => jsonLines(stdout).map(({ pages = [] }) => pages.map((page) => page.text).join('\n'));

async function measure(name, command, textsOf) {
  const { seconds, cpu, stdout } = timed(command(files));
  const found = textsOf(stdout).flatMap((text, at) => {
    const { fields } = JSON.parse(readFileSync(files[at].replace(/png$/, 'json'), 'utf8'));
    return Object.values(fields).flat().map(finderIn(text));
  });
  // Watching takes processor time, so memory has a run of its own.
  const { samples } = await watched(command(files.slice(0, cores * PAGES_A_CORE_FOR_MEMORY)));
  return { name, seconds, cpu, found: found.filter(Boolean).length, values: found.length, peak: Math.max(...samples) };
}

if (timed(['tesseract', '--version']).status !== 0) {
  console.error('This benchmark needs Tesseract. On Debian: apt-get install tesseract-ocr');
  process.exit(1);
}
const theirs = await measure('tesseract (OCR alone)', tesseract, tesseractTexts);
const ours = await measure('factloom extract', (pages) => factloom('extract', '--json', ...pages), factloomTexts);

console.log(`${files.length} scanned pages on ${cores} cores\n`);
printTable(
  ['Program', 'Pages/s', 'CPU s/page', 'Truth values in the text', 'Peak MB'],
  [theirs, ours].map(({ name, seconds, cpu, found, values, peak }) => [
    name,
    (files.length / seconds).toFixed(2),
    (cpu / files.length).toFixed(3),
    `${found} of ${values} (${((100 * found) / values).toFixed(1)}%)`,
    peak.toFixed(0),
  ]),
);
const ratio = theirs.seconds / ours.seconds;
console.log(
  `\n${ratio.toFixed(2)}× the pages per second, ${(theirs.cpu / ours.cpu).toFixed(2)}× by CPU time (target: ${LEAST_RATIO}×)`,
);
if (ratio < LEAST_RATIO || ours.found <= theirs.found) process.exitCode = 1;
