import { type Box, enclosing, overlapX, overlapY } from '../../domain/box.js';
import type { DocumentClass, Label } from '../../domain/document-class.js';
import type { Fact } from '../../domain/fact.js';
import { displayBox } from '../../domain/page.js';
import { folded } from '../../values/folding.js';
import { patentKey } from '../../values/patent-key.js';
import { formatPatentNumber, readPatentNumber } from '../../values/patent-number.js';
import { fixedScores } from '../calibration.js';
import type { SourcePage } from '../documents/source-page.js';
import { citationProbabilities, legibilityOf } from './probabilities.js';
import type { Citation, CitationList } from './citation.js';
import { DESCRIPTION_LISTS } from './description-lists.js';
import { SEARCH_REPORTS } from './search-reports.js';
import { US_REFERENCES } from './us-references.js';

/** If two lists name one patent, the earlier list gives its source. */
const LISTS = [US_REFERENCES, SEARCH_REPORTS, DESCRIPTION_LISTS];
/** The INID code of the references cited. */
const REFERENCES = '56';
const HAS_REFERENCES = /[([（]\s?56\s?[)\]）]/;
const SURE = 0.9;
/** The cap for a number on a list's page that is not in the list's form. It was misread, or is not an entry. */
const MAX_BESIDE_A_LIST = 0.6;
/** A less likely number is only a candidate, and so makes no patent in the graph. */
const MIN_ACCEPTED = 0.25;
/** A certificate of correction quotes wrong entries as well as right ones, so its pages are skipped. */
const CORRECTION = /CERTIFICATE ?OF ?CORRECTION/;

function entriesOf(list: CitationList, pages: readonly SourcePage[]): Citation[] {
  let continues = false;
  return pages.flatMap((page) => {
    const isListed = (continues || list.heading.test(page.text)) && !CORRECTION.test(page.text);
    const entries = isListed ? list.read(page.laidOut()) : [];
    continues = entries.length > 0 && !list.end.test(page.text);
    return entries;
  });
}

function listedFacts({ name, entity }: Label, pages: readonly SourcePage[]): Fact[] {
  return LISTS.flatMap((list) => {
    const entries = entriesOf(list, pages);
    const probabilities = citationProbabilities(entries, list.sorted);
    return entries.map(({ patent, text, page, words, source }, i) => ({
      label: name,
      value: formatPatentNumber(patent),
      text,
      page: page.number,
      box: displayBox(page, enclosing(words)),
      ...(entity && { entityType: entity }),
      ...(source && { qualifiers: { condition: source } }),
      ...fixedScores(probabilities[i]!),
      rank: 0,
      status: 'accepted' as const,
    }));
  });
}

/** What all spellings of one patent number have in common. */
export function patentKeyOf(value: string): string {
  const patent = readPatentNumber(value);
  return patent ? patentKey(patent) : value;
}

function hasReferences({ text }: SourcePage, { aliases }: Label): boolean {
  if (HAS_REFERENCES.test(text)) return true;
  const captions = aliases.map(folded);
  const lines = text.split('\n').map((line) => folded(line).replace(/^\d+/, ''));
  return lines.some((line) => captions.some((caption) => line.startsWith(caption)));
}

const overlap = (a: Box, b: Box): boolean => overlapX(a, b) > 0 && overlapY(a, b) > a.height / 2;
const sharePlace = (a: Fact, b: Fact): boolean => a.page === b.page && overlap(a.box, b.box);

/** If the network found the same number there and both are confident, its score and evidence are kept. */
function mergedWithNetwork(entry: Fact, scored: readonly Fact[]): Fact {
  const same = scored.find(
    (fact) => fact.value === entry.value && fact.status === 'accepted' && sharePlace(fact, entry),
  );
  return same && Math.min(same.confidence, entry.confidence) >= SURE
    ? { ...same, confidence: Math.min(same.confidence, entry.confidence) }
    : entry;
}

/** The network's facts on a page that are not entries of a list, capped by the OCR confidence of their digits. */
function networkOnlyFacts(scored: readonly Fact[], listed: readonly Fact[], source: SourcePage, label: Label): Fact[] {
  const { number } = source.flow();
  const facts = scored.filter((fact) => fact.page === number && !listed.some((entry) => sharePlace(fact, entry)));
  // The description names patents too, and the numerals of a drawing can look like them.
  if (facts.length === 0 || !hasReferences(source, label)) return [];
  const page = source.raw();
  const poorlyRead = page.words.filter(({ confidence }) => confidence < SURE);
  const most = listed.some((entry) => entry.page === number) ? MAX_BESIDE_A_LIST : 1;
  return facts.map((fact) => {
    const words = poorlyRead.filter(({ box }) => overlap(displayBox(page, box), fact.box));
    return { ...fact, confidence: Math.min(fact.confidence, most, legibilityOf(words)) };
  });
}

/**
 * Adds the citations of all pages to a patent's facts. The network finds those on the first pages, in any form. Lists
 * in an office's fixed form are parsed directly, wherever they are and however long.
 */
export function withCitations(facts: Fact[], { labels }: DocumentClass, pages: readonly SourcePage[]): Fact[] {
  const label = labels.find(({ type, codes }) => type === 'patent-number' && codes.includes(REFERENCES));
  if (!label) return facts;
  const scored = facts.filter((fact) => fact.label === label.name);
  const listed = listedFacts(label, pages).map((entry) => mergedWithNetwork(entry, scored));
  const others = pages.flatMap((page) => networkOnlyFacts(scored, listed, page, label));
  const isAccepted = ({ status, confidence }: Fact): boolean => status === 'accepted' && confidence >= MIN_ACCEPTED;
  const all = [...others, ...listed]
    .map((fact): Fact => ({ ...fact, status: isAccepted(fact) ? 'accepted' : 'candidate' }))
    .sort((a, b) => Number(isAccepted(b)) - Number(isAccepted(a)) || a.page - b.page);
  const byPatent = new Map<string, Fact>();
  for (const fact of all) {
    const key = patentKeyOf(fact.value);
    const first = byPatent.get(key);
    // A number that is read alike in two places is as sure as the surer reading.
    if (!first) byPatent.set(key, fact);
    else if (fact.status === 'accepted' && fact.confidence > first.confidence)
      byPatent.set(key, { ...first, score: fact.score, confidence: fact.confidence });
  }
  const cited = [...byPatent.values()].map((fact, i) => ({ ...fact, rank: i + 1 }));
  return labels.flatMap(({ name }) => (name === label.name ? cited : facts.filter((fact) => fact.label === name)));
}
