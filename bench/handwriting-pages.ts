// `factloom extract` on IAM's whole pages: the words found, its errors, and its CPU time beside Tesseract's.
//
//   npm run bench -- handwriting-pages CORPUS scan|rebuilt [--every N] [--ruled] [--turn DEGREES]
//                                      [--tesseract] [--show N]
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { distance } from 'fastest-levenshtein';
import sharp from 'sharp';
import { bottom, type Box, composed, overlapX, overlapY, transformed } from '#dist/domain/box.js';
import { readTable } from '#dist/train/handwriting/iam.js';
import { scratchFolder } from './harness/files.js';
import { factloom, parseReports, timed } from './harness/measure.js';
import { mean } from './harness/numbers.js';
import { printTable } from './harness/output.js';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    every: { type: 'string', default: '1' },
    ruled: { type: 'boolean' },
    turn: { type: 'string', default: '0' },
    tesseract: { type: 'boolean' },
    show: { type: 'string', default: '0' },
  },
});
const [corpus, kind] = positionals;
const [every, shown, degrees] = [Number(options.every), Number(options.show), Number(options.turn)];
if (!corpus || !kind) throw new Error('Give the corpus folder, and `scan` or `rebuilt`.');
const source = (name: string) => join(corpus, 'iam-pages', name);
const boxOf = ({ x, y, w, h }: Record<string, string>) => ({
  x: Number(x),
  y: Number(y),
  width: Number(w),
  height: Number(h),
});
/** Below this row a form has a box for the writer's name, which has no truth. */
const FOOT = 2780;

const [words, lines] = [await readTable(source('words.tsv')), await readTable(source('lines.tsv'))];
const folder = scratchFolder();

/** The page without its foot, ruled and turned as asked, and its true words. The printed prompt stays. */
async function prepare({ file = '', form }: Record<string, string>) {
  const truth = words.filter((word) => word.file === file);
  const { data, info } = await sharp(source(file)).extractChannel(0).raw().toBuffer({ resolveWithObject: true });
  data.fill(
    data[2000 * info.width + 200]!,
    info.width * Math.max(FOOT, ...truth.map((word) => bottom(boxOf(word)) + 20)),
  );
  for (const { y, height } of options.ruled ? lines.filter((line) => line.file === file).map(boxOf) : []) {
    const start = Math.round(y + 0.66 * height) * info.width;
    for (let at = start; at < start + 3 * info.width; at++) data[at] = Math.min(data[at]!, 120);
  }
  const path = join(folder, `${form}.png`);
  const image = sharp(data, { raw: info }).rotate(degrees, { background: 'white' });
  const { width, height } = await image.toColourspace('b-w').png({ compressionLevel: 1 }).toFile(path);
  const [sin, cos] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
  const turning = composed(
    [1, 0, 0, 1, -info.width / 2, -info.height / 2],
    [cos, sin, -sin, cos, width / 2, height / 2],
  );
  return {
    form,
    path,
    width,
    height,
    truth: truth.map((word) => ({ text: word.text!, box: transformed(boxOf(word), turning) })),
  };
}

function overlap(a: Box, b: Box) {
  const shared = Math.max(0, overlapX(a, b)) * Math.max(0, overlapY(a, b));
  return shared / (a.width * a.height + b.width * b.height - shared);
}

const pages: Awaited<ReturnType<typeof prepare>>[] = [];
const listed = (await readTable(source('pages.tsv'))).filter((page) => page.kind === kind);
for (const page of listed.filter((_, i) => i % every === 0)) pages.push(await prepare(page));
const extract = (some: typeof pages) =>
  timed(factloom('extract', '--json', '--jobs', '1', ...some.map(({ path }) => path)));
const { stdout, cpu } = extract(pages);

const sums = { wanted: 0, found: 0, matched: 0, letters: 0, edits: 0 };
parseReports(stdout).forEach((report, i) => {
  const { form, truth, width, height } = pages[i]!;
  const found = report.pages?.[0]?.handwriting ?? [];
  const boxes = new Set(found.map(({ box }) => transformed(box, [width, 0, 0, height, 0, 0])));
  const textOf = (words: { text: string }[]) => words.map(({ text }) => text.replaceAll(' ', '')).join(' ');
  const [wanted, read] = [textOf(truth), textOf(found)];
  sums.wanted += truth.length;
  sums.found += found.length;
  sums.matched += truth.filter(({ box }) =>
    [...boxes].some((other) => overlap(box, other) >= 0.5 && boxes.delete(other)),
  ).length;
  sums.letters += wanted.length;
  sums.edits += distance(wanted, read);
  if (i >= shown) return;
  const mentions = (report.facts ?? []).map(({ label, value, confidence, ambiguous }) => [
    label,
    value,
    confidence,
    ambiguous ? 'uncertain' : '',
  ]);
  console.log(`${form}\nWritten: ${wanted}\nRead: ${read}`);
  printTable(['Label', 'Value', 'Confidence', 'Reading'], mentions);
});

const rows = [
  ['Pages', pages.length],
  ['Words a page', (sums.wanted / pages.length).toFixed(0)],
  ['Words found (IoU 0.5), F1', ((2 * sums.matched) / (sums.wanted + sums.found)).toFixed(3)],
  ['Character error rate, spaces included', (sums.edits / sums.letters).toFixed(3)],
];
if (options.tesseract) {
  // Taking away a run on the first page alone leaves out the start and the loading of the models.
  const rest = pages.slice(1);
  const ours = (cpu - extract(pages.slice(0, 1)).cpu) / rest.length;
  const theirs = mean(rest.map(({ path }) => timed(['env', 'OMP_THREAD_LIMIT=1', 'tesseract', path, '-']).cpu));
  rows.push(
    ['CPU seconds a page', ours.toFixed(2)],
    ['Tesseract', theirs.toFixed(2)],
    ['Ratio', (ours / theirs).toFixed(2)],
  );
}
printTable(['Measure', kind], rows);
