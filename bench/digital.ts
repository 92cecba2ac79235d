// Whole digital datasheets: our CPU time against pdftotext's, and a cold start.
//
//   npm run bench -- digital CORPUS
import { join } from 'node:path';
import { packagePath } from '#dist/domain/package-path.js';
import { corpusFolder, filesIn } from './harness/files.js';
import { type Command, factloom, parseReports, timed } from './harness/measure.js';
import { median } from './harness/numbers.js';
import { printTable } from './harness/output.js';

/** The most CPU time that reading and extraction may take, as a multiple of that of `pdftotext -bbox-layout`. */
const TARGET = 3.5;
const COLD_RUNS = 5;

function succeeding(command: string[] | Command, failure: string) {
  const run = timed(command);
  if (run.status !== 0) throw new Error(failure);
  return run;
}

function pdftotextSeconds(files: string[]) {
  const script = 'for file; do pdftotext -bbox-layout "$file" /dev/null || exit; done';
  return succeeding(['bash', '-c', script, 'bash', ...files], 'pdftotext failed. Is poppler-utils installed?').cpu;
}

function compare(name: string, files: string[], ...options: string[]) {
  // Its run is short, so it is timed before and after ours, in case the machine's speed drifts.
  const before = pdftotextSeconds(files);
  const ours = timed(factloom('extract', '--json', ...options, ...files));
  const theirs = (before + pdftotextSeconds(files)) / 2;
  // A damaged page sets the exit status, and its file is read all the same.
  const reports = parseReports(ours.stdout).filter((report) => report.pages);
  if (new Set(reports.map(({ file }) => file)).size < files.length) throw new Error('Some files were not read.');
  const pages = reports.flatMap((report) => report.pages).length;
  const perPage = (seconds: number) => ((1000 * seconds) / pages).toFixed(1);
  const ratio = ours.cpu / theirs;
  return [
    name,
    files.length,
    pages,
    perPage(ours.cpu),
    perPage(theirs),
    ratio.toFixed(2),
    `${TARGET}: ${ratio <= TARGET ? 'met' : 'missed'}`,
    (pages / ours.seconds).toFixed(0),
  ];
}

function coldStart(name: string, file: string) {
  const runs = Array.from({ length: COLD_RUNS }, () =>
    succeeding(factloom('extract', '--json', file), `${file} was not read.`),
  );
  return [name, median(runs.map(({ seconds }) => seconds)).toFixed(2), median(runs.map(({ cpu }) => cpu)).toFixed(2)];
}

const corpus = corpusFolder();
const datasheetsIn = (split: string) => filesIn(join(corpus, 'parameters', split), '.pdf');
const [train, dev] = [datasheetsIn('train'), datasheetsIn('dev')];
printTable(
  ['Whole datasheets', 'Files', 'Pages', 'CPU ms a page', 'pdftotext', 'Ratio', 'Target', 'Pages/s'],
  [
    compare('parameters/train', train),
    compare('parameters/dev', dev),
    compare('Both, with --jobs 1', [...train, ...dev], '--jobs', '1'),
  ],
);
console.log();
printTable(
  ['One page from a cold CLI', 'Seconds', 'CPU seconds'],
  [
    coldStart('Sound', packagePath('samples/norvane-nsd340.pdf')),
    coldStart('With a logo', join(corpus, 'datasheets/train/diodes-1n4148.pdf')),
  ],
);
