import { enclosing } from '../../../domain/box.js';
import { groupsOf } from '../../../domain/grouped-by.js';
import { displayBox, type Line, lineOf, type Page, type Paragraph } from '../../../domain/page.js';
import { folded, withPlainDashes } from '../../../values/folding.js';
import { pinNumbers } from '../../../values/pin.js';
import { matchesIn } from '../../../values/span.js';
import { joinLines } from '../../../values/text.js';
import type { SourcePage } from '../../documents/source-page.js';
import { lowestConfidence } from '../record-fields.js';
import type { PinWords } from './headers.js';
import { looksNumbered } from './pin-columns.js';
import type { ScopeReader } from './scope.js';
import { NO_SCOPE, type PinListing, tidyName, TYPICAL_PIN_NAME } from './pin-listing.js';

/** A name has no word in lower case, which keeps out "Connect the output (pin 3)". */
const NAME = String.raw`(?<name>[+\-/]?[\p{Lu}\d](?:(?! (?!out\b)\p{Ll}{3})[^():;]){0,60}?(?:\(\w{1,4}\))?)`;
const NUMBERS = String.raw`(?<numbers>[A-Z]?\d{1,3}(?:(?: ?[,&-] ?| and | to )\d{1,3})*)`;
const ENTRIES = [
  // "GND (Pins 2, 3): Ground." and "RUN (Pin 1/Pin 4):" for two packages
  String.raw`^${NAME} ?\((?:Exposed Pad )?(?:Pins?|PINS?) (?<numbers>[^()]{1,80})\)(?: ?[:.-] ?|$| (?=\p{Lu}))`,
  // "Pin 1 - RO - Receiver output" and "Pin 1, RO: Receiver output"
  String.raw`^(?:Pins?|PINS?) ?${NUMBERS}(?: ?[-:,.] ?| (?=\p{Lu}{2}))${NAME}(?: - |: ?|$)`,
  // "Pin 1 (RO): Receiver output"
  String.raw`^(?:Pins?|PINS?) ?${NUMBERS} \(${NAME}\)(?: ?[:.-] ?|$)`,
].map((source) => new RegExp(source, 'u'));
const MAY_LIST = /\( ?pins? [A-Z]?\d|\bpins? ?\d+(?: ?[-–—:,.(&]| and | to )/gi;
/** Fewer entries are remarks on single pins, and not a list. */
const MIN_ENTRIES = 3;
const LONGEST_TITLE = 60;

const ELECTRODE = String.raw`(?:base|collector|emitter|gate|drain|source|anode|cathode|in(?:put)?|out(?:put)?|v(?:in|out|cc|dd|ss|s|o)|ground|gnd|common|adj(?:ust)?|ref(?:erence)?|n\.?c\.?|no connection|not connected)`;
/** "1. Base", "2: Drain (heat sink)", "(3) Emitter 2" and "2, 4 = Collector". */
const LEGEND = new RegExp(
  String.raw`(?:pins? ?)?\(?(?<numbers>\d(?: ?[,&] ?\d)*)(?: ?[.:=)-] ?)(?<name>(?:common )?${ELECTRODE}(?: ?\/ ?${ELECTRODE})?(?: ?\d(?![.:=)]| [.:=-]))?)(?: ?\((?<remark>[^()]{1,20})\))?[,;]? ?`,
  'giy',
);
const LEGEND_ANYWHERE = new RegExp(String.raw`(?<![\w.]|note ?)${LEGEND.source}(?![a-z])`, 'gi');
const MAY_HAVE_LEGEND = new RegExp(String.raw`2 ?[.:=)–-] ?${ELECTRODE}`, 'i');

/** Probabilities. The lower one is for a legend or a bare list, which may apply to only one of the packages. */
const [IN_PARAGRAPH, IN_LEGEND] = [0.96, 0.85];

function placeOf(page: Page, lines: readonly Line[]): Pick<PinListing, 'ocrConfidence' | 'text' | 'page' | 'box'> {
  return {
    ocrConfidence: lowestConfidence(lines[0]!.words.slice(0, 5)),
    text: joinLines(lines.map(({ text }) => text)),
    page: page.number,
    box: displayBox(page, enclosing(lines)),
  };
}

const entryIn = ({ text }: Line): RegExpExecArray | undefined =>
  ENTRIES.map((entry) => entry.exec(withPlainDashes(text))).find((found) => found !== null) ?? undefined;

interface Entry {
  found: RegExpExecArray;
  /** Those of its name and numbers, and those that describe it. */
  lines: Line[];
}

function entriesOn({ paragraphs }: Page): Entry[] {
  const flow = paragraphs.flatMap((paragraph) => paragraph.lines.map((line) => ({ line, paragraph })));
  const entries: Entry[] = [];
  let open: Paragraph | undefined;
  for (let i = 0; i < flow.length; i++) {
    const [{ line, paragraph }, next] = [flow[i]!, flow[i + 1]];
    // A long list of names wraps before its numbers end, or before they begin.
    const wraps = next && (/\(Pins?[^)]*$/i.test(line.text) || /^\(Pins? /i.test(next.line.text));
    const lines = wraps && !entryIn(line) ? [line, next.line] : [line];
    const head = lineOf(lines.flatMap(({ words }) => words));
    const found = entryIn(head);
    if (!found || !/\p{L}/u.test(found.groups!.name!)) {
      if (paragraph === open) entries.at(-1)!.lines.push(line);
      continue;
    }
    i += lines.length - 1;
    const [own, after] = [flow[i]!.paragraph, flow[i + 1]];
    const isHeading = found[0].length === head.text.length && head.text.endsWith(')');
    // "Supply voltage (Pin 2)" also names a row of ratings.
    if (isHeading && own.role === 'row' && own.lines.some(({ text }) => /^[-–−+±]? ?[\d.]+(?: \S+)?$/.test(text)))
      continue;
    entries.push({ found, lines });
    open = isHeading && after?.paragraph.role === 'text' ? after.paragraph : own.role === 'row' ? undefined : own;
  }
  return entries;
}

/** The pins that a page describes one after the other, each in a paragraph that begins with its name and number. */
export function pinsInText(source: SourcePage, scopes: ScopeReader): PinListing[] {
  if ((source.text.match(MAY_LIST)?.length ?? 0) < MIN_ENTRIES) return [];
  const page = source.laidOut();
  // "PIN FUNCTIONS (DFN/MSOP)" says which package each number of "(Pin 1/Pin 4)" belongs to.
  const packageNames = /pin functions\s*\(([^()]+\/[^()]+)\)/i.exec(source.text)?.[1]?.split('/') ?? [];
  const listings = entriesOn(page).flatMap(({ found, lines }) => {
    const place = placeOf(page, lines);
    const description = place.text.slice(found[0].length).trim() || undefined;
    const lists = found.groups!.numbers!.split('/');
    return lists.flatMap((list, which) => {
      const numbers = pinNumbers(list.replace(/(?:exposed pad )?pins? /gi, ''));
      const scope = lists.length > 1 ? scopes.of(packageNames[which] ?? '', true) : NO_SCOPE;
      const probability = lists.length > 1 && !scope.packages.length ? IN_PARAGRAPH / 2 : IN_PARAGRAPH;
      return numbers
        ? { ...scope, ...place, numbers, name: tidyName(found.groups!.name!), description, probability }
        : [];
    });
  });
  return new Set(listings.map(({ numbers }) => numbers.join())).size < MIN_ENTRIES ? [] : listings;
}

/** Rows of a number, a name and some words under a title of pins, where layout saw no table. */
export function pinsInList(source: SourcePage, words: PinWords): PinListing[] {
  if (!words.isTitle(source.text)) return [];
  const page = source.laidOut();
  const title = page.paragraphs.findIndex(({ text }) => text.length < LONGEST_TITLE && words.isTitle(text));
  const found = page.paragraphs.slice(title < 0 ? Infinity : title).flatMap(({ role, lines }) => {
    const texts = lines.map(({ text }) => text);
    const at = texts.slice(0, 2).findIndex((text) => /^\d/.test(pinNumbers(text)?.[0] ?? ''));
    const description = texts.at(-1)!;
    if (role !== 'row' || at < 0 || texts.length < 3 || !/\p{Ll}{3}|\p{Lo}{2}/u.test(description)) return [];
    const name = tidyName(texts[1 - at]!);
    if (!/^[+\-/\d]*\p{Lu}\S*$/u.test(name)) return [];
    const numbers = pinNumbers(texts[at]!)!;
    return { ...NO_SCOPE, ...placeOf(page, lines), numbers, name, description, probability: IN_LEGEND };
  });
  const pins = found.flatMap(({ numbers }) => numbers);
  return found.length >= MIN_ENTRIES && looksNumbered(pins) && found.some(({ name }) => TYPICAL_PIN_NAME.test(name))
    ? found
    : [];
}

/**
 * The legend beside the drawing of a small package: "1. Base 2. Collector 3. Emitter". A page with conflicting legends
 * gives no pins, since only their positions show which package each belongs to.
 */
export function pinsInLegend(source: SourcePage): PinListing[] {
  if (!MAY_HAVE_LEGEND.test(source.text)) return [];
  const page = source.laidOut();
  const found = page.paragraphs.flatMap(({ lines }) =>
    lines.flatMap((line) => {
      const text = withPlainDashes(line.text).replace(/ ,/g, ',');
      const items = matchesIn(text, LEGEND);
      if (items.map(([item]) => item).join('') !== text) return [];
      return items.map(({ groups }) => ({
        ...NO_SCOPE,
        ...placeOf(page, [line]),
        numbers: pinNumbers(groups!.numbers!)!,
        name: tidyName(groups!.name!),
        description: groups!.remark,
        probability: IN_LEGEND,
      }));
    }),
  );
  const pins = groupsOf(
    found.flatMap((each) => each.numbers.map((number) => ({ ...each, numbers: [number] }))),
    ({ numbers }) => numbers[0],
  );
  const isWhole = pins.length >= 2 && pins.every(([first]) => Number(first!.numbers[0]) <= pins.length);
  // A conflicting legend counts even if other words share its line.
  const anywhere = matchesIn(withPlainDashes(source.text), LEGEND_ANYWHERE);
  const agrees =
    pins.every(([first]) =>
      anywhere.every(
        ({ groups }) =>
          groups!.numbers !== first!.numbers[0] || folded(first!.name).startsWith(folded(groups!.name!).slice(0, 3)),
      ),
    ) && pins.every((same) => new Set(same.map(({ name }) => folded(name))).size === 1);
  return isWhole && agrees
    ? pins.map(([first]) => first!).sort((a, b) => Number(a.numbers[0]) - Number(b.numbers[0]))
    : [];
}
