import { displayBox } from '../../../domain/page.js';
import { withPlainDashes } from '../../../values/folding.js';
import { extendsPart, familyPattern, partKey } from '../../../values/part-number.js';
import { findPartNames, stemOf } from '../../candidates/datasheet/part-names.js';
import type { SourcePage } from '../../documents/source-page.js';
import { oneLine } from '../grid.js';
import { isOrderingTitle } from './order-columns.js';
import { filledIn, siblingIn } from './ordered-part.js';
import { numbersIn, type PrintedNumber } from './printed-numbers.js';
import { type PrintedPackage, standardPackageIn } from './printed-package.js';
import type { Occurrence, SearchContext } from './occurrence.js';

/** A quick test that skips pages without any word for ordering. */
const ORDERING_WORD = /order|identification|packag\w+ info|valid comb|[订訂定][购購货]/i;
/** The caption under a drawing, as in "Order Number DS1488M or DS1488N". */
const CAPTION = /(?<!(?:publication|document) )\border(?:ing)?\s(?:part\s)?(?:numbers?|no\.|codes?)\b/i;
/** Headings that end a section on ordering. Markings in particular look like order numbers, but are not. */
const OTHER_SECTION =
  /^[\W\d]{0,6}(?:(?:part |device |package |top )?marking (?:info|diagram|code|spec)|absolute max|maximum ratings|electrical char|pin (?:desc|conf|assign|func)|(?:functional |block |logic )+diagram|typical appl|features|revision hist|other qualified|important notice|disclaimer|©)/i;
const LONGEST_HEADING = 60;
const MAX_WORDS = 6;
/** A package further from its number than this, in characters, is another's. */
const REACH = 110;
/** National Semiconductor names a package by its drawing: "See NS Package Number M14A or N14A". */
const DRAWINGS = /\bPackage (?:Number )?([A-Z]{1,3}\d\d[A-Z]{1,2}\b)(,| or )?/;
/** A list of parts in brackets says which parts an option applies to. They are not order numbers. */
const REMARK = /(?<!\S)\(([^()]{1,100})\)/g;
const JOINER = /^(?:[\s,]|or|and)*$/;

/** Sentences are skipped, since they name predecessors and successors. Examples of ordering are kept. */
const isSentence = (line: string): boolean =>
  (line.match(/\b[a-z]{2,}\b/g)?.length ?? 0) > MAX_WORDS && !/e\.g\.|example|suffix/i.test(line);

/** Whether a word adds a suffix to one of the title's parts, and is not the title again or a pattern. */
function ordersOne(number: string, models: readonly string[]): boolean {
  const [filled] = filledIn(number, models) as [string];
  const stems = models.flatMap((model) => siblingIn(filled, model) ?? stemOf(model));
  const names = findPartNames(filled);
  return (
    !familyPattern(filled) &&
    names.length > 0 &&
    names.slice(1).every(({ name }) => !models.includes(name) && !familyPattern(name)) &&
    [...models, ...stems].every((part) => partKey(part) !== partKey(filled)) &&
    stems.some((stem) => extendsPart(filled, stem))
  );
}

/** The stretches of a page's text that are about ordering. A caption's ends with the first line that has no number. */
function passagesOf(text: string, { kind, models }: SearchContext): string[] {
  const passages: string[][] = [];
  let under: 'heading' | 'caption' | undefined;
  for (const line of text.split('\n')) {
    const caption = CAPTION.exec(line);
    if (line.length <= LONGEST_HEADING && isOrderingTitle(line, kind) && !/\d{3}/.test(line.slice(-8))) {
      under = 'heading';
      passages.push([]);
    } else if (caption) {
      under = under === 'heading' ? under : 'caption';
      passages.push([line.slice(caption.index)]);
    } else if (OTHER_SECTION.test(line)) under = undefined;
    else if (under && !isSentence(line)) {
      passages.at(-1)!.push(line);
      if (under === 'caption' && !numbersIn(line, models).length) under = undefined;
    }
  }
  return passages.map((lines) =>
    withPlainDashes(lines.join('\n')).replace(REMARK, (remark, inside: string) =>
      numbersIn(inside, models).length > 1 ? '' : remark,
    ),
  );
}

function packageIn(text: string): PrintedPackage | undefined {
  const [, drawing, more] = DRAWINGS.exec(text) ?? [];
  return drawing ? (more ? undefined : { package: drawing }) : standardPackageIn(text);
}

/**
 * The package of each number. A list prints it on the same side of every number, so it is known only where the first
 * has none before it or the last none after it. Numbers that "or" or a comma joins share one.
 */
function packagesOf(passage: string, numbers: readonly PrintedNumber[]): (PrintedPackage | undefined)[] {
  const gaps = [...numbers, undefined].map((next, i) => passage.slice(numbers[i - 1]?.end ?? 0, next?.start));
  const before = (i: number): PrintedPackage | undefined => packageIn(gaps[i]!.slice(-REACH));
  const after = (i: number): PrintedPackage | undefined => packageIn(gaps[i + 1]!.slice(0, REACH));
  // Numbers with only line ends between them are a column, whose packages come in another.
  if (gaps.slice(1, -1).some((gap) => !gap.trim())) return [];
  // Lettered examples, "a) NV201-I/SN: 8LD SOIC", explain each number after it.
  if (before(0) && !gaps[1]!.startsWith(':')) return after(numbers.length - 1) ? [] : numbers.map((_, i) => before(i));
  const packages: (PrintedPackage | undefined)[] = [];
  for (let i = numbers.length - 1; i >= 0; i--) packages[i] = JOINER.test(gaps[i + 1]!) ? packages[i + 1] : after(i);
  return packages;
}

/** The order numbers of a page that stand in no table: in captions, lists and examples. */
export function orderNumbersInText(page: SourcePage, search: SearchContext, known: ReadonlySet<string>): Occurrence[] {
  if (!ORDERING_WORD.test(page.text)) return [];
  const { models } = search;
  const found = passagesOf(page.text, search).flatMap((passage) => {
    const numbers = numbersIn(passage, models).filter(({ number }) => ordersOne(number, models));
    const packages = numbers.length ? packagesOf(passage, numbers) : [];
    return numbers.map(({ number, start }, i) => ({
      number,
      ...packages[i],
      text: oneLine(passage.slice(start, start + REACH).split('\n')[0]!),
    }));
  });
  const fresh = found.filter(({ number }) => !known.has(partKey(number)));
  if (!fresh.length) return [];
  const raw = page.raw();
  return fresh.flatMap((each) => {
    const word = raw.words.find(({ text }) => withPlainDashes(text).includes(each.number));
    return word
      ? { ...each, where: 'text', page: raw.number, box: displayBox(raw, word.box), ocrConfidence: word.confidence }
      : [];
  });
}
