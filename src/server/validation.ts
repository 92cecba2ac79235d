import { type DocumentNode, GraphQLError, parse, validate } from 'graphql';
import { LRUCache } from 'lru-cache/raw';
import { schema } from '../resolvers/schema.js';
import { MAX_COMPILED_CHARACTERS } from './compile-time.js';
import { MAX_CACHED_QUERIES } from './executor.js';
import { MAX_TOKENS } from './limits.js';

/** Validating a query takes longer than most take to run. */
const valid = new LRUCache<string, DocumentNode>({ max: MAX_CACHED_QUERIES });

const coded = (code: string) => (error: GraphQLError) => Object.assign(error, { extensions: { code } });

/** The document, or its errors with the codes that Apollo gives them over HTTP. */
export function validated(query: string): DocumentNode | GraphQLError[] {
  const known = valid.get(query);
  if (known) return known;
  try {
    const document = parse(query, { maxTokens: MAX_TOKENS });
    const errors = validate(schema, document);
    if (errors.length > 0) return errors.map(coded('GRAPHQL_VALIDATION_FAILED'));
    if (query.length <= MAX_COMPILED_CHARACTERS) valid.set(query, document);
    return document;
  } catch (error) {
    if (error instanceof GraphQLError) return [coded('GRAPHQL_PARSE_FAILED')(error)];
    throw error;
  }
}
