import { beforeAll, expect, test } from '@jest/globals';
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../../../src/domain/package-path.js';
import { tf, useInferenceBackend } from '../../../src/ml/backend.js';
import { Dense } from '../../../src/ml/handwriting/layers.js';
import { readCorpus } from '../../../src/train/handwriting/corpus.js';
import { loadWordImages } from '../../../src/train/handwriting/iam.js';
import { classLoss } from '../../../src/train/handwriting/losses.js';
import { Optimiser } from '../../../src/train/handwriting/optimiser.js';
import { runStage } from '../../../src/train/handwriting/run-stage.js';
import { trainHandwriting } from '../../../src/train/handwriting/train.js';
import { loadNetwork } from '../../../src/ml/handwriting/model-files.js';
import { weightsIn } from '../../../src/ml/handwriting/onnx-export.js';
import { Weights } from '../../../src/ml/handwriting/weights.js';
import { scratchFolder } from '../../ingest/formats/fixtures.js';
import { writeToyCorpus } from './toy-corpus.js';

const { folder, write } = scratchFolder();
const corpus = join(folder, 'corpus');
let font: string;
beforeAll(async () => {
  font = await writeToyCorpus(write);
  await useInferenceBackend();
});

test('held-out writers give neither images nor text', async () => {
  const { samples, texts, heldOut } = await readCorpus(corpus, (forms) => Promise.all(forms.map(loadWordImages)));
  expect(samples.map(({ form }) => form)).toEqual(['a01-000', 'a01-000', 'a01-000']);
  expect(heldOut.map(({ words }) => words[0].id)).toEqual(['a01-001-00-00', 'a01-002-00-00', 'b01-000-00-00']);
  expect(texts.iam.map((sentence) => sentence[2].image)).toEqual([2, undefined, undefined]);
  expect(texts.conll[0].map(({ text }) => text)).toEqual(["Ann's", 'cat']);
  expect(texts.brown[0].map(({ entity }) => entity)).toEqual(['NONE', 'OTHER', 'NONE', 'PERSON']);
  expect(texts.gmb[0].map(({ entity }) => entity)).toEqual(['NONE', 'PERSON', 'NONE']);
});

test('a stage learns, and ends the same whether or not it was resumed', async () => {
  async function run(stored, from) {
    const weights = new Weights(stored, () => 0.6);
    const layer = new Dense(weights, 'layer', 4, 4, 'linear');
    const batchLoss = (seed) => (training) =>
      classLoss(layer.apply(training.dropout(tf.cast(tf.oneHot([seed % 4], 4), 'float32'))), Int32Array.of(seed % 4));
    const stage = { examples: 150, rate: 0.1, dropout: 0.1, batches: async (_, seeds) => seeds.map(batchLoss) };
    const optimiser = new Optimiser(weights.trainable(''), stored);
    const reports = [];
    const onProgress = async (progress, _, loss) => {
      reports.push({
        progress,
        loss,
        values: new Map([...(await weights.values()), ...(await optimiser.state.values())]),
      });
    };
    await runStage(stage, { batch: 1 }, optimiser, { seed: 5, share: 1, seconds: Infinity, from, onProgress });
    return reports;
  }
  const [first, , last] = await run(new Map(), { step: 0, seconds: 0 });
  expect(last.loss).toBeLessThan(first.loss / 3);
  expect((await run(first.values, first.progress)).at(-1).values).toEqual(last.values);
});

test('a run that is stopped resumes from its checkpoint, and a stage changes only its own weights', async () => {
  const [out, from, lines] = [join(folder, 'model'), packagePath('models/handwriting'), []];
  const bar = { width: 200, height: 8, left: 0, top: -4, pixels: new Uint8Array(1600).fill(255) };
  const options = {
    corpus,
    fontFiles: [font],
    out,
    from,
    stages: ['finder', 'entities'],
    lstm: true,
    pretraining: true,
    seed: 1,
    batch: 1,
    share: 1e-6,
    printed: async () => [bar],
  };
  const stopping = (line) => {
    if (line.startsWith('entities')) throw new Error('stopped');
  };
  // What an unfinished run of an earlier version leaves behind.
  for (const file of ['checkpoint.bin', 'features.bin']) write(`model/${file}`, '\x0e\0\0\0{"weights":[]}');
  await expect(trainHandwriting({ ...options, log: stopping })).rejects.toThrow('from an earlier version');
  rmSync(join(out, 'checkpoint.bin'));
  await expect(trainHandwriting({ ...options, log: stopping })).rejects.toThrow('stopped');
  await expect(trainHandwriting({ ...options, seed: 2, log: stopping })).rejects.toThrow('unfinished run');
  await trainHandwriting({ ...options, log: (line) => lines.push(line) });
  expect(lines.slice(1).map((line) => line.split(/:| at/)[0])).toEqual([
    'Resuming entities',
    'entities',
    'Held-out writers',
  ]);
  expect(readdirSync(out).sort()).toEqual(['finder.onnx', 'lexicon.br', 'words.onnx']);

  const [before, after] = await Promise.all([from, out].map((model) => loadNetwork(model, 'words', weightsIn)));
  const moved = [...before].filter(([name, { values }]) =>
    values.subarray(0, 2000).some((value, i) => Math.abs(value - after.get(name).values[i]) > 1e-6),
  );
  expect(moved.map(([name]) => name).sort()).toEqual([
    'entity/branch/bias',
    'entity/branch/matrix',
    'entity/head/bias',
    'entity/head/matrix',
  ]);
  expect(readFileSync(join(out, 'finder.onnx')).equals(readFileSync(join(from, 'finder.onnx')))).toBe(false);
}, 300_000);

test.each([
  [['corpus', '--fonts', 'fonts'], 'BAD_INPUT: The finder stage needs examples of print'],
  [['corpus', '--fonts', 'corpus', '--stages', 'fonts'], 'NOT_FOUND: corpus is not a folder with ttf'],
  [['fonts', '--fonts', 'fonts', '--stages', 'fonts'], 'NOT_FOUND: The corpus has no fonts/iam/train.tsv'],
])('the command names what is missing: %j', (args, message) => {
  const command = [packagePath('dist/cli/main.js'), 'train-handwriting', '--out', 'unused', ...args];
  const { status, stderr } = spawnSync(process.execPath, command, { cwd: folder, encoding: 'utf8' });
  expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
});
