import type { InferenceSession } from 'onnxruntime-node';
import { packagePath } from '../../domain/package-path.js';
import { openSession, Tensor } from '../../ml/onnx-session.js';
import { mapTones } from '../image/tones.js';
import type { Crop } from './crop-line.js';
import { decode, type ReadWord } from './decode.js';
import { ALPHABET, CROP_HEIGHT, FRAME_WIDTH, GAP_FRAMES, METRICS, PAPER } from './recogniser-format.js';

/** Lines go through the network side by side in strips about this wide, which stay within the processor's cache. */
const STRIP_WIDTH = 2048;
const GAP_WIDTH = GAP_FRAMES * FRAME_WIDTH;
/** The network's input byte for each ink value. */
const INPUT_BYTES = Uint8Array.from({ length: 256 }, (_, ink) => Math.round(PAPER + (ink * (255 - PAPER)) / 255));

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
      const levels = mapTones(ink, INPUT_BYTES);
      for (let y = 0; y < CROP_HEIGHT; y++)
        strip.set(levels.subarray(y * span, (y + 1) * span), y * width + lefts[index]!);
    });
    const output = await this.session.run({ strip: new Tensor('uint8', strip, [1, 1, CROP_HEIGHT, width]) });
    return crops.map((crop, index) => {
      const [from, to] = [lefts[index]! / FRAME_WIDTH, (lefts[index]! + crop.width) / FRAME_WIDTH];
      const rows = (name: string, size: number): Float32Array =>
        (output[name]!.data as Float32Array).subarray(from * size, to * size);
      return decode(
        { probabilities: rows('probabilities', ALPHABET.length), metrics: rows('metrics', METRICS) },
        ALPHABET,
      );
    });
  }
}
