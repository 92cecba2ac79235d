import type { Block, LaidOutBlock, BlockOpening, OpeningPlace } from '../../domain/block.js';
import type { DocumentClass } from '../../domain/document-class.js';
import { type Line, lineOf, type Page } from '../../domain/page.js';
import { countLetters, scriptOf } from './east-asian/script.js';
import { bodyStart, type FieldOpening, openingOf } from './field-opening.js';

/** How a row begins, and the text after its codes. */
type RowOpening = BlockOpening & { read: FieldOpening; text: string; rest: string };

export type FieldBlock = LaidOutBlock<RowOpening>;

/** The INID code of the abstract, whose reference numerals look like codes. */
const ABSTRACT = '57';
/** In this top share of a page a code may stand alone, before the document's number or date. */
const HEAD = 1 / 6;
/** All that may be left of a field's code, when its caption is in a script that OCR cannot read. */
const HALF_BRACKETED = /^\([1-9]\d?(?:[-\s]|$)/;
const NUMBER_OR_DATE = /^(?:[A-Z]{2} ?)?\d[\d,. ]{5}|^\p{Lu}\p{Ll}+\.? \d/u;
/** Office, number and kind often share a line: "(19) GB (11) 2 345 678 (13) A". */
const HEAD_CODES = /^[([](?:1[0139])[)\]]\s?[\p{Lu}\d]/u;
const LONGEST_HEAD_LINE = 80;
const CONTINUED =
  /^[([].{0,6}(?:continued|fortsetzung|suite sur|contin[uú]a|продолжение).{0,30}$|^.{0,8}(?:続く|계속|转续页).?$/i;

export const saysContinued = ({ text }: Line): boolean => CONTINUED.test(text);

function opensMidLine({ text, words }: Line, at: number, setOff: boolean, documentClass: DocumentClass): boolean {
  if (!/^[([]/.test(words[at]!.text)) return false;
  const rest = lineOf(words.slice(at)).text;
  const { mark, markEnd, caption } = openingOf(rest, documentClass);
  if (mark !== 'bracketed' || /^[([]\s?\d\d\s?[)\]]$/.test(words[at - 1]!.text)) return false;
  const inHead = HEAD_CODES.test(rest) && rest.length > markEnd && text.length < LONGEST_HEAD_LINE;
  return (
    (inHead && !/\p{Ll}{2} \p{Ll}/u.test(text)) || Boolean(caption) || (setOff && /^\p{Lu}/u.test(rest.slice(markEnd)))
  );
}

function rowOpeningOf(text: string, documentClass: DocumentClass): RowOpening | undefined {
  const read = openingOf(text, documentClass);
  const { mark, caption, markEnd } = read;
  if (mark === 'none' && !caption) return undefined;
  return {
    mark: mark === 'none' ? mark : mark === 'bracketed' || caption ? 'sure' : 'doubtful',
    whole: mark === 'bracketed',
    heading: mark === 'none' && caption!.end >= text.length && !text.endsWith(':'),
    read,
    text,
    rest: text.slice(markEnd),
  };
}

const isAbstract = ({ opening }: Block<RowOpening>): boolean => Boolean(opening?.read.codes.includes(ABSTRACT));

/** Whether a block's last line belongs to an abstract, or breaks off in the middle of a sentence. */
function endsInProse(block: Block<RowOpening>): boolean {
  const last = block.lines.at(-1)!;
  return isAbstract(block)
    ? last.words.length > 3 || countLetters(last.text) > 12
    : block.lines.length > 1 && /\p{Ll} \S*[\p{Ll},-]$/u.test(last.text);
}

/** Tells a code from a reference numeral that happens to begin a line, and from a house number. */
function opensField(opening: RowOpening, place: OpeningPlace, page: Page, current?: Block<RowOpening>): boolean {
  const { read, text, rest } = opening;
  if (read.caption) return true;
  const lowerCase = /^(?:\p{Ll}{2}|\p{Ll} |[,.;])/u.test(rest);
  const inProse = place.close && endsInProse(current!);
  if (read.mark === 'bracketed') {
    const amongNumerals = !current?.opening || isAbstract(current);
    if (inProse && (amongNumerals || lowerCase)) return false;
    return lowerCase
      ? place.aligned > 2 && !amongNumerals && page.number === 1
      : page.number === 1 || /^\p{Lu}|^\S{0,3}\p{Lo}/u.test(rest);
  }
  if (lowerCase || inProse) return false;
  if (/^[^\d:]{3,50}:/.test(rest) && place.indent === 'none') return true;
  const numberAtHead = read.mark === 'bare' && place.depth < HEAD && NUMBER_OR_DATE.test(rest);
  if (!place.aligned) return numberAtHead;
  return place.indent !== 'indented' && (HALF_BRACKETED.test(text) || /^\p{Lu}.*\p{L}{2}/u.test(rest) || numberAtHead);
}

/** Groups a page's lines into blocks, one under each code or caption. */
export function blocksOf(page: Page, documentClass: DocumentClass): FieldBlock[] {
  return page.blocksBy<RowOpening>({
    isMarked: ({ text }) => /^[([]\d\d[)\]]/.test(text),
    opensAt: (line, at, setOff) => opensMidLine(line, at, setOff, documentClass),
    openingOf: (text) => rowOpeningOf(text, documentClass),
    opens: (opening, place, current) => opensField(opening, place, page, current),
    awaitsValue({ lines }) {
      const text = lines.map((line) => line.text).join('\n');
      return text.endsWith(':') || bodyStart(text, openingOf(text, documentClass), documentClass) >= text.length;
    },
    isNote: saysContinued,
    inHalves: scriptOf(page) === 'korean',
  });
}
