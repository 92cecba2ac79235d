// The parametric and the phrase searches of bench/graph.ts.
import { Random } from '#dist/domain/random.js';
import { generatedDocument, proseWord } from './documents.js';
import type { BenchQuery, Edges } from './query.js';

const PAGE = 20;
/** Phrases are drawn from the first documents, which graphs of all sizes have. */
const [PHRASES, PHRASE_WORDS] = [500, 3];
const COMMON_WORDS = 3;

/**
 * The rival cannot state the rules about parts, packages and signs, and the generated datasheets need none of them. It gets
 * Factloom's own index of figures, which is quicker for it than the records, and it walks the parts in order too.
 */
export const PEER_TYPES = `
  extend type Entity { type: String! sheets: [Document!]! @relationship(type: "LISTS", direction: IN, properties: "Lists") }
  extend type Document { keys: [KeyRows!]! @relationship(type: "HAS_KEY", direction: OUT) }
  type KeyRows @node {
    name: String!
    figures: [Document!]! @relationship(type: "FIGURE_OF", direction: OUT, properties: "Figure")
  }
  type Lists @relationshipProperties { category: String! }
  type Figure @relationshipProperties { series: String! size: Float! ends: [Float!] }`;

const KEY = 'name: { eq: "on_resistance" }';
const FIGURE = '{ edge: { size: { lt: $ohms }, series: { eq: "on_resistance max less" }, ends: { includes: 4.5 } } }';
const SHEET = `{ edge: { category: { eq: "mosfet" } }, node: { keys: { some: { ${KEY}, figuresConnection: { some: ${FIGURE} } } } } }`;

const BOUNDED = `category: "mosfet", first: ${PAGE},
  parameters: [{ key: "on_resistance", below: $below, conditions: [{ symbol: "VGS", atMost: "4.5 V" }] }]`;
const ROWS = '{ nodes { part { id name } document { name } matches { figures { value } } } }';

/** The generated resistances lie evenly on a log scale from 5 to 500 mΩ. Gives a bound that about this share is under. */
function boundFor(share: number) {
  const ohms = Number((0.005 * 100 ** share).toPrecision(3));
  return { ohms, below: `${ohms} Ω` };
}

let rare: string[] | undefined;
function rarePhrases() {
  const random = new Random(1);
  return Array.from({ length: PHRASES }, (_, index) => {
    const words = generatedDocument(index * 11, true).pages[0]!.text.split(' ');
    return words.splice(random.integer(0, words.length - PHRASE_WORDS), PHRASE_WORDS).join(' ');
  });
}
const SEARCH = 'query($text: String!) { search(text: $text) { nodes { kind snippet { text } } } }';

interface PeerPart {
  sheetsConnection: Edges<{
    node: { name: string; keys: [{ figuresConnection: Edges<{ properties: { size: number } }> }] };
  }>;
}

export const SEARCHES: BenchQuery[] = [
  {
    name: 'a page of the parts of a category by a parameter',
    variables: (random) => boundFor(random.between(0.2, 0.8)),
    ours: `query($below: String!) { partSheets(${BOUNDED}) ${ROWS} }`,
    peer: `query($ohms: Float!) { entities(limit: ${PAGE}, sort: [{ type: ASC }, { sortKey: ASC }],
        where: { type: { eq: "Part" }, sortKey: { gt: "" }, sheetsConnection: { some: ${SHEET} } }) { id name
      sheetsConnection(where: ${SHEET}, sort: [{ node: { id: ASC } }], first: ${PAGE}) { edges { node { name
        keys(where: { ${KEY} }) { figuresConnection(where: ${FIGURE}) { edges { properties { size } } } } } } } } }`,
    asOurs: ({ entities }: { entities: PeerPart[] }) => ({
      partSheets: {
        nodes: entities
          .flatMap(({ sheetsConnection, ...part }) =>
            sheetsConnection.edges.map(({ node: { name, keys } }) => ({
              ...{ part, document: { name } },
              matches: [
                { figures: keys[0].figuresConnection.edges.map(({ properties }) => ({ value: properties.size })) },
              ],
            })),
          )
          .slice(0, PAGE),
      },
    }),
  },
  {
    name: 'the same with a bound that few parts meet',
    variables: (random) => boundFor(random.between(0.01, 0.05)),
    ours: `query($below: String!) { partSheets(${BOUNDED}) ${ROWS} }`,
  },
  {
    name: 'the same with any bound, sorted by the parameter',
    variables: (random) => ({ ...boundFor(random.between(0.02, 1)), descending: random.chance(0.5) }),
    ours: `query($below: String!, $descending: Boolean!) {
      partSheets(${BOUNDED}, orderBy: { parameter: "on_resistance", descending: $descending }) ${ROWS} }`,
  },
  {
    name: 'a page of all parts of a category, sorted by a parameter',
    variables: (random) => ({ key: random.pick(['on_resistance', 'drain_current']), descending: random.chance(0.5) }),
    ours: `query($key: String!, $descending: Boolean!) {
      partSheets(category: "mosfet", first: ${PAGE}, orderBy: { parameter: $key, orTypical: true, descending: $descending }) {
        nodes { part { id name } document { name } figures(keys: [$key]) { value } } } }`,
  },
  {
    name: 'a search for a rare phrase',
    variables: (random) => ({ text: `"${random.pick((rare ??= rarePhrases()))}"` }),
    ours: SEARCH,
  },
  {
    name: 'a search for a phrase of two of the commonest words',
    variables: (random) => ({
      text: `"${[0, 1].map(() => proseWord(random.integer(0, COMMON_WORDS - 1))).join(' ')}"`,
    }),
    ours: SEARCH,
  },
];
