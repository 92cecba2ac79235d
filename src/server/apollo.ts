import { ApolloServer } from '@apollo/server';
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginInlineTraceDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import type { FormattedExecutionResult } from 'graphql';
import type { DocumentClass } from '../domain/document-class.js';
import type { Jobs } from '../pipeline/jobs.js';
import type { KnowledgeGraph } from '../pipeline/knowledge-graph.js';
import { Context } from '../resolvers/context.js';
import { schema } from '../resolvers/schema.js';
import { compilingGateway } from './executor.js';
import { formatError } from './format-error.js';

/** Validation takes time with the square of a query's length. GraphiQL's introspection has about 200 tokens. */
export const MAX_TOKENS = 2_000;

/** The GraphQL API over one graph, with or without HTTP. */
export class Api {
  private constructor(
    readonly apollo: ApolloServer<Context>,
    readonly newContext: (jobs?: Jobs) => Context,
  ) {}

  static async start(graph: KnowledgeGraph, classes: readonly DocumentClass[]): Promise<Api> {
    const apollo = new ApolloServer<Context>({
      gateway: compilingGateway(schema),
      formatError,
      introspection: true,
      csrfPrevention: true,
      includeStacktraceInErrorResponses: false,
      persistedQueries: false,
      stopOnTerminationSignals: false,
      parseOptions: { maxTokens: MAX_TOKENS },
      // The reporting plugins would switch themselves on where APOLLO_KEY is set, and the landing page is on a CDN.
      plugins: [
        ApolloServerPluginUsageReportingDisabled(),
        ApolloServerPluginSchemaReportingDisabled(),
        ApolloServerPluginInlineTraceDisabled(),
        ApolloServerPluginLandingPageDisabled(),
        ApolloServerPluginCacheControlDisabled(),
      ],
    });
    await apollo.start();
    return new Api(apollo, (jobs) => new Context(graph, classes, jobs));
  }

  async query(query: string, variables?: Record<string, unknown>): Promise<FormattedExecutionResult> {
    const { body } = await this.apollo.executeOperation({ query, variables }, { contextValue: this.newContext() });
    // Only @defer and @stream answer in several parts, and the schema has neither.
    return (body as Extract<typeof body, { kind: 'single' }>).singleResult;
  }

  stop(): Promise<void> {
    return this.apollo.stop();
  }
}
