import { afterAll, beforeAll, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { displayBox } from '../../../src/domain/page.js';
import { invertedProjection, projectedPoint, projectionOnto } from '../../../src/domain/projection.js';
import { openScanReader } from '../../../src/ingest/ocr/open-scan-reader.js';
import { withTurnedRegionsUpright } from '../../../src/ingest/turned-regions.js';
import { text } from '../formats/fixtures.js';
import { linesOf, paragraph, retoned, scanOf } from './scans.js';

const PROSE = ['The valve opens when the pressure in the boiler rises.', 'It closes again at 1.5 bar, within 400 ms.'];
const ROWS = [
  ['Repetitive reverse voltage', '400', 'V'],
  ['Average forward current', '1.5', 'A'],
  ['Total power dissipation', '2.5', 'W'],
  ['Junction capacitance', '15', 'pF'],
];
const table = (x, y) =>
  ROWS.flatMap((row, at) => row.map((cell, column) => text(cell, x + [0, 200, 260][column], y - 18 * at))).join('');

let reader;
beforeAll(async () => {
  reader = await openScanReader({});
});
afterAll(() => reader.close());

const middleOf = (page, word) => {
  const { x, y, width, height } = displayBox(page, page.words.find(({ text }) => text === word).box);
  return { x: x + width / 2, y: y + height / 2 };
};
const near = ({ x, y }) => ({ x: expect.closeTo(x, 2), y: expect.closeTo(y, 2) });

test.each([
  ['slanted and dark', 0.4, '0.8 0.6 -0.6 0.8 150 530'],
  ['level', 0.6, '1 0 0 1 60 635'],
])('print is read through a watermark that is %s', async (_, grey, matrix) => {
  const watermark = `${grey} g BT /B 70 Tf ${matrix} Tm (OBSOLETE) Tj ET 0 g\n`;
  const page = await reader.readPage(await scanOf(watermark + paragraph(PROSE) + table(60, 665), 160));
  expect(linesOf(page).sort()).toEqual([...PROSE, ...ROWS.flat()].sort());
});

test('print is read on grey and coloured bands, light or dark', async () => {
  const bands = [
    ['0.8 g', '1 g'],
    ['0.55 g', '1 g'],
    ['0.2 0.5 0.9 rg', '1 1 0 rg'],
    ['0.5 g', '0 g'],
  ].map(([ground, ink], at) => {
    const y = 640 - 30 * at;
    return `${ground} 55 ${y - 6} 300 20 re f ${ink} ${text(ROWS[at][0], 60, y) + text(ROWS[at][1], 300, y)} 0 g\n`;
  });
  const page = await reader.readPage(await scanOf(paragraph(PROSE) + bands.join(''), 160));
  expect(linesOf(page).sort()).toEqual([...PROSE, ...ROWS.flatMap((row) => row.slice(0, 2))].sort());
});

test('a lone letter on a band is read, also beside a white rule', async () => {
  const row = `0.6 g 55 634 300 22 re f 1 g 310 634 0.6 22 re f ${text(ROWS[0][0], 60, 641) + text('V', 315, 641)}`;
  const page = await reader.readPage(await scanOf(paragraph(PROSE) + row, 160));
  expect(linesOf(page).sort()).toEqual([...PROSE, ROWS[0][0], 'V'].sort());
});

const points = (...pairs) => pairs.map(([x, y]) => ({ x, y }));

test.each([
  ['on a dark desk', 60, points([0.2, 0.05], [0.85, 0.14], [0.97, 0.9], [0.04, 0.97])],
  ['whose edges do not show', 255, points([0.02, 0.02], [0.98, 0.15], [0.98, 0.85], [0.02, 0.98])],
])('a page in perspective %s is read flat, and its boxes lie on its ink', async (_, ground, corners) => {
  const scan = await scanOf(paragraph([...PROSE, ...PROSE]) + table(60, 200), 250);
  const toPage = invertedProjection(projectionOnto(corners));
  const [width, height] = [1350, 1800];
  const photo = retoned({ width, height, pixels: new Uint8Array(width * height) }, (_, across, down) => {
    const { x, y } = projectedPoint({ x: across / width, y: down / height }, toPage);
    const isPaper = Math.min(x, y) >= 0 && Math.max(x, y) < 1;
    return isPaper ? scan.pixels[Math.floor(y * scan.height) * scan.width + Math.floor(x * scan.width)] : ground;
  });
  const page = await reader.readPage(photo);
  expect(linesOf(page).sort()).toEqual([...PROSE, ...PROSE, ...ROWS.flat()].sort());
  const level = (word) => page.words.find(({ text }) => text === word).box.y;
  expect(Math.abs(level('Junction') - level('pF'))).toBeLessThan(3);
  expect(middleOf(page, 'pF')).toEqual(near(projectedPoint({ x: 326 / 600, y: 651 / 800 }, projectionOnto(corners))));
});

test('a projection takes the unit square to its corners, and its inverse takes them back', () => {
  const inset = fc.double({ min: 0, max: 0.24, noNaN: true });
  const square = points([0, 0], [1, 0], [1, 1], [0, 1]);
  const property = fc.property(fc.array(inset, { minLength: 8, maxLength: 8 }), (insets) => {
    const corners = square.map(({ x, y }, at) => ({ x: Math.abs(x - insets[at]), y: Math.abs(y - insets[at + 4]) }));
    const projection = projectionOnto(corners);
    expect(square.map((point) => projectedPoint(point, projection))).toEqual(corners.map(near));
    expect(corners.map((point) => projectedPoint(point, invertedProjection(projection)))).toEqual(square.map(near));
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test.each([
  ['upwards', '0 1 -1 0 300 200', [...PROSE, ...PROSE], { x: 351 / 600, y: 334 / 800 }],
  ['downwards, and outweighs the rest', '0 -1 1 0 300 550', PROSE, { x: 249 / 600, y: 516 / 800 }],
])('a table that runs %s is read whole on an upright page', async (_, matrix, prose, place) => {
  const scan = await scanOf(`${paragraph(prose)} q ${matrix} cm ${table(0, 0)} Q`, 160);
  const page = withTurnedRegionsUpright({ number: 1, source: 'ocr', ...(await reader.readPage(scan)) });
  expect(linesOf(page).sort()).toEqual([...prose, ...ROWS.flat()].sort());
  expect(linesOf(page)[0]).toBe(PROSE[0]);
  expect(middleOf(page, 'pF')).toEqual(near(place));
});
