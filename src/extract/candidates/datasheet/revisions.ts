import type { Value } from '../../../domain/fact.js';
import { groupedBy } from '../../../domain/grouped-by.js';
import { type Page, pageText, type PlacedLine } from '../../../domain/page.js';
import { neighbourIn, onOneRow } from '../../../domain/placement.js';
import { findRevisionDates, revisionDate } from '../../../values/revision-date.js';
import { compareRevisions, findRevisions, revision } from '../../../values/revision.js';
import type { Span } from '../../../values/span.js';
import type { Candidate, CandidateFinder } from '../../candidate.js';
import { flagCues, stepCues, upTo } from '../../features/cues.js';
import { excerpt, textAround } from './excerpt.js';
import { titlePages, zoneOf } from './surroundings.js';

interface RevisionMatch extends Span {
  value: Value;
  form: string;
  ambiguous?: boolean;
}

/** The heading of a revision history. Its entry in the table of contents goes on to a page number. */
const HISTORY =
  /^(?:table ?)?[\d.: ]*(?:document )?(?:(?:revision|version|change|document) (?:history|record|log)|revisions|版本(?:信息|历史|记录)|(?:修订|修改|更改)(?:历史|记录)):?$/im;
/** In a history's table, a revision needs no caption of its own. */
const BARE_REVISION = /^[Vv]?(\d{1,2}(?:\.\d{1,2}){0,2}|[A-Z])$/d;
/** Words that introduce an earlier revision, or the revision of another document. */
const OF_ANOTHER = /supersed|replaces|previous|changes? from|directive|\b(?:IEC|IEEE|JESD|AEC|MIL|USB|I2C)\b/i;
/** A maker appends the same outlines, addenda and notices to many datasheets, with their own revisions and dates. */
const APPENDIX =
  /^(?:package (?:option addendum|materials information|outline|dimensions)|mechanical (?:case outline|data$)|generic package view|(?:legal )?disclaimer(?: notice)?$|important notice|trademarks$)/im;
/** At most this many places of one value become candidates. */
const MAX_PLACES = 3;

interface Place {
  page: Page;
  line: PlacedLine;
  zone: string;
}

type Search = (place: Place) => RevisionMatch[];
type Found = Place & { match: RevisionMatch };

/** The lines that can hold the revision: all of a title page's, the margins of other pages, and a revision history. */
function placesOn(pages: readonly Page[], front: readonly Page[]): Place[] {
  return pages.flatMap((page) => {
    const history = page.lines.find(({ text }) => HISTORY.test(text));
    return page.lines.flatMap((line) => {
      const margin = zoneOf(line);
      const zone = history && line.depth > history.depth && margin !== 'foot' ? 'history' : margin;
      return zone === 'body' && !front.includes(page) ? [] : { page, line, zone };
    });
  });
}

const rowOf = ({ page, line }: Place): PlacedLine[] => page.lines.filter((other) => onOneRow(other, line));

function revisionsAt(place: Place): RevisionMatch[] {
  const { text } = place.line;
  const bare = place.zone === 'history' && BARE_REVISION.exec(text)?.indices![1];
  const isDated = bare && rowOf(place).some((line) => findRevisionDates(line.text).length);
  const spans = isDated ? [{ start: bare[0], end: bare[1], form: 'bare' }] : findRevisions(text);
  return spans.map((span) => ({ ...span, value: revision.parse(text.slice(span.start, span.end))! }));
}

function datesAt({ page, line: { text } }: Place): RevisionMatch[] {
  const isPageNumber = ({ form, start, end }: RevisionMatch): boolean =>
    form === 'short year' &&
    end - start === text.length &&
    /^[1-9]\d?\/[0-6]/.test(text) &&
    parseInt(text) <= page.number;
  return findRevisionDates(text).filter((match) => !isPageNumber(match));
}

const isOfAnother = ({ line, match }: Found): boolean => OF_ANOTHER.test(line.text.slice(0, match.start));

/** A later page's margin must repeat the title page's value. If that has none, any page but an appendix counts. */
function withoutAppended(found: readonly Found[], front: readonly Page[]): Found[] {
  const titled = found.filter((place) => front.includes(place.page) && place.zone !== 'body' && !isOfAnother(place));
  const isOwn = ({ page, match }: Found): boolean =>
    titled.length
      ? titled.some((other) => other.match.value.value === match.value.value)
      : !APPENDIX.test(pageText(page));
  return found.filter((place) => place.zone === 'history' || front.includes(place.page) || isOwn(place));
}

/** Makes candidates of the first search's matches. The second is a cue: a revision and its date go together. */
function candidatesOn(
  pages: readonly Page[],
  [matchesAt, partnersAt]: [Search, Search],
  compare: (a: string, b: string) => number,
): Candidate[] {
  const front = titlePages(pages);
  const found = withoutAppended(
    placesOn(pages, front).flatMap((place) => matchesAt(place).map((match) => ({ match, ...place }))),
    front,
  );
  const byValue = groupedBy(found, ({ match }) => match.value.value);
  const newestFirst = [...byValue.keys()].sort(compare).reverse();
  const inMargins = newestFirst.filter((value) =>
    byValue.get(value)!.some((place) => /head|foot/.test(place.zone) && !isOfAnother(place)),
  );
  return [...byValue].flatMap(([value, places]) =>
    places.slice(0, MAX_PLACES).map((place) => {
      const { page, line, zone, match } = place;
      const phrase = excerpt(line, match);
      const cues = [
        `form:${match.form}`,
        `${match.form} in ${zone}`,
        `newer:${upTo(newestFirst.indexOf(value), 2)} in ${zone}`,
        `newer in margins:${upTo(inMargins.indexOf(value), 1)} of ${upTo(inMargins.length, 2)}`,
        `pages:${upTo(new Set(places.map((other) => other.page)).size, 3)} of ${upTo(pages.length, 3)}`,
        ...stepCues('other words', line.words.length - phrase.words.length, [1, 4, 9]),
        ...flagCues({
          'of another': isOfAnother(place),
          'with its partner': partnersAt(place).length,
          'title page': front.includes(page),
          'another on the title page': !front.includes(places[0]!.page) && front.includes(found[0]!.page),
        }),
      ];
      const neighbours = { ...textAround(line, match), header: neighbourIn(page.lines, line.over, 1) };
      return { page, value: match.value, ambiguous: match.ambiguous, neighbours, cues, ...phrase };
    }),
  );
}

const historyPage = (texts: readonly string[]): number[] =>
  [texts.findLastIndex((text) => HISTORY.test(text))].filter((index) => index >= 0);

/** A datasheet's revision, from its title block, its running heads and feet, and its revision history. */
export const revisionFinder: CandidateFinder = {
  ...revision,
  laterPages: historyPage,
  find: (pages) => candidatesOn(pages, [revisionsAt, datesAt], compareRevisions),
};

/** The day or month of a revision, from the same places. */
export const revisionDateFinder: CandidateFinder = {
  ...revisionDate,
  laterPages: historyPage,
  find: (pages) => candidatesOn(pages, [datesAt, revisionsAt], (a, b) => a.localeCompare(b)),
};
