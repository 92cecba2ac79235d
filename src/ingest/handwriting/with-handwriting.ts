import { flattened } from '../image/resample.js';
import type { ScanReader } from '../ocr/scan-reader.js';
import type { HandwritingReader } from './handwriting-reader.js';
import { type LineFinder, findSuspects } from './suspects.js';

/** Adds handwriting to a reader of print. A page that reads well as print costs no more, and loads nothing. */
export function withHandwriting(print: ScanReader, linesOf: LineFinder, modelFolder?: string): ScanReader {
  let handwriting: Promise<HandwritingReader> | undefined;
  return {
    ...print,
    async readPage(image) {
      const scan = await print.readPage(image);
      const suspects = findSuspects(scan);
      if (!suspects.length) return scan;
      handwriting ??= import('./handwriting-reader.js').then(({ HandwritingReader }) =>
        HandwritingReader.open(modelFolder),
      );
      const flat = scan.perspective ? flattened(image, scan.perspective) : image;
      return (await handwriting).addHandwriting(scan, flat, suspects, linesOf);
    },
  };
}
