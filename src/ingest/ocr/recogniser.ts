import { readFileSync } from 'node:fs';
import type { InferenceSession } from 'onnxruntime-node';
import { packagePath } from '../../domain/package-path.js';
import { openSession, Tensor } from '../../ml/onnx-session.js';
import { type Crop, CROP_HEIGHT, FRAME_WIDTH } from './crop-line.js';
import { decode, METRICS, type ReadWord } from './decode.js';

/** Lines go through the network side by side in strips about this wide, which stay within the processor's cache. */
const STRIP_WIDTH = 2048;
/** What parts two lines in a strip, as in training: its width, and its value where paper is 0 and ink 1. */
const GAP_WIDTH = 2 * FRAME_WIDTH;
const GAP = -0.25;

const alphabet = JSON.parse(readFileSync(packagePath('models/ocr/alphabet.json'), 'utf8')) as string;

/** The network that reads lines of print. */
export class Recogniser {
  private constructor(private readonly session: InferenceSession) {}

  static async open(): Promise<Recogniser> {
    return new Recogniser(await openSession(packagePath('models/ocr/lines.onnx')));
  }

  /** The words of each crop. */
  async read(crops: readonly Crop[]): Promise<ReadWord[][]> {
    const lines: ReadWord[][] = [];
    while (lines.length < crops.length) {
      let [end, width] = [lines.length, 0];
      while (end < crops.length && width < STRIP_WIDTH) width += crops[end++]!.width;
      lines.push(...(await this.readStrip(crops.slice(lines.length, end))));
    }
    return lines;
  }

  close(): Promise<void> {
    return this.session.release();
  }

  private async readStrip(crops: readonly Crop[]): Promise<ReadWord[][]> {
    let width = FRAME_WIDTH;
    const lefts = crops.map((crop) => (width += crop.width + GAP_WIDTH) - crop.width - GAP_WIDTH);
    const strip = new Float32Array(width * CROP_HEIGHT).fill(GAP);
    crops.forEach(({ ink, width: span }, index) => {
      for (let y = 0; y < CROP_HEIGHT; y++) {
        for (let x = 0, to = y * width + lefts[index]!; x < span; x++) strip[to + x] = ink[y * span + x]! / 255;
      }
    });
    const output = await this.session.run({ strip: new Tensor('float32', strip, [1, 1, CROP_HEIGHT, width]) });
    return crops.map((crop, index) => {
      const [from, to] = [lefts[index]! / FRAME_WIDTH, (lefts[index]! + crop.width) / FRAME_WIDTH];
      const rows = (name: string, size: number): Float32Array =>
        (output[name]!.data as Float32Array).subarray(from * size, to * size);
      return decode(
        { probabilities: rows('probabilities', alphabet.length), metrics: rows('metrics', METRICS) },
        alphabet,
      );
    });
  }
}
