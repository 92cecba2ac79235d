// What looking for handwriting adds to printed scans, and what it finds on them.
//
//   npm run bench -- handwriting-print FOLDER…
import { spawnSync } from 'node:child_process';
import sharp from 'sharp';
import { handwritingOn } from '#dist/domain/page.js';
import { withHandwriting } from '#dist/ingest/handwriting/with-handwriting.js';
import { openScanReader } from '#dist/ingest/ocr/open-scan-reader.js';
import { layOut } from '#dist/layout/lay-out.js';
import { useInferenceBackend } from '#dist/ml/backend.js';
import { WORKER_FLAGS } from '#dist/pipeline/worker-flags.js';
import { filesIn } from './harness/files.js';
import { factloom, ownCpuMs, timed } from './harness/measure.js';
import { printTable } from './harness/output.js';

// Much of the cost is compiling, so it is measured under the V8 flags that a worker has.
if (!process.execArgv.length) {
  process.exit(spawnSync(process.execPath, [...WORKER_FLAGS, ...process.argv.slice(1)], { stdio: 'inherit' }).status);
}

const files = process.argv.slice(2).flatMap((folder) => ['.png', '.jpg'].flatMap((ending) => filesIn(folder, ending)));
// Extraction has the back end loaded in any case.
await useInferenceBackend();
const print = await openScanReader({});
let scan: Awaited<ReturnType<typeof print.readPage>>;
let [added, amended] = [0, 0];
const reader = withHandwriting({ ...print, readPage: async () => scan }, (page) => layOut(page).lines);
for (const file of files) {
  const { data: pixels, info } = await sharp(file).grayscale().raw().toBuffer({ resolveWithObject: true });
  const image = { width: info.width, height: info.height, pixels };
  scan = await print.readPage(image);
  const before = ownCpuMs();
  const written = handwritingOn({ ...(await reader.readPage(image)), number: 1, source: 'ocr' });
  added += (ownCpuMs() - before) / 1000;
  if (written.length) console.log(file, ++amended && written.map(({ text }) => text).join(' '));
}
await print.close();
const { cpu } = timed(factloom('extract', '--json', '--jobs', '1', ...files));
printTable(
  ['Pages', 'With handwriting', 'CPU seconds to extract', 'Of which for handwriting', 'Slower by'],
  [[files.length, amended, cpu.toFixed(1), added.toFixed(2), `${((100 * added) / (cpu - added)).toFixed(1)}%`]],
);
