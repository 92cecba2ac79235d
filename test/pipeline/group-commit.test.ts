import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from '@jest/globals';
import { FactloomError } from '../../src/domain/errors.js';
import { GroupCommit } from '../../src/pipeline/group-commit.js';

async function turns(count) {
  for (let i = 0; i < count; i++) await nextTurn();
}

function recording(failure?) {
  const [groups, steps] = [[], []];
  function prepare(item) {
    if (item === '?') throw failure;
    steps.push(item);
    return item;
  }
  const commits = new GroupCommit(prepare, async (items, onCommitting) => {
    groups.push(items.join(''));
    await turns(10);
    steps.push('committing');
    onCommitting();
    await turns(10);
    if (items.includes('x')) throw failure;
    return items.map((item) => item.toUpperCase());
  });
  const addAll = async (items) =>
    (await Promise.allSettled([...items].map((item) => commits.add(item)))).map(({ value, reason }) => value ?? reason);
  return { groups, steps, addAll };
}

test('what arrives together is written in two halves, and each item gets its own result', async () => {
  const { groups, steps, addAll } = recording();
  expect([await addAll('abcdef'), await addAll('g')]).toEqual([[...'ABCDEF'], ['G']]);
  expect(groups).toEqual(['abc', 'def', 'g']);
  expect(steps.join(' ')).toBe('a b c committing d e f committing g committing');
});

test('an item that cannot be prepared fails alone', async () => {
  const failure = new Error('malformed');
  expect(await recording(failure).addAll('a?b?')).toEqual(['A', failure, 'B', failure]);
});

test('an item that cannot be written fails alone', async () => {
  const failure = new Error('too large');
  expect(await recording(failure).addAll('axbcd')).toEqual(['A', failure, ...'BCD']);
});

test('a store that is away is tried once', async () => {
  const failure = new FactloomError('STORE_UNAVAILABLE', 'away');
  const { groups, addAll } = recording(failure);
  expect(await addAll('axbc')).toEqual([failure, failure, failure, failure]);
  expect([await addAll('d'), groups]).toEqual([['D'], ['ax', 'd']]);
});
