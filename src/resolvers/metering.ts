import {
  defaultFieldResolver,
  getNamedType,
  getNullableType,
  type GraphQLFieldResolver,
  type GraphQLResolveInfo,
  type GraphQLSchema,
  isLeafType,
  isListType,
  isObjectType,
  responsePathAsArray,
} from 'graphql';
import { FactloomError } from '../domain/errors.js';
import { shortenSlice } from '../domain/time-slices.js';
import { answerBytes, estimatorsFor } from './answer-size.js';
import { Budget, MAX_ANSWER_BYTES } from './budget.js';

type Resolver = GraphQLFieldResolver<unknown, { budget?: unknown } | undefined>;

/** About how fast graphql-js turns small values into an answer. */
const BYTES_PER_MILLISECOND = 20_000;
/** A list larger than this goes to the executor one item at a time, so that other work can run in between. */
const BYTES_PER_STEP = 100_000;
/** What an error is charged on top of its message and path, for its stack trace and log line. */
const ERROR_BYTES = 4000;

function tooLarge({ operation, path }: GraphQLResolveInfo): FactloomError {
  const excess = `would be larger than the limit of ${MAX_ANSWER_BYTES / 2 ** 20} MB`;
  const message =
    operation.operation === 'mutation'
      ? `The changes up to and including "${responsePathAsArray(path)[0]}" were made, and no later one. Their answer ${excess}. Ask for it in smaller queries.`
      : `The answer ${excess}. Ask for smaller pages with "first", or for fewer fields.`;
  return new FactloomError('QUERY_TOO_COSTLY', message);
}

function charge(value: unknown, budget: Budget, info: GraphQLResolveInfo): unknown {
  const bytes = answerBytes(value, info, (budget.estimators ??= estimatorsFor(info)), MAX_ANSWER_BYTES);
  if (!budget.spend(bytes)) {
    budget.refuse(tooLarge(info));
    return budget.wait();
  }
  if (bytes > BYTES_PER_STEP && Array.isArray(value)) return value.map((item) => budget.wait().then(() => item));
  if (budget.mustWait()) return budget.wait().then(() => value);
  // The executor may process this value much later, so charge its time to the current slice now.
  shortenSlice(bytes / BYTES_PER_MILLISECOND);
  return value;
}

/** One cause can fail every item of a long list. If those errors exceed the budget, it is reported just once. */
async function chargeError(error: unknown, budget: Budget, { path }: GraphQLResolveInfo): Promise<never> {
  if (!budget.spend(ERROR_BYTES + `${error}${responsePathAsArray(path)}`.length)) budget.refuse(error);
  await budget.wait();
  throw error;
}

function metered(resolve: Resolver): Resolver {
  const run = (source: unknown, args: unknown, context: { budget: Budget }, info: GraphQLResolveInfo): unknown => {
    const { budget } = context;
    try {
      const result = resolve(source, args, context, info);
      if (typeof (result as Promise<unknown> | undefined)?.then !== 'function') return charge(result, budget, info);
      return (result as Promise<unknown>).then(
        (value) => charge(value, budget, info),
        (error: unknown) => chargeError(error, budget, info),
      );
    } catch (error) {
      return chargeError(error, budget, info);
    }
  };
  return (source, args, context, info) => {
    // Introspection types are shared by all schemas in the process, so there may be no budget here.
    if (!(context?.budget instanceof Budget)) return resolve(source, args, context, info);
    const own = context as { budget: Budget };
    return own.budget.mustWait()
      ? own.budget.wait().then(() => run(source, args, own, info))
      : run(source, args, own, info);
  };
}

/**
 * Wraps every resolver so that its value is charged to the operation's budget, and so that it pauses when its time
 * slice is over. Fields without a resolver stay unwrapped for speed, and are charged with their parent. The exception
 * is a list of objects, which can be long.
 */
export function meterFields(schema: GraphQLSchema): void {
  for (const type of Object.values(schema.getTypeMap()).filter(isObjectType)) {
    for (const field of Object.values(type.getFields())) {
      const isObjectList = isListType(getNullableType(field.type)) && !isLeafType(getNamedType(field.type));
      if (field.resolve || isObjectList) field.resolve = metered(field.resolve ?? defaultFieldResolver);
    }
  }
}
