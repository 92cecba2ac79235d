import { enclosing } from '../../domain/box.js';
import type { DocumentClass } from '../../domain/document-class.js';
import { displayBox, type Line, type Page, type Word } from '../../domain/page.js';
import { inOneColumn } from '../../domain/placement.js';
import type { DocumentRecord } from '../../domain/record.js';
import type { SourcePage } from '../documents/source-page.js';
import { claimRecords, type FoundClaim } from './claim-records.js';
import { findClaims, type PrintedClaim } from './find-claims.js';
import type { Segment } from './segments.js';

/** The probability of a claim that shows no problem. */
const MAX_PROBABILITY = 0.99;
/** A word that OCR is less sure of than this is as likely wrong as right. */
const POORLY_READ = 0.6;
/** A claim with this share of such words has half its probability. */
const HALVING_SHARE = 0.15;

/** The lines of a paragraph whose middles are in a segment of it. */
function linesOf({ paragraph, offset, text }: Segment, page: Page): Line[] {
  const { lines, text: whole } = page.paragraphs[paragraph]!;
  const scale = whole.length / lines.reduce((sum, line) => sum + line.text.length, 0);
  let end = 0;
  const touched = lines.filter(({ text: { length } }) => {
    end += length * scale;
    const middle = end - (length * scale) / 2;
    return middle >= offset && middle <= offset + text.length;
  });
  return touched.length > 0 ? touched : lines;
}

function legibilityOf(words: readonly Word[]): number {
  const share = words.filter(({ confidence }) => confidence < POORLY_READ).length / words.length;
  return 1 / (1 + (share / HALVING_SHARE) ** 2);
}

function placed({ segments, ...claim }: PrintedClaim, pageAt: (index: number) => Page): FoundClaim {
  const page = pageAt(segments[0]!.page);
  const lines = segments.map((segment) => linesOf(segment, pageAt(segment.page)));
  const onPage = lines.filter((_, i) => segments[i]!.page === segments[0]!.page).flat();
  // A box around the parts in two columns would take in most of the page.
  const turn = onPage.findIndex(
    (line) => !inOneColumn(line, onPage[0]!) && line.box.y < onPage[0]!.box.y - line.box.height,
  );
  const box = displayBox(page, enclosing(turn < 0 ? onPage : onPage.slice(0, turn)));
  const legibility = legibilityOf(lines.flat().flatMap(({ words }) => words));
  return { ...claim, probability: MAX_PROBABILITY * claim.probability * legibility, page: page.number, box };
}

/** A document's claims, where its class declares them. Only the pages that have some are laid out. */
export function readClaims({ records = [] }: DocumentClass, pages: readonly SourcePage[]): DocumentRecord[] {
  const kinds = records.flatMap(({ name, from }) => (from === 'claims' ? name : []));
  if (kinds.length === 0) return [];
  let latest: { index: number; page: Page } | undefined;
  const pageAt = (index: number): Page =>
    (latest = latest?.index === index ? latest : { index, page: pages[index]!.laidOut() }).page;
  const sets = findClaims(pages.map((page) => page.flow()));
  const found = sets.map(({ set, claims }) => ({ set, claims: claims.map((claim) => placed(claim, pageAt)) }));
  return claimRecords(found).filter(({ kind }) => kinds.includes(kind));
}
