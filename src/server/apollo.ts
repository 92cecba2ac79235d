import { ApolloServer } from '@apollo/server';
import type { GatewayInterface } from '@apollo/server-gateway-interface';
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginInlineTraceDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import type { Context } from '../resolvers/context.js';
import { schema } from '../resolvers/schema.js';
import type { Api } from './api.js';
import { executeOperation } from './executor.js';
import { MAX_TOKENS } from './limits.js';
import { statusPlugin } from './statuses.js';

/** Apollo takes an executor only in the guise of a gateway. */
const gateway: GatewayInterface = {
  load: async () => ({
    executor: ({ document, context, request: { operationName, variables } }) =>
      executeOperation({ schema, document, operationName, contextValue: context, variableValues: variables }),
  }),
  onSchemaLoadOrUpdate(notify) {
    notify({ apiSchema: schema, coreSupergraphSdl: '' });
    return () => {};
  },
  stop: async () => {},
};

/** Apollo Server speaks GraphQL over HTTP: it reads and validates a request, and hands it to `executeOperation`. */
export async function startApollo(api: Api): Promise<ApolloServer<Context>> {
  const apollo = new ApolloServer<Context>({
    gateway,
    formatError: (formatted, error) => api.format(formatted, error),
    introspection: true,
    csrfPrevention: true,
    includeStacktraceInErrorResponses: false,
    persistedQueries: false,
    stopOnTerminationSignals: false,
    parseOptions: { maxTokens: MAX_TOKENS },
    // The reporting plugins would switch themselves on where APOLLO_KEY is set, and the landing page is on a CDN.
    plugins: [
      statusPlugin,
      ApolloServerPluginUsageReportingDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginInlineTraceDisabled(),
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginCacheControlDisabled(),
    ],
  });
  await apollo.start();
  return apollo;
}
