import { GraphQLScalarType } from 'graphql';
import { badInput } from '../domain/errors.js';

function isoDate(value: unknown): string {
  const time = typeof value === 'string' && /^\d{4}-\d\d-\d\d$/.test(value) ? Date.parse(value) : NaN;
  // Date.parse takes 30 February for a day in March.
  if (Number.isNaN(time) || new Date(time).toISOString().slice(0, 10) !== value) {
    throw badInput(`${JSON.stringify(value)} is not a date. Write it as year-month-day, such as "2019-03-31".`);
  }
  return value;
}

export const DateScalar = new GraphQLScalarType({
  name: 'Date',
  description: 'A day in ISO 8601, such as "2019-03-31".',
  parseValue: isoDate,
});
