import { expect, test } from '@jest/globals';
import { FactloomError } from '../../src/domain/errors.js';
import { GroupCommit } from '../../src/pipeline/group-commit.js';

function recording(failure?) {
  const groups = [];
  const commits = new GroupCommit(async (items) => {
    groups.push(items.join(''));
    if (items.includes('x')) throw failure;
    return items.map((item) => item.toUpperCase());
  });
  const addAll = async (items) =>
    (await Promise.allSettled([...items].map((item) => commits.add(item)))).map(({ value, reason }) => value ?? reason);
  return { groups, addAll };
}

test('what arrives together is written together, and each gets its own result', async () => {
  const { groups, addAll } = recording();
  expect([await addAll('abc'), await addAll('d')]).toEqual([['A', 'B', 'C'], ['D']]);
  expect(groups).toEqual(['abc', 'd']);
});

test('an item that cannot be written fails alone', async () => {
  const failure = new Error('too large');
  expect(await recording(failure).addAll('axb')).toEqual(['A', failure, 'B']);
});

test('a store that is away is tried once', async () => {
  const failure = new FactloomError('STORE_UNAVAILABLE', 'away');
  const { groups, addAll } = recording(failure);
  expect(await addAll('ax')).toEqual([failure, failure]);
  expect(groups).toEqual(['ax']);
});
