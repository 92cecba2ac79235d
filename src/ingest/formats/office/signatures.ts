/** The media types of files that hold the offices' XML. They are read document by document, and not page by page. */
export const [OFFICE_XML, OFFICE_ZIP] = ['application/xml', 'application/zip'];

export const isOfficeFile = ({ mediaType }: { mediaType: string }): boolean =>
  mediaType === OFFICE_XML || mediaType === OFFICE_ZIP;

/** The root elements that can be read. */
export const SUPPORTED_ROOTS = 'us-patent-grant|us-patent-application|ep-patent-document';

/** Matches markup that has one of these elements near its start, or names it as its document type. */
export const markupWith = (roots: string): RegExp =>
  new RegExp(String.raw`^\s*(?:<.*)?<(?:!DOCTYPE\s+)?(?:${roots})[\s>[]`, 'is');

/** Descriptions of the unsupported office formats, by root element. */
export const UNSUPPORTED_ROOTS: Record<string, string> = {
  PATDOC: 'The USPTO’s grant format of 2001 to 2004 (SGML, or XML version 2.5)',
  'patent-application-publication': 'The USPTO’s application format of 2001 to 2004 (XML version 1)',
  'ops:world-patent-data': 'An answer of the EPO’s Open Patent Services',
  'exch:exchange-documents': 'The EPO’s DOCDB format',
  'wo-published-application': 'WIPO’s publication XML',
  'wo-international-application-status': 'WIPO’s status XML',
};

/** The USPTO's old APS format. A weekly file starts with an HHHHHT line, and each patent with PATN and WKU. */
export const APS_TEXT = /^\s*(?:HHHHHT.*\s+)?PATN\s+WKU /;

export const OFFICE_REMEDY =
  'Use the PDF of the patent. Of the offices’ XML, the USPTO’s version 4 and the EPO’s publications are read.';
