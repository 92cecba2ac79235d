import { execute, type ExecutionArgs, type ExecutionResult, getOperationAST } from 'graphql';
import type { CompiledQuery } from 'graphql-jit';
// Not the main entry: Apollo requires that, which Node cannot do while an import is still loading it.
import { LRUCache } from 'lru-cache/raw';
import { FactloomError } from '../domain/errors.js';
import { isQuickToCompile, MAX_COMPILED_CHARACTERS } from './compile-time.js';
import { errorResult, runWithinLimits } from './operation.js';

/** More distinct queries than an application has. */
export const MAX_CACHED_QUERIES = 500;

const seen = new LRUCache<string, { compiled?: CompiledQuery; isWorthCompiling?: boolean }>({
  max: MAX_CACHED_QUERIES,
});

/** Compiling costs more than one run, so a query is compiled only when it comes a second time. */
async function run(args: ExecutionArgs): Promise<ExecutionResult> {
  const { schema, document, operationName, contextValue, variableValues } = args;
  const text = document.loc!.source.body;
  // The text is the key, so a long one is not even remembered.
  if (text.length > MAX_COMPILED_CHARACTERS) return execute(args);
  const key = operationName ? `${operationName}\0${text}` : text;
  const known = seen.get(key);
  if (!known) seen.set(key, {});
  else if (!known.compiled && (known.isWorthCompiling ??= isQuickToCompile(schema, document))) {
    // graphql-jit is slow to load, and a program that repeats no query never needs it.
    const { compileQuery, isCompiledQuery } = await import('graphql-jit');
    const compiled = compileQuery(schema, document, operationName ?? undefined);
    if (isCompiledQuery(compiled)) known.compiled = compiled;
  }
  return known?.compiled ? known.compiled.query(undefined, contextValue, variableValues) : execute(args);
}

/** Runs every validated query and mutation, whether it came over HTTP, a WebSocket, the command line or the library. */
export async function executeOperation(args: ExecutionArgs): Promise<ExecutionResult> {
  const operation = getOperationAST(args.document, args.operationName);
  // This executes nothing, and reports what is wrong with the operation's name.
  if (!operation) return execute(args);
  if (operation.operation !== 'subscription') return runWithinLimits(args, operation, () => run(args));
  const remedy = 'A subscription needs a WebSocket. Connect a graphql-ws client to /graphql of "factloom serve".';
  return errorResult(new FactloomError('BAD_INPUT', remedy));
}
