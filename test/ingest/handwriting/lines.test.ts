import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import sharp from 'sharp';
import { enclosing } from '../../../src/domain/box.js';
import { cutWords } from '../../../src/ingest/handwriting/cut-words.js';
import { findLines } from '../../../src/ingest/handwriting/find-lines.js';
import { findSuspects } from '../../../src/ingest/handwriting/suspects.js';
import { layOut } from '../../../src/layout/lay-out.js';

/** Three joined loops, 100 pixels long and 40 high, standing on (x, y). */
const word = (x: number, y: number) => `<path d="M${x} ${y} ${'c 40 -50 -10 -50 33 0 '.repeat(3)}"/>`;
const WORDS = [0, 1, 2, 3, 4, 5];

async function page(content: string, turn = 0) {
  const svg = `<svg width="1400" height="1000"><linearGradient id="shadow"><stop stop-color="#999"/><stop offset="1" stop-color="#fff"/></linearGradient>
    <rect width="1400" height="1000" fill="url(#shadow)"/>
    <g transform="rotate(${turn} 700 500)" fill="none" stroke="#333" stroke-width="3">${content}</g></svg>`;
  sharp.unblock({ operation: ['VipsForeignLoadSvgBuffer'] });
  const pixels = new Uint8Array(await sharp(Buffer.from(svg)).extractChannel(0).raw().toBuffer());
  return { width: 1400, height: 1000, pixels };
}
const writing = (rows: number[]) => rows.flatMap((y) => WORDS.map((i) => word(250 + 150 * i, y))).join('');
const A4 = { side: 2400 };

test.each([0, 4, -9])('lines are found on shaded, ruled paper that is turned by %d°', async (turn) => {
  const rows = [350, 450, 550, 650];
  const rules = `${rows.map((y) => `<path d="M100 ${y - 6} H1300" stroke-width="2"/>`).join('')}<path d="M200 150 V850" stroke-width="2"/>`;
  const { lines } = findLines(await page(writing(rows) + rules, turn), A4);
  const plain = findLines(await page(writing(rows), turn), A4).lines;
  const inkOf = (line) => line.reduce((sum, { area }) => sum + area, 0);
  expect(plain.map((line) => line.length)).toEqual([6, 6, 6, 6]);
  // The rules are gone, and the strokes that crossed them are not.
  expect(lines.map((line, i) => inkOf(line) / inkOf(plain[i]))).toEqual(rows.map(() => expect.closeTo(1, 0.7)));
  expect(Math.max(...lines.flat().map(({ box }) => box.width))).toBeLessThan(120);
  expect(lines.map(([{ y }]) => y)).toEqual(lines.map(([{ y }]) => y).sort((a, b) => a - b));
});

test('a tail that runs into the next line is shared between the two', async () => {
  const { lines } = findLines(await page(`${writing([400, 500])}<path d="M583 400 V500"/>`), A4);
  expect(lines.map((line) => line.length)).toEqual([6, 6]);
  expect(lines.map((line) => enclosing(line).height < 90)).toEqual([true, true]);
});

test('any image, however small or noisy, gives lines that lie within it', () => {
  const image = fc
    .tuple(fc.integer({ min: 1, max: 60 }), fc.integer({ min: 1, max: 60 }))
    .chain(([width, height]) =>
      fc
        .uint8Array({ minLength: width * height, maxLength: width * height })
        .map((pixels) => ({ width, height, pixels })),
    );
  const within = ({ width, height, pixels }) =>
    findLines({ width, height, pixels })
      .lines.map(enclosing)
      .every((box) => box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height);
  fc.assert(fc.property(image, within), { seed: 1, numRuns: 40 });
});

test('marks stand alone unless they are inside a word, and a sure space cuts a stroke that joins two words', async () => {
  const dot = (x, y) => `<circle cx="${x}" cy="${y}" r="2"/>`;
  const content = `${word(100, 500)}${dot(210, 468)}${word(220, 500)}${dot(340, 480)}${dot(340, 498)}${word(400, 500)}<path d="M499 500 H560"/>${word(560, 500)}`;
  const [line] = findLines(await page(content), A4).lines;
  const frame = { middle: () => 480, spread: 8.4, pitch: 11.1, slant: 0, darkness: 200 };
  const prediction = {
    between: (x) => Number((x > 325 && x < 395) || (x > 510 && x < 550)),
    mark: (x) => Number(Math.abs(x - 210) < 6 || Math.abs(x - 340) < 6),
  };
  const words = cutWords(line, frame, prediction);
  expect(words.map((components) => components.length)).toEqual([3, 2, 1, 1]);
  expect(words.slice(0, 3).map((components) => Math.round(enclosing(components).x / 20) * 20)).toEqual([100, 340, 400]);
});

test('a handwritten line stays whole however it slopes, in its place among the print', () => {
  const at = (text, x, y, line?) => ({
    text,
    confidence: 1,
    box: { x, y, width: 30, height: 10 },
    ...(line !== undefined && { handwritten: { line } }),
  });
  const words = [at('Top', 0, 0), at('Foot', 0, 200), at('up', 0, 90, 0), at('hill', 90, 60, 0), at('next', 0, 120, 1)];
  const { lines } = layOut({ number: 1, width: 300, height: 300, source: 'ocr', rules: [], words });
  expect(lines.map(({ text }) => text)).toEqual(['Top', 'up hill', 'next', 'Foot']);
});

test.each([1, 0.3])('a page of nothing but writing is suspect, at any guess of its scale: %d', (scale) => {
  const box = { x: 0, y: 0, width: 120 * scale, height: 20 * scale };
  const words = [{ text: 'Hocese', confidence: 0.1, box }];
  expect(findSuspects({ width: 600 * scale, height: 800 * scale, words })).toEqual([box]);
});

test('several unread places are suspect even at the size of the type', () => {
  const box = { x: 0, y: 0, width: 50, height: 8 };
  const page = { width: 600, height: 800, words: [{ text: 'Total', confidence: 1, box }] };
  expect([2, 4].map((count) => findSuspects({ ...page, unread: Array(count).fill(box) }).length)).toEqual([0, 4]);
});

test('worn print and hatching are not suspected of being handwriting, but a larger scrawl is', () => {
  const word = (text, confidence, height) => ({ text, confidence, box: { x: 0, y: 0, width: 100, height } });
  const print = Array.from({ length: 5 }, () => word('Total', 0.6, 12));
  const suspects = (other) => findSuspects({ width: 600, height: 800, words: [...print, other] }).length;
  expect(
    [word('Tota1:', 0.1, 13), word('IIIIII', 0, 19), word('6O1B8400', 0, 19), word('Hocese', 0.1, 19)].map(suspects),
  ).toEqual([0, 0, 0, 1]);
});
