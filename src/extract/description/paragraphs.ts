import type { FlowPage, PlainParagraph } from '../../domain/flow.js';
import { asDigits } from '../../values/digits.js';
import { joinLines } from '../../values/text.js';

/** One paragraph of a description. */
export interface NumberedParagraph {
  /** The digits of "[0012]" or "【0012】", where the office prints any. */
  number?: string;
  /** Without its number. Line feeds separate list items and table rows, and tabs separate cells. */
  text: string;
  /** Where it begins. */
  page: number;
}

/** "[0012]", or an applicant's own "[12]". The longer form allows for brackets and digits that OCR misread. */
const NUMBER = /^(?:[[【](?<plain>(?: ?\d){1,5} ?| )[\]】]|[[【({] ?(?<misread>[0O][\dOlI]{3,4}) ?[\]】)}])\s*/;
/** Where layout has run two numbered paragraphs together. */
const WITHIN = /(?<=[.:。] ?)(?=[[【]\d{4,5}[\]】] ?[\p{Lu}\p{Lo}])/u;
/** Some text layers show no weight, so the usual headings are known by their words too. */
const USUAL_HEADING =
  /^(?:(?:technical )?field|background|(?:brief )?summary|(?:brief |detailed )?description|(?:related|prior) art|cross.references?|industrial applicability|technisches gebiet|stand der technik|domaine technique)(?: (?:of|to|the|and|invention|disclosure|drawings?|figures|art|related|prior|preferred|embodiments?|applications?))*$|^(?:example|beispiel|exemple) \d+$|^【[^\d０-９】]{2,20}】$/i;
const CAPTION = /^\W?(?:table|tabelle|tableau|fig(?:ure|\.))\s?[\dIVX]/i;
/** A line of prose that is set in another weight, or that OCR measured too tall. */
const BREAKS_OFF = /(?: (?:of|the|an?|in|to|and|or|with|is|are|includes?)|[,-])$| (?:is|are) |^(?:[A-Z][a-z]{2} ){5}/;
/** The number of a patent, or of its first column, which a first page has where the others have a running head. */
const LEFT_OF_HEAD = /^(?:[1-9]|\d,\d{3},\d{3})$/;
const MAX_HEADING_WORDS = 16;
const STOP = /[.:;!?。]["'”’)\]]?$/;

function roleOf({ role, text }: PlainParagraph, next?: PlainParagraph): PlainParagraph['role'] {
  if (role === 'text' && USUAL_HEADING.test(text.replace(/^\d\. |[:.]$/g, ''))) return 'heading';
  if (role !== 'heading') return role;
  const isLong = text.split(' ').length > MAX_HEADING_WORDS && /\p{Ll}/u.test(text);
  const continues = /^\p{Ll}{2}/u.test(next?.text ?? '');
  return isLong || continues || [NUMBER, CAPTION, BREAKS_OFF].some((sign) => sign.test(text)) ? 'text' : role;
}

const plainDigits = (text: string): string =>
  text.replace(/(?<=【[０-９]*)[０-９]/g, (digit) => digit.normalize('NFKC'));

/** Splits a page's paragraphs so that each printed number starts one, and keeps only real headings as headings. */
export const withNumbersMarked = ({ number, paragraphs }: FlowPage): FlowPage => ({
  number,
  paragraphs: paragraphs.flatMap((paragraph, i) => {
    if (i < 2 && paragraph.role === 'text' && LEFT_OF_HEAD.test(paragraph.text)) return [];
    const texts = plainDigits(paragraph.text).split(WITHIN);
    return texts.map((text, nth): PlainParagraph => {
      const mark = NUMBER.exec(text)?.[0];
      const role = roleOf({ ...paragraph, text }, paragraphs[i + 1]);
      // A number that stands far from its text is taken for a cell.
      const isProse = mark && role === 'row' && text.slice(mark.length).split('\n').length <= 2;
      const unfinished = paragraph.unfinished && nth === texts.length - 1;
      return {
        role: isProse ? 'text' : role,
        text: text.replaceAll('\n', isProse ? ' ' : '\t'),
        mark: mark ?? paragraph.mark,
        unfinished,
      };
    });
  }),
});

/** Within a paragraph "[12]" may cite a book, so only the very next number opens another. */
function splitAtNextNumber(paragraph: NumberedParagraph): NumberedParagraph[] {
  const number = String(Number(paragraph.number) + 1);
  const mark = `. [${number}] `;
  const at = paragraph.number ? paragraph.text.indexOf(mark) : -1;
  if (at < 0) return [paragraph];
  const rest = { ...paragraph, number, text: paragraph.text.slice(at + mark.length) };
  return [{ ...paragraph, text: paragraph.text.slice(0, at + 1) }, ...splitAtNextNumber(rest)];
}

/** WIPO's text layers leave a blank for a 1, as in "[00 2]". The number before tells what was printed. */
function correctedNumber(printed: string, before?: string): string {
  const digits = asDigits(printed.replaceAll(' ', ''));
  const next = String(Number(before ?? 0) + 1).padStart((before ?? printed).length, '0');
  const hasLostOnes = printed.includes(' ') && next.replaceAll('1', '') === digits.replaceAll('1', '');
  return hasLostOnes ? next : digits;
}

/**
 * A section's paragraphs as the office counts them: what follows a numbered one belongs to it, up to the next number.
 * `earlier` is the last number of the sections before.
 */
export function numberedParagraphs(
  paragraphs: readonly (PlainParagraph & { page: number })[],
  earlier?: string,
): NumberedParagraph[] {
  const found: (Omit<NumberedParagraph, 'text'> & { blocks: string[][] })[] = [];
  for (const [i, { role, text, mark, page }] of paragraphs.entries()) {
    const [match, last, before] = [NUMBER.exec(text), found.at(-1), paragraphs[i - 1]];
    const continues =
      role === 'text' && before?.role === 'text' && !mark && !STOP.test(before.text.slice(-3)) && /^\p{Ll}/u.test(text);
    if (match) {
      const { plain, misread } = match.groups!;
      found.push({
        number: correctedNumber(plain ?? misread!, last?.number ?? earlier),
        page,
        blocks: [[text.slice(match[0].length)]],
      });
    } else if (last && continues) last.blocks.at(-1)!.push(text);
    else if (last && (last.number || role === 'row' || (before!.role === 'row' && !STOP.test(text))))
      last.blocks.push([text]);
    else found.push({ page, blocks: [[text]] });
  }
  return found.flatMap(({ number, blocks, page }) =>
    splitAtNextNumber({ ...(number && { number }), text: blocks.map(joinLines).join('\n').trim(), page }),
  );
}
