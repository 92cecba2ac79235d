/** Numbers that an office prints in several parts, and how Espacenet joins them. */
interface NationalForm {
  office: string;
  /** What may stand between the office's code and the first digit. */
  lead?: string;
  digits: string;
  /** Builds the number from its runs of digits and of letters. */
  joined(parts: string[]): string;
}

/** India's branches each count from 1, and count national phases (NP) apart. */
const BRANCHES: Record<string, string> = { DELNP: 'DN', MUMNP: 'MN', CHENP: 'CN', KOLNP: 'KN' };

const padded = (serial: string, length: number): string => String(Number(serial)).padStart(length, '0');
const inOrder = (parts: string[]): string => parts.join('');

const FORMS: NationalForm[] = [
  {
    office: 'AU',
    lead: String.raw`[ABU]\d?[ -]{0,2}`,
    digits: String.raw`\d{5}/\d\d`,
    joined: inOrder,
  },
  { office: 'EM', digits: String.raw`\d{9}-?\d{4}`, joined: inOrder },
  { office: 'FR', digits: String.raw`\d\dC\d{4}`, joined: inOrder },
  {
    office: 'IN',
    digits: String.raw`\d{1,5}/(?:DEL|MUM|CHE|KOL|BOM|CAL|MAS)(?:NP)?/\d{4}`,
    joined: ([serial, branch, year]) => year! + (BRANCHES[branch!] ?? branch!.slice(0, 2)) + padded(serial!, 5),
  },
  { office: 'IN', digits: String.raw`\d{4}[A-Z]{2}\d{5}`, joined: inOrder },
  {
    office: 'IT',
    lead: '[A-Z]{2} ?',
    digits: String.raw`\d{4} ?A ?\d{6}`,
    joined: ([year, , serial]) => year! + padded(serial!, 4),
  },
  { office: 'IT', digits: String.raw`\d{15}`, joined: inOrder },
  {
    office: 'MX',
    digits: String.raw`/a/\d{4}/\d{6}`,
    joined: (parts) => inOrder(parts.slice(1)),
  },
  { office: 'PH', digits: String.raw`[12][-/]\d{4}[-/]\d{6}`, joined: inOrder },
];
const WHOLE = FORMS.map(({ digits }) => new RegExp(`^(?:${digits})$`));

/** Patterns that match only after their office's code. */
export const NATIONAL_DIGITS = FORMS.map(
  ({ office, lead, digits }) => String.raw`(?<=${office}[ \t-]{0,2}${lead ? `(?:${lead})?` : ''})${digits}`,
);

export const nationalNumber = (office: string, printed: string): string | undefined =>
  FORMS.find((form, i) => form.office === office && WHOLE[i]!.test(printed))?.joined(printed.match(/\d+|\p{L}+/gu)!);
