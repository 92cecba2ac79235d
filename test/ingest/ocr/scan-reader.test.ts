import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { displayBox } from '../../../src/domain/page.js';
import { Random } from '../../../src/domain/random.js';
import { openScanReader } from '../../../src/ingest/ocr/open-scan-reader.js';
import { text } from '../formats/fixtures.js';
import { edited, linesOf, paragraph, retoned, scanOf } from './scans.js';

const LINES = [
  'Storage temperature range: -65 to +150 °C',
  'Reverse current 0.5 µA at 75 V, tolerance ±5%',
  'Inventors: Jürgen Weißmüller, Žiga Hribaršek, Hélène Nuñez',
  'Application number 98304512.7, filed 21.07.1998',
  'The valve opens when the pressure in the boiler rises.',
];
const winAnsi = (line) => line.replace('Ž', '\x8e').replace('š', '\x9a');

let reader, page;
beforeAll(async () => {
  reader = await openScanReader({});
  page = await scanOf(paragraph(LINES.map(winAnsi)));
});
afterAll(() => reader.close());

const read = async (image) => linesOf(await reader.readPage(await image));

describe('a page of print', () => {
  test('is read with its signs, units and accents', async () => {
    expect(await read(page)).toEqual(LINES);
    expect(await read(scanOf(paragraph(LINES.map(winAnsi), { font: 'T', size: 11 })))).toEqual(LINES);
  });

  test('has boxes in points that follow the type, and marks bold print', async () => {
    const { words, height } = await reader.readPage(
      await scanOf(paragraph(LINES.slice(3)) + text('Maximum', 300, 400, { font: 'B' })),
    );
    const word = words.find((word) => word.text === 'Maximum');
    const [scale, { box }] = [800 / height, word];
    expect(scale).toBeCloseTo(1, 1);
    // Helvetica Bold's metrics give the word 46 points.
    const misses = [box.x * scale - 300, box.width * scale - 46, box.y * scale - 392, box.height * scale - 10];
    expect(Math.max(...misses.map(Math.abs))).toBeLessThan(1.6);
    expect(words.filter((word) => word.bold)).toEqual([word]);
  });

  test.each([90, 180, 270, 2, -9, 184])('turned by %d° reads the same, and its boxes lie on its ink', async (angle) => {
    const turned = await edited(page, (picture) => picture.rotate(angle, { background: 'white' }));
    const result = await reader.readPage(turned);
    expect(linesOf(result)).toEqual(LINES);

    const shown = displayBox(result, result.words.find((word) => word.text === 'Storage').box);
    const [sin, cos] = [Math.sin((angle * Math.PI) / 180), Math.cos((angle * Math.PI) / 180)];
    const [x, y] = [(77.5 / 600 - 0.5) * page.width, (97 / 800 - 0.5) * page.height];
    expect(shown.x + shown.width / 2).toBeCloseTo(0.5 + (x * cos - y * sin) / turned.width, 2);
    expect(shown.y + shown.height / 2).toBeCloseTo(0.5 + (x * sin + y * cos) / turned.height, 2);
  });

  test.each([120, 600])('reads the same at %d dpi', async (dpi) => {
    expect(await read(scanOf(paragraph(LINES.map(winAnsi)), dpi))).toEqual(LINES);
  });

  test.each([
    ['under a deep shadow', (tone, x) => tone * (0.3 + x / 2400)],
    ['faded', (tone) => 175 + tone * 0.25],
    ['as a negative', (tone) => 255 - tone],
  ])('reads the same %s', async (_, tone) => {
    expect(await read(retoned(page, tone))).toEqual(LINES);
  });

  test('reads the same on a dithered tint', async () => {
    const screen = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5];
    const tinted = await scanOf(`0.82 g 50 630 330 90 re f 0 g ${paragraph(LINES.slice(3), { size: 11 })}`, 300);
    const dithered = retoned(tinted, (tone, x, y) => (tone > 16 * screen[(y % 4) * 4 + (x % 4)] + 8 ? 255 : 0));
    expect(await read(dithered)).toEqual(LINES.slice(3));
  });

  test('does not depend on what was read before', async () => {
    const fresh = await openScanReader({});
    try {
      await read(scanOf(text('Something else', 100, 100, { size: 30 })));
      expect(await reader.readPage(page)).toEqual(await fresh.readPage(page));
    } finally {
      await fresh.close();
    }
  });
});

describe('rules, bands and marks among the print', () => {
  test('a table gives its rules and each cell, also where the print touches them', async () => {
    const across = [700, 684, 668].map((y) => `60 ${y} 300 0.7 re f`);
    const down = [60, 200, 260, 360].map((x) => `${x} 668 0.7 32 re f`);
    const cells = [text('Power dissipation', 63, 689), text('500', 241, 689), text('mW', 263, 689)];
    cells.push(text('Operating temperature', 63, 670), text('-55', 241, 670), text('°C', 263, 670));
    const result = await reader.readPage(await scanOf([...across, ...down, ...cells].join('\n'), 300));
    expect(linesOf(result).sort()).toEqual(['-55', '500', 'Operating temperature', 'Power dissipation', 'mW', '°C']);
    expect(result.rules.filter((rule) => rule.width > rule.height)).toHaveLength(3);
    expect(result.rules.filter((rule) => rule.width < rule.height)).toHaveLength(4);
  });

  test('white print on a band, and large lettering, are read', async () => {
    const band = `55 600 300 18 re f 1 g ${text('Electrical Characteristics', 60, 605, { font: 'B' })} 0 g\n`;
    const lines = await read(
      scanOf(paragraph(LINES.slice(3)) + band + text('NORVANE', 60, 730, { font: 'B', size: 48 })),
    );
    expect(lines).toEqual(['NORVANE', ...LINES.slice(3), 'Electrical Characteristics']);
  });

  test('a circled code reads as one in parentheses, and leaders as a gap', async () => {
    const circle = '54 603.5 m 54 615 72 615 72 603.5 c 72 592 54 592 54 603.5 c S\n';
    const field = text('54', 57.5, 600) + text('Coffee machine ........................ A47J 31/40', 80, 600);
    const { words } = await reader.readPage(await scanOf(paragraph(LINES.slice(3)) + circle + field, 300));
    const row = words.filter((word) => word.box.y > 180).sort((a, b) => a.box.x - b.box.x);
    expect(row.map((word) => word.text)).toEqual(['(54)', 'Coffee', 'machine', 'A47J', '31/40']);
  });

  test('a barcode and a dashed rule give no words, and the margin is marked as sideways', async () => {
    const bars = Array.from({ length: 40 }, (_, at) => `${350 + 4 * at} 740 ${0.8 + (at % 3) * 0.7} 26 re f\n`).join(
      '',
    );
    const margin = 'BT /B 14 Tf 0 1 -1 0 35 100 Tm (EP 0 528 758 A1) Tj ET\n';
    const dashes = '[4 2] 0 d 60 710.5 m 300 710.5 l S\n';
    const { words, rules } = await reader.readPage(await scanOf(paragraph(LINES.slice(3)) + bars + margin + dashes));
    const textOf = (sideways) =>
      words
        .filter((word) => !word.sideways === !sideways)
        .map((word) => word.text)
        .join(' ');
    expect(textOf(false)).toBe(LINES.slice(3).join(' '));
    expect(textOf(true)).toBe('EP 0 528 758 A1');
    expect(rules).toHaveLength(1);
  });
});

describe('a page with nothing to read', () => {
  const image = (width, height, tone) => retoned({ width, height, pixels: new Uint8Array(width * height) }, tone);

  test.each([
    ['one pixel', 1, 1, 0],
    ['one row', 3000, 1, 0],
    ['blank', 800, 1000, 255],
    ['black', 800, 1000, 0],
  ])('is empty without an error: %s', async (_, width, height, tone) => {
    const result = await reader.readPage(image(width, height, () => tone));
    expect([result.words, result.error]).toEqual([[], undefined]);
  });

  test('gives no words for the grain of a photograph', async () => {
    const random = new Random(1);
    const grain = await edited(
      image(150, 150, () => 255 * random.next() ** 0.4),
      (picture) => picture.resize(750),
    );
    const result = await reader.readPage(grain);
    expect([result.words, result.error]).toEqual([[], undefined]);
  });

  test('is an error, not an empty page, where its print is in another script', async () => {
    const greek = Array(6).fill('h balbida anoigei otan h piesh ston lebhta auxanetai');
    const { error } = await reader.readPage(await scanOf(paragraph(greek, { font: 'S' })));
    expect(error).toEqual({ code: 'ILLEGIBLE_PAGE', message: expect.stringContaining('--lang') });
  });
});

test('a region has its boxes in its own pixels', async () => {
  const line = await edited(page, (picture) => picture.extract({ left: 150, top: 250, width: 600, height: 38 }));
  const { words } = await reader.readRegion(line);
  expect(words.map((word) => word.text).join(' ')).toBe(LINES[0]);
  expect(Math.abs(words[0].box.x - 18)).toBeLessThan(3);
});

describe('Tesseract', () => {
  test('reads a sideways page, the same each time', async () => {
    const tesseract = await openScanReader({ engine: 'tesseract' });
    try {
      const turned = await edited(await scanOf(paragraph(LINES.slice(3))), (picture) => picture.rotate(270));
      const first = await tesseract.readPage(turned);
      expect(linesOf(first)).toEqual(LINES.slice(3));
      expect(await tesseract.readPage(turned)).toEqual(first);
    } finally {
      await tesseract.close();
    }
  });

  test('names the package of a language that is missing, and refuses an invalid language code', async () => {
    await expect(openScanReader({ languages: ['tha'] })).rejects.toThrow('npm install @tesseract.js-data/tha');
    await expect(openScanReader({ languages: ['../eng'] })).rejects.toMatchObject({ code: 'BAD_INPUT' });
  });

  test('is the only engine that takes languages', async () => {
    await expect(openScanReader({ engine: 'builtin', languages: ['rus'] })).rejects.toMatchObject({
      code: 'BAD_INPUT',
    });
  });
});
