import { ApolloServer, type ApolloServerPlugin, type GraphQLRequestListener, HeaderMap } from '@apollo/server';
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
import { MAX_TOKENS } from './limits.js';
import { statusPlugin } from './statuses.js';

/** Replaces Apollo's executor with ours. */
function executorPlugin(api: Api): ApolloServerPlugin<Context> {
  const listener: GraphQLRequestListener<Context> = {
    async responseForOperation({ document, operation, contextValue, request: { operationName, variables } }) {
      // Apollo then executes nothing, and reports what is wrong with the operation's name.
      if (!operation) return null;
      const singleResult = await api.execute({ document, operationName, contextValue, variableValues: variables });
      const http = { status: singleResult.data === undefined ? 400 : undefined, headers: new HeaderMap() };
      return { http, body: { kind: 'single', singleResult } };
    },
  };
  return { requestDidStart: async () => listener };
}

/** Apollo Server speaks GraphQL over HTTP: it reads and validates a request, and hands it to the API. */
export async function startApollo(api: Api): Promise<ApolloServer<Context>> {
  const apollo = new ApolloServer<Context>({
    schema,
    formatError: (formatted, error) => api.format(formatted, error),
    introspection: true,
    csrfPrevention: true,
    includeStacktraceInErrorResponses: false,
    persistedQueries: false,
    stopOnTerminationSignals: false,
    parseOptions: { maxTokens: MAX_TOKENS },
    // The reporting plugins would switch themselves on where APOLLO_KEY is set, and the landing page is on a CDN.
    plugins: [
      executorPlugin(api),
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
