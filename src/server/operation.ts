import { type ExecutionArgs, type ExecutionResult, GraphQLError, type OperationDefinitionNode } from 'graphql';
import { FactloomError } from '../domain/errors.js';
import { Budget } from '../resolvers/budget.js';
import type { Context } from '../resolvers/context.js';
import { sizeError } from './limits.js';

/** A timer that is set for longer goes off at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;
/**
 * A query is run again if a document that it read is deleted meanwhile. After this many runs, its client gets the
 * error.
 */
const MAX_RUNS = 3;

export const errorResult = (error: Error): ExecutionResult => ({
  errors: [new GraphQLError(error.message, { originalError: error })],
});

export const readOnly = (): FactloomError =>
  new FactloomError('FORBIDDEN', 'This token is read-only. Use a read-write one to change anything.');

/** Once the budget has refused the operation, none of its resolvers is called or answered any more. */
function withinBudget<Result>(context: Context, run: () => Promise<Result>): Promise<Result | ExecutionResult> {
  return new Promise((resolve, reject) => {
    const budget = (context.budget = new Budget((error) => {
      budget.close();
      resolve(errorResult(error as Error));
    }));
    run()
      .then(resolve, reject)
      .finally(() => budget.close());
  });
}

/** The stores stop their own reads at the deadline. The timer is for whatever else a query may wait for. */
function withinTimeLimit<Result>(context: Context, run: () => Promise<Result>): Promise<Result> {
  const seconds = context.queryTimeout;
  context.startTimeLimit();
  const giveUp = (): void => {
    const message = `The query took more than ${seconds} s, which is the limit. Ask for less, or raise --query-timeout.`;
    context.isStale = false;
    context.budget.refuse(new FactloomError('QUERY_TOO_SLOW', message));
  };
  const timer = setTimeout(giveUp, Math.min(seconds * 1000, LONGEST_TIMER_MS));
  return run().finally(() => clearTimeout(timer));
}

async function retryIfStale<Result>(context: Context, run: () => Promise<Result>): Promise<Result> {
  for (let runs = 1; ; runs++) {
    const result = await run();
    if (!context.isStale || runs === MAX_RUNS) return result;
    context.clearCache();
  }
}

/** For a query, and for each event of a subscription. */
export function runQuery<Result>(context: Context, run: () => Promise<Result>): Promise<Result | ExecutionResult> {
  context.clearCache();
  return withinTimeLimit(context, () => retryIfStale(context, () => withinBudget(context, run)));
}

/**
 * Every validated operation passes through here. A mutation has no time limit, because its answer must say whether its
 * write happened.
 */
export async function runWithinLimits<Result>(
  { schema, document, variableValues, contextValue }: ExecutionArgs,
  operation: OperationDefinitionNode,
  run: () => Promise<Result>,
): Promise<Result | ExecutionResult> {
  const context = contextValue as Context;
  if (operation.operation === 'mutation' && context.readOnly) return errorResult(readOnly());
  const excess = sizeError(schema, document, operation, variableValues ?? {});
  if (excess) return errorResult(excess);
  return operation.operation === 'query' ? runQuery(context, run) : withinBudget(context, run);
}
