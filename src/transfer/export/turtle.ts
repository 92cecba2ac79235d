import { DataFactory, type Quad, type Quad_Object, Writer } from 'n3';
import { FACT_PROPERTIES, ROW_PROPERTIES } from './properties.js';
import type { GraphItem, ItemKind } from './items.js';

const { literal, namedNode, quad } = DataFactory;

/** URNs, because the graph has no public address. */
const PREFIXES = {
  column: 'urn:factloom:column:',
  fl: 'urn:factloom:vocabulary:',
  rdf: 'http://www.w3.org/1999/02/22-rdf-syntax-ns#',
  rdfs: 'http://www.w3.org/2000/01/rdf-schema#',
  skos: 'http://www.w3.org/2004/02/skos/core#',
  xsd: 'http://www.w3.org/2001/XMLSchema#',
};

const term = (name: string, prefix: keyof typeof PREFIXES = 'fl') => namedNode(PREFIXES[prefix] + name);
const resource = (kind: ItemKind, id: string) => namedNode(`urn:factloom:${kind}:${encodeURI(id)}`);

const typed = (value: string | number | null | undefined, type = 'string'): Quad_Object[] =>
  value === undefined || value === null ? [] : [literal(String(value), term(type, 'xsd'))];

function quadsOf(item: GraphItem): Quad[] {
  const subject = resource(item.record, item.id);
  const triples = (name: string, objects: Quad_Object[], prefix?: keyof typeof PREFIXES): Quad[] =>
    objects.map((object) => quad(subject, term(name, prefix), object));
  const type = (name: string, prefix?: keyof typeof PREFIXES): Quad[] => triples('type', [term(name, prefix)], 'rdf');
  const links = (name: string, kind: ItemKind, ids: string[] = []): Quad[] =>
    ids.map((id) => quad(subject, term(name), resource(kind, id)));
  switch (item.record) {
    case 'entity': {
      const otherSpellings = item.spellings.flatMap((text) => (text === item.name ? [] : typed(text)));
      return [
        ...type(item.type),
        ...triples('label', typed(item.name), 'rdfs'),
        ...triples('altLabel', otherSpellings, 'skos'),
      ];
    }
    case 'document':
      return [
        ...type('Document'),
        ...triples('label', typed(item.name), 'rdfs'),
        ...triples('mediaType', typed(item.mediaType)),
        ...triples('class', typed(item.class)),
        ...triples('pageCount', typed(item.pageCount, 'int')),
        ...links('describes', 'entity', item.describes),
        ...links('mentions', 'entity', item.mentions),
      ];
    case 'fact':
      return [
        ...type('Fact'),
        ...links('document', 'document', [item.document]),
        ...Object.entries(FACT_PROPERTIES).flatMap(([name, [xsd, read]]) => triples(name, typed(read(item), xsd))),
        ...links('refersTo', 'entity', item.entity && [item.entity.id]),
        ...links('appliesTo', 'entity', item.appliesTo),
      ];
    case 'row':
      return [
        ...type('Row'),
        ...links('document', 'document', [item.document]),
        ...Object.entries(ROW_PROPERTIES).flatMap(([name, [xsd, read]]) => triples(name, typed(read(item), xsd))),
        ...links('dependsOn', 'row', item.parents),
        ...Object.entries(item.columns).flatMap(([name, value]) =>
          triples(
            name,
            [value].flat().flatMap((each) => typed(each, typeof each === 'number' ? 'double' : 'string')),
            'column',
          ),
        ),
      ];
    case 'relation': {
      // The relation is asserted, and reified to carry its evidence.
      const predicate = term(item.type.toLowerCase().replace(/_(.)/g, (_, letter: string) => letter.toUpperCase()));
      const [from, to] = [resource('entity', item.from.id), resource('entity', item.to.id)];
      return [
        quad(from, predicate, to),
        ...type('Statement', 'rdf'),
        ...triples('subject', [from], 'rdf'),
        ...triples('predicate', [predicate], 'rdf'),
        ...triples('object', [to], 'rdf'),
        ...triples('confidence', typed(item.confidence, 'double')),
        ...triples('since', typed(item.date)),
        ...triples('source', typed(item.source)),
        ...item.facts.flatMap((id) => links('supportedBy', id.includes('/') ? 'row' : 'fact', [id])),
      ];
    }
  }
}

export async function* turtle(batches: AsyncIterable<GraphItem[]>): AsyncGenerator<string> {
  const written: string[] = [];
  const writer = new Writer({ write: (chunk: string) => written.push(chunk) }, { prefixes: PREFIXES, end: false });
  for await (const items of batches) {
    writer.addQuads(items.flatMap(quadsOf));
    yield written.splice(0).join('');
  }
  writer.end();
  yield written.join('');
}
