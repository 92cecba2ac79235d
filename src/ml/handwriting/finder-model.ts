import type { InferenceSession } from 'onnxruntime-node';
import { openSession } from '../onnx-session.js';
import type { UprightInk } from './ink.js';
import { loadNetwork, runOnStrips } from './model-files.js';
import { OVERSAMPLING } from './straighten.js';
import { atInputSize, blankStrips, FRAME_WIDTH, INPUT_HEIGHT, paste } from './strips.js';

/** A frame's outputs: is it handwriting, does it lie between two words, and, from the top, is each cell punctuation. */
export const FINDER = { handwritten: 0, between: 1, marks: 2, outputs: 2 + INPUT_HEIGHT / FRAME_WIDTH };

/** The finder's probabilities for one line. Coordinates are those of the straightened line. */
export interface LinePrediction {
  /** That the line is handwriting, and not print or a drawing. */
  handwritten: number;
  /** That a column lies between two words. */
  between(x: number): number;
  /** That the ink at a point is punctuation. */
  mark(x: number, y: number): number;
}

const MARGIN = 2 * FRAME_WIDTH;

/** Tells handwriting from print, and finds the words of a line. It needs no TensorFlow.js, which is slow to load. */
export class FinderModel {
  private constructor(private readonly session: InferenceSession) {}

  static async load(folder: string): Promise<FinderModel> {
    return new FinderModel(await loadNetwork(folder, 'finder', openSession));
  }

  async predict(line: UprightInk): Promise<LinePrediction> {
    const image = atInputSize(line);
    const strips = blankStrips(1, image.width + 2 * MARGIN);
    paste(strips, 0, MARGIN, image);
    const { values } = await runOnStrips(this.session, strips);
    const cellOf = (position: number, length: number): number =>
      Math.floor(Math.min(length - 1, Math.max(0, position)) / FRAME_WIDTH);
    const at = (column: number, output: number): number =>
      values[cellOf(column, strips.width) * FINDER.outputs + output]!;
    const columnOf = (x: number): number => x / OVERSAMPLING - image.left + MARGIN;

    let [handwrittenInk, allInk] = [0, 1];
    image.pixels.forEach((ink, i) => {
      handwrittenInk += ink * at(MARGIN + (i % image.width), FINDER.handwritten);
      allInk += ink;
    });
    return {
      handwritten: handwrittenInk / allInk,
      between: (x) => at(columnOf(x), FINDER.between),
      mark: (x, y) => at(columnOf(x), FINDER.marks + cellOf(y / OVERSAMPLING + INPUT_HEIGHT / 2, INPUT_HEIGHT)),
    };
  }
}
