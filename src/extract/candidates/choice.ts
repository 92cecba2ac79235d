import type { Label } from '../../domain/document-class.js';
import { groupedBy } from '../../domain/grouped-by.js';
import { type Line, type Page, typeSize } from '../../domain/page.js';
import { neighbourIn, onOneRow } from '../../domain/placement.js';
import { folded } from '../../values/folding.js';
import { identifier } from '../../values/identifier.js';
import type { Candidate, CandidateKind, Phrase } from '../candidate.js';
import { bodyTypeSize } from '../features/placement.js';
import { observed, reached, upTo } from '../features/steps.js';
import { type Mention, mentionsOn } from './choice-phrases.js';
import { excerpt, textAfter, textBefore, together } from './datasheet/excerpt.js';

/** A title is this much larger than the body's print, in this upper share of one of the first pages. */
const [TITLE_SIZE, TITLE_DEPTH, TITLE_PAGES] = [1.15, 0.55, 2];
/** What follows such a word in a title says what the thing has or serves, and not what it is. */
const ADJUNCT = /\b(?:with|for|using|including)\b|\bw\//i;
/** So many places of one choice are evidence enough. */
const MOST_PLACES = 3;
/** What a place in the title is worth, where all of the names or all of the signs are worth 1. */
const TITLE_WEIGHTS = { head: 2.5, subject: 1.5, adjunct: 0.3, absent: 0 };
/** A choice whose evidence is this much less than the best one's is offered only after a caption of the label. */
const HOPELESS = 1;
const SHARES = [0.1, 0.25, 0.5, 0.75, 1];

const sizeOf = ({ line, page }: Mention): number => typeSize(line) / bodyTypeSize(page);
const isAlias = ({ list }: Mention): boolean => list === 'aliases';
const distinct = (mentions: readonly Mention[]): number => new Set(mentions.map(({ phrase }) => phrase)).size;

/** The line over a mention's, if it is in the same print. */
function wrapsFrom({ page, line }: Mention): Line | undefined {
  const over = neighbourIn(page.lines, line.over, 1);
  return over && Math.abs(typeSize(over) / typeSize(line) - 1) < 0.05 ? over : undefined;
}

const isAdjunct = (mention: Mention): boolean =>
  ADJUNCT.test(`${wrapsFrom(mention)?.text ?? ''} ${mention.line.text.slice(0, mention.start)}`);

/** The aliases in the largest print of a title. Many are as large as the body's print, and only come first. */
function titleMentions(pages: readonly Page[], aliases: readonly Mention[]): Mention[] {
  for (const page of pages.slice(0, TITLE_PAGES)) {
    const high = aliases.filter((mention) => mention.page === page && mention.line.depth < TITLE_DEPTH);
    const largest = high.reduce((most, mention) => Math.max(most, sizeOf(mention)), 0);
    if (largest >= TITLE_SIZE) return high.filter((mention) => sizeOf(mention) > 0.93 * largest);
  }
  return [];
}

const shareOf = (counts: ReadonlyMap<string, number>, choice: string): number =>
  counts.get(choice)! /
  Math.max(
    1,
    [...counts.values()].reduce((sum, count) => sum + count),
  );

/** How a choice stands among its rivals by one count. */
function standing(name: string, counts: ReadonlyMap<string, number>, choice: string): string[] {
  const own = counts.get(choice) ?? 0;
  if (!own) return [`${name}:none`];
  return [
    `${name} rank:${upTo([...counts.values()].filter((count) => count > own).length, 2)}`,
    ...reached(`${name} share`, shareOf(counts, choice), SHARES),
    ...reached(name, own, [2, 4, 8]),
  ];
}

function captionOf(mention: Mention): Phrase | undefined {
  const { page, line } = mention;
  return (
    together([textBefore(line, mention)]) ??
    page.lines.findLast((other) => other.box.x < line.box.x && onOneRow(other, line))
  );
}

function findChoices(pages: readonly Page[], { name, aliases: captions, choices = [] }: Label): Candidate[] {
  const mentions = pages.flatMap((page) => mentionsOn(page, choices));
  const aliases = mentions.filter(isAlias);
  const title = titleMentions(pages, aliases);
  const endings = [name, ...captions].map(folded);
  const isCaptioned = (mention: Mention): boolean =>
    [captionOf(mention), neighbourIn(mention.page.lines, mention.line.over, 1)]
      .map((caption) => folded(caption?.text ?? ''))
      .some((caption) => endings.some((ending) => caption.endsWith(ending)));
  // In English the last noun says what the thing is: a "voltage regulator diode" is a diode.
  const subjects = title.filter((mention) => !isAdjunct(mention));
  const head = subjects.reduce<Mention | undefined>(
    (last, next) => (!last || next.line === last.line || wrapsFrom(next) === last.line ? next : last),
    undefined,
  );
  const byChoice = groupedBy(mentions, ({ choice }) => choice);
  const counted = (count: (own: Mention[], choice: string) => number): Map<string, number> =>
    new Map([...byChoice].map(([choice, own]) => [choice, count(own, choice)]));
  const counts = {
    named: counted((own) => own.filter(isAlias).length),
    'named early': counted(
      (own) => own.filter((mention) => isAlias(mention) && mention.page === aliases[0]!.page).length,
    ),
    signs: counted((own) => distinct(own.filter((mention) => !isAlias(mention)))),
  };
  const has = (some: readonly (Mention | undefined)[], choice: string): boolean =>
    some.some((mention) => mention?.choice === choice);
  const inTitle = (choice: string): keyof typeof TITLE_WEIGHTS =>
    has([head], choice) ? 'head' : has(subjects, choice) ? 'subject' : has(title, choice) ? 'adjunct' : 'absent';
  const evidence = counted(
    (_, choice) =>
      TITLE_WEIGHTS[inTitle(choice)] + Object.values(counts).reduce((sum, count) => sum + shareOf(count, choice), 0),
  );
  return [...byChoice].flatMap(([choice, own]) => {
    const lead =
      evidence.get(choice)! -
      Math.max(0, ...[...evidence].flatMap(([other, weight]) => (other === choice ? [] : weight)));
    const captioned = own.filter(isCaptioned);
    // A display driver's "duty cycle" does not make it a switching regulator.
    const isStraySign = aliases.length > 0 && !own.some(isAlias) && distinct(own) === 1;
    if ((lead < -HOPELESS || isStraySign) && !captioned.length) return [];
    const shared = [
      `choice:${choice}`,
      `title:${inTitle(choice)} of ${upTo(new Set(subjects.map((mention) => mention.choice)).size, 2)}`,
      ...Object.entries(counts).flatMap(([what, count]) => standing(what, count, choice)),
      ...reached('lead', lead, [-0.5, 0, 0.5, 1, 2, 3]),
      ...observed({ 'named first': has([aliases[0]], choice), 'the only choice': byChoice.size === 1 }),
    ];
    const named = own.filter(isAlias);
    const places = named.length
      ? [...captioned, ...title.filter((mention) => own.includes(mention)), ...named]
      : own.slice(0, 1);
    return [...new Set(places)].slice(0, MOST_PLACES).map((mention) => {
      const { page, line } = mention;
      return {
        ...excerpt(line, mention),
        page,
        value: { value: choice },
        cues: [...shared, `by:${mention.list}`, ...observed({ 'in the title': title.includes(mention) })],
        neighbours: {
          caption: captionOf(mention),
          header: neighbourIn(page.lines, line.over, 1),
          after: together([textAfter(line, mention)]),
        },
      };
    });
  });
}

/** One of the values that the class file lists, wherever one of its aliases or signs is printed. */
export const choiceKind: CandidateKind = { ...identifier, find: findChoices };
