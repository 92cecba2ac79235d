// F1 on receipts/dev after learning from none, ten and all of receipts/train, each time from the pre-trained network.
//   npm run bench -- learning-curve CORPUS [SCORER]
// SCORER is the corpus's scoring script; without it, the scores are those of `factloom evaluate`.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { readExamples } from '#dist/cli/read-examples.js';
import { packagePath } from '#dist/domain/package-path.js';
import { Random } from '#dist/domain/random.js';
import { readClassFile } from '#dist/extract/class-file.js';
import { type Extractor, extractorOf } from '#dist/extract/extractor.js';
import { loadModels } from '#dist/extract/model-file.js';
import { layOut } from '#dist/layout/lay-out.js';
import type { Example } from '#dist/train/example-encoder.js';
import { type Evaluation, evaluationOf, judgeFacts } from '#dist/train/metrics.js';
import { trainClass } from '#dist/train/train-class.js';
import { corpusFolder } from './harness/files.js';
import { ownCpuMs } from './harness/measure.js';
import { mean } from './harness/numbers.js';
import { printTable } from './harness/output.js';

const DRAWS = [1, 2, 3, 4, 5];
const [receipts, scorer] = [join(corpusFolder(), 'receipts'), process.argv[3]];
const receipt = readClassFile(packagePath('classes/receipt.yaml'));
const otherModels = loadModels().filter(({ documentClass }) => documentClass.name !== receipt.name);
const train = await readExamples(receipt, [join(receipts, 'train')], {});
const dev = (await readExamples(receipt, [join(receipts, 'dev')], {})).map((each) => ({
  ...each,
  pages: each.pages.map(layOut),
}));

function scored(extractor: Extractor, className?: string): Evaluation {
  const found = dev.map(({ name, pages, truth }) => {
    const facts = extractor.extract(pages, className).facts.filter(({ status }) => status === 'accepted');
    return { file: name, facts, truth };
  });
  if (!scorer) return evaluationOf(found.flatMap(({ file, facts, truth }) => judgeFacts(file, receipt, facts, truth)));
  const input = found.map(({ file, facts }) => JSON.stringify({ file, facts })).join('\n');
  return JSON.parse(
    execFileSync(process.execPath, [scorer, join(receipts, 'dev'), '-', '--json'], { input, encoding: 'utf8' }),
  );
}

async function measured(examples: Example[]): Promise<Record<string, number>> {
  const [began, used] = [performance.now(), ownCpuMs()];
  const { model } = await trainClass(receipt, examples, { seed: 1 });
  const [seconds, cpuMs] = [(performance.now() - began) / 1000, ownCpuMs() - used];
  const extractor = extractorOf([...otherModels, model]);
  const [recognised, named] = [scored(extractor), scored(extractor, receipt.name)];
  return {
    F1: recognised.overall.f1,
    'F1 with --class': named.overall.f1,
    ...Object.fromEntries(receipt.labels.map(({ name }) => [name, recognised.labels[name]!.f1])),
    Precision: recognised.overall.precision,
    'Precision from 0.9': recognised.confident.precision,
    'Training, s': seconds,
    'CPU, s': cpuMs / 1000,
  };
}

const rows: Record<string, Record<string, number>> = { 0: await measured([]) };
for (const draw of DRAWS) rows[`10, draw ${draw}`] = await measured(new Random(draw).shuffled(train).slice(0, 10));
const columns = Object.keys(rows[0]!);
const meanOfDraws = (column: string) => mean(DRAWS.map((draw) => rows[`10, draw ${draw}`]![column]!));
rows['10, mean'] = Object.fromEntries(columns.map((column) => [column, meanOfDraws(column)]));
rows[`all ${train.length}`] = await measured(train);
printTable(
  ['Examples', ...columns],
  Object.entries(rows).map(([name, row]) => [
    name,
    ...columns.map((column) => row[column]!.toFixed(column.endsWith(', s') ? 1 : 3)),
  ]),
);
