import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from '@jest/globals';
import { FactloomError } from '../../src/domain/errors.js';
import { GroupCommit } from '../../src/pipeline/group-commit.js';

function recording(failure?) {
  const groups = [];
  function prepare(item) {
    if (item === '?') throw failure;
    return item;
  }
  const commits = new GroupCommit(prepare, async (items) => {
    groups.push(items.join(''));
    await sleep(20);
    if (items.includes('x')) throw failure;
    return items.map((item) => item.toUpperCase());
  });
  const addAll = async (items) =>
    (await Promise.allSettled([...items].map((item) => commits.add(item)))).map(({ value, reason }) => value ?? reason);
  return { groups, addAll };
}

test('what arrives together is written in two halves, and each item gets its own result', async () => {
  const { groups, addAll } = recording();
  expect([await addAll('abcdef'), await addAll('g')]).toEqual([[...'ABCDEF'], ['G']]);
  expect(groups).toEqual(['abc', 'def', 'g']);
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
  expect(await addAll('axbc')).toEqual([failure, failure, 'B', 'C']);
  expect(groups).toEqual(['ax', 'bc']);
});
