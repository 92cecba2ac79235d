// The queries of bench/graph.ts.
import { Random } from '#dist/domain/random.js';
import type { GraphStore } from '#dist/graph/graph-store.js';
import type { Ask } from '../harness/client.js';
import { documentId } from './documents.js';
import type { BenchQuery, Edges, Pools } from './query.js';
import { SEARCHES } from './searches.js';

const SAMPLED_DOCUMENTS = 2000;
const CURSOR_PAGES = 20;
const PAGE = 20;

/** Entities are those of random documents, so a large company is asked for more often. */
export async function argumentPools(store: GraphStore, size: number, ask: Ask): Promise<Pools> {
  const random = new Random(size);
  const numbers = Array.from({ length: SAMPLED_DOCUMENTS }, () => random.integer(0, size - 1));
  const facts = (await store.factsOf(numbers.map(documentId))).flat();
  const named = (wanted: string) =>
    facts.flatMap(({ label, value, entity }) => (label === wanted && entity ? { id: entity.id, value } : []));

  const cursors: Pools['cursors'] = [];
  for (let page = 0; page < CURSOR_PAGES; page++) {
    const query =
      'query($after: String) { documents(class: "patent", first: 100, after: $after) { edges { cursor node { id name } } } }';
    const { documents } = await ask<{ documents: Edges<{ cursor: string; node: { id: string; name: string } }> }>(
      query,
      { after: cursors.at(-1)?.after },
    );
    cursors.push(
      ...documents.edges.map(({ cursor, node }) => ({ after: cursor, sortKey: `${node.name}\u0001${node.id}` })),
    );
  }
  return { size, cursors, companies: named('applicant'), patents: named('publication_number'), parts: named('model') };
}

const entityOf = (pool: 'companies' | 'patents' | 'parts') => (random: Random, pools: Pools) => ({
  id: random.pick(pools[pool]).id,
});
const page = (field: string) => `${field}(limit: ${PAGE}, sort: [{ sortKey: ASC }]) { id name }`;

interface PeerLabel {
  name: string;
  valuesConnection: Edges<{ properties: { confidence: number }; node: { value: string; entities: unknown[] } }>;
}
const byLabel = (a: PeerLabel, b: PeerLabel) => (a.name < b.name ? -1 : 1);

export const QUERIES: BenchQuery[] = [
  {
    name: 'a document with its facts and their entities',
    variables: (random, { size }) => ({ id: documentId(random.integer(0, size - 1)) }),
    ours: 'query($id: ID!) { document(id: $id) { name class facts { label value confidence entity { id name } } } }',
    peer: `query($id: String!) { documents(where: { id: { eq: $id } }) { name class
      labels(where: { kind: { eq: null } }) { name
      valuesConnection(where: { edge: { status: { in: ["accepted", "confirmed"] } } }, sort: [{ edge: { rank: ASC } }]) {
        edges { properties { confidence } node { value entities { id name } } } } } } }`,
    asOurs: ({ documents: [{ labels, ...document }] }: { documents: [{ labels: PeerLabel[] }] }) => ({
      document: {
        ...document,
        facts: labels.sort(byLabel).flatMap(({ name, valuesConnection }) =>
          valuesConnection.edges.map(({ properties: { confidence }, node: { value, entities } }) => ({
            ...{ label: name, value, confidence, entity: entities[0] ?? null },
          })),
        ),
      },
    }),
  },
  {
    name: 'a page of the documents of a class',
    // The rival sorts the whole class, so this ratio grows with the graph and would swamp the others.
    isLeftOutOfMean: true,
    variables: (random, { cursors }) => random.pick(cursors),
    ours: `query($after: String) { documents(class: "patent", first: ${PAGE}, after: $after) { nodes { id name pageCount } } }`,
    peer: `query($sortKey: String!) { documents(where: { class: { eq: "patent" }, sortKey: { gt: $sortKey } },
      sort: [{ sortKey: ASC }], limit: ${PAGE}) { id name pageCount } }`,
    asOurs: ({ documents }: { documents: unknown[] }) => ({ documents: { nodes: documents } }),
  },
  {
    name: 'a company with a page of its patents and their count',
    variables: entityOf('companies'),
    ours: `query($id: ID!) { entity(id: $id) { name ... on Organization { patents(first: ${PAGE}) { totalCount nodes { id name } } } } }`,
    peer: `query($id: String!) { entities(where: { id: { eq: $id } }) { name ${page('patents')} patentsConnection { totalCount } } }`,
    asOurs: ({
      entities: [{ name, patents, patentsConnection }],
    }: {
      entities: [{ name: string; patents: unknown[]; patentsConnection: object }];
    }) => ({
      entity: { name, patents: { ...patentsConnection, nodes: patents } },
    }),
  },
  {
    name: 'a patent with its holders, its inventors and who cites it',
    variables: entityOf('patents'),
    ours: `query($id: ID!) { entity(id: $id) { name ... on Patent {
      holders { nodes { id name } } inventors { nodes { id name } } citedBy { nodes { id name } } } } }`,
    peer: `query($id: String!) { entities(where: { id: { eq: $id } }) { name ${['holders', 'inventors', 'citedBy'].map(page).join(' ')} } }`,
    asOurs: ({ entities: [{ name, ...lists }] }: { entities: [{ name: string }] }) => ({
      entity: { name, ...Object.fromEntries(Object.entries(lists).map(([field, nodes]) => [field, { nodes }])) },
    }),
  },
  {
    name: 'a page of the facts that most need review',
    variables: (random) => ({ least: random.between(0.5, 0.9) }),
    ours: `query($least: Float!) { facts(orderBy: DOUBT, where: { minConfidence: $least }, first: ${PAGE}) {
      nodes { label value confidence document { name } } } }`,
    peer: `query($least: Float!) { helds(where: { confidence: { gte: $least } }, sort: [{ confidence: ASC }], limit: ${PAGE}) {
      value confidence labels { name documents { name } } } }`,
    asOurs: ({ helds }: { helds: { labels: [{ name: string; documents: unknown[] }] }[] }) => ({
      facts: {
        nodes: helds.map(({ labels: [label], ...fact }) => ({
          ...fact,
          label: label.name,
          document: label.documents[0],
        })),
      },
    }),
  },
  {
    name: 'a patent with its claims',
    variables: entityOf('patents'),
    ours: `query($id: ID!) { entity(id: $id) { name ... on Patent {
      claims(first: ${PAGE}) { nodes { number text dependsOn { number } } } } } }`,
    peer: `query($id: String!) { entities(where: { id: { eq: $id } }) { name publications {
      labels(where: { name: { eq: "claims" } }) {
        claims(limit: ${PAGE}, sort: [{ number: ASC }]) { number text dependsOn { number } } } } } }`,
    asOurs: ({
      entities: [{ name, publications }],
    }: {
      entities: [{ name: string; publications: [{ labels: [{ claims: unknown[] }] }] }];
    }) => ({
      entity: { name, claims: { nodes: publications[0].labels[0].claims } },
    }),
  },
  {
    name: 'a company by any spelling, with pages of its inventors and documents',
    variables: (random, { companies }) => ({ name: random.pick(companies).value.toLowerCase() }),
    ours: `query($name: String!) { entity(name: $name, type: Organization) { documents { totalCount nodes { name } }
      ... on Organization { inventors { totalCount nodes { name } } } } }`,
  },
  {
    name: 'a part with its makers and packages',
    variables: entityOf('parts'),
    ours: 'query($id: ID!) { entity(id: $id) { ... on Part { makers { totalCount nodes { name } } packages { nodes { name } } } } }',
  },
  {
    name: 'a page of entities from a prefix, and the count of their type',
    variables: (random) => ({ prefix: random.pick(['anna', 'boris', 'carla', 'david', 'elena', 'farid']) }),
    ours: `query($prefix: String!) { entities(type: Person, namePrefix: $prefix) { nodes { id name } }
      all: entities(type: Person) { totalCount } }`,
  },
  {
    name: 'a search for a patent number',
    variables: (random, { patents }) => ({ text: random.pick(patents).value }),
    ours: 'query($text: String!) { search(text: $text) { nodes { kind snippet { text } } } }',
  },
  ...SEARCHES,
];
