import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { constants, deflateSync } from 'node:zlib';
import { formatOf } from '../../../src/ingest/formats/formats.js';
import { isDamagedStream } from '../../../src/ingest/formats/pdf/raw-streams.js';
import { asPicture, noOcr, pdf, pixelsOf, printed, readFile, scratchFolder, stream, text } from './fixtures.js';

const { write } = scratchFolder();
const LINES = Array.from({ length: 40 }, (_, i) => text(`Line ${i} holds ${i * 7919}`, 50, 780 - 12 * i)).join('');
const FLATE = '/Filter /FlateDecode';
const CORRUPT = { code: 'CORRUPT_FILE' };
const packed = deflateSync(LINES);
const read = (data, entries = FLATE) =>
  readFile(write('page.pdf', pdf(data.toString('latin1'), { contentEntries: entries })));

function flipped(data, at) {
  const copy = Buffer.from(data);
  copy[at] ^= 0x10;
  return copy;
}

function ascii85(data) {
  const padded = Buffer.concat([data, Buffer.alloc(3)]);
  let digits = '';
  for (let at = 0; at < data.length; at += 4) {
    for (const power of [4, 3, 2, 1, 0])
      digits += String.fromCharCode(33 + (Math.floor(padded.readUInt32BE(at) / 85 ** power) % 85));
  }
  return Buffer.from(`${digits.slice(0, Math.ceil((5 * data.length) / 4))}~>`);
}

describe('compressed content', () => {
  test('gives all of its words or an error, wherever it is damaged or cut', async () => {
    const [whole] = await read(packed);
    const property = fc.asyncProperty(fc.nat(packed.length - 1), fc.boolean(), async (at, cut) => {
      const outcome = await read(cut ? packed.subarray(0, at + 1) : flipped(packed, at)).catch(({ code }) => [
        { code },
      ]);
      expect([whole, CORRUPT]).toContainEqual(outcome[0]);
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });

  test.each([
    ['has no checksum', packed.subarray(0, -4)],
    ['was flushed and not finished', deflateSync(LINES, { finishFlush: constants.Z_SYNC_FLUSH })],
  ])('is read when it %s', async (_, data) => expect((await read(data))[0].words).toHaveLength(160));

  test('is checked under ASCII85', async () => {
    const entries = '/Filter [/ASCII85Decode /FlateDecode]';
    expect((await read(ascii85(packed), entries))[0].words).toHaveLength(160);
    await expect(read(ascii85(flipped(packed, 200)), entries)).rejects.toMatchObject(CORRUPT);
  });

  test('in a form fails every page that shows it, and no other', async () => {
    const form = stream(flipped(packed, 200).toString('latin1'), `/Subtype /Form /BBox [0 0 600 800] ${FLATE}`);
    const file = pdf(['/X Do', '/X Do', LINES], { resources: '/XObject << /X 3 0 R >>', objects: [form] });
    const source = await (await formatOf('application/pdf').load())(write('form.pdf', file), { scanReader: noOcr });
    for (const number of [1, 2]) await expect(source.readPage(number)).rejects.toMatchObject(CORRUPT);
    expect((await source.readPage(3)).words).toHaveLength(160);
    source.close();
  });
});

test.each([
  ['FlateDecode', async ({ pixels }) => deflateSync(pixels)],
  ['DCTDecode', (image) => asPicture(image).toColourspace('b-w').jpeg().toBuffer()],
  ['DCTDecode', (image) => asPicture(image).toColourspace('cmyk').jpeg().toBuffer()],
])('a scan whose %s data ends early is refused', async (filter, encode) => {
  const data = await encode(await printed(pdf(LINES), { x: 0, y: 0, width: 200, height: 200 }, 1));
  const entries = `/Subtype /Image /Width 200 /Height 200 /ColorSpace /DeviceGray /BitsPerComponent 8 /Filter /${filter}`;
  const scan = (bytes) => {
    const objects = [stream(bytes.toString('latin1'), entries)];
    return write('scan.pdf', pdf('600 0 0 800 0 0 cm /I Do', { resources: '/XObject << /I 3 0 R >>', objects }));
  };
  expect(await pixelsOf(scan(data))).toHaveLength(1);
  await expect(pixelsOf(scan(data.subarray(0, data.length / 2)))).rejects.toMatchObject(CORRUPT);
});

test('PDFium’s read-ahead from just before a valid stream is not reported as damage', () => {
  const file = Buffer.from(`1 0 obj\n${stream(packed.toString('latin1'), FLATE)}\nendobj`, 'latin1');
  const start = file.indexOf('stream\n') + 'stream'.length;
  const readBytes = (position, length) => file.subarray(position, position + length);
  expect(isDamagedStream(readBytes, start, file.indexOf('endobj') - start)).toBe(false);
});
