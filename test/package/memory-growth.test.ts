import { describe, expect, test } from '@jest/globals';
import { findLeaks, type Memory, steadyGrowth } from '../../stress/memory-growth.js';

const MINUTES = 10;
const LIMITS = { live: 1, resident: 5 };

/** Twenty samples, half a minute apart. */
const series = (at: (minute: number) => Partial<Memory>) =>
  Array.from({ length: 20 }, (_, round) => ({ live: 60, resident: 200, ...at((round + 1) / 2) }));
const leaksIn = (samples: (Memory | undefined)[]) => findLeaks('API', samples, MINUTES, LIMITS);

describe('the stress test finds', () => {
  test('a steady leak, and gives its rate', () => {
    expect(leaksIn(series((minute) => ({ live: 60 + 2.5 * minute })))).toEqual([
      'The live memory of the API grows by 2.5 MB a minute. The limit is 1.',
    ]);
  });

  test('a leak beneath large buffers that come and go', () => {
    expect(leaksIn(series((minute) => ({ live: 60 + 2 * minute + (minute % 1.5 === 0 ? 40 : 0) })))).toHaveLength(1);
  });

  test('a native leak, which only resident memory shows', () => {
    expect(leaksIn(series((minute) => ({ resident: 200 + 8 * minute })))).toEqual([
      'The resident memory of the API grows by 8.0 MB a minute. The limit is 5.',
    ]);
  });
});

describe('the stress test does not take for a leak', () => {
  test.each<[string, (minute: number) => Partial<Memory>]>([
    ['a warm-up that levels off', (minute) => ({ live: 90 - 40 * Math.exp(-minute / 2) })],
    ['a model that is loaded halfway', (minute) => (minute > 5 ? { live: 140, resident: 400 } : {})],
    ['resident memory that drifts up while live memory is flat', (minute) => ({ resident: 200 + 3.6 * minute })],
  ])('%s', (_, at) => expect(leaksIn(series(at))).toEqual([]));

  test('the growth of a process that started late', () => {
    const samples = series((minute) => ({ live: 10 * minute })).map((sample, round) =>
      round < 10 ? undefined : sample,
    );
    expect(steadyGrowth(samples, 'live', MINUTES)).toBeUndefined();
    expect(leaksIn(samples)).toEqual([]);
  });
});
