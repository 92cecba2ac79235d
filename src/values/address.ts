import { folded } from './folding.js';
import { roleOf } from './name-words.js';
import { text } from './text.js';
import type { ValueType } from './value-type.js';

/** The kinds of content that a line of a letterhead or an address can have. */
export type PostalClue = 'contact' | 'registration' | 'firm' | 'postcode' | 'street' | 'region';

/** Words for streets, buildings and districts that patents' addresses lack: Malay, Indonesian, Indian, Slavic, Turkish… */
const PREMISES = new Set(
  `jalan jln jl lorong lrg persiaran lebuh lebuhraya taman tmn bandar kampung kawasan seksyen wisma menara gedung
  lot unit level lvl block blk flr mall estate nagar marg sector colony ul aleja cad caddesi sokak mah hwy ln apt ste`.split(
    /\s+/,
  ),
);

/** The caption that opens a telephone number, a web address or a tax number, with which an address ends. */
export const CONTACT =
  /(?<!\p{L})(?:t[eé]l(?:e(?:phone|fon))?|phone|ph|h\/?p|mobile|whatsapps?|fax|e-?mail|web(?:site)?|www|https?)(?!\p{L})|\S+@\S+\.\S/iu;
const REGISTRATION =
  /(?<!\p{L})(?:vat|[gs]st|ust|mwst|tva|iva|abn|ein|reg|roc|co\W{0,2}no|company no|tax (?:id|no|reg)|hrb|siret|iban)(?!\p{L})/iu;
const POSTCODE =
  /(?<![\d/#-])\d{4,6}(?:-\d{4})?,? ?\p{L}{3}|\p{L}{2}[,.]? ?\d{4,6}(?:-\d{4})?\W?$|\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z][A-Z\d]\d?\b/u;
const HOUSE_NUMBER = /^n[o0]\W{0,2}\d|^\d{1,4}[a-z]?, ?[a-z]/i;

/** A line's clues, the strongest first. */
export function postalCluesOf(line: string): PostalClue[] {
  const words = line.split(/[\s,]+|(?<=\p{L}{2}\.)/u).filter(Boolean);
  const roles = new Set(words.map(roleOf));
  const clues: Record<PostalClue, boolean> = {
    contact: CONTACT.test(line),
    registration: REGISTRATION.test(line),
    firm: roles.has('form') || /\bS\/B\b|\bs[do]n\W*[b8]h[do]\b|\benterprise|\btrading\b/i.test(line),
    street: roles.has('street') || HOUSE_NUMBER.test(line) || words.some((word) => PREMISES.has(folded(word))),
    postcode: POSTCODE.test(line),
    // "ID" and "NO" are also a state and a country.
    region: (roles.has('region') && !/\b(?:ID|NO)\b/.test(line)) || roles.has('city'),
  };
  return (Object.keys(clues) as PostalClue[]).filter((clue) => clues[clue]);
}

/** A postal address on one line, with a comma where a printed line ended. */
export const address: ValueType = {
  parse(printed) {
    const lines = printed.split(/[\n·•|]/).map((line) => line.replace(/^[\s,]+|[\s,]+$/g, ''));
    return text.parse(lines.filter(Boolean).join(', '));
  },
  same: text.same,
};
