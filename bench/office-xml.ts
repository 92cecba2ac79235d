// The speed and memory of `factloom ingest` on weekly files, which are made of copies of the corpus's publications.
//
//   npm run bench -- office-xml CORPUS [PATENTS]
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { capital, word } from './graph/documents.js';
import { corpusFolder, filesIn, scratchFolder } from './harness/files.js';
import { factloom } from './harness/measure.js';
import { printTable } from './harness/output.js';
import { measureProcesses, SAMPLING_MILLISECONDS, treeOf } from './harness/process-tree.js';

const TARGET_A_SECOND = 100;
/** Heaps and the database's cache take some thousands of patents to reach their size. */
const MAX_MEMORY_GROWTH = 1.3;

const count = Number(process.argv[3] ?? 10_000);
const publications = filesIn(join(corpusFolder(), 'office-xml'), '.xml')
  .flatMap((path) => readFileSync(path, 'utf8').split(/(?=<\?xml )/))
  .filter((xml) => /<(?:us-patent-grant|us-patent-application|ep-patent-document)\s/.test(xml));
const folder = scratchFolder();

/** Each copy has numbers, people and companies of its own. */
function copy(i: number) {
  const round = Math.floor(i / publications.length);
  const moved = (digits: string) => String((Number(digits) + 101 * round) % 1e5).padStart(5, '0');
  return publications[i % publications.length]!.replace(
    /\d{5}(?=(?:\.\d)?<\/(?:doc-number|B110|B210|B310)>)|(?<= doc-number="\d*)\d{5}(?=")/g,
    moved,
  ).replace(/(?<=<(?:last-name|orgname|snm)>)./g, (letter) => capital(word(round, 3)) + letter.toLowerCase());
}

async function ingest(patents: number) {
  const [weekly, data] = [join(folder, 'weekly.xml'), join(folder, 'data')];
  for (let i = 0; i < patents; i++) appendFileSync(weekly, copy(i));
  let writer = 0;
  const { seconds, cpu, megabytes } = await measureProcesses(async () => {
    const [program, ...args] = factloom('ingest', weekly, '--data', data);
    const child = spawn(program, args, { stdio: ['ignore', 'ignore', 'inherit'] });
    const sampling = setInterval(() => (writer = treeOf(child.pid!)[0]?.cpu ?? writer), SAMPLING_MILLISECONDS);
    const [status] = await once(child, 'close');
    clearInterval(sampling);
    if (status !== 0) throw new Error(`The ingest ended with status ${status}.`);
  });
  const size = statSync(weekly).size / 2 ** 20;
  for (const path of [weekly, data]) rmSync(path, { recursive: true });
  const each = (total: number) => ((1000 * total) / patents).toFixed(1);
  const row = [patents, size.toFixed(0), (patents / seconds).toFixed(0), each(cpu), each(writer), megabytes.toFixed(0)];
  return { rate: patents / seconds, megabytes, row };
}

const [small, large] = [await ingest(Math.round(count / 10)), await ingest(count)];
printTable(
  ['Patents', 'MB of XML', 'Patents a second', 'CPU ms a patent', 'Of that in the writer', 'Peak MB, all processes'],
  [small.row, large.row],
);
const verdicts = {
  [`${TARGET_A_SECOND} patents a second`]: large.rate >= TARGET_A_SECOND,
  'Flat memory': large.megabytes <= MAX_MEMORY_GROWTH * small.megabytes,
};
for (const [target, isMet] of Object.entries(verdicts)) console.log(`${target}: ${isMet ? 'met' : 'MISSED'}`);
if (Object.values(verdicts).includes(false)) process.exitCode = 1;
