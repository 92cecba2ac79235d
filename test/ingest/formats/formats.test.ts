import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { readFileSync, truncateSync } from 'node:fs';
import sharp from 'sharp';
import { FactloomError } from '../../../src/domain/errors.js';
import { identify } from '../../../src/pipeline/files.js';
import { asPicture, pdf, pixelsOf, readFile, scratchFolder, stream, text, wordsOf } from './fixtures.js';
import { ALTO, HOCR } from './transcripts.js';

const { write } = scratchFolder();

describe('format detection', () => {
  test.each([
    ['scan.png', pdf(''), 'application/pdf'],
    ['saved', Buffer.concat([Buffer.from('HTTP/1.1 200 OK\r\n\r\n'), pdf('')]), 'application/pdf'],
    ['a.xml', ALTO, 'application/alto+xml'],
    ['a.html', HOCR, 'text/vnd.hocr+html'],
    ['notes', 'BMW parts list, saved as %PDF-1.4 last year', 'text/plain'],
    ['notes.txt', '<see overleaf>', 'text/plain'],
  ])('goes by the content of %s', async (name, content, mediaType) => {
    expect((await identify(write(name, content))).mediaType).toBe(mediaType);
  });

  test.each([
    ['empty.pdf', '', 'EMPTY_FILE'],
    ['error.pdf', 'Not found', 'CORRUPT_FILE'],
    ['stub.pdf', '%PDF-1.4\n%%EOF', 'CORRUPT_FILE'],
    [
      'cut.pdf',
      pdf(text('lost', 9, 9))
        .toString()
        .split('4 0 obj')[0] + 'trailer << /Root 1 0 R >>',
      'CORRUPT_FILE',
    ],
    ['truth.json', '{"class": "patent"}', 'UNSUPPORTED_FORMAT'],
    ['letter.docx', 'PK\x03\x04\0\0', 'UNSUPPORTED_FORMAT'],
    ['photo.jpg', '\0\0\0\x18ftypheic\0\0\0\0', 'UNSUPPORTED_FORMAT'],
    ['ERROR.PDF', 'Not found', 'CORRUPT_FILE'],
    ['endless.pdf', pdf('', { page: '/MediaBox [0 0 600 999999]' }), 'PAGE_TOO_LARGE'],
    ['cropped.pdf', pdf('', { page: '/CropBox [900 900 950 950]' }), 'CORRUPT_FILE'],
    ['book.txt', 'page\f'.repeat(2002), 'TOO_MANY_PAGES'],
  ])('refuses %s with the right error code', async (name, content, code) => {
    await expect(readFile(write(name, content))).rejects.toMatchObject({ code });
  });

  test('refuses a PDF that is truncated after an early trailer, and accepts one with padding', async () => {
    const whole = pdf(text('75 V', 9, 9));
    const followedBy = (tail) => readFile(write('tail.pdf', Buffer.concat([whole, Buffer.from(tail)])));
    const update = (length) => `9 0 obj\n<< /Length 9000 >>\nstream\n${'x'.repeat(length)}`;
    for (const tail of [update(5000), update(50), `${update(50)}\nendstream\nendobj\nxref\ntrailer`]) {
      await expect(followedBy(tail)).rejects.toMatchObject({ code: 'CORRUPT_FILE' });
    }
    for (const padding of ['\0', '<p>1 object</p>']) {
      expect(wordsOf((await followedBy(padding.repeat(5000)))[0])).toEqual(['75', 'V']);
    }
  });

  test('refuses a file of over 200 MB', async () => {
    const path = write('huge.pdf', pdf(''));
    truncateSync(path, 200 * 2 ** 20 + 1);
    await expect(identify(path)).rejects.toMatchObject({ code: 'FILE_TOO_LARGE' });
  });
});

describe('pictures', () => {
  /** 64 × 32 pixels, black in its top left quarter. */
  const marked = () =>
    asPicture({
      width: 64,
      height: 32,
      pixels: Uint8Array.from({ length: 2048 }, (_, i) => (i % 64 < 32 && i < 1024 ? 0 : 255)),
    });
  const quarters = ({ width, height, pixels }) =>
    [
      [1, 1],
      [3, 1],
      [1, 3],
      [3, 3],
    ]
      .map(([x, y]) => (pixels[((y * height) / 4) * width + (x * width) / 4] < 100 ? '#' : '.'))
      .join('');

  test.each([
    ['16-bit PNG', () => marked().toColourspace('rgb16').png()],
    ['16-bit grey TIFF', () => marked().toColourspace('grey16').tiff({ compression: 'deflate' })],
    ['CMYK JPEG', () => marked().toColourspace('cmyk').jpeg()],
    ['CCITT TIFF', () => marked().toColourspace('b-w').tiff({ compression: 'ccittfax4', bitdepth: 1 })],
    ['WebP', () => marked().webp()],
    ['GIF', () => marked().gif()],
    ['AVIF', () => marked().avif({ effort: 0 })],
    ['JPEG stored sideways', () => marked().rotate(270).withMetadata({ orientation: 6 }).jpeg()],
    [
      'PNG with a transparent background',
      () =>
        sharp({ create: { width: 32, height: 16, channels: 4, background: 'black' } })
          .extend({ right: 32, bottom: 16, background: '#0000' })
          .png(),
    ],
  ])('a %s reaches OCR as it is displayed', async (_, make) => {
    const [image] = await pixelsOf(write('picture', await make().toBuffer()));
    expect([image.width, image.height, image.pixels.length, quarters(image)]).toEqual([64, 32, 2048, '#...']);
  });

  test.each([
    ['a fax', { xres: 8, yres: 4 }, 1, [64, 64]],
    ['a fax stored sideways', { xres: 8, yres: 4 }, 6, [64, 64]],
    ['a fax that was turned', { xres: 4, yres: 8 }, 1, [128, 32]],
    ['a fine fax', { xres: 8, yres: 7.7 }, 1, [64, 32]],
    ['a false resolution', { xres: 12, yres: 0.04 }, 1, [64, 32]],
  ])('%s reaches OCR with square pixels', async (_, resolution, orientation, size) => {
    const tiff = await marked()
      .tiff({ compression: 'lzw', ...resolution })
      .toBuffer();
    // The orientation's entry: tag 274, one short.
    tiff[tiff.lastIndexOf(Buffer.from('1201030001000000', 'hex')) + 8] = orientation;
    const [image] = await pixelsOf(write('fax', tiff));
    expect([image.width, image.height, quarters(image)]).toEqual([...size, orientation === 1 ? '#...' : '.#..']);
  });

  test.each(['scan [1]', 'scan.png[page=2]', 'reçu [a].png', 'odd ] (name', 'open [', 'it\'s "5" x'])(
    'the file name %s is not parsed as libvips options',
    async (name) => {
      expect((await pixelsOf(write(name, await marked().png().toBuffer()))).map(quarters)).toEqual(['#...']);
    },
  );

  test('a picture cannot make another file be read', async () => {
    write('private.png', await marked().png().toBuffer());
    const svg = '<!--ftypavif--><svg width="64" height="32"><image href="private.png" width="64" height="32"/></svg>';
    await expect(pixelsOf(write('disguised.avif', svg))).rejects.toMatchObject({ code: 'CORRUPT_FILE' });
  });

  test('a TIFF gives all of its pages, or an error if it is truncated', async () => {
    const frames = [await marked().png().toBuffer(), await marked().flop().png().toBuffer()];
    const tiff = await sharp(frames, { join: { animated: true } })
      .tiff({ compression: 'lzw' })
      .toBuffer();
    expect((await pixelsOf(write('pages', tiff))).map(quarters)).toEqual(['#...', '.#..']);
    for (let length = 8; length < tiff.length; length += 23) {
      const outcome = await pixelsOf(write('cut', tiff.subarray(0, length))).then(
        (pages) => pages.map(quarters).join(),
        (error) => error.code,
      );
      expect(['CORRUPT_FILE', '#...,.#..']).toContain(outcome);
    }
  });

  test('more than 150 megapixels are refused from the header alone', async () => {
    const jpeg = await marked().jpeg().toBuffer();
    const frame = jpeg.indexOf(Buffer.from('ffc0', 'hex'));
    for (const offset of [5, 7]) jpeg.writeUInt16BE(13000, frame + offset);
    await expect(pixelsOf(write('vast', jpeg))).rejects.toMatchObject({ code: 'PAGE_TOO_LARGE' });
  });

  test('a JPEG whose data runs out is refused, and one with harmless extras is not', async () => {
    const whole = readFileSync('samples/tessarin-1n4148w.jpg');
    const [half, end] = [whole.subarray(0, whole.length >> 1), whole.subarray(-2)];
    const joined = (...parts) => pixelsOf(write('joined', Buffer.concat(parts)));
    for (const rest of [[], [end], [Buffer.alloc(half.length)]]) {
      await expect(joined(half, ...rest)).rejects.toMatchObject({ code: 'CORRUPT_FILE' });
    }
    const scan = whole.indexOf(Buffer.from('ffda', 'hex'));
    expect(await joined(whole.subarray(0, scan), Buffer.from('stray'), whole.subarray(scan))).toHaveLength(1);
    expect(await joined(whole, Buffer.alloc(4096))).toHaveLength(1);
  });

  test('a scan that cannot be decoded is not taken for a blank page', async () => {
    const image = stream(
      'no JPEG',
      '/Subtype /Image /Width 90 /Height 90 /ColorSpace /DeviceGray /BitsPerComponent 8 /Filter /DCTDecode',
    );
    const scan = pdf('600 0 0 800 0 0 cm /I Do', { resources: '/XObject << /I 3 0 R >>', objects: [image] });
    await expect(pixelsOf(write('scan', scan))).rejects.toMatchObject({ code: 'CORRUPT_FILE' });
  });

  test('a damaged file gives pages or a coded error', async () => {
    const pictures = await Promise.all(
      [marked().png(), marked().jpeg(), marked().tiff()].map((picture) => picture.toBuffer()),
    );
    const whole = fc.constantFrom(
      pdf(text('Storage temperature', 9, 9)),
      ...[HOCR, ALTO].map((xml) => Buffer.from(xml)),
      ...pictures,
    );
    const property = fc.asyncProperty(
      whole,
      fc.nat(),
      fc.option(fc.nat(255), { freq: 3 }),
      async (bytes, place, value) => {
        const at = place % bytes.length;
        const damaged = value === null ? bytes.subarray(0, at) : Buffer.from(bytes).fill(value, at, at + 1);
        await pixelsOf(write('damaged', damaged)).catch((error) => {
          if (!(error instanceof FactloomError)) throw error;
        });
      },
    );
    await fc.assert(property, { seed: 3, numRuns: 150 });
  });
});
