import {
  type ExecutionArgs,
  type FormattedExecutionResult,
  getOperationAST,
  GraphQLError,
  type GraphQLFormattedError,
} from 'graphql';
import type { DocumentClass } from '../domain/document-class.js';
import { FactloomError } from '../domain/errors.js';
import type { KnowledgeGraph } from '../pipeline/knowledge-graph.js';
import { isServerFault } from '../resolvers/client-report.js';
import { Context, type RequestOptions } from '../resolvers/context.js';
import { schema } from '../resolvers/schema.js';
import { executeOperation } from './executor.js';
import { causeOf, formatError } from './format-error.js';
import { validated } from './validation.js';

export type Variables = Record<string, unknown>;

function printServerFault(code: string, cause: unknown): void {
  if (isServerFault(code)) console.error(cause instanceof FactloomError ? cause.message : cause);
}

/** The GraphQL API over one graph. */
export class Api {
  /** Called with each error that a client gets, and its full cause. A server hooks its log and metrics in here. */
  onError = printServerFault;

  /** `classes` is asked at most once a request, so a class that is trained meanwhile needs no restart. */
  constructor(
    readonly graph: KnowledgeGraph,
    private readonly classes: () => readonly DocumentClass[],
    private readonly eraseJobs?: RequestOptions['eraseJobs'],
  ) {}

  newContext(terms: RequestOptions): Context {
    return new Context(this.graph, this.classes, { eraseJobs: this.eraseJobs, ...terms });
  }

  /** Formats an error for the client, and reports it to `onError`. */
  format(formatted: GraphQLFormattedError, error: unknown): GraphQLFormattedError {
    const cause = causeOf(error);
    const coded = formatError(formatted, cause);
    this.onError(coded.extensions.code, cause);
    return coded;
  }

  formatAll(errors: readonly GraphQLError[]): GraphQLFormattedError[] {
    return errors.map((error) => this.format(error.toJSON(), error));
  }

  /** `queryTimeout` is in seconds. */
  query(query: string, variables?: Variables, queryTimeout?: number): Promise<FormattedExecutionResult> {
    return this.run(query, variables, this.newContext({ queryTimeout }));
  }

  /** Parses, validates and executes a document with one operation. */
  async run(query: string, variables: Variables | undefined, context: Context): Promise<FormattedExecutionResult> {
    const document = validated(query);
    if (Array.isArray(document)) return { errors: this.formatAll(document) };
    if (!getOperationAST(document)) {
      const extensions = { code: 'OPERATION_RESOLUTION_FAILURE' };
      return { errors: this.formatAll([new GraphQLError('Give exactly one operation.', { extensions })]) };
    }
    return this.execute({ document, contextValue: context, variableValues: variables });
  }

  /** Takes an operation that has been validated. */
  async execute(args: Omit<ExecutionArgs, 'schema'>): Promise<FormattedExecutionResult> {
    const { errors, ...answer } = await executeOperation({ schema, ...args });
    return errors ? { errors: this.formatAll(errors), ...answer } : answer;
  }
}
