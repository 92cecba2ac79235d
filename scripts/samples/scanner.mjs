import { PDFDocument } from 'pdf-lib';
import sharp from 'sharp';
import { Random } from '../../dist/domain/random.js';
import { displayed } from '../../dist/ingest/formats/pdf/frame.js';
import { loadPdfium } from '../../dist/ingest/formats/pdf/pdfium.js';
import { render } from '../../dist/ingest/formats/pdf/render.js';

async function firstPage(bytes, dpi) {
  const pdfium = await loadPdfium();
  const { c } = pdfium;
  const buffer = c.malloc(bytes.length);
  pdfium.bytes.set(bytes, buffer);
  const document = c.FPDF_LoadMemDocument(buffer, bytes.length, 0);
  const view = displayed(pdfium, c.FPDF_LoadPage(document, 0));
  const image = render(view, { x: 0, y: 0, width: view.width, height: view.height }, dpi / 72);
  c.FPDF_ClosePage(view.page);
  c.FPDF_CloseDocument(document);
  c.free(buffer);
  return image;
}

/** A PDF's first page as an office scanner would save it: askew, a little soft and specked with dust. */
export async function scan(bytes, extension, seed) {
  const random = new Random(seed);
  const dpi = extension === '.jpg' ? 200 : 300;
  const { width, height, pixels } = await firstPage(bytes, dpi);
  for (let speck = 0; speck < 400; speck++) {
    const at = random.integer(0, pixels.length - width - 2);
    pixels.fill(0, at, at + 2).fill(0, at + width, at + width + 2);
  }
  const askew = await sharp(pixels, { raw: { width, height, channels: 1 } })
    .rotate(random.between(0.3, 0.9) * random.pick([-1, 1]), { background: 'white' })
    .blur(0.6)
    .png()
    .toBuffer();
  if (extension === '.jpg') return sharp(askew).toColourspace('b-w').jpeg({ quality: 55 }).toBuffer();

  const bilevel = sharp(askew).threshold(150).toColourspace('b-w');
  if (extension === '.tif') return bilevel.tiff({ compression: 'ccittfax4', bitdepth: 1, xres: dpi / 25.4, yres: dpi / 25.4 }).toBuffer();
  const png = await bilevel.png({ colours: 2, compressionLevel: 9 }).toBuffer();
  if (extension === '.png') return png;

  const pdf = await PDFDocument.create({ updateMetadata: false });
  const size = { width: (width * 72) / dpi, height: (height * 72) / dpi };
  pdf.addPage([size.width, size.height]).drawImage(await pdf.embedPng(png), size);
  return pdf.save();
}
