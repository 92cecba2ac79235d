import { escapeUTF8 } from 'entities/escape';
import { FACT_PROPERTIES, propertiesOf } from './properties.js';
import type { GraphItem } from './items.js';

type Data = Record<string, string | number | null | undefined>;

const NODE_STRINGS = ['type', 'name', 'spellings', 'mediaType', 'class', 'kind', 'testConditions', 'columns'];
/** The type of each key. GraphML has no type for dates. */
const NODE_KEYS: Record<string, string> = {
  ...Object.fromEntries(
    Object.entries(FACT_PROPERTIES).map(([name, [type]]) => [name, type === 'date' ? 'string' : type]),
  ),
  ...Object.fromEntries(NODE_STRINGS.map((name) => [name, 'string'])),
  pageCount: 'int',
};
const EDGE_KEYS = ['type', 'score', 'confidence', 'document', 'facts', 'date', 'source'];

/** XML 1.0 cannot hold these, even escaped. */
const NOT_XML = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;
const escaped = (text: string): string => escapeUTF8(text.replace(NOT_XML, '\ufffd')).replaceAll('\r', '&#13;');

/** Node and edge keys have separate ids, since some readers ignore `for="all"`. */
const keyOf = (domain: string, name: string): string =>
  `<key id="${domain}_${name}" for="${domain}" attr.name="${name}" attr.type="${NODE_KEYS[name] ?? 'string'}"/>\n`;

const dataOf = (domain: string, data: Data): string =>
  Object.entries(data)
    .map(([name, value]) =>
      value === undefined || value === null ? '' : `<data key="${domain}_${name}">${escaped(String(value))}</data>`,
    )
    .join('');

const node = (id: string, data: Data): string => `<node id="${escaped(id)}">${dataOf('node', data)}</node>\n`;
const edge = (from: string, to: string, data: Data): string =>
  `<edge source="${escaped(from)}" target="${escaped(to)}">${dataOf('edge', data)}</edge>\n`;
const edges = (from: string, type: string, to: string[]): string => to.map((id) => edge(from, id, { type })).join('');

function elementsOf(item: GraphItem): string {
  const { id } = item;
  switch (item.record) {
    case 'entity':
      return node(id, { type: item.type, name: item.name, spellings: item.spellings.join('; ') });
    case 'document': {
      const { name, mediaType, pageCount } = item;
      return (
        node(id, { type: 'Document', name, mediaType, class: item.class, pageCount }) +
        edges(id, 'DESCRIBES', item.describes) +
        edges(id, 'MENTIONS', item.mentions)
      );
    }
    case 'fact':
      return (
        node(id, { type: 'Fact', name: item.value, ...propertiesOf(item) }) +
        edge(item.document, id, { type: 'HAS_FACT', score: item.score, confidence: item.confidence }) +
        edges(id, 'REFERS_TO', item.entity ? [item.entity.id] : []) +
        edges(id, 'APPLIES_TO', item.appliesTo)
      );
    case 'row':
      // The columns go into one JSON value: keys must be declared before the first node, when they are not known yet.
      return (
        node(id, {
          type: 'Row',
          name: item.label,
          ...propertiesOf(item),
          columns: JSON.stringify(item.columns),
        }) +
        edge(item.document, id, { type: 'HAS_ROW', score: item.score, confidence: item.confidence }) +
        edges(id, 'DEPENDS_ON', item.parents ?? [])
      );
    case 'relation':
      return edge(item.from.id, item.to.id, {
        type: item.type,
        confidence: item.confidence,
        document: item.document,
        facts: item.facts.join(' ') || undefined,
        date: item.date,
        source: item.source,
      });
  }
}

export async function* graphml(batches: AsyncIterable<GraphItem[]>): AsyncGenerator<string> {
  yield '<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n';
  for (const name of Object.keys(NODE_KEYS)) yield keyOf('node', name);
  for (const name of EDGE_KEYS) yield keyOf('edge', name);
  yield '<graph id="factloom" edgedefault="directed">\n';
  for await (const items of batches) yield items.map(elementsOf).join('');
  yield '</graph>\n</graphml>\n';
}
