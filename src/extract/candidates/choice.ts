import type { Label } from '../../domain/document-class.js';
import { groupedBy } from '../../domain/grouped-by.js';
import { type Line, type Page, typeSize } from '../../domain/page.js';
import { neighbourIn, onOneRow } from '../../domain/placement.js';
import { folded } from '../../values/folding.js';
import { identifier } from '../../values/identifier.js';
import type { Candidate, CandidateFinder, Phrase } from '../candidate.js';
import { bodyTypeSize } from '../features/placement.js';
import { flagCues, stepCues, upTo } from '../features/cues.js';
import { type ChoiceHit, choiceHitsOn } from './choice-phrases.js';
import { excerpt, textAround } from './datasheet/excerpt.js';

/** A title is this many times the body's size, in this top share of a page, on one of this many first pages. */
const [TITLE_SIZE, TITLE_DEPTH, TITLE_PAGES] = [1.15, 0.55, 2];
/** In a title, the words after one of these say what the thing has or is for, not what it is. */
const QUALIFYING_WORD = /\b(?:with|for|using|including)\b|\bw\//i;
/** At most this many hits of one choice become candidates. */
const MAX_PLACES = 3;
/** The weight of a hit in the title. For scale, having all of a document's alias hits or sign hits is worth 1. */
const TITLE_WEIGHTS = { head: 2.5, subject: 1.5, adjunct: 0.3, absent: 0 };
/** A choice whose evidence is this far below the best one's is a candidate only after the label's caption. */
const MAX_DEFICIT = 1;
const SHARES = [0.1, 0.25, 0.5, 0.75, 1];

const sizeOf = ({ line, page }: ChoiceHit): number => typeSize(line) / bodyTypeSize(page);
const isAlias = ({ list }: ChoiceHit): boolean => list === 'aliases';
const distinct = (hits: readonly ChoiceHit[]): number => new Set(hits.map(({ phrase }) => phrase)).size;

/** The line above a hit, if its type has the same size. */
function wrapsFrom({ page, line }: ChoiceHit): Line | undefined {
  const over = neighbourIn(page.lines, line.over, 1);
  return over && Math.abs(typeSize(over) / typeSize(line) - 1) < 0.05 ? over : undefined;
}

const isAdjunct = (hit: ChoiceHit): boolean =>
  QUALIFYING_WORD.test(`${wrapsFrom(hit)?.text ?? ''} ${hit.line.text.slice(0, hit.start)}`);

/** The alias hits in a title's largest type. There are none if the title is no larger than the body. */
function titleHits(pages: readonly Page[], aliases: readonly ChoiceHit[]): ChoiceHit[] {
  for (const page of pages.slice(0, TITLE_PAGES)) {
    const high = aliases.filter((hit) => hit.page === page && hit.line.depth < TITLE_DEPTH);
    const largest = high.reduce((most, hit) => Math.max(most, sizeOf(hit)), 0);
    if (largest >= TITLE_SIZE) return high.filter((hit) => sizeOf(hit) > 0.93 * largest);
  }
  return [];
}

function shareOf(counts: ReadonlyMap<string, number>, choice: string): number {
  const total = [...counts.values()].reduce((sum, count) => sum + count);
  return counts.get(choice)! / Math.max(1, total);
}

/** Cues for how a choice compares with the others by one count. */
function rankCues(name: string, counts: ReadonlyMap<string, number>, choice: string): string[] {
  const own = counts.get(choice) ?? 0;
  if (!own) return [`${name}:none`];
  return [
    `${name} rank:${upTo([...counts.values()].filter((count) => count > own).length, 2)}`,
    ...stepCues(`${name} share`, shareOf(counts, choice), SHARES),
    ...stepCues(name, own, [2, 4, 8]),
  ];
}

const captionOf = (hit: ChoiceHit): Phrase | undefined =>
  textAround(hit.line, hit).caption ??
  hit.page.lines.findLast((other) => other.box.x < hit.line.box.x && onOneRow(other, hit.line));

function findChoices(
  pages: readonly Page[],
  { name, aliases: captions, cardinality, choices = [] }: Label,
): Candidate[] {
  const hits = pages.flatMap((page) => choiceHitsOn(page, choices));
  const aliases = hits.filter(isAlias);
  const title = titleHits(pages, aliases);
  const endings = [name, ...captions].map(folded);
  const isCaptioned = (hit: ChoiceHit): boolean =>
    [captionOf(hit), neighbourIn(hit.page.lines, hit.line.over, 1)]
      .map((caption) => folded(caption?.text ?? ''))
      .some((caption) => endings.some((ending) => caption.endsWith(ending)));
  // A form that fills in the label's own caption has answered, however often it mentions another choice.
  const isAnswered = cardinality === 'one' && captions.length > 0 && aliases.some(isCaptioned);
  // In English the last noun says what the thing is: a "voltage regulator diode" is a diode.
  const subjects = title.filter((hit) => !isAdjunct(hit));
  const head = subjects.reduce<ChoiceHit | undefined>(
    (last, next) => (!last || next.line === last.line || wrapsFrom(next) === last.line ? next : last),
    undefined,
  );
  const byChoice = groupedBy(hits, ({ choice }) => choice);
  const counted = (count: (own: ChoiceHit[], choice: string) => number): Map<string, number> =>
    new Map([...byChoice].map(([choice, own]) => [choice, count(own, choice)]));
  const counts = {
    named: counted((own) => own.filter(isAlias).length),
    'named early': counted((own) => own.filter((hit) => isAlias(hit) && hit.page === aliases[0]!.page).length),
    signs: counted((own) => distinct(own.filter((hit) => !isAlias(hit)))),
  };
  const has = (some: readonly (ChoiceHit | undefined)[], choice: string): boolean =>
    some.some((hit) => hit?.choice === choice);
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
    if ((isAnswered || lead < -MAX_DEFICIT || isStraySign) && !captioned.length) return [];
    const shared = [
      `choice:${choice}`,
      `title:${inTitle(choice)} of ${upTo(new Set(subjects.map((hit) => hit.choice)).size, 2)}`,
      ...Object.entries(counts).flatMap(([what, count]) => rankCues(what, count, choice)),
      ...stepCues('lead', lead, [-0.5, 0, 0.5, 1, 2, 3]),
      ...flagCues({ 'named first': has([aliases[0]], choice), 'the only choice': byChoice.size === 1 }),
    ];
    const named = own.filter(isAlias);
    const places = named.length
      ? [...captioned, ...title.filter((hit) => own.includes(hit)), ...named]
      : own.slice(0, 1);
    return [...new Set(places)].slice(0, MAX_PLACES).map((hit) => {
      const { page, line } = hit;
      return {
        ...excerpt(line, hit),
        page,
        value: { value: choice },
        cues: [...shared, `by:${hit.list}`, ...flagCues({ 'in the title': title.includes(hit) })],
        neighbours: {
          caption: captionOf(hit),
          header: neighbourIn(page.lines, line.over, 1),
          after: textAround(line, hit).after,
        },
      };
    });
  });
}

/** One of the values that the class file lists, wherever one of its aliases or signs is printed. */
export const choiceFinder: CandidateFinder = { ...identifier, find: findChoices };
