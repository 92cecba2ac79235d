import type { GatewayGraphQLRequestContext, GatewayInterface } from '@apollo/server-gateway-interface';
import { execute, type ExecutionResult, GraphQLError, type GraphQLSchema } from 'graphql';
import { type CompiledQuery, compileQuery, isCompiledQuery } from 'graphql-jit';
import { LRUCache } from 'lru-cache';
import { refusalOf } from './limits.js';

/** More distinct queries than an application has. */
const COMPILED_QUERIES = 500;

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
    return (
      known?.compiled?.query(undefined, context, request.variables) ??
      execute({ schema, document, operationName, contextValue: context, variableValues: request.variables })
    );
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
