import { ApolloServer } from '@apollo/server';
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginInlineTraceDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import type { FormattedExecutionResult, GraphQLFormattedError } from 'graphql';
import type { DocumentClass } from '../domain/document-class.js';
import { FactloomError } from '../domain/errors.js';
import type { KnowledgeGraph } from '../pipeline/knowledge-graph.js';
import { isServerFault } from '../resolvers/client-report.js';
import { Context, type Terms } from '../resolvers/context.js';
import { schema } from '../resolvers/schema.js';
import { compilingGateway } from './executor.js';
import { causeOf, formatError } from './format-error.js';
import { MAX_TOKENS } from './limits.js';
import { statusPlugin } from './statuses.js';

function tellOperator(code: string, cause: unknown): void {
  if (isServerFault(code)) console.error(cause instanceof FactloomError ? cause.message : cause);
}

/** The GraphQL API over one graph, with or without HTTP. */
export class Api {
  /** Hears of each error that a client is given, with its whole cause. A server puts its log and metrics here. */
  onError = tellOperator;

  readonly apollo = new ApolloServer<Context>({
    gateway: compilingGateway(schema),
    formatError: (formatted, error) => this.format(formatted, error),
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

  private constructor(
    readonly graph: KnowledgeGraph,
    private readonly classes: () => readonly DocumentClass[],
  ) {}

  /** `classes` is asked at most once a request, so a class that is trained meanwhile needs no restart. */
  static async start(graph: KnowledgeGraph, classes: () => readonly DocumentClass[]): Promise<Api> {
    const api = new Api(graph, classes);
    await api.apollo.start();
    return api;
  }

  newContext(terms: Terms): Context {
    return new Context(this.graph, this.classes, terms);
  }

  /** An error as its client is to see it. */
  format(formatted: GraphQLFormattedError, error: unknown): GraphQLFormattedError {
    const cause = causeOf(error);
    const coded = formatError(formatted, cause);
    this.onError(coded.extensions.code, cause);
    return coded;
  }

  /** `queryTimeout` is in seconds. */
  async query(
    query: string,
    variables?: Record<string, unknown>,
    queryTimeout?: number,
  ): Promise<FormattedExecutionResult> {
    const contextValue = this.newContext({ queryTimeout });
    const { body } = await this.apollo.executeOperation({ query, variables }, { contextValue });
    // Only @defer and @stream answer in several parts, and the schema has neither.
    return (body as Extract<typeof body, { kind: 'single' }>).singleResult;
  }

  stop(): Promise<void> {
    return this.apollo.stop();
  }
}
