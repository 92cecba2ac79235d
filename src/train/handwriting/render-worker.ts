import { parentPort, workerData } from 'node:worker_threads';
import { reportOf } from '../../domain/errors.js';
import type { Sample } from './corpus.js';
import { Font } from './fonts.js';
import { type IamForm, loadWordImages } from './iam.js';
import { drawLines, type LineBatchSpec } from './line-batches.js';
import { drawWords, type WordSources, type WordBatchSpec } from './word-batches.js';

let fonts: Promise<Font[]> | undefined;
let samples: Sample[] = [];

const sources = async (): Promise<WordSources> => ({
  samples,
  fonts: await (fonts ??= Promise.all((workerData as string[]).map(Font.load))),
});

const JOBS = {
  picture: (form: IamForm) => loadWordImages(form),
  async shareSamples(given: Sample[]) {
    samples = given;
    await sources();
  },
  words: async (order: WordBatchSpec) => drawWords(await sources(), order),
  lines: async (order: LineBatchSpec) => drawLines(await sources(), order),
};
export type Jobs = typeof JOBS;

parentPort!.on('message', async ({ id, job, input }: { id: number; job: keyof Jobs; input: never }) => {
  try {
    const result = await JOBS[job](input);
    parentPort!.postMessage({ id, result }, result && 'strips' in result ? [result.strips.values.buffer] : []);
  } catch (error) {
    parentPort!.postMessage({ id, error: reportOf(error) });
  }
});
