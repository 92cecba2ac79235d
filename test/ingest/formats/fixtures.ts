import { afterAll } from '@jest/globals';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import sharp from 'sharp';
import { formatOf } from '../../../src/ingest/formats/formats.js';
import { displayed } from '../../../src/ingest/formats/pdf/frame.js';
import { loadPdfium } from '../../../src/ingest/formats/pdf/pdfium.js';
import { render } from '../../../src/ingest/formats/pdf/render.js';
import { identify } from '../../../src/pipeline/files.js';

/** A folder that is removed after the test file, and a way to put files in it. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'factloom-'));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  const write = (name, content) => {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    return path;
  };
  return { folder, write };
}

export const stream = (content, entries = '') =>
  `<< ${entries} /Length ${content.length} >>\nstream\n${content}\nendstream`;

export const standardFont = (name, entries = '') => `<< /Type /Font /Subtype /Type1 /BaseFont /${name} ${entries} >>`;

/** A ToUnicode map for one-byte codes. */
export function toUnicode(mapping) {
  const hex = (value, digits) => value.toString(16).padStart(digits, '0');
  const codes = Array.from({ length: 94 }, (_, i) => 33 + i);
  const pairs = codes.map((code) => `<${hex(code, 2)}> <${hex(mapping(code), 4)}>`).join('\n');
  return stream(
    `begincmap 1 begincodespacerange <00> <ff> endcodespacerange 94 beginbfchar\n${pairs}\nendbfchar endcmap`,
  );
}

export const text = (words, x, y, { font = 'F', size = 10 } = {}) =>
  `BT /${font} ${size} Tf ${x} ${y} Td (${words}) Tj ET\n`;

/**
 * A PDF of 600 × 800 point pages, written out directly so that a test shows its exact operators. /F is Helvetica and
 * /B its bold. The pages inherit their size and fonts. `objects` are numbered from 3.
 */
export function pdf(
  contents,
  { page = '', fonts = '', resources = '', objects = [], catalog = '', trailer = '', contentEntries = '' } = {},
) {
  const pages = [contents].flat();
  const first = 3 + objects.length;
  const latin = '/Encoding /WinAnsiEncoding';
  const shared = `/Font << /F ${standardFont('Helvetica', latin)} /B ${standardFont('Helvetica-Bold', latin)} ${fonts} >> ${resources}`;
  const all = [
    `<< /Type /Catalog /Pages 2 0 R ${catalog} >>`,
    `<< /Type /Pages /Count ${pages.length} /MediaBox [0 0 600 800] /Resources << ${shared} >> /Kids [${pages.map((_, i) => `${first + 2 * i} 0 R`).join(' ')}] >>`,
    ...objects,
    ...pages.flatMap((content, i) =>
      content === null
        ? ['null', 'null']
        : [
            `<< /Type /Page /Parent 2 0 R ${page} /Contents ${first + 2 * i + 1} 0 R >>`,
            stream(content, contentEntries),
          ],
    ),
  ];
  let body = '%PDF-1.7\n';
  let table = `xref\n0 ${all.length + 1}\n0000000000 65535 f \n`;
  all.forEach((object, i) => {
    table += `${String(body.length).padStart(10, '0')} 00000 n \n`;
    body += `${i + 1} 0 obj\n${object}\nendobj\n`;
  });
  return Buffer.from(
    `${body}${table}trailer\n<< /Size ${all.length + 1} /Root 1 0 R ${trailer} >>\nstartxref\n${body.length}\n%%EOF\n`,
    'latin1',
  );
}

/** A region of a PDF's first page as pixels, `scale` to the point. */
export async function printed(bytes, region, scale) {
  const pdfium = await loadPdfium();
  const buffer = pdfium.c.malloc(bytes.length);
  pdfium.bytes.set(bytes, buffer);
  const page = pdfium.c.FPDF_LoadPage(pdfium.c.FPDF_LoadMemDocument(buffer, bytes.length, 0), 0);
  return render(displayed(pdfium, page), region, scale);
}

export const imageObject = ({ width, height, pixels }) =>
  stream(
    Buffer.from(pixels).toString('latin1'),
    `/Subtype /Image /Width ${width} /Height ${height} /ColorSpace /DeviceGray /BitsPerComponent 8`,
  );

export const asPicture = ({ width, height, pixels }) => sharp(pixels, { raw: { width, height, channels: 1 } });

export const noOcr = () => Promise.reject(new Error('OCR was not expected'));

/** Every page of a file, read on this thread. */
export async function readFile(path, options = {}) {
  const open = await formatOf((await identify(path)).mediaType).load();
  const source = await open(path, { scanReader: noOcr, ...options });
  try {
    const pages = [];
    for (let number = 1; number <= source.pageCount; number++) pages.push(await source.readPage(number));
    return pages;
  } finally {
    source.close();
  }
}

/** The pixels that an OCR engine would be given for each page. */
export async function pixelsOf(path) {
  const images = [];
  const readPage = async (image) => {
    images.push(image);
    return { width: 1, height: 1, words: [], rules: [], toDisplay: [1, 0, 0, 1, 0, 0] };
  };
  await readFile(path, { scanReader: async () => ({ readPage }) });
  return images;
}

export const wordsOf = (page) => page.words.map((word) => word.text);
