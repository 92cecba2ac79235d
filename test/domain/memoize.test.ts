import { expect, test } from '@jest/globals';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { memoized } from '../../src/domain/memoize.js';

setFlagsFromString('--expose-gc');
const collect = runInNewContext('gc');

function heapBytes() {
  collect();
  return process.memoryUsage().heapUsed;
}

test('a cached substring does not keep its parent string alive', () => {
  const [TEXTS, LENGTH] = [40, 1e6];
  let readings = 0;
  const stemOf = memoized((phrase) => (readings++, phrase.slice(0, -1)));
  const before = heapBytes();
  for (let i = 0; i < TEXTS; i++) stemOf(`${' '.repeat(LENGTH)}STM32F103C8T6TR-${i}A`.slice(LENGTH));
  expect(heapBytes() - before).toBeLessThan((TEXTS * LENGTH) / 4);
  expect(stemOf('STM32F103C8T6TR-7A')).toBe('STM32F103C8T6TR-7');
  expect(readings).toBe(TEXTS);
});
