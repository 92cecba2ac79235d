// The one wrapper around tesseract.js, with the workarounds that it needs.
import { copyFile, mkdtemp, rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import Tesseract from 'tesseract.js';
import { FactloomError } from '../../domain/errors.js';
import type { GrayImage } from '../image/gray-image.js';

export const { PSM } = Tesseract;
export type TesseractLine = Tesseract.Line;

/** Adds the installed data for vertical Chinese, Japanese and Korean, which reads a column turned anticlockwise. */
export function withVertical(languages: readonly string[]): string[] {
  const isInstalled = (language: string): boolean => {
    try {
      return Boolean(languageFile(language));
    } catch {
      return false;
    }
  };
  return [...new Set([...languages, ...languages.map((language) => `${language}_vert`).filter(isInstalled)])];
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
async function createWorker(languages: string[]): Promise<Tesseract.Worker> {
  const files = languages.map(languageFile);
  const langPath = await mkdtemp(join(tmpdir(), 'factloom-languages-'));
  try {
    await Promise.all(files.map((file, at) => copyFile(file, join(langPath, `${languages[at]}.traineddata.gz`))));
    // A language that fails to load reaches only `errorHandler`: https://github.com/naptha/tesseract.js/issues/1075.
    return await new Promise((resolve, reject) => {
      const options = { langPath, cacheMethod: 'none', errorHandler: reject };
      Tesseract.createWorker(languages, Tesseract.OEM.LSTM_ONLY, options).then(resolve, reject);
    });
  } finally {
    await rm(langPath, { recursive: true });
  }
}

export async function startWorker(languages: string[], settings: Partial<Tesseract.WorkerParams>) {
  const worker = await createWorker(languages);
  await worker.setParameters(settings);
  let used = false;
  return {
    async recognise({ width, height, pixels }: GrayImage, output?: Partial<Tesseract.OutputFormats>) {
      used = true;
      // tesseract.js takes only encoded images, and PGM is the cheapest encoding.
      const image = Buffer.concat([Buffer.from(`P5\n${width} ${height}\n255\n`), pixels]);
      return (await worker.recognize(image, {}, output)).data;
    },
    /** Tesseract adapts to what it has read. After a reset, a result does not depend on earlier images. */
    async reset() {
      if (!used) return;
      await worker.reinitialize(languages.join('+'));
      await worker.setParameters(settings);
    },
    close: async () => void (await worker.terminate()),
  };
}
