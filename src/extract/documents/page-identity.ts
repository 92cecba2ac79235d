import { bottom, centreY, enclosing } from '../../domain/box.js';
import type { RawPage, Word } from '../../domain/page.js';
import { folded } from '../../values/folding.js';
import { matchesIn } from '../../values/span.js';
import { bodyTypeSize } from '../features/placement.js';
import { faxHeaderOn, wordsText } from './content-pages.js';

/** What a page's head, foot and large type say about which document it belongs to. */
export interface PageIdentity {
  /** The words of its head and foot and those in large type, folded. */
  words: string[];
  /** The numbers that may be its printed page number. */
  numbers: number[];
  /** It says in words that it is a first page, as "Page 1 of 4" does. */
  saysFirst: boolean;
  /** It says that it is a later one. */
  saysLater: boolean;
  /** The words of its head that are in large type, folded. */
  title: string;
}

/** The head and the foot reach this far from the ends of the print, as shares of the page's height. */
const [HEAD, FOOT] = [0.07, 0.04];
/** A title's type is at least this many times the body's. */
const LARGE_TYPE = 1.3;

const SAID_NUMBER =
  /\b(?:page|seite|pg|p)\.?:? ?(\d{1,3})\b|(?<![\w/.,-])(\d{1,3}) ?(?:\/|of|von) ?\d{1,3}(?![\w/.,-])/gi;
/** "7", "-7-", or a data book's "6-107". */
const BARE_NUMBER = /^(?:\d{0,2}[-–−])?(\d{1,3})[-–−]?$/;

/** A foot with more numbers than this is the end of a table, or a telephone number. */
const MAX_BARE_NUMBERS = 3;

const byRows = (words: Word[]): Word[] =>
  words.sort((a, b) =>
    Math.abs(centreY(a.box) - centreY(b.box)) < a.box.height / 2 ? a.box.x - b.box.x : a.box.y - b.box.y,
  );

export function identityOf(page: RawPage): PageIdentity {
  const added = faxHeaderOn(page);
  const upright = page.words.filter((word) => !word.sideways && !added.has(word));
  const print = enclosing(upright);
  const head = byRows(upright.filter(({ box }) => box.y < print.y + HEAD * page.height));
  const foot = byRows(upright.filter(({ box }) => bottom(box) > bottom(print) - FOOT * page.height));
  const large = upright.filter(({ box }) => box.height >= LARGE_TYPE * bodyTypeSize(page));
  const said = matchesIn(wordsText([...head, ...foot]), SAID_NUMBER).map((mark) => Number(mark[1] ?? mark[2]));
  const bare = foot.flatMap(({ text }) => BARE_NUMBER.exec(text)?.slice(1).map(Number) ?? []);
  return {
    words: [...head, ...foot, ...large].flatMap(({ text }) => text.split(/\/|,(?!\d{3}\b)/).map(folded)),
    numbers: said.length ? said : bare.length <= MAX_BARE_NUMBERS ? bare : [],
    saysFirst: said.length > 0 && said.every((number) => number === 1),
    saysLater: said.some((number) => number > 1),
    title: folded(wordsText(head.filter((word) => large.includes(word)))),
  };
}

/** Whether a page shows a name, also within a longer one or split over several words. */
export const shows = ({ words }: PageIdentity, name: string): boolean => words.join('').includes(folded(name));

/** Whether a page's printed number follows that of the page before. */
export const isNumberedAfter = (page: PageIdentity, before: PageIdentity): boolean =>
  !page.numbers.includes(1) && page.numbers.some((number) => before.numbers.includes(number - 1));
