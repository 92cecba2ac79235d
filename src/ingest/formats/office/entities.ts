import { decodeHTMLStrict } from 'entities';

/** The Greek letters of ISO 8879's set ISOgrk1, without the suffix "gr", in Unicode order. "sf" is the final sigma. */
const GREEK = 'a b g d e z ee th i k l m n x o p r sf s t u ph kh ps oh'.split(' ');
const [ALPHA, CAPITAL_ALPHA] = [0x3b1, 0x391];

function greekLetter(name: string): string | undefined {
  const place = name.endsWith('gr') ? GREEK.indexOf(name.slice(0, -2).toLowerCase()) : -1;
  return place < 0 ? undefined : String.fromCharCode((/^[A-Z]/.test(name) ? CAPITAL_ALPHA : ALPHA) + place);
}

function htmlEntity(name: string): string | undefined {
  const text = decodeHTMLStrict(`&${name};`);
  return text === `&${name};` ? undefined : text;
}

/**
 * Resolves a named entity without the DTD. The offices take their entities from ISO 8879 and MathML. HTML has all of
 * those except the ISOgrk1 letters, such as `&mgr;`, and the bold ones, such as `&b.mu;`.
 */
export const namedEntity = (name: string): string | undefined =>
  htmlEntity(name.replace(/^b\./, '')) ?? greekLetter(name);

/** Matches only short values that refer to no other entity, which rules out the "billion laughs" expansion. */
const DECLARATION = /<!ENTITY\s+([\w.-]+)\s+(["'])((?:(?!\2)[^&<%]|&#x?[\da-f]+;){0,80})\2\s*>/gi;

/** The entities that a document type declaration defines as plain text. An external one is never among them. */
export const declaredEntities = (doctype: string): Map<string, string> =>
  new Map([...doctype.matchAll(DECLARATION)].map(([, name, , text]) => [name!, decodeHTMLStrict(text!)]));
