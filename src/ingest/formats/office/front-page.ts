import type { Qualifiers } from '../../../domain/fact.js';
import type { TypesetParagraph } from '../../../domain/typeset.js';
import { runningText, textOf } from './running-text.js';
import { findFirst, type XmlElement } from './xml.js';

/** The patent class's labels that office XML supplies, in page order, each captioned with its INID code (WIPO ST.9). */
const CAPTIONS = {
  publication_number: '(11) Publication number',
  publication_date: '(45) Published',
  title: '(54) Title',
  applicant: '(71) Applicant or holder',
  inventor: '(72) Inventor',
  representative: '(74) Representative',
  application_number: '(21) Application number',
  filing_date: '(22) Filed',
  priority: '(30) Priority',
  parent_application: '(60) Parent application',
  parent_patent: '(60) Parent publication',
  earlier_publication: '(65) Earlier publication',
  earlier_publication_date: '(65) Published earlier',
  international_application: '(86) International application',
  international_publication: '(87) International publication',
  national_entry_date: '(85) National phase entered',
  classification: '(51) IPC',
  cpc_classification: '(52) CPC',
  cited_patent: '(56) Cited',
};
type Label = keyof typeof CAPTIONS;

interface Entry {
  qualifiers?: Qualifiers;
  /** What is shown after the value, such as an address. */
  remarks?: string[];
  inferred?: boolean;
}

/** Converts 20120327 to 2012-03-27. Undefined for an invalid date: the offices write 00 for an unknown month or day. */
export function dateOf(text: string): string | undefined {
  const day = text.replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3');
  return new Date(day).toJSON()?.slice(0, 10) === day ? day : undefined;
}

export const dateIn = (parent: XmlElement | undefined, path = 'date') => dateOf(textOf(parent, path));

/** Matches "G06F015/00", "B65D  51/18   20060101AFI", " 7G 06F  17/60   A" and the fixed-width "G06F 1500". */
const SYMBOL = /([A-HY]) ?(\d\d) ?([A-Z])(?: *(\d{1,4}) ?[/:] ?(\d{2,6})|([ \d]{2}\d)(\d{2,6}))?/;

/** An IPC or CPC symbol, given in parts or as a text. */
export function classificationOf(element: XmlElement): string | undefined {
  const [section, ownClass, subclass, group, subgroup] = ['section', 'class', 'subclass', 'main-group', 'subgroup'].map(
    (part) => textOf(element, part),
  );
  // Not `textOf`, which would collapse the spaces of the fixed-width form.
  const [text] = (findFirst(element, 'text') ?? element).children;
  const match = SYMBOL.exec(section ? `${section}${ownClass}${subclass} ${group}/${subgroup}` : String(text));
  if (!match) return undefined;
  const number = Number(match[4] ?? match[6]);
  return match.slice(1, 4).join('') + (number ? ` ${number}/${match[5] ?? match[7]}` : '');
}

/** A patent's number from its `document-id`. Applicants type foreign numbers freely, often repeating the country. */
export function patentNumberOf(id: XmlElement | undefined): string | undefined {
  const [office, number] = [textOf(id, 'country'), textOf(id, 'doc-number')];
  // Where there is no kind, the USPTO writes 00.
  const kind = textOf(id, 'kind').replace(/^\d+$/, '');
  if (!/\d/.test(number)) return undefined;
  const own = number.startsWith(office) ? number.slice(office.length).replace(/^[ -]+/, '') : number;
  // Applicants cite an EU design (office code EM) as EP.
  if (office === 'EP' && /^\d{9}-\d{4}$/.test(own)) return `EM ${own}`;
  if (office !== 'US') return [office, own, /\d ?[A-Z]\d?$/.test(own) ? '' : kind].join(' ').trim();
  // The USPTO prints S and E where its XML has S1 and E1.
  return `US ${own.replace(/(?<=^\D*)0+(?=\d+$)/, '')} ${kind.replace(/^([SE])1$/, '$1')}`.trim();
}

/** Collects the bibliographic data of one publication, one value in each row. */
export class FrontPage {
  private readonly rows = new Map<string, TypesetParagraph[]>(Object.keys(CAPTIONS).map((label) => [label, []]));

  /** Nothing is added for a value that is missing. */
  add(label: Label, value: string | undefined, { qualifiers, remarks = [], inferred }: Entry = {}): void {
    if (!value) return;
    const caption = `${CAPTIONS[label]}: `;
    const known = Object.entries(qualifiers ?? {}).filter(([, each]) => each);
    const shown = [...known.map(([, each]) => each), ...remarks.filter(Boolean)].join(', ');
    this.rows.get(label)!.push({
      role: 'row',
      text: caption + value + (shown && ` (${shown})`),
      field: {
        label,
        start: caption.length,
        end: caption.length + value.length,
        ...(known.length > 0 && { qualifiers: Object.fromEntries(known) }),
        ...(inferred && { inferred }),
      },
    });
  }

  /** A row that can be read and searched, but gives no fact: a translated title, or cited literature. */
  note(label: Label, text: string): void {
    if (text) this.rows.get(label)!.push({ role: 'row', text: `${CAPTIONS[label]}: ${text}` });
  }

  /** Only the first abstract gives a fact. Abstracts go before the citations, which can fill many pages. */
  paragraphs(abstracts: readonly XmlElement[]): TypesetParagraph[] {
    const texts = abstracts
      .map((abstract) => ({ ...abstract, children: abstract.children.filter((child) => !isHeading(child)) }))
      .map(runningText)
      .filter(Boolean);
    const abstract = texts.flatMap((text, i): TypesetParagraph[] => [
      { role: 'heading', text: '(57) Abstract' },
      { role: 'text', text, ...(i === 0 && { field: { label: 'abstract', start: 0, end: text.length } }) },
    ]);
    return [...this.rows].flatMap(([label, rows]) => (label === 'cited_patent' ? [...abstract, ...rows] : rows));
  }
}

const isHeading = (child: XmlElement | string): boolean => typeof child !== 'string' && child.name === 'heading';
