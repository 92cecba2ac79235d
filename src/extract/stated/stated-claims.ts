import type { DocumentClass } from '../../domain/document-class.js';
import type { DocumentRecord } from '../../domain/record.js';
import { numbersFrom } from '../../values/claim-references.js';
import { claimRecords, type ClaimSet, type FoundClaim } from '../claims/claim-records.js';
import { claimNumberIn, claimStartsWithin, claimText, saysCancelled } from '../claims/numbers.js';
import { STATED } from './stated-facts.js';
import type { WholeParagraph } from './whole-paragraphs.js';

function ownNumber(printed: string, number: number): { first: number; last: number; end: number } {
  const opening = /^(\d+) ?\. ?/.exec(printed);
  return { first: number, last: number, end: Number(opening?.[1]) === number ? opening![0].length : 0 };
}

/** Splits cancelled claims off from the XML element of a neighbouring claim, in which offices often put them. */
function splitCancelled(printed: string): string[] {
  const starts = [0, ...claimStartsWithin(printed)];
  const parts = starts.map((start, i) => printed.slice(start, starts[i + 1]).trim());
  const isCancelled = (part = ''): boolean => saysCancelled(part.slice(claimNumberIn(part)?.end));
  const cuts = starts.filter((_, i) => i === 0 || isCancelled(parts[i]) || isCancelled(parts[i - 1]));
  return cuts.map((start, i) => printed.slice(start, cuts[i + 1]).trim());
}

/** One element holds several claims where it says "1-15. (canceled)". */
function claimsIn({ text, claim, page, box }: WholeParagraph): FoundClaim[] {
  const shared = { probability: STATED, page, box: box() } satisfies Partial<FoundClaim>;
  return splitCancelled(text.replace(/[\n\t]+/g, ' ')).flatMap((printed) => {
    const found = claimNumberIn(printed);
    // The printed number is the one that other claims refer to. A design's claim has none.
    const { first, last, end } = found && !found.misread ? found : ownNumber(printed, claim!.number);
    const own = claimText(printed, end);
    const refersTo = own.cancelled ? undefined : claim!.refersTo;
    return numbersFrom(first, last).map((number) => ({ ...shared, ...own, number, refersTo }));
  });
}

/** The claims that a file marks up, if its class has records for claims. */
export function statedClaims({ records = [] }: DocumentClass, paragraphs: readonly WholeParagraph[]): DocumentRecord[] {
  const sets = new Map<number, ClaimSet>();
  for (const paragraph of paragraphs) {
    if (!paragraph.claim) continue;
    const { set, language, amended } = paragraph.claim;
    if (!sets.has(set)) sets.set(set, { language, ...(amended && { set: 'amended' }), claims: [] });
    sets.get(set)!.claims.push(...claimsIn(paragraph));
  }
  return claimRecords([...sets.values()]).filter(({ kind }) => records.some(({ name }) => name === kind));
}
