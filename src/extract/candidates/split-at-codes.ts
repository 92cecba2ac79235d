import { right } from '../../domain/box.js';
import type { DocumentClass } from '../../domain/document-class.js';
import { type Line, lineOf } from '../../domain/page.js';
import { openingOf } from './field-opening.js';

/** Office, number and kind often share a line: "(19) GB (11) 2 345 678 (13) A". */
const HEAD_CODES = /^[([](?:1[0139])[)\]]\s?[\p{Lu}\d]/u;
const LONGEST_HEAD_LINE = 80;

/** A narrow gutter leaves the end of one column's line joined to a code of the next. */
export function splitAtCodes(
  line: Line,
  codeEdges: readonly number[],
  size: number,
  documentClass: DocumentClass,
): Line[] {
  const at = line.words.findIndex((word, i) => {
    if (!i || !/^[([]/.test(word.text)) return false;
    const rest = lineOf(line.words.slice(i)).text;
    const { mark, markEnd, caption } = openingOf(rest, documentClass);
    if (mark !== 'bracketed' || /^[([]\s?\d\d\s?[)\]]$/.test(line.words[i - 1]!.text)) return false;
    if (
      HEAD_CODES.test(rest) &&
      rest.length > markEnd &&
      line.text.length < LONGEST_HEAD_LINE &&
      !/\p{Ll}{2} \p{Ll}/u.test(line.text)
    )
      return true;
    const aligned = codeEdges.some((x) => Math.abs(x - word.box.x) < size / 2) && /^\p{Lu}/u.test(rest.slice(markEnd));
    return (
      Boolean(caption) ||
      aligned ||
      (word.box.x - right(line.words[i - 1]!.box) > 0.8 * size && /^\p{Lu}/u.test(rest.slice(markEnd)))
    );
  });
  if (at < 0) return [line];
  return [
    lineOf(line.words.slice(0, at)),
    ...splitAtCodes(lineOf(line.words.slice(at)), codeEdges, size, documentClass),
  ];
}
