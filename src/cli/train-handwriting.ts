import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import sharp from 'sharp';
import { FactloomError } from '../domain/errors.js';
import { printedLines } from '../ingest/handwriting/printed-lines.js';
import { useTrainingBackend } from '../ml/backend.js';
import type { UprightInk } from '../ml/handwriting/ink.js';
import { useGpu } from '../train/handwriting/gpu/use-gpu.js';
import { STAGE_NAMES, type StageName } from '../train/handwriting/stage-names.js';
import { trainHandwriting } from '../train/handwriting/train.js';

export interface HandwritingOptions {
  fonts: string;
  out: string;
  print?: string[];
  minutes?: number;
  share: number;
  seed: number;
  gpu?: boolean;
  batch?: number;
  stages?: StageName[];
  from?: string;
  lstm: boolean;
  pretraining: boolean;
}

async function filesIn(folder: string, endings: readonly string[]): Promise<string[]> {
  const names = await readdir(folder, { recursive: true }).catch(() => []);
  const wanted = names.filter((name) => endings.some((ending) => name.toLowerCase().endsWith(`.${ending}`)));
  if (wanted.length) return wanted.sort().map((name) => join(folder, name));
  throw new FactloomError('NOT_FOUND', `${folder} is not a folder with ${endings.join(', ')} files. Check the path.`);
}

async function linesOfPrint(files: readonly string[]): Promise<UprightInk[]> {
  const lines: UprightInk[] = [];
  for (const file of files) {
    const image = sharp(file).flatten({ background: 'white' }).grayscale();
    const { data, info } = await image.raw().toBuffer({ resolveWithObject: true });
    lines.push(...printedLines({ width: info.width, height: info.height, pixels: data }));
  }
  return lines;
}

export async function trainOnCorpus(corpus: string, options: HandwritingOptions): Promise<void> {
  const { gpu, print = [], stages = STAGE_NAMES } = options;
  if (stages.includes('finder') && !print.length) {
    throw new FactloomError('BAD_INPUT', 'The finder stage needs examples of print. Give --print, or choose --stages.');
  }
  const fontFiles = await filesIn(options.fonts, ['ttf', 'otf', 'woff']);
  const scans = await Promise.all(
    print.map((folder) => filesIn(folder, ['png', 'jpg', 'jpeg', 'webp', 'tif', 'tiff'])),
  );
  const log = (line: string): void => console.error(`${process.uptime().toFixed(0).padStart(5)} s  ${line}`);
  log(`Training on ${await (gpu ? useGpu() : useTrainingBackend())}`);
  const batch = options.batch ?? (gpu ? 32 : 4);
  await trainHandwriting({
    ...options,
    corpus,
    fontFiles,
    stages,
    batch,
    log,
    printed: () => linesOfPrint(scans.flat()),
  });
  log(`Wrote the model to ${options.out}`);
}
