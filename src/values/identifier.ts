import { folded } from './folding.js';
import { matchesIn, type Span, spanOf } from './span.js';
import { text } from './text.js';
import type { ValueType } from './value-type.js';

/** Letters and digits, with the marks that numbering schemes put between them. */
const GROUP = /\+?[\p{L}\d]+(?:[-/._][\p{L}\d]+)*/gu;
/** An IBAN has up to nine groups. */
const MAX_GROUPS = 9;
/** Capitals that stand apart from their number, as in "INV 2041" and "GB 123 4567 89". */
const PREFIX = /^\p{Lu}{1,4}$/u;
/** "No.2041" is a caption and its number. */
const CAPTION = /^(?:no|nr|ref)\.(?=[\p{L}\d])/iu;

const hasDigit = (group: string): boolean => /\d/.test(group);

/** Finds every group with a digit, and every run of groups separated by single spaces. The results overlap. */
export function findIdentifiers(printed: string): Span[] {
  const groups = matchesIn(printed, GROUP).map((match) => {
    const skipped = CAPTION.exec(match[0])?.[0].length ?? 0;
    return { ...spanOf(match), start: match.index + skipped, text: match[0].slice(skipped) };
  });
  return groups.flatMap((first, from) => {
    const spans: Span[] = [];
    let numbered = false;
    for (const [i, group] of groups.slice(from, from + MAX_GROUPS).entries()) {
      if (!hasDigit(group.text) && !PREFIX.test(group.text)) break;
      if (i && printed.slice(groups[from + i - 1]!.end, group.start) !== ' ') break;
      numbered ||= hasDigit(group.text);
      if (numbered) spans.push({ start: first.start, end: group.end });
    }
    return spans;
  });
}

/**
 * A number or code, as printed. Two are the same if their letters and digits are, whatever the punctuation. A truth
 * file's value may lack the leading zeros of a plain number, since spreadsheets drop them.
 */
export const identifier: ValueType = {
  parse: text.parse,
  same: (extracted, truth) =>
    folded(extracted) !== '' && (folded(extracted) === folded(truth) || extracted.replace(/^0+(?=\d+$)/, '') === truth),
};
