// Whole digital datasheets: our CPU time against pdftotext's, and a cold start. Usage: node bench/digital.mjs CORPUS
import { join } from 'node:path';
import { packagePath } from '../dist/domain/package-path.js';
import { corpusFolder, factloom, filesIn, jsonLines, printTable, timed } from './measure.mjs';

/** The most CPU time that reading and extraction may take, in that of `pdftotext -bbox-layout`. */
const TARGET = 3.5;
const COLD_RUNS = 5;

function succeeding(command, failure) {
  const run = timed(command);
  if (run.status !== 0) throw new Error(failure);
  return run;
}

function pdftotextSeconds(files) {
  const script = 'for file; do pdftotext -bbox-layout "$file" /dev/null || exit; done';
  return succeeding(['bash', '-c', script, 'bash', ...files], 'pdftotext failed. Is poppler-utils installed?').cpu;
}

function compare(name, files, ...options) {
  // Its run is short, so it is timed before and after ours, in case the machine's speed drifts.
  const before = pdftotextSeconds(files);
  const ours = timed(factloom('extract', '--json', ...options, ...files));
  const theirs = (before + pdftotextSeconds(files)) / 2;
  // A damaged page sets the exit status, and its file is read all the same.
  const reports = jsonLines(ours.stdout).filter((report) => report.pages);
  if (new Set(reports.map(({ file }) => file)).size < files.length) throw new Error('Some files were not read.');
  const pages = reports.flatMap((report) => report.pages).length;
  const perPage = (seconds) => ((1000 * seconds) / pages).toFixed(1);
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

function coldStart(name, file) {
  const runs = Array.from({ length: COLD_RUNS }, () =>
    succeeding(factloom('extract', '--json', file), `${file} was not read.`),
  );
  const sorted = (key) => runs.map((run) => run[key]).sort((a, b) => a - b);
  const median = (key) => sorted(key)[COLD_RUNS >> 1].toFixed(2);
  return [name, median('seconds'), median('cpu')];
}

const corpus = corpusFolder();
const [train, dev] = ['train', 'dev'].map((part) => filesIn(join(corpus, 'parameters', part), '.pdf'));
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
