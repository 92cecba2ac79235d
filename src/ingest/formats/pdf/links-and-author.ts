import type { RawPage } from '../../../domain/page.js';
import type { PageView } from './frame.js';
import type { Pdfium, Pointer } from './pdfium.js';

/** A page with more links is an index, and its first ones say as much about the issuer as the rest. */
const [MAX_LINKS, MAX_HOSTS] = [200, 8];
/** Some tools fill a file's properties with whole paragraphs. */
const LONGEST_AUTHOR = 120;
/** The host of a web or mail address. The longest has 253 characters (RFC 1035). */
const HOST = /^(?:https?:\/\/|mailto:[^@]{1,64}@|(?=www\.))([a-z\d][a-z\d.-]{2,252})/i;

/** The hosts that a page's links lead to. They are only read, and never visited. */
export function linksOn({ pdfium, page }: PageView, document: Pointer): Pick<RawPage, 'linkedHosts'> {
  const { c, scratch } = pdfium;
  const hosts = new Set<string>();
  // FPDFLink_Enumerate advances the position in its first integer, and writes the link to the second.
  pdfium.integers[scratch / 4] = 0;
  for (let i = 0; i < MAX_LINKS && hosts.size < MAX_HOSTS && c.FPDFLink_Enumerate(page, scratch, scratch + 4); i++) {
    const action = c.FPDFLink_GetAction(pdfium.integer(1));
    const address = action && pdfium.readBytes((into, size) => c.FPDFAction_GetURIPath(document, action, into, size));
    const host = address && HOST.exec(address.toString('latin1'))?.[1];
    if (host) hosts.add(host.toLowerCase());
  }
  return hosts.size ? { linkedHosts: [...hosts] } : {};
}

/** The author in the file's information dictionary (ISO 32000-1, 14.3.3). */
export function authorOf(pdfium: Pdfium, document: Pointer): Pick<RawPage, 'author'> {
  const author = pdfium
    .withString('Author', 'utf8', (key) =>
      pdfium.readText((into, size) => pdfium.c.FPDF_GetMetaText(document, key, into, size)),
    )
    .slice(0, LONGEST_AUTHOR)
    .replace(/[\s\p{C}]+/gu, ' ')
    .trim();
  return author ? { author } : {};
}
