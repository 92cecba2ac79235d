import { transformed } from '../../domain/box.js';
import type { OcrOptions, ScanReader } from './scan-reader.js';
import { openTesseract } from './tesseract-engine.js';

const PAGE_HEIGHT_IN_POINTS = 800;

export async function openScanReader(options: OcrOptions): Promise<ScanReader> {
  const engine = await openTesseract(options.languages ?? ['eng']);
  return {
    async readPage(image) {
      const scale = PAGE_HEIGHT_IN_POINTS / Math.max(image.width, image.height);
      const [width, height] = [image.width * scale, image.height * scale];
      const words = (await engine.read(image)).map((word) => ({
        ...word,
        box: transformed(word.box, [scale, 0, 0, scale, 0, 0]),
      }));
      return { width, height, words, rules: [], toDisplay: [1 / width, 0, 0, 1 / height, 0, 0] };
    },
    readRegion: async (image) => ({ words: await engine.read(image), rules: [] }),
    close: () => engine.close(),
  };
}
