import { join } from 'node:path';
import { tf } from '../backend.js';
import { CompiledTrunk } from './compiled-trunk.js';
import type { Upright } from './ink.js';
import { FINDER, FinderNetwork } from './network.js';
import { FINENESS } from './straighten.js';
import { atInputSize, blankStrips, FRAME, INPUT_HEIGHT, paste } from './strips.js';
import { readWeights } from './weight-file.js';
import { Weights } from './weights.js';

export const FINDER_FILE = 'finder.bin';

/** The finder's chances along one line. Places are in the line's upright frame. */
export interface LineView {
  /** That the line is handwriting, and not print or a drawing. */
  handwritten: number;
  /** That a column lies between two words. */
  between(x: number): number;
  /** That the ink at a point is punctuation. */
  mark(x: number, y: number): number;
}

const MARGIN = 2 * FRAME;

export class FinderModel {
  private constructor(
    private readonly network: FinderNetwork,
    private readonly trunk: CompiledTrunk,
  ) {}

  /** Loads a model into the back end that is in use. */
  static async load(folder: string): Promise<FinderModel> {
    const network = new FinderNetwork(new Weights((await readWeights(join(folder, FINDER_FILE))).weights));
    return new FinderModel(network, await CompiledTrunk.of(network.trunk));
  }

  async view(line: Upright): Promise<LineView> {
    const image = atInputSize(line);
    const strips = blankStrips(1, image.width + 2 * MARGIN);
    paste(strips, 0, MARGIN, image);
    const output = await this.trunk.apply(strips, (frames) => tf.sigmoid(this.network.head.apply(frames)));
    const chances = await output.data();
    output.dispose();
    const within = (place: number, length: number): number =>
      Math.floor(Math.min(length - 1, Math.max(0, place)) / FRAME);
    const at = (column: number, output: number): number =>
      chances[within(column, strips.width) * FINDER.outputs + output]!;
    const columnOf = (x: number): number => x / FINENESS - image.left + MARGIN;

    let [byHand, total] = [0, 1];
    image.pixels.forEach((ink, i) => {
      byHand += ink * at(MARGIN + (i % image.width), FINDER.handwritten);
      total += ink;
    });
    return {
      handwritten: byHand / total,
      between: (x) => at(columnOf(x), FINDER.between),
      mark: (x, y) => at(columnOf(x), FINDER.marks + within(y / FINENESS + INPUT_HEIGHT / 2, INPUT_HEIGHT)),
    };
  }
}
