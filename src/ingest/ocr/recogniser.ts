import { readFileSync } from 'node:fs';
import type { InferenceSession } from 'onnxruntime-node';
import { packagePath } from '../../domain/package-path.js';
import { openSession, Tensor } from '../../ml/onnx-session.js';
import { mapTones } from '../image/tones.js';
import { type Crop, CROP_HEIGHT, FRAME_WIDTH } from './crop-line.js';
import { decode, METRICS, type ReadWord } from './decode.js';

/** Lines go through the network side by side in strips about this wide, which stay within the processor's cache. */
const STRIP_WIDTH = 2048;
/** What parts two lines in a strip, as in training. The network takes bytes: 0 for this gap, 51 for paper and 255 for ink. */
const GAP_WIDTH = 2 * FRAME_WIDTH;
const PAPER = 51;
const LEVELS = Uint8Array.from({ length: 256 }, (_, ink) => Math.round(PAPER + (ink * (255 - PAPER)) / 255));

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
    const strip = new Uint8Array(width * CROP_HEIGHT);
    crops.forEach(({ ink, width: span }, index) => {
      const levels = mapTones(ink, LEVELS);
      for (let y = 0; y < CROP_HEIGHT; y++)
        strip.set(levels.subarray(y * span, (y + 1) * span), y * width + lefts[index]!);
    });
    const output = await this.session.run({ strip: new Tensor('uint8', strip, [1, 1, CROP_HEIGHT, width]) });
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
