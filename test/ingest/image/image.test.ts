import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { overlapX, overlapY } from '../../../src/domain/box.js';
import { blobsOf, runsOf } from '../../../src/ingest/image/blobs.js';
import { BoxGrid } from '../../../src/ingest/image/box-grid.js';
import { reduce, warp } from '../../../src/ingest/image/resample.js';

const check = (...parts) => fc.assert(fc.property(...parts), { seed: 1 });
const images = (tone) =>
  fc
    .tuple(fc.integer({ min: 2, max: 50 }), fc.integer({ min: 2, max: 12 }))
    .chain(([width, height]) =>
      fc
        .array(tone, { minLength: width * height, maxLength: width * height })
        .map((tones) => ({ width, height, pixels: Uint8Array.from(tones) })),
    );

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
    expect(blobsOf(runsOf({ ...image, ink: image.pixels })).map((blob) => blob.area)).toEqual(floodedAreas(image));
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

test('a half turn moves pixels and keeps their tones', () => {
  check(images(fc.nat(255)), (image) => {
    const { pixels } = warp(image, [-1, 0, 0, -1, image.width, image.height], image.width, image.height);
    expect(
      Math.max(...Array.from(pixels.reverse(), (tone, at) => Math.abs(tone - image.pixels[at]))),
    ).toBeLessThanOrEqual(2);
  });
});

test.each([2, 4])('reducing by %d turns a chequer into grey', (factor) => {
  const pixels = Uint8Array.from({ length: 81 }, (_, at) => (at % 2) * 200);
  expect(new Set(reduce({ width: 9, height: 9, pixels }, factor).pixels)).toEqual(new Set([100]));
});
