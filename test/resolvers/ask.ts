import { expect } from '@jest/globals';

/** Makes a function that runs an operation, expects no errors and returns its data. */
export const asker = (currentApi) => async (query, variables?) => {
  const { data, errors } = await currentApi().query(query, variables);
  expect(errors).toBeUndefined();
  return data;
};

/** Like `asker`, but runs each query twice, interpreted and then compiled, and expects the same answer. */
export const doubleAsker = (currentApi) => async (query, variables?) => {
  const answer = await currentApi().query(query, variables);
  expect(answer.errors).toBeUndefined();
  if (!query.startsWith('mutation')) expect(await currentApi().query(query, variables)).toEqual(answer);
  return answer.data;
};
