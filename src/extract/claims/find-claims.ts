import type { FlowPage } from '../../domain/flow.js';
import { claimReferences, numbersFrom } from '../../values/claim-references.js';
import { joinLines } from '../../values/text.js';
import type { ClaimSet, FoundClaim } from './claim-records.js';
import { languageOf } from './language.js';
import { claimText, saysCancelled } from './numbers.js';
import { type Segment, segmentsOf } from './segments.js';
import { endsSentence, type Item, type Run, runsIn } from './runs.js';

/** A claim as it is printed, before it is placed on its page. */
export interface PrintedClaim extends Omit<FoundClaim, 'page' | 'box'> {
  segments: Segment[];
}

export interface PrintedSet extends Omit<ClaimSet, 'claims'> {
  heading?: Segment;
  claims: PrintedClaim[];
}

/** Each problem multiplies a claim's probability by its factor. */
const PENALTIES = {
  /** Its number was corrected, or inferred from its neighbours. */
  number: 0.8,
  /** Its number does not follow the one before, or the next does not follow it: one may have swallowed another. */
  sequence: 0.6,
  /** It does not end with a full stop. */
  ending: 0.8,
  /** It has a table or a formula, whose cells are read in no sure order. */
  rows: 0.7,
  /** It has a numbered paragraph of the description, or a second sentence in a paragraph of its own. */
  intrusion: 0.6,
  /** No heading says that these are claims. */
  unheaded: 0.97,
};

/** What is left of a number that OCR could not read, before the capital with which a claim begins. */
const LOST_NUMBER = /^(?:\S{1,3}[.,]? )?(?=(?:An?|The|In) \p{Ll}|\p{Lu}\p{Ll}{3,} )/u;
const DESCRIPTION_MARK = /^[[【]\d{4}[\]】]/;
/** If the last claim has no full stop, it ends after this many segments without words. */
const MAX_WORDLESS = 25;

const beginsSentence = (segments: readonly Segment[], i: number): boolean =>
  i > 0 && endsSentence(segments[i - 1]!.text) && !/^\W{0,2}\p{Ll}/u.test(segments[i]!.text);

/** Cuts the last claim off from the signatures, drawings or search report after it. A claim is one sentence. */
function trimLastClaim(segments: readonly Segment[]): Segment[] {
  const hasWords = ({ text }: Segment): boolean => /\p{Ll}{2} \p{Ll}{2}|\p{Ll}{3}\.$|\p{Lo}{4}/u.test(text);
  let [end, wordless] = [1, 0];
  for (; end < segments.length && wordless < MAX_WORDLESS; end++) {
    const segment = segments[end]!;
    // The number may stand in a paragraph of its own.
    if (beginsSentence(segments, end) && (end > 1 || hasWords(segments[0]!))) return segments.slice(0, end);
    const onNewPage = segment.page > segments[end - 1]!.page;
    if (onNewPage && !segments.slice(end, end + 3).some(hasWords) && !endsSentence(segment.text)) break;
    wordless = hasWords(segment) ? 0 : wordless + 1;
  }
  return segments.slice(0, wordless < MAX_WORDLESS ? end : Math.max(1, end - wordless));
}

/** Gives a misread number the one that its neighbours leave for it, and finds the claims whose numbers were lost. */
function renumbered(items: readonly Item[]): Item[] {
  const corrected: Item[] = [];
  for (const [i, item] of items.entries()) {
    const [expected, next] = [(corrected.at(-1)?.number.last ?? 0) + 1, items[i + 1]?.number.first];
    const isMisread = item.number.first !== expected && item.number.first === item.number.last && next === expected + 1;
    const number = isMisread ? { ...item.number, first: expected, last: expected, misread: true } : item.number;
    const { segments } = item;
    const starts = [...segments.keys()].filter(
      (at) => beginsSentence(segments, at) && LOST_NUMBER.test(segments[at]!.text),
    );
    const lost = next === number.last + 1 + starts.length ? starts : [];
    corrected.push({ number, segments: segments.slice(0, lost[0]) });
    for (const [nth, at] of lost.entries()) {
      const [first, end] = [number.last + 1 + nth, LOST_NUMBER.exec(segments[at]!.text)![0].length];
      corrected.push({
        number: { first, last: first, end, misread: true },
        segments: segments.slice(at, lost[nth + 1]),
      });
    }
  }
  return corrected;
}

function claimsOf({ heading, items: found }: Run): PrintedClaim[] {
  const items = renumbered(found);
  return items.flatMap(({ number, segments: all }, i) => {
    const [before, next] = [items[i - 1]?.number, items[i + 1]?.number];
    const opening = all[0]!.text.slice(number.end);
    const segments = saysCancelled(opening) ? all.slice(0, 1) : next ? all : trimLastClaim(all);
    const { text, cancelled } = claimText(joinLines(segments.map((segment) => segment.text)), number.end);
    const problems: Record<keyof typeof PENALTIES, boolean> = {
      number: number.misread,
      sequence: number.first !== (before?.last ?? 0) + 1 || (next !== undefined && next.first !== number.last + 1),
      ending: !cancelled && !endsSentence(text),
      rows: segments.slice(1).some(({ isRow }) => isRow),
      intrusion: segments.some(
        (segment, at) => DESCRIPTION_MARK.test(segment.text) || (at > 1 && beginsSentence(segments, at)),
      ),
      unheaded: !heading,
    };
    const penalty = Object.entries(PENALTIES).reduce(
      (product, [problem, factor]) => (problems[problem as keyof typeof PENALTIES] ? product * factor : product),
      1,
    );
    return numbersFrom(number.first, text ? number.last : 0).map((each) => ({
      number: each,
      text,
      cancelled,
      probability: penalty,
      segments,
    }));
  });
}

/** Whether a run without a heading is a set of claims. Numbered embodiments and clauses do not refer to "claim 1". */
function looksLikeClaims({ closed }: Run, claims: readonly PrintedClaim[]): boolean {
  const referring = claims.filter(
    ({ text, number, cancelled }) => cancelled || claimReferences(text, number).dependsOn.length > 0,
  );
  return (
    referring.length >= claims.length / 4 ||
    (closed && claims.every((claim) => claim.probability > PENALTIES.intrusion))
  );
}

/** Some front pages quote the first claim, and some summaries begin with "What is claimed is". */
const isQuotation = ({ claims, set }: PrintedSet, next?: PrintedSet): boolean =>
  claims.length === 1 &&
  !set &&
  next !== undefined &&
  !next.set &&
  languageOf(next.claims[0]!.text) === languageOf(claims[0]!.text);

/** The USPTO appends these to a patent, in old ones on its last page. They quote claims, but are not the claims. */
const CERTIFICATE =
  /^(?:\W{0,2}12\W{1,3})?(?:UNITED STATES PATENT.{0,30})?(?:CERTIFICATE ?OF ?CORRECTION|(?:EX PARTE |INTER PARTES )?RE(?:EXAMINATION|VIEW) CERTIFICATE)/m;

function withoutCertificates(pages: readonly FlowPage[]): readonly FlowPage[] {
  for (const [i, { number, paragraphs }] of pages.entries()) {
    const title = i > 0 ? paragraphs.findIndex(({ text }) => CERTIFICATE.test(text)) : -1;
    if (title >= 0) return [...pages.slice(0, i), { number, paragraphs: paragraphs.slice(0, title) }];
  }
  return pages;
}

/** The sets of claims in a document, in order. They are found from the text alone. */
export function findClaims(pages: readonly FlowPage[]): PrintedSet[] {
  const found = runsIn(segmentsOf(withoutCertificates(pages))).flatMap((run): PrintedSet[] => {
    const { heading } = run;
    const claims = claimsOf(run);
    return claims.length > 0 && (heading || looksLikeClaims(run, claims))
      ? [{ heading, set: heading?.heading!.set, claims }]
      : [];
  });
  const sets = found.filter((set, i) => !isQuotation(set, found[i + 1]));
  // A divisional's description may recite its parent's claims. Its own come later, usually under a heading.
  const headed = sets.findIndex(({ heading, set }) => heading && set !== 'amended');
  const amended = sets.findIndex(({ set }) => set === 'amended');
  return sets.slice(headed >= 0 ? headed : amended >= 0 ? Math.max(0, amended - 1) : -1);
}
