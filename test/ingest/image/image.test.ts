import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { overlapX, overlapY } from '../../../src/domain/box.js';
import { darkerThan } from '../../../src/ingest/image/binarise.js';
import { Bitmap } from '../../../src/ingest/image/bitmap.js';
import { blobsOf } from '../../../src/ingest/image/blobs.js';
import { BoxGrid } from '../../../src/ingest/image/box-grid.js';
import { darkestNear, lightestNear } from '../../../src/ingest/image/min-max-filter.js';
import { reduce, warp } from '../../../src/ingest/image/resample.js';
import { unpacked } from '../../../src/ingest/image/runs.js';

const check = (...parts) => fc.assert(fc.property(...parts), { seed: 1 });
const images = (tone) =>
  fc
    .tuple(fc.integer({ min: 2, max: 70 }), fc.integer({ min: 2, max: 12 }))
    .chain(([width, height]) =>
      fc
        .array(tone, { minLength: width * height, maxLength: width * height })
        .map((tones) => ({ width, height, pixels: Uint8Array.from(tones) })),
    );

const anyTones = images(fc.nat(255));
/** Most of a page is white, and white has fast paths that need testing too. */
const pages = fc.oneof(anyTones, images(fc.nat(200).map((draw) => (draw < 2 ? 100 * draw : 255))));
const drawn = (width, height, toneAt) =>
  Uint8Array.from({ length: width * height }, (_, at) => toneAt(at % width, Math.floor(at / width)));
const square = ({ width, pixels }, x, y, side) =>
  Array.from({ length: side * side }, (_, at) => pixels[(y + Math.floor(at / side)) * width + x + (at % side)]);

function floodedAreas({ width, height, pixels }) {
  const left = Uint8Array.from(pixels);
  const flood = (x, y) => {
    if (x < 0 || x >= width || y < 0 || y >= height || !left[y * width + x]) return 0;
    left[y * width + x] = 0;
    return [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dy) => flood(x + dx, y + dy))).reduce((a, b) => a + b, 1);
  };
  return Array.from(pixels, (_, at) => flood(at % width, Math.floor(at / width))).filter(Boolean);
}

test('blobs are the areas that a flood fill finds', () => {
  const inks = [2, 40].map((rarity) => images(fc.nat(rarity).map((draw) => Number(draw === 1))));
  check(fc.oneof(...inks), (image) => {
    const blobs = blobsOf(darkerThan(1, { ...image, pixels: image.pixels.map((ink) => 1 - ink) }).runs());
    expect(blobs.map((blob) => blob.area)).toEqual(floodedAreas(image));
    const areaOf = (blob) => unpacked(blob.runs()).reduce((sum, { start, end }) => sum + end - start, 0);
    expect(blobs.map(areaOf)).toEqual(floodedAreas(image));
  });
});

test('painting the runs of a thresholded image gives back its dark pixels', () => {
  check(pages, fc.nat(255), (image, limit) => {
    const { width, height, pixels } = image;
    const [inked, wiped] = [new Bitmap(width, height), new Bitmap(width, height)];
    for (let row = -1; row <= height; row++) wiped.paint(row, -3, width + 40, true);
    for (const { row, start, end } of unpacked(darkerThan(limit, image).runs())) {
      inked.paint(row, start, end, true);
      wiped.paint(row, start, end, false);
    }
    const dark = pixels.map((tone) => Number(tone < limit)).join();
    expect(drawn(width, height, (x, y) => inked.at(x, y)).join()).toBe(dark);
    expect(drawn(width, height, (x, y) => 1 - wiped.at(x, y)).join()).toBe(dark);
  });
});

test('the lightest and the darkest tone near a pixel are those of the square around it', () => {
  check(anyTones, fc.integer({ min: 1, max: 3 }), (image, reach) => {
    const inner = (toneAt) =>
      drawn(Math.max(0, image.width - 2 * reach), Math.max(0, image.height - 2 * reach), toneAt).join();
    for (const [near, pick] of [
      [lightestNear(image, reach), Math.max],
      [darkestNear(image, reach), Math.min],
    ]) {
      expect(inner((x, y) => square(near, x + reach, y + reach, 1)[0])).toBe(
        inner((x, y) => pick(...square(image, x, y, 2 * reach + 1))),
      );
    }
  });
});

test('the grid finds what a search of every box finds', () => {
  const box = fc.record({ x: fc.nat(200), y: fc.nat(200), width: fc.nat(60), height: fc.nat(60) });
  check(fc.array(box), box, fc.nat(40), fc.nat(40), (boxes, centre, across, down) => {
    const near = boxes.filter((other) => overlapX(centre, other) >= -across && overlapY(centre, other) >= -down);
    const found = new BoxGrid(boxes, 16).near(centre, across, down);
    expect(found.map((box) => boxes.indexOf(box)).sort()).toEqual(near.map((box) => boxes.indexOf(box)).sort());
  });
});

test('warping interpolates bilinearly', () => {
  const between = (most) => fc.integer({ min: -most, max: most }).map((steps) => steps / 64);
  const transforms = fc.tuple(...[80, 80, 80, 80, 2000, 600].map(between));
  check(pages, transforms, (image, [a, b, c, d, e, f]) => {
    const within = (place, size) => Math.min(Math.max(0, place - 0.5), size - 1 - 1 / 256);
    const expected = drawn(40, 20, (column, row) => {
      const x = within(a * (column + 0.5) + c * (row + 0.5) + e, image.width);
      const y = within(b * (column + 0.5) + d * (row + 0.5) + f, image.height);
      const [p, q, r, s] = square(image, Math.floor(x), Math.floor(y), 2);
      return (p + (q - p) * (x % 1)) * (1 - (y % 1)) + (r + (s - r) * (x % 1)) * (y % 1);
    });
    expect(warp(image, [a, b, c, d, e, f], 40, 20).pixels.join()).toBe(expected.join());
  });
});

test('a reduced pixel is the mean of its square', () => {
  check(pages, fc.integer({ min: 2, max: 4 }), (image, factor) => {
    const { width, height, pixels } = reduce(image, factor);
    const mean = (x, y) => square(image, x * factor, y * factor, factor).reduce((a, b) => a + b) / factor ** 2;
    expect([width, height]).toEqual([Math.floor(image.width / factor), Math.floor(image.height / factor)]);
    expect(pixels.join()).toBe(drawn(width, height, mean).join());
  });
});
