// The rival in bench/graph.ts: @neo4j/graphql on Apollo Server, over the nodes and indexes that Factloom wrote.
import { ApolloServer } from '@apollo/server';
import { startStandaloneServer } from '@apollo/server/standalone';
import { Neo4jGraphQL } from '@neo4j/graphql';
import { connect } from '#dist/graph/neo4j/neo4j-store.js';
import { PEER_TYPES } from './searches.js';

const ENTITY = 'id: String! name: String! sortKey: String!';
const to = (type: string, more = '') => `@relationship(type: "${type}", direction: OUT ${more})`;
const from = (type: string, more = '') => `@relationship(type: "${type}", direction: IN ${more})`;

const typeDefs = `
  type Document @node {
    id: String! name: String! class: String pageCount: Int! sortKey: String!
    labels: [Label!]! ${to('HAS_FIELD')}
  }
  type Label @node {
    name: String! kind: String
    values: [Value!]! ${to('IS', ', properties: "Is"')}
    documents: [Document!]! ${from('HAS_FIELD')}
    claims: [Claim!]! ${to('IS')}
  }
  type Claim @node { number: Int! text: String! @alias(property: "column_text") dependsOn: [Claim!]! ${to('DEPENDS_ON')} }
  type Is @relationshipProperties { confidence: Float! rank: Int! status: String! }
  type Value @node { value: String! entities: [Entity!]! ${to('REFERS_TO')} }
  type Held @node { value: String! confidence: Float! labels: [Label!]! ${from('IS')} }
  type Entity @node {
    ${ENTITY}
    patents: [Entity!]! ${to('HOLDS')}
    holders: [Entity!]! ${from('HOLDS')}
    inventors: [Entity!]! ${from('INVENTED')}
    citedBy: [Entity!]! ${from('CITES')}
    publications: [Document!]! ${from('DESCRIBES')}
  }
  ${PEER_TYPES}
  extend schema @mutation(operations: [])`;

// The same driver settings as Factloom's own.
const { NEO4J_URI: uri = '', NEO4J_USERNAME: username = '', NEO4J_PASSWORD: password = '' } = process.env;
const driver = connect({ uri, username, password });
const schema = await new Neo4jGraphQL({
  typeDefs,
  driver,
  features: { filters: { String: { GT: true } } },
}).getSchema();
const { url } = await startStandaloneServer(new ApolloServer({ schema }), { listen: { host: '127.0.0.1', port: 0 } });
console.log(`${url}graphql`);
