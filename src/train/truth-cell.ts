import type { Label } from '../domain/document-class.js';
import { ambiguousCommaMessage } from '../values/quantity.js';
import { truthError } from './truth-entry.js';

const AS_TEXT = 'Format that column as text, and type it again';
const CODES = ['identifier', 'pattern', 'part-number', 'application-number'];

/** Signs that a spreadsheet has changed a value beyond repair, each with its message. */
const SPREADSHEET_DAMAGE: { types?: string[]; sign: RegExp; cause: string }[] = [
  { sign: /^\d(?:[.,]\d+)?E\+\d+$/, cause: `A spreadsheet has rounded it. ${AS_TEXT}` },
  { sign: /^#(?:[A-Z]+[/A-Z0]*[!?]|N\/A|NV|#+)$/, cause: `A spreadsheet has put an error in its place. ${AS_TEXT}` },
  { types: ['date'], sign: /^\d{5}(?:[.,]\d+)?$/, cause: "It is a spreadsheet's count of days. Format it as a date" },
  {
    types: CODES,
    sign: /^(?:\d\d?(?:-|\. ))?(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(?:-\d\d)?$/,
    cause: `A spreadsheet has taken it for a date. ${AS_TEXT}`,
  },
];

/** The two ways to keep a spreadsheet from changing a text: ="0042" and '0042. */
const unguarded = (cell: string): string => cell.replace(/^="(.*)"$/s, '$1').replace(/^'(?=[-+=@\d])/, '');

/** The values in a label's cell of a truth table. */
export function valuesIn(cell: string, label: Label, source: string): string[] {
  const values = (label.cardinality === 'many' ? unguarded(cell).split(/[\n;]/) : [unguarded(cell)])
    .map((value) => value.trim())
    .filter(Boolean);
  for (const value of values) {
    const cause =
      SPREADSHEET_DAMAGE.find(({ types, sign }) => (types?.includes(label.type) ?? true) && sign.test(value))?.cause ??
      (label.type === 'quantity' ? ambiguousCommaMessage(value) : undefined);
    if (cause) throw truthError(source, `${label.name} is "${value}". ${cause}`);
  }
  return values;
}
