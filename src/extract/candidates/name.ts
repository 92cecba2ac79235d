import type { Label } from '../../domain/document-class.js';
import { takeUntil } from '../../domain/take-until.js';
import { name } from '../../values/name.js';
import { joinLines } from '../../values/text.js';
import type { Candidate, CandidateFinder } from '../candidate.js';
import { upTo } from '../features/cues.js';
import { eastAsianNames } from './east-asian/names.js';
import { candidateIn, isCoded, isFieldOf, labelsOfType } from './field-candidate.js';
import { type Field, fieldsOf } from './fields.js';
import { eastAsianScript } from './issuing-office.js';
import { type Piece, piecesOf } from './name-pieces.js';
import { OLD_HEADING } from './old-heading/heading-fields.js';

/** Law firms are the longest: "Finnegan, Henderson, Farabow, Garrett & Dunner, L.L.P." */
const [MAX_PIECES, MAX_WORDS] = [9, 18];
/** In a field that is not marked as holding names: how many pieces are searched, and how many a name may have. */
const [MAX_UNMARKED_PIECES, LONGEST_UNMARKED] = [24, 3];
const NOT_LATIN = /[^\P{L}\p{Script=Latin}]/u;
/** A list of countries, or a run that ends inside a bracket or begins inside one. */
const NO_NAME = /^[A-Z]{2}(?:, [A-Z]{2})+$|\([^)]*$|^[^(]*\)/;
const ADDRESS = /^(?:postcode|numbered)$/;
const CANNOT_START = /^(?:postcode|numbered|region|form|suffix|small)$/;
const PLACE = /^(?:postcode|numbered|region|city|street|place)$/;

/** A name in another script is followed by its Latin form in brackets. */
const TRANSLITERATION = /^\(([^()]*)\)$/;

const isFirm = ({ shape }: Piece): boolean => /^(?:form|company|firm|trade)/.test(shape);
const endsNames = ({ opensEntry, shape, mark }: Piece): boolean =>
  opensEntry || PLACE.test(shape) || /nationality/.test(mark);
const inCapitals = ({ words }: Piece): boolean => words.every(({ text }) => !/\p{Ll}/u.test(text));
/** A mark without its trailing "wrap" or "tab", so that the cues do not depend on where a row wraps. */
const plainMark = (mark: string): string => mark.replace(/ (?:wrap|tab)$/, '');

/** Drops a final full stop, unless it may belong to an abbreviation. */
const withoutStop = (text: string): string => text.replace(/(?<=\p{L}{5}|\))\.$/u, '');

function namesIn(field: Field, labels: readonly Label[], marked: boolean): Candidate[] {
  const { pieces, lastMark } = piecesOf(field);
  const markBefore = (i: number): string => pieces[i]?.mark ?? lastMark;
  const shapeAt = (i: number): string => pieces[i]?.shape ?? 'nothing';
  const hasMark = (sign: string): boolean => pieces.some(({ mark }) => mark.includes(sign));
  const listStyle = hasMark('bullet') ? 'bullets' : hasMark(';') ? 'semicolons' : 'plain';
  const listed = field.cues.includes(OLD_HEADING) ? `heading ${field.codes[0]}` : listStyle;
  const addressed = pieces.some(({ shape }) => PLACE.test(shape)) || /country/.test(lastMark);
  const candidates: Candidate[] = [];
  let entry = 0;
  for (const [from, first] of pieces.slice(0, marked ? undefined : MAX_UNMARKED_PIECES).entries()) {
    if (first.opensEntry) entry = from;
    const earlier = pieces.slice(entry, from);
    const afterAddress = earlier.some(({ shape }) => ADDRESS.test(shape));
    const startsRow = first.opensEntry || /line/.test(first.mark);
    if (CANNOT_START.test(first.shape) && !(startsRow && /form|region/.test(first.shape))) continue;
    if (afterAddress && !/line|wrap|tab|and|degree|\./.test(first.mark) && shapeAt(from - 1) !== 'region') continue;
    const before = plainMark(first.mark);
    const opener = plainMark(pieces[entry]!.mark);
    const place = `${upTo(from - entry, 3)}`;
    const startCues = [
      `list:${listed} ${addressed} ${before}`,
      `before:${first.mark}`,
      `before:${shapeAt(from - 1)} ${before}`,
      `before:${shapeAt(from - 2)} ${plainMark(markBefore(from - 1))} ${shapeAt(from - 1)} ${before}`,
      `before:${before} ${first.shape}`,
      `before:${shapeAt(from - 1)} ${before} ${first.shape}`,
      `entry:${opener} ${place}`,
      `firm before:${earlier.some(isFirm)} ${before}`,
      `entry:${place} ${listed} ${addressed}`,
      `after a place:${earlier.some(({ shape }) => PLACE.test(shape))} ${before}`,
      `case before:${from > 0 && inCapitals(pieces[from - 1]!)} ${inCapitals(first)} ${before}`,
      `bold before:${Boolean(pieces[from - 1]?.words.at(-1)!.bold)} ${Boolean(first.words[0]!.bold)}`,
    ];
    let [words, pattern] = [0, ''];
    const inner = new Set<string>();
    for (let to = from; to < Math.min(pieces.length, from + (marked ? MAX_PIECES : LONGEST_UNMARKED)); to++) {
      const last = pieces[to]!;
      words += last.words.length;
      if (words > MAX_WORDS) break;
      if (to > from && (last.opensEntry || ADDRESS.test(last.shape) || /nationality|et al/.test(last.mark))) break;
      if (to > from)
        inner
          .add(`inner:${plainMark(last.mark)}`)
          .add(`inner:${shapeAt(to - 1)} ${plainMark(last.mark)} ${last.shape}`)
          .add(`inner:${plainMark(last.mark)} ${last.shape}`);
      pattern += to > from ? ` ${plainMark(last.mark)} ${last.shape}` : last.shape;
      const printed = joinLines(field.passage.text.slice(first.start, last.end).replaceAll('\t', ' ').split('\n'));
      const value = withoutStop(printed).replace(TRANSLITERATION, '$1');
      const endsInSmallWord = last.shape === 'small' && !last.mark.includes('and') && !value.endsWith('.');
      if (endsInSmallWord || NO_NAME.test(value) || !/\p{L}{2}/u.test(value)) continue;
      const after = plainMark(markBefore(to + 1));
      const next = pieces[to + 1];
      const beyond = `${shapeAt(to + 1)} ${plainMark(markBefore(to + 2))}`;
      const rest = takeUntil(pieces.slice(to + 1, to + MAX_PIECES), endsNames);
      const reach = `${upTo(rest.length, 3)} ${rest.some(isFirm)}`;
      const cues = [
        `rest:${reach}`,
        `rest:${reach} ${after}`,
        `rest:${reach} ${place} ${pieces.slice(from, to + 1).some(isFirm)}`,
        `rest on its row:${rest.length > 0 && !/line/.test(after)} ${after} ${last.shape}`,
        `list:${listed} ${before} ${pattern} ${after}`,
        ...startCues,
        ...inner,
        `pieces:${upTo(to - from + 1, 5)} words:${upTo(words, 5)}`,
        `pattern:${pattern}`,
        `pattern:${before} ${pattern}`,
        `pattern:${pattern} ${after}`,
        `pattern:${pattern} ${after} ${shapeAt(to + 1)}`,
        `between:${before} ${upTo(to - from, 3)} ${after}`,
        `after:${markBefore(to + 1)}`,
        `brackets:${printed.replace(/[^()]+/g, 'a').slice(0, 5)} latin:${!NOT_LATIN.test(value)} ${after}`,
        `after:${last.shape} ${after}`,
        `after:${after} ${shapeAt(to + 1)}`,
        `after:${last.shape} ${after} ${shapeAt(to + 1)}`,
        `after:${after} ${beyond}`,
        `after:${after} ${beyond} ${shapeAt(to + 2)}`,
        `case:${inCapitals(first)} ${inCapitals(last)} ${next && inCapitals(next)} ${after}`,
        `bold after:${Boolean(last.words.at(-1)!.bold)} ${Boolean(next?.words[0]!.bold)}`,
      ];
      const candidate = candidateIn(field, { start: first.start, end: last.end }, { value }, labels, cues);
      // Under "(71) Applicant and (72) Inventor" a name stands under each code.
      candidates.push(...(field.codes.length > 1 ? field.codes.map((code) => ({ ...candidate, code })) : [candidate]));
    }
  }
  return candidates;
}

/** Finds people and organizations: every run of pieces that could be a name, with and without its suffixes. */
export const nameFinder: CandidateFinder = {
  ...name,
  find(pages, label, documentClass) {
    const labels = labelsOfType(documentClass, label.type);
    const fields = fieldsOf(pages, documentClass);
    const coded = isCoded(fields);
    const script = eastAsianScript(pages, fields);
    return fields.flatMap((field) => {
      const marked = isFieldOf(field, labels);
      if (script) return marked ? eastAsianNames(field, labels, script) : [];
      if (!marked && field.cues.includes(OLD_HEADING)) return [];
      // A field whose caption is unknown and whose code is lost may still hold names.
      const unexplained =
        field.cues.includes('caption:none') &&
        !field.cues.includes('mark:bracketed') &&
        !isFieldOf(field, documentClass.labels);
      const offered =
        marked || (field.page.number === 1 && (!coded || (unexplained && field.heading?.text.endsWith(':'))));
      return offered && field.body < field.passage.text.length ? namesIn(field, labels, marked) : [];
    });
  },
};
