import { FactloomError } from '../domain/errors.js';

export const MAX_FILE_BYTES = 200 * 2 ** 20;
/** An office's XML is read a document at a time. The largest weekly files have under 2 GB. */
export const MAX_OFFICE_BYTES = 4 * 2 ** 30;
/** The most that the text files in one zip may unpack to. Patents compress to about a sixth. */
const MAX_UNPACKED_GB = 32;
export const MAX_PAGES = 2000;
/** Of hOCR, ALTO or PAGE. A page's markup is held as a tree, which takes over ten times as much memory. */
const MAX_MARKUP_MB = 64;
const MAX_MEGAPIXELS = 150;
/** In points: seven times Acrobat's limit. Layout's time and memory grow with the length of a page. */
const LONGEST_PAGE = 100_000;
/** Larger pictures are scaled down before they are read. This much is A2 at 300 dpi. */
export const MAX_PIXELS_READ = 36e6;

/** Refuses a file that is empty or too large. */
export function checkFileSize(bytes: number, most = MAX_FILE_BYTES): void {
  if (bytes === 0) throw new FactloomError('EMPTY_FILE', 'The file is empty. Copy or download it again.');
  if (bytes <= most) return;
  const size = Math.ceil(bytes / 2 ** 20);
  throw new FactloomError('FILE_TOO_LARGE', `The file has ${size} MB and the limit is ${most / 2 ** 20} MB. Split it.`);
}

export function checkUnpackedSize(bytes: number): void {
  if (bytes <= MAX_UNPACKED_GB * 2 ** 30) return;
  throw new FactloomError(
    'FILE_TOO_LARGE',
    `The zip unpacks to over ${MAX_UNPACKED_GB} GB, which is the limit. Split it.`,
  );
}

export function checkPageCount(pages: number): void {
  if (pages < 1) throw new FactloomError('CORRUPT_FILE', 'The file holds no pages. Export it again.');
  if (pages <= MAX_PAGES) return;
  throw new FactloomError('TOO_MANY_PAGES', `The file has more than ${MAX_PAGES} pages, which is the limit. Split it.`);
}

export function checkPageMarkup(length: number): void {
  if (length <= MAX_MARKUP_MB * 2 ** 20) return;
  throw new FactloomError(
    'PAGE_TOO_LARGE',
    `A page has more than ${MAX_MARKUP_MB} MB of markup, which is the limit. Export it without glyphs or images.`,
  );
}

export function checkPixels(width: number, height: number): void {
  const megapixels = Math.ceil((width * height) / 1e6);
  if (megapixels <= MAX_MEGAPIXELS) return;
  throw new FactloomError(
    'PAGE_TOO_LARGE',
    `The page has ${megapixels} megapixels and the limit is ${MAX_MEGAPIXELS}. Scale it down; 300 dpi is enough.`,
  );
}

/** Refuses a PDF page whose size is zero or absurdly large. */
export function checkPageSize(width: number, height: number): void {
  if (!(width > 0 && height > 0))
    throw new FactloomError('CORRUPT_FILE', 'The page has no size. Export the PDF again.');
  if (Math.max(width, height) <= LONGEST_PAGE) return;
  throw new FactloomError(
    'PAGE_TOO_LARGE',
    `The page is longer than the limit of ${LONGEST_PAGE} points. Scale it down.`,
  );
}
