// Pages a second on the ICDAR 2013 documents: `factloom extract` against pdfplumber and Camelot, on Linux.
//
//   python3 -m venv peers && peers/bin/pip install pdfplumber camelot-py
//   npm run bench -- table-speed CORPUS [--python peers/bin/python] [--cores 1,2] [--runs 3]
//
// Each program gets the same files and the same cores, and is timed from its start to its exit. The rivals find tables
// and nothing else, with their default settings, one file to a process at a time. Factloom does all that it always does.
// The rivals report a merged cell in its first row and column only, which costs them a little F1.
import { spawnSync } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { packagePath } from '#dist/domain/package-path.js';
import { corpusFolder, filesIn } from './harness/files.js';
import { factloom, parseReports, timed } from './harness/measure.js';
import { printTable } from './harness/output.js';
import { meanF1, scoreTables } from './scores/tables.js';

const { values: options } = parseArgs({
  allowPositionals: true,
  options: {
    python: { type: 'string', default: 'python3' },
    cores: { type: 'string', default: [...new Set([1, availableParallelism()])].join() },
    runs: { type: 'string', default: '1' },
  },
});
const files = filesIn(join(corpusFolder(), 'tables'), '.pdf');

const DESCRIBE = `import os, pdfplumber, camelot
print(pdfplumber.__version__, camelot.__version__, *sorted(os.sched_getaffinity(0)))`;
const described = spawnSync(options.python, ['-c', DESCRIBE], { encoding: 'utf8' });
if (described.status !== 0) {
  console.error(`${options.python} cannot import the rivals. Install them, and name that Python with --python:
  python3 -m venv peers && peers/bin/pip install pdfplumber camelot-py`);
  process.exit(1);
}
const [plumberVersion, camelotVersion, ...allowedCores] = described.stdout.trim().split(' ');

const rival = (finder: string) => [options.python, packagePath('bench/table-peers.py'), finder];
const PROGRAMS: Record<string, readonly string[]> = {
  Factloom: factloom('extract', '--json'),
  [`pdfplumber ${plumberVersion}`]: rival('pdfplumber'),
  [`Camelot ${camelotVersion}, lattice`]: rival('lattice'),
  [`Camelot ${camelotVersion}, stream`]: rival('stream'),
};

/** The run of median length. One file is read first, so that no program waits for its own code to come from the disk. */
function measure(name: string, cores: number) {
  const command = ['taskset', '--cpu-list', allowedCores.slice(0, cores).join(), ...PROGRAMS[name]!];
  timed([...command, files[0]!]);
  const runs = Array.from({ length: Number(options.runs) }, () => timed([...command, ...files]));
  if (runs.some(({ status }) => status !== 0)) throw new Error(`This failed: ${command.join(' ')} FILES`);
  const { seconds, cpu, stdout } = runs.sort((a, b) => a.seconds - b.seconds)[runs.length >> 1]!;
  return { name, seconds, cpu, reports: parseReports(stdout) };
}

for (const cores of options.cores.split(',').map(Number)) {
  if (!(cores >= 1 && cores <= allowedCores.length))
    throw new Error(`--cores must be from 1 to ${allowedCores.length}.`);
  const results = Object.keys(PROGRAMS).map((name) => measure(name, cores));
  const ours = results[0]!;
  const pages = ours.reports.flatMap((report) => report.pages).length;
  console.log(`\n${files.length} files, ${pages} pages, ${cores} ${cores === 1 ? 'core' : 'cores'}\n`);
  printTable(
    ['Program', 'Mean F1', 'Seconds', 'CPU seconds', 'Pages/s', "Factloom's lead", 'By CPU time'],
    results.map(({ name, reports, seconds, cpu }) => [
      name,
      meanF1(scoreTables(files, reports)).toFixed(3),
      seconds.toFixed(2),
      cpu.toFixed(2),
      (pages / seconds).toFixed(1),
      `${(seconds / ours.seconds).toFixed(2)}×`,
      `${(cpu / ours.cpu).toFixed(2)}×`,
    ]),
  );
}
