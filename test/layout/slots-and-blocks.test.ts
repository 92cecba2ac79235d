import { expect, test } from '@jest/globals';
import { neighbourIn } from '../../src/domain/placement.js';
import { column, pageOf, set } from './pages.js';

test('a slot knows its neighbours, and a wide space does not split it', () => {
  const { slots } = pageOf([
    ...set('Order', 60, 200),
    ...set('no.', 94, 200),
    ...set('4711', 200, 200),
    ...set('Date', 60, 218),
  ]);
  const textOf = (neighbour) =>
    neighbourIn(slots, neighbour)
      ?.lines.map(({ text }) => text)
      .join(' ');
  expect([textOf(slots[0].right), textOf(slots[0].under), textOf(slots[1].left), textOf(slots[1].under)]).toEqual([
    '4711',
    'Date',
    'Order no.',
    undefined,
  ]);
  expect(slots[0].under.gap).toBe(1);
  expect(neighbourIn(slots, slots[0].under, 0.5)).toBeUndefined();
});

test('a block starts at its mark, and continues into the next column', () => {
  const left = [
    'A) the first item of the list.',
    'B) the second item, which is long',
    'and has to wrap at the edge and',
  ];
  const right = ['goes on in the second column.', 'C) the third item of the list.', 'D) the last item of the list.'];
  const blocks = pageOf([...column(left, 60, 200), ...column(right, 300, 200)]).blocksBy({
    isMarked: () => false,
    opensAt: () => false,
    openingOf: (row) =>
      /^[A-D]\)/.test(row) ? { mark: 'sure', whole: true, heading: false, letter: row[0] } : undefined,
    opens: () => true,
    awaitsValue: () => false,
    isNote: () => false,
  });
  expect(blocks.map(({ opening, rows }) => opening.letter + rows.length)).toEqual(['A1', 'B3', 'C1', 'D1']);
});
