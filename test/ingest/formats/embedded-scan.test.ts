import { expect, jest, test } from '@jest/globals';
import { deflateSync } from 'node:zlib';
import { loadPdfium } from '../../../src/ingest/formats/pdf/pdfium.js';
import { imageObject, pdf, pixelsOf, printed, scratchFolder, stream, text } from './fixtures.js';

const { write } = scratchFolder();
// A narrow page keeps the pixels few.
const [WIDTH, HEIGHT] = [96, 2400];
const PAGE = { x: 0, y: 0, width: 32, height: 800 };
const picture = (entries = '') => {
  const rows = Array.from({ length: HEIGHT }, (_, y) => (y < HEIGHT / 2 ? '\x0f' : '\xff').repeat(WIDTH / 8));
  const size = `/Width ${WIDTH} /Height ${HEIGHT}`;
  return stream(rows.join(''), `/Subtype /Image ${entries} ${size} /ColorSpace /DeviceGray /BitsPerComponent 1`);
};
const SHOWN = 'q 32 0 0 800 0 0 cm /I Do Q\n';

const INVERT = '<< /FunctionType 2 /Domain [0 1] /C0 [1] /C1 [0] /N 1 >>';
const STATES = `/Faint << /ca 0.1 >> /Tr << /TR ${INVERT} >> /Tr2 << /TR2 ${INVERT} >>`;

function scan(content, entries, page = '') {
  return pdf(content, {
    page: `/MediaBox [0 0 32 800] ${page}`,
    resources: `/XObject << /I 3 0 R >> /ExtGState << ${STATES} >> /Properties << /Off 5 0 R >>`,
    objects: [picture(entries), imageObject({ width: 1, height: 1, pixels: [0] }), '<< /Type /OCG /Name (Off) >>'],
    catalog: '/OCProperties << /OCGs [5 0 R] /D << /OFF [5 0 R] >> >>',
  });
}

const isAsDrawn = async (image, bytes) => Buffer.from(image.pixels).equals((await printed(bytes, PAGE, 3)).pixels);

test('a plain scan is decoded without rendering, even under a text layer', async () => {
  const bytes = scan(`${SHOWN} 3 Tr ${text('old', 2, 700)}`);
  const drawing = jest.spyOn((await loadPdfium()).c, 'FPDF_RenderPageBitmapWithMatrix');
  const [image] = await pixelsOf(write('plain.pdf', bytes));
  expect(drawing).not.toHaveBeenCalled();
  drawing.mockRestore();
  expect(await isAsDrawn(image, bytes)).toBe(true);
});

test.each([
  ['inverted', SHOWN, '/Decode [1 0]'],
  ['masked', SHOWN, '/SMask 4 0 R'],
  ['masked, and named like an object', SHOWN, '/SMask 4 0 R /Name /obj'],
  ['masked by an escaped name', SHOWN, '/S#4dask 4 0 R'],
  ['in a layer that is off', SHOWN, '/OC 5 0 R'],
  ['marked as in a layer that is off', `/OC /Off BDC ${SHOWN} EMC`],
  ['faint', `/Faint gs ${SHOWN}`],
  ['inverted by a transfer function', `/Tr gs ${SHOWN}`],
  ['inverted by a TR2 function', `/Tr2 gs ${SHOWN}`],
  ['clipped', `0 0 16 800 re W n ${SHOWN}`],
  ['covered', `${SHOWN} 1 g 0 400 16 400 re f`],
  ['flipped', 'q 32 0 0 -800 0 800 cm /I Do Q'],
  ['on a page that is turned', SHOWN, '', '/Rotate 180'],
])('a scan that is %s is read as it is displayed', async (_, ...parts) => {
  const bytes = scan(...parts);
  const [image] = await pixelsOf(write('shown.pdf', bytes));
  expect(await isAsDrawn(image, bytes)).toBe(true);
});

test('a transfer function is applied on each page that shares its compressed content stream', async () => {
  const content = deflateSync(`/Tr gs ${SHOWN}`).toString('latin1');
  const page = (image) =>
    `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 32 800] /Contents 3 0 R
    /Resources << /XObject << /I ${image} 0 R >> /ExtGState << ${STATES} >> >> >>`;
  const bytes = pdf([], {
    objects: [stream(content, '/Filter /FlateDecode'), picture(), picture(), page(4), page(5)].concat(
      '<< /Type /Pages /Count 2 /Kids [6 0 R 7 0 R] >>',
    ),
    catalog: '/Pages 8 0 R',
  });
  const images = await pixelsOf(write('shared.pdf', bytes));
  expect(await Promise.all(images.map((image) => isAsDrawn(image, bytes)))).toEqual([true, true]);
});
