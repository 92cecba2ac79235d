import { PDFDocument } from 'pdf-lib';
import sharp from 'sharp';
import { Random } from '../../dist/domain/random.js';
import { displayed } from '../../dist/ingest/formats/pdf/frame.js';
import { loadPdfium } from '../../dist/ingest/formats/pdf/pdfium.js';
import { render } from '../../dist/ingest/formats/pdf/render.js';

/** A PDF's pages as grey pixels, drawn one at a time. */
async function* renderPages(bytes, dpi) {
  const pdfium = await loadPdfium();
  const { c } = pdfium;
  const buffer = c.malloc(bytes.length);
  pdfium.bytes.set(bytes, buffer);
  const document = c.FPDF_LoadMemDocument(buffer, bytes.length, 0);
  try {
    for (let index = 0; index < c.FPDF_GetPageCount(document); index++) {
      const view = displayed(pdfium, c.FPDF_LoadPage(document, index));
      const image = render(view, { x: 0, y: 0, width: view.width, height: view.height }, dpi / 72);
      c.FPDF_ClosePage(view.page);
      yield image;
    }
  } finally {
    c.FPDF_CloseDocument(document);
    c.free(buffer);
  }
}

/** Adds specks of dust to the image in place, and returns it turned by up to a degree. */
function dustyAndAskew({ width, height, pixels }, specks, random) {
  for (let speck = 0; speck < specks; speck++) {
    const at = random.integer(0, pixels.length - width - 2);
    pixels.fill(0, at, at + 2).fill(0, at + width, at + width + 2);
  }
  const degrees = random.between(0.3, 0.9) * random.pick([-1, 1]);
  return sharp(pixels, { raw: { width, height, channels: 1 } }).rotate(degrees, { background: 'white' });
}

const faxTiff = (image, dpi) =>
  image.tiff({ compression: 'ccittfax4', bitdepth: 1, xres: dpi / 25.4, yres: dpi / 25.4 }).toBuffer();

/**
 * Every page of a PDF as a black-and-white TIFF from a scanner of random quality. The resolution, focus, grain and
 * darkness vary with the seed, so that strokes break up in some scans and run together in others.
 */
export async function* scanRoughly(bytes, seed) {
  const random = new Random(seed);
  const dpi = random.pick([150, 200, 240, 300]);
  const blur = (random.between(0.7, 1.4) * dpi) / 300;
  const grain = random.between(0, 100);
  const threshold = random.between(115, 185);
  for await (const page of renderPages(bytes, dpi)) {
    const soft = dustyAndAskew(page, random.integer(0, 600), random).blur(blur).toColourspace('b-w');
    const { data, info } = await soft.raw().toBuffer({ resolveWithObject: true });
    for (let at = 0; at < data.length; at++) {
      // Clean paper stays white whatever the grain.
      if (data[at] < 255) data[at] = data[at] + random.between(-grain, grain) < threshold ? 0 : 255;
    }
    yield faxTiff(sharp(data, { raw: info }).toColourspace('b-w'), dpi);
  }
}

/** A PDF's first page as an office scanner would save it: askew, a little soft and specked with dust. */
export async function scan(bytes, extension, seed) {
  const random = new Random(seed);
  const dpi = extension === '.jpg' ? 200 : 300;
  const pages = renderPages(bytes, dpi);
  const { value: page } = await pages.next();
  await pages.return();
  const askew = await dustyAndAskew(page, 400, random).blur(0.6).png().toBuffer();
  if (extension === '.jpg') return sharp(askew).toColourspace('b-w').jpeg({ quality: 55 }).toBuffer();

  const bilevel = sharp(askew).threshold(150).toColourspace('b-w');
  if (extension === '.tif') return faxTiff(bilevel, dpi);
  const png = await bilevel.png({ colours: 2, compressionLevel: 9 }).toBuffer();
  if (extension === '.png') return png;

  const pdf = await PDFDocument.create({ updateMetadata: false });
  const size = { width: (page.width * 72) / dpi, height: (page.height * 72) / dpi };
  pdf.addPage([size.width, size.height]).drawImage(await pdf.embedPng(png), size);
  return pdf.save();
}
