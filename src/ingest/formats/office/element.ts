import { SaxesParser } from 'saxes';
import { FactloomError } from '../../../domain/errors.js';
import { remembered } from '../../../domain/remembered.js';
import { declaredEntities, namedEntity } from './entities.js';

/** An XML element. A processing instruction is an empty one whose name begins with "?". */
export interface Element {
  name: string;
  attributes: Record<string, string | undefined>;
  children: (Element | string)[];
}

/** Far beyond any nested claim or formula, and far short of the call stack. */
const DEEPEST = 200;

const damaged = (cause: string): FactloomError =>
  new FactloomError('CORRUPT_FILE', `The XML is damaged or cut short (${cause}). Download it again.`);

/** The root of a well-formed document. The parser has no means to load a DTD or an external entity. */
export function parseXml(xml: string): Element {
  const parser = new SaxesParser();
  const open: Element[] = [{ name: '', attributes: {}, children: [] }];
  const add = (child: Element | string): void => void open.at(-1)!.children.push(child);
  let declared = new Map<string, string>();
  // As with a glyph that cannot be named, an unknown entity leaves a mark, and does not join its neighbours.
  const entity = (name: string) =>
    /^[\w.-]+$/.test(name) ? (declared.get(name) ?? namedEntity(name) ?? '\ufffd') : undefined;
  parser.ENTITIES = new Proxy({}, { get: (_, name: string) => entity(name) });
  parser.on('doctype', (doctype) => (declared = declaredEntities(doctype)));
  parser.on('opentag', ({ name, attributes }) => {
    const element = { name, attributes, children: [] };
    add(element);
    if (open.push(element) > DEEPEST) throw damaged(`elements are nested over ${DEEPEST} deep`);
  });
  parser.on('closetag', () => open.pop());
  parser.on('text', add);
  parser.on('cdata', add);
  parser.on('processinginstruction', ({ target }) => add({ name: `?${target}`, attributes: {}, children: [] }));
  parser.on('error', ({ message }) => {
    throw damaged(`line ${parser.line} of the document: ${message.replace(/^[\d:]+ |\.$/g, '').slice(0, 80)}`);
  });
  parser.write(xml).close();
  return elementsIn(open[0]).at(-1)!;
}

export const elementsIn = (parent: Element | undefined): Element[] =>
  (parent?.children ?? []).filter((child): child is Element => typeof child !== 'string' && child.name[0] !== '?');

const stepsOf = remembered((path) => path.split('/').map((step) => step.split('|')));

/** The elements at a path such as "parties|us-parties/agents/agent". */
export function all(parent: Element | undefined, path: string): Element[] {
  let found = parent ? [parent] : [];
  for (const names of stepsOf(path)) {
    const parents = found;
    found = [];
    for (const { children } of parents)
      for (const child of children) if (typeof child !== 'string' && names.includes(child.name)) found.push(child);
  }
  return found;
}

export const first = (parent: Element | undefined, path: string): Element | undefined => all(parent, path)[0];

/** The elements of one name at any depth. */
export const below = (parent: Element | undefined, name: string): Element[] =>
  elementsIn(parent).flatMap((child) => (child.name === name ? [child] : below(child, name)));
