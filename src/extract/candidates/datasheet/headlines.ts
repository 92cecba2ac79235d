import type { Label } from '../../../domain/document-class.js';
import { type Line, lineOf, type Page, typeSize } from '../../../domain/page.js';
import { neighbourIn } from '../../../domain/placement.js';
import { unaccented } from '../../../values/folding.js';
import { findPackageNames } from '../../../values/package.js';
import { findRevisionDates } from '../../../values/revision-date.js';
import { type Span, spanOf } from '../../../values/span.js';
import { text as plainText } from '../../../values/text.js';
import type { Candidate, CandidateFinder, Phrase } from '../../candidate.js';
import { bodyTypeSize } from '../../features/placement.js';
import { flagCues, stepCues } from '../../features/cues.js';
import { excerpt, textAfter, textBefore, together } from './excerpt.js';
import { findKnownMakers } from './known-makers.js';
import { findMeasures } from './measures.js';
import { besidesParts, findPartNames } from './part-names.js';
import { sectionOf, titlePages } from './surroundings.js';

const MAX_LINES = 4;
const MAX_WORDS = 16;
/** The lines of one headline are at most this many type heights apart, and differ in size by at most this factor. */
const WIDEST_LEADING = 1.3;
const SIZE_RATIO = 1.45;
/** A noun up to this long must be a whole word. A longer one also counts inside a word, as in Phototransistor. */
const LONGEST_WHOLE_NOUN = 4;
/** A headline stands in this upper share of its page. */
const LOWEST = 0.6;
/** What to strip from the start of a headline: a caption such as "Description:", or a bullet. */
const LEAD_IN =
  /^(?:\d{4}\s(?=\p{L}{4})(?!volt|watt|amp)|(?:product|description|type|device)\s?:|[^\p{L}\p{N}(]|series\b|\s)+/iu;

/** Lines that are no headline: the type of document, its issuer or division, or its package's standard. */
const NOT_HEADLINE =
  /^(?:table )?(?:\d+\.? )?(?:(?:technical|product|preliminary|advance|semiconductor|quick reference|mechanical)\s){0,2}(?:data\s?sheet|specifications?|data|information)\b|^\W*(?:supplier|manufacturer|customer)\s?:|^JEDEC\s\S+$|^(?:integrated circuits|discrete semiconductors)$/i;

/** Nor is a line that begins with the datasheet's revision or date. */
const isNotHeadline = ({ text }: Line): boolean =>
  NOT_HEADLINE.test(text) || /^rev(?:ision|ised)?\b/i.test(text) || findRevisionDates(text)[0]?.start === 0;

/** The numbers and polarity in a headline. If these differ, so do the headlines, however alike they read. */
const essentials = (text: string): string =>
  (unaccented(text).match(/\d+|\bnpn\b|\bpnp\b|\b[np](?=.?channel)/g) ?? []).join(' ');

const letters = ({ text }: Phrase): number => text.replace(/\P{L}/gu, '').length;

/** A line that states ratings alone, as "50 to 1000 Volts" does. */
const statesRatings = ({ text }: Phrase): boolean =>
  (/\d\s?%/.test(text) || findMeasures(text).some(({ unit }) => unit)) &&
  !/\p{L}{4}/u.test(text.replace(/volt\w*|watts?|amp\w*|thru|range|current|reverse|forward|tolerance|^.*:/gi, ''));

/** A line without the part numbers that stand before or after its words. */
function withoutParts(line: Line): Phrase {
  const parts = findPartNames(line.text);
  const partsThrough = (part: Span): Span[] => parts.filter(({ end }) => end <= part.end);
  const leading = parts.findLast((part) => !besidesParts(line.text.slice(0, part.end), partsThrough(part)));
  const isOnlyParts = (text: string): boolean => !besidesParts(text, findPartNames(text));
  const trailing = parts.find((part) => part !== leading && isOnlyParts(line.text.slice(part.start)));
  const from = leading?.end ?? 0;
  const start = from + (LEAD_IN.exec(line.text.slice(from))?.[0].length ?? 0);
  return excerpt(line, { start, end: Math.max(start, trailing?.start ?? line.text.length) });
}

/** The variants of a headline: whole, without a trailing rating or remark, and without a leading maker. */
function variantsOf(phrase: Phrase): [Phrase, string][] {
  const variants: [Phrase, string][] = [[phrase, 'whole']];
  const tail = /\s?(?:\([^)]*\)$|[,(]\s?[-\d].*$|\s[-–—]\s.*$|\sin\s[A-Z]{2}.*$)/.exec(phrase.text);
  if (tail && tail.index > 8)
    variants.push([textBefore(phrase, spanOf(tail)), /\d/.test(tail[0]) ? 'without figures' : 'without remark']);
  const [firm] = findKnownMakers(phrase.text);
  if (firm?.start === 0) variants.push([textAfter(phrase, firm), 'without maker']);
  return variants.filter(([{ words }]) => words.length);
}

function headlinesOn(page: Page, { aliases }: Label): Candidate[] {
  const nouns = new RegExp(
    aliases
      .map((alias) => alias.replace(/[^\p{L}\d]/gu, '.'))
      .map((noun) => (noun.length > LONGEST_WHOLE_NOUN ? noun : `\\b${noun}s?\\b`))
      .join('|'),
    'i',
  );
  const nounIn = (text: string): boolean => nouns.test(text);
  const lines = page.lines
    .filter((line) => line.depth < LOWEST && !line.words[0]!.sideways)
    .sort((a, b) => a.depth - b.depth);
  const next = new Map<Line, Line>();
  for (const line of lines) {
    const under = neighbourIn(page.lines, line.under, WIDEST_LEADING);
    if (under && under.depth < LOWEST && Math.abs(Math.log(typeSize(under) / typeSize(line))) < Math.log(SIZE_RATIO))
      next.set(line, under);
  }
  const previous = new Map([...next].map(([line, under]) => [under, line]));
  const body = bodyTypeSize(page);
  const texts = new Map<Line, Phrase>(lines.map((line) => [line, withoutParts(line)]));
  const usable = (line: Line): boolean =>
    (letters(texts.get(line)!) >= 3 && !isNotHeadline(line)) || statesRatings(texts.get(line)!);
  const largest = Math.max(0, ...lines.filter((line) => nounIn(line.text) && usable(line)).map(typeSize));
  const describe = (line: Line | undefined, size: number): string => {
    if (!line || !usable(line)) return line ? 'no words' : 'none';
    const content = statesRatings(line) ? 'ratings' : nounIn(line.text) ? 'noun' : 'words';
    return `${content} ${Math.abs(Math.log(typeSize(line) / size)) < 0.08 ? 'alike' : 'unlike'}`;
  };

  let earlier = 0;
  return lines.filter(usable).flatMap((first) => {
    const candidates: Candidate[] = [];
    const run: Line[] = [];
    for (
      let last: Line | undefined = first;
      last && usable(last) && run.push(last) <= MAX_LINES;
      last = next.get(last)
    ) {
      const whole = together(run.map((line) => texts.get(line)))!;
      const size = typeSize(whole);
      const prominent = size > 1.1 * body || whole.words.every((word) => word.bold) || !/\p{Ll}{3}/u.test(whole.text);
      if (whole.words.length > MAX_WORDS || (run.length > 1 && !prominent)) break;
      if (!nounIn(whole.text) && (size < 1.3 * body || whole.words.length < 2)) continue;
      if (whole.words.length === 1 && size < 1.1 * body) continue;
      const sizes = run.map(typeSize);
      const [over, under] = [previous.get(first), next.get(last)];
      const [overIs, underIs] = [describe(over, sizes[0]!), describe(under, sizes.at(-1)!)];
      for (const [phrase, how] of variantsOf(whole)) {
        const cues = [
          `reading:${how}`,
          `lines:${run.length}`,
          `over:${overIs}`,
          `under:${underIs}`,
          largest < 1.03 * size ? 'as large as any' : 'not the largest',
          ...stepCues('smaller than the largest', largest / size, [1.12, 1.35, 1.7]),
          ...stepCues('uneven', Math.max(...sizes) / Math.min(...sizes), [1.08, 1.2]),
          ...stepCues('nouns before', earlier, [1, 2, 4]),
          ...flagCues({
            noun: nounIn(phrase.text),
            'cut from its block': [overIs, underIs].some((each) => /^(?:words|noun) alike/.test(each)),
            'states ratings': run.filter(statesRatings).length > 1,
            'ends with a noun': nounIn(phrase.words.at(-1)!.text),
            'noun inside': run.slice(0, -1).some((line) => nounIn(line.words.at(-1)!.text)),
            'starts with ratings': statesRatings(first),
            'ends with ratings': statesRatings(last),
            'starts with a package': findPackageNames(phrase.text)[0]?.index === 0,
            'beside parts': run.some((line) => findPartNames(line.text).length),
            'holds a maker': findKnownMakers(phrase.text).length,
            'says it twice': run.length > 1 && run.every((line) => nounIn(line.words.at(-1)!.text)),
            'holds parts': findPartNames(phrase.text).length,
            listed: /^[^\p{L}\p{N}(]|^\d[.)]\s/u.test(first.text),
            sentence: /\.$|\b(?:is|are|the|this|these|designed)\b/i.test(phrase.text) || /^\p{Ll}/u.test(phrase.text),
            'mixed weights': new Set(run.map((line) => line.words[0]!.bold)).size > 1,
          }),
        ];
        const value = plainText.parse(phrase.text.replace(/[™®]|(?<=\p{L})\s?\bTM\b/gu, ''));
        if (!value) continue;
        const neighbours = { header: over, section: sectionOf(page, lineOf([...phrase.words])), after: under };
        candidates.push({ text: phrase.text, words: phrase.words, page, value, cues, neighbours });
      }
    }
    if (nounIn(first.text) && typeSize(first) > 0.75 * largest) earlier++;
    return candidates;
  });
}

/** Runs of prominent lines on a title page. The label's aliases are the nouns that such a headline is about. */
export const headlineFinder: CandidateFinder = {
  parse: plainText.parse,
  same: (extracted, truth) => essentials(extracted) === essentials(truth) && plainText.same(extracted, truth),
  find: (pages, label) => titlePages(pages).flatMap((page) => headlinesOn(page, label)),
};
