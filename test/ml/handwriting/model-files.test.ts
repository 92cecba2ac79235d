import { create, toBinary } from '@bufbuild/protobuf';
import { expect, test } from '@jest/globals';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ModelProtoSchema } from 'onnx-buf';
import { packagePath } from '../../../src/domain/package-path.js';
import { FinderModel } from '../../../src/ml/handwriting/finder-model.js';
import { loadNetwork } from '../../../src/ml/handwriting/model-files.js';
import { toOnnx, weightsIn } from '../../../src/ml/handwriting/onnx-export.js';
import { Weights } from '../../../src/ml/handwriting/weights.js';
import { scratchFolder } from '../../ingest/formats/fixtures.js';

const { folder, write } = scratchFolder();
const FINDER_ONNX = readFileSync(packagePath('models/handwriting/finder.onnx'));
const finder = weightsIn(FINDER_ONNX);

/** A `.bin` file as version 0.1 wrote it, from weights that are either `floats` alone, or scales and `steps`. */
function legacyFile(weights: { name: string; shape: number[]; floats: Float32Array; steps?: Int8Array }[]): Buffer {
  const entries = weights.map(({ name, shape, steps }) => ({ name, shape, bytes: !!steps }));
  const header = Buffer.from(JSON.stringify({ weights: entries }));
  const arrays = weights.flatMap(({ floats, steps }) => (steps ? [floats, steps] : [floats]));
  const bytesOf = ({ buffer }) => Buffer.from(buffer);
  return Buffer.concat([bytesOf(Uint32Array.of(header.length)), header, ...arrays.map(bytesOf)]);
}
const legacyFinder = [...finder].map(([name, { shape, values }]) => ({ name, shape, floats: values }));

test('a large weight is rounded to within half a step of each output’s scale, and a small one is exact', () => {
  // One output is a thousand times the other, and must not take its precision.
  const values = Float32Array.from({ length: 8192 }, (_, i) => Math.sin(i) * (i % 2 ? 1000 : 1));
  const small = { shape: [2], values: values.slice(0, 2) };
  const weights = new Map([...finder, ['finder/big', { shape: [4096, 2], values }], ['finder/small', small]]);
  const read = weightsIn(toOnnx('finder', weights));
  const errors = read.get('finder/big')!.values.map((value, i) => Math.abs(value - values[i]) / (i % 2 ? 1000 : 1));
  expect(Math.max(...errors)).toBeLessThan(0.004);
  expect(read.get('finder/small')).toEqual(small);
});

test('a model of version 0.1 opens, with its weights and its predictions', async () => {
  const steps = Int8Array.of(1, -2, 127, 4);
  const rounded = { name: 'finder/rounded', shape: [2, 2], floats: Float32Array.of(0.5, 2), steps };
  write('old/finder.bin', legacyFile([...legacyFinder, rounded]));
  const old = join(folder, 'old');
  const weights = await loadNetwork(old, 'finder', weightsIn);
  expect([...weights.get('finder/rounded')!.values]).toEqual([0.5, -4, 63.5, 8]);

  const pixels = Uint8Array.from({ length: 4000 }, (_, i) => ((i + Math.floor(i / 200)) % 11 < 3 ? 255 : 0));
  const predict = async (model: string) => {
    const line = await (await FinderModel.load(model)).predict({ width: 200, height: 20, left: 0, top: -10, pixels });
    return [line.handwritten, line.between(100), line.mark(100, 0)].map(Math.log);
  };
  const shipped = await predict(packagePath('models/handwriting'));
  expect(await predict(old)).toEqual(shipped.map((value) => expect.closeTo(value, 2)));
});

test.each([
  ['missing/finder.onnx', undefined],
  ['cut/finder.onnx', FINDER_ONNX.subarray(0, 50_000)],
  ['text/finder.onnx', 'hello'],
  ['old-cut/finder.bin', legacyFile(legacyFinder).subarray(0, 50_000)],
])('a bad file is refused by name: %s', async (name, content) => {
  if (content) write(name, content);
  const refusal = { code: 'INVALID_MODEL', message: expect.stringContaining(join(folder, name)) };
  await expect(FinderModel.load(join(folder, name, '..'))).rejects.toMatchObject(refusal);
  await expect(loadNetwork(join(folder, name, '..'), 'finder', weightsIn)).rejects.toMatchObject(refusal);
});

test('a model of a newer format is refused', async () => {
  write('newer/words.onnx', toBinary(ModelProtoSchema, create(ModelProtoSchema, { modelVersion: 2n })));
  await expect(loadNetwork(join(folder, 'newer'), 'words', weightsIn)).rejects.toMatchObject({ code: 'NEWER_FORMAT' });
});

test('a weight that is missing, or has another shape, is refused', () => {
  expect(() => new Weights(finder).declare('finder/head/bias', [2], () => 0)).toThrow('no weight "finder/head/bias"');
  expect(() => new Weights(finder).declare('other', [2], () => 0)).toThrow('no weight "other"');
});
