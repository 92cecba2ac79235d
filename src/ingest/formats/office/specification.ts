import type { TypesetParagraph } from '../../../domain/typeset.js';
import { runningText, textOf } from './running-text.js';
import { descendants, elementsIn, findAll, type XmlElement } from './xml.js';

/** Whether an element is a container of paragraphs, such as `description-of-drawings` or a section of WIPO ST.36. */
const holdsParagraphs = (element: XmlElement): boolean =>
  element.name !== 'p' && findAll(element, 'p|heading').length > 0;

const blocksIn = (parent: XmlElement): XmlElement[] =>
  elementsIn(parent).flatMap((child) => (holdsParagraphs(child) ? blocksIn(child) : [child]));

/** `isNumbered` says whether the office prints the numbers of paragraphs. A US grant has them in its XML alone. */
export function descriptionIn(root: XmlElement, isNumbered: boolean): TypesetParagraph[] {
  return findAll(root, 'description')
    .flatMap(blocksIn)
    .flatMap((block): TypesetParagraph | [] => {
      const isHeading = block.name === 'heading';
      const text = isHeading ? textOf(block) : runningText(block);
      if (!text) return [];
      if (isHeading) return { role: 'heading', text, inDescription: true };
      // An unnumbered block, such as a table, has the number 0000.
      const { num = '' } = block.attributes;
      const mark = isNumbered && /^\d+$/.test(num) && Number(num) > 0 && `[${num}]`;
      return { role: 'text', inDescription: true, ...(mark ? { text: `${mark} ${text}`, mark } : { text }) };
    });
}

/** `hasNumbers` says whether a claim's text begins with its number, as the USPTO's does. */
export function claimsIn(root: XmlElement, hasNumbers: boolean): TypesetParagraph[] {
  return findAll(root, 'claims|amended-claims').flatMap((claims, set) => {
    const amended = claims.name === 'amended-claims';
    const language = (claims.attributes.lang ?? root.attributes.lang)?.toLowerCase();
    const own = findAll(claims, 'claim').flatMap((claim, i): TypesetParagraph | [] => {
      const [text, number] = [runningText(claim), parseInt(claim.attributes.num ?? '') || i + 1];
      if (!text) return [];
      const refersTo = descendants(claim, 'claim-ref').flatMap(
        ({ attributes }) => Number(/\d+$/.exec(attributes.idref ?? '')?.[0]) || [],
      );
      return {
        role: 'text',
        text: hasNumbers ? text : `${number}. ${text}`,
        claim: {
          set,
          number,
          ...(language && { language }),
          ...(amended && { amended }),
          ...(refersTo.length > 0 && { refersTo }),
        },
      };
    });
    const heading = textOf(claims, 'heading') || (amended ? 'Amended claims' : 'Claims');
    return own.length ? [{ role: 'heading' as const, text: heading }, ...own] : [];
  });
}
