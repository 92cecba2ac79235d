import { copyFile, mkdtemp, rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import Tesseract from 'tesseract.js';
import { FactloomError } from '../../domain/errors.js';
import type { Word } from '../../domain/page.js';
import type { GrayImage } from '../image/gray-image.js';

/** Sparse mode finds the values in ruled tables, which the default mode loses. */
const SETTINGS = { tessedit_pageseg_mode: Tesseract.PSM.SPARSE_TEXT, user_defined_dpi: '200' };

export interface TesseractEngine {
  /** The words of an upright image, with boxes in its pixels. */
  read(image: GrayImage): Promise<Word[]>;
  close(): Promise<void>;
}

function languageFile(language: string): string {
  const name = `@tesseract.js-data/${language}`;
  if (!/^[a-z]{3}(_[a-z]+)*$/.test(language)) {
    throw new FactloomError(
      'BAD_INPUT',
      `${JSON.stringify(language)} is not a Tesseract language code. Use one such as eng, rus or chi_sim.`,
    );
  }
  try {
    return join(dirname(createRequire(import.meta.url).resolve(name)), '4.0.0_best_int', `${language}.traineddata.gz`);
  } catch (cause) {
    throw new FactloomError(
      'NOT_FOUND',
      `The OCR language "${language}" is not installed. Run "npm install ${name}" where Factloom is installed.`,
      { cause },
    );
  }
}

/** tesseract.js takes all its languages from one folder, and from a CDN if it is given none. */
async function startWorker(languages: string[]): Promise<Tesseract.Worker> {
  const files = languages.map(languageFile);
  const langPath = await mkdtemp(join(tmpdir(), 'factloom-languages-'));
  try {
    await Promise.all(files.map((file, at) => copyFile(file, join(langPath, `${languages[at]}.traineddata.gz`))));
    return await new Promise((resolve, errorHandler) => {
      Tesseract.createWorker(languages, Tesseract.OEM.LSTM_ONLY, { langPath, cacheMethod: 'none', errorHandler }).then(
        resolve,
        errorHandler,
      );
    });
  } finally {
    await rm(langPath, { recursive: true });
  }
}

const portableGraymap = ({ width, height, pixels }: GrayImage): Buffer =>
  Buffer.concat([Buffer.from(`P5\n${width} ${height}\n255\n`), pixels]);

function wordsOf(line: Tesseract.Line): Word[] {
  const { y0, y1 } = line.bbox;
  return line.words
    .filter((word) => word.text.trim() !== '')
    .map(({ text, bbox, confidence }) => ({
      text: text.trim(),
      box: { x: bbox.x0, y: y0, width: bbox.x1 - bbox.x0, height: y1 - y0 },
      confidence: confidence / 100,
    }));
}

export async function openTesseract(languages: string[]): Promise<TesseractEngine> {
  const worker = await startWorker(languages);
  let used = false;
  return {
    async read(image) {
      // An engine adapts to what it has read, so each image gets a new one.
      if (used) await worker.reinitialize(languages.join('+'));
      used = true;
      await worker.setParameters(SETTINGS);
      const { data } = await worker.recognize(portableGraymap(image), {}, { blocks: true, text: false });
      return (data.blocks ?? []).flatMap((block) =>
        block.paragraphs.flatMap((paragraph) => paragraph.lines.flatMap(wordsOf)),
      );
    },
    async close() {
      await worker.terminate();
    },
  };
}
