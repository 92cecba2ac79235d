import { FactloomError } from '../../../domain/errors.js';
import type { RawPage } from '../../../domain/page.js';
import { typesetPages } from '../../../domain/typeset.js';
import { decodeText } from '../transcript/text-file.js';
import { epoFrontPage } from './epo.js';
import { claimsIn, descriptionIn } from './specification.js';
import { usptoFrontPage } from './uspto.js';
import { findAll, parseXml } from './xml.js';

/** One document of an office's XML as typeset pages: its bibliographic data, its description and its claims. */
export function readPublication(bytes: Uint8Array): RawPage[] {
  const root = parseXml(decodeText(bytes));
  const isEuropean = root.name === 'ep-patent-document';
  const isOwnLanguage = ({ attributes }: typeof root): number => Number(attributes.lang === root.attributes.lang);
  const abstracts = findAll(root, 'abstract').sort((a, b) => isOwnLanguage(b) - isOwnLanguage(a));
  const front = (isEuropean ? epoFrontPage(root) : usptoFrontPage(root)).paragraphs(abstracts);
  if (front[0]?.field?.label !== 'publication_number')
    throw new FactloomError('CORRUPT_FILE', 'The XML has no publication number. Download it again from the office.');
  return typesetPages([front, descriptionIn(root, root.name !== 'us-patent-grant'), claimsIn(root, !isEuropean)]);
}
