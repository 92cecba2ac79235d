import type { GatewayGraphQLRequestContext, GatewayInterface } from '@apollo/server-gateway-interface';
import { execute, type ExecutionResult, GraphQLError, type GraphQLSchema } from 'graphql';
import { type CompiledQuery, compileQuery, isCompiledQuery } from 'graphql-jit';
import { LRUCache } from 'lru-cache';
import { refusalOf } from './limits.js';

/** More distinct queries than an application has. */
const COMPILED_QUERIES = 500;

const withExtensions = (error: GraphQLError): GraphQLError =>
  Object.create(error, { extensions: { value: error.extensions ?? {} } }) as GraphQLError;

/**
 * Runs Apollo's validated operations within the limits, and compiles those that come again. Compiling costs more than
 * one run, so a query's first is interpreted. Apollo takes an executor only in the guise of a gateway.
 */
export function compilingGateway(schema: GraphQLSchema): GatewayInterface {
  const seen = new LRUCache<string, { compiled?: CompiledQuery }>({ max: COMPILED_QUERIES });

  async function executor({
    document,
    operation,
    operationName,
    request,
    queryHash,
    context,
  }: GatewayGraphQLRequestContext): Promise<ExecutionResult> {
    const refusal = operation && refusalOf(schema, document, operation, request.variables ?? {});
    if (refusal) return { errors: [new GraphQLError(refusal.message, { originalError: refusal })] };

    const key = `${queryHash} ${operationName}`;
    const known = seen.get(key);
    if (!known) seen.set(key, {});
    else if (!known.compiled && operation) {
      const compiled = compileQuery(schema, document, operationName ?? undefined);
      if (isCompiledQuery(compiled)) known.compiled = compiled;
    }
    if (!known?.compiled)
      return execute({ schema, document, operationName, contextValue: context, variableValues: request.variables });
    const result = await known.compiled.query(undefined, context, request.variables);
    // Apollo reads every error's extensions, and those of graphql-jit may have none.
    return result.errors ? { ...result, errors: result.errors.map(withExtensions) } : result;
  }

  return {
    load: async () => ({ executor }),
    onSchemaLoadOrUpdate(notify) {
      notify({ apiSchema: schema, coreSupergraphSdl: '' });
      return () => {};
    },
    stop: async () => {},
  };
}
