import { SaxesParser } from 'saxes';
import { FactloomError } from '../../../domain/errors.js';
import { memoized } from '../../../domain/memoize.js';
import { declaredEntities, namedEntity } from './entities.js';

/** An XML element. A processing instruction is an empty one whose name begins with "?". */
export interface XmlElement {
  name: string;
  attributes: Record<string, string | undefined>;
  children: (XmlElement | string)[];
}

/** Far deeper than any real claim or formula, and far too shallow to overflow the call stack. */
const MAX_DEPTH = 200;

const damaged = (cause: string): FactloomError =>
  new FactloomError('CORRUPT_FILE', `The XML is damaged or cut short (${cause}). Download it again.`);

/** Parses a well-formed document and returns its root. The parser cannot load a DTD or an external entity. */
export function parseXml(xml: string): XmlElement {
  const parser = new SaxesParser();
  const open: XmlElement[] = [{ name: '', attributes: {}, children: [] }];
  const add = (child: XmlElement | string): void => void open.at(-1)!.children.push(child);
  let declared = new Map<string, string>();
  // An unknown entity becomes U+FFFD, so that the text on its two sides does not run together.
  const entity = (name: string) =>
    /^[\w.-]+$/.test(name) ? (declared.get(name) ?? namedEntity(name) ?? '\ufffd') : undefined;
  parser.ENTITIES = new Proxy({}, { get: (_, name: string) => entity(name) });
  parser.on('doctype', (doctype) => (declared = declaredEntities(doctype)));
  parser.on('opentag', ({ name, attributes }) => {
    const element = { name, attributes, children: [] };
    add(element);
    if (open.push(element) > MAX_DEPTH) throw damaged(`elements are nested over ${MAX_DEPTH} deep`);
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

export const elementsIn = (parent: XmlElement | undefined): XmlElement[] =>
  (parent?.children ?? []).filter((child): child is XmlElement => typeof child !== 'string' && child.name[0] !== '?');

const stepsOf = memoized((path) => path.split('/').map((step) => step.split('|')));

/** The elements at a path such as "parties|us-parties/agents/agent". */
export function findAll(parent: XmlElement | undefined, path: string): XmlElement[] {
  let found = parent ? [parent] : [];
  for (const names of stepsOf(path)) {
    const parents = found;
    found = [];
    for (const { children } of parents)
      for (const child of children) if (typeof child !== 'string' && names.includes(child.name)) found.push(child);
  }
  return found;
}

export const findFirst = (parent: XmlElement | undefined, path: string): XmlElement | undefined =>
  findAll(parent, path)[0];

/** The elements of one name at any depth. */
export const descendants = (parent: XmlElement | undefined, name: string): XmlElement[] =>
  elementsIn(parent).flatMap((child) => (child.name === name ? [child] : descendants(child, name)));
