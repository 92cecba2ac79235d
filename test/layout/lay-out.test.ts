import { expect, test } from '@jest/globals';
import { Random } from '../../src/domain/random.js';
import { layOut } from '../../src/layout/lay-out.js';
import { findRules } from '../../src/layout/tables/frames.js';
import { nearest } from '../../src/layout/tables/nearest.js';
import { generatePage } from '../../src/train/tables/generate/page.js';

test("a page's layout does not depend on the pages before it, although buffers are reused", () => {
  const random = new Random(5);
  const pages = Array.from({ length: 8 }, () => generatePage(random).page);
  const read = (raw) => {
    const { paragraphs, tables } = layOut(raw);
    return JSON.stringify([paragraphs.map(({ text }) => text), tables, findRules(raw.rules, raw.height)]);
  };
  expect(pages.toReversed().map(read).reverse()).toEqual(pages.map(read));
});

test('a sweep finds the same nearest segments as a search of all of them', () => {
  const random = new Random(6);
  const segments = () =>
    Array.from({ length: 60 }, () => {
      const from = random.integer(0, 400);
      return { at: random.integer(0, 50), from, to: from + random.integer(0, 100) };
    }).sort((a, b) => a.at - b.at);
  const [askers, targets] = [segments(), segments()];
  const facing = ({ from, to }) => targets.filter((target) => target.from <= to && target.to >= from);
  // With this extent, a lane is one unit wide.
  expect(nearest(askers, targets, 512, -1)).toEqual(askers.map((a) => facing(a).findLast(({ at }) => at < a.at)));
  expect(nearest(askers, targets, 512, 1)).toEqual(askers.map((a) => facing(a).find(({ at }) => at > a.at)));
});
