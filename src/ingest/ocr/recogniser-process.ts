// The program that recogniser.ts starts. It answers each list of crops with the words of each.
import { readFileSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import ort from 'onnxruntime-node';
import { packagePath } from '../../domain/package-path.js';
import { type Crop, CROP_HEIGHT, FRAME_WIDTH } from './crop-line.js';
import { decode, METRICS, type ReadWord } from './decode.js';

/** Lines go through the network side by side in strips about this wide, which stay within the processor's cache. */
const STRIP_WIDTH = 2048;
/** What parts two lines in a strip, as in training: its width, and its value where paper is 0 and ink 1. */
const GAP_WIDTH = 2 * FRAME_WIDTH;
const GAP = -0.25;

const alphabet = JSON.parse(readFileSync(packagePath('models/ocr/alphabet.json'), 'utf8')) as string;
const session = ort.InferenceSession.create(packagePath('models/ocr/lines.onnx'), {
  intraOpNumThreads: 1,
  interOpNumThreads: 1,
});

async function readStrip(crops: readonly Crop[]): Promise<ReadWord[][]> {
  let width = FRAME_WIDTH;
  const lefts = crops.map((crop) => (width += crop.width + GAP_WIDTH) - crop.width - GAP_WIDTH);
  const strip = new Float32Array(width * CROP_HEIGHT).fill(GAP);
  crops.forEach(({ ink, width: span }, index) => {
    for (let y = 0; y < CROP_HEIGHT; y++) {
      for (let x = 0, to = y * width + lefts[index]!; x < span; x++) strip[to + x] = ink[y * span + x]! / 255;
    }
  });
  const output = await (await session).run({ strip: new ort.Tensor('float32', strip, [1, 1, CROP_HEIGHT, width]) });
  return crops.map((crop, index) => {
    const [from, to] = [lefts[index]! / FRAME_WIDTH, (lefts[index]! + crop.width) / FRAME_WIDTH];
    const rows = (name: string, size: number) => (output[name]!.data as Float32Array).subarray(from * size, to * size);
    return decode(
      { probabilities: rows('probabilities', alphabet.length), metrics: rows('metrics', METRICS) },
      alphabet,
    );
  });
}

async function read(crops: readonly Crop[]): Promise<ReadWord[][]> {
  const lines: ReadWord[][] = [];
  while (lines.length < crops.length) {
    let [end, width] = [lines.length, 0];
    while (end < crops.length && width < STRIP_WIDTH) width += crops[end++]!.width;
    lines.push(...(await readStrip(crops.slice(lines.length, end))));
    // Lets a disconnection through, which is how a page's time limit stops this work.
    await setImmediate();
  }
  return lines;
}

process.on('message', async (crops: Crop[]) => process.send!(await read(crops)));
process.on('disconnect', () => process.exit());
// Ctrl-C reaches the whole process group, but the parent decides whether the page in hand is finished.
process.on('SIGINT', () => {});
