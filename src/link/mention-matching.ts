import { type DocumentState, factKey, type Mention } from '../domain/document-graph.js';
import type { Spelling } from '../domain/entity.js';
import type { Fact } from '../domain/fact.js';
import { indexBy } from '../domain/grouped-by.js';
import { compareNames } from './rules/person.js';
import { LINK_THRESHOLD } from './rules/rules.js';
import { hasName, matchScore, nameKeys, RULES, makeSpelling, spellingOf, originalOf } from './spelling.js';

/** A spelling in one document. One from `DocumentLinks.resting` has no mention. */
export interface Occurrence {
  spelling: Spelling;
  mention?: Mention;
  /** What the facts that name it say, each with its label. */
  values: string[];
}

/** Numbers are also matched by printed text, which newer rules may parse differently. A name's text may be a list. */
const valuesOf = ({ label, value, text, entityType }: Fact): string[] =>
  (entityType === 'Patent' || entityType === 'Application' ? [value, text] : [value]).map((each) => `${label}=${each}`);

/** The mentions that link a document to entities, without those that only keep an anchor stored. */
export function occurrencesIn(
  { facts, mentions }: Pick<DocumentState, 'facts' | 'mentions'>,
  spellings: readonly Spelling[],
): Occurrence[] {
  const byId = new Map(spellings.map((spelling) => [spelling.id, spelling]));
  const values = new Map(facts.map((fact) => [factKey(fact), valuesOf(fact)]));
  return mentions
    .filter((mention) => mention.facts.length > 0 || mention.describes)
    .map((mention) => ({
      spelling: byId.get(mention.spelling)!,
      mention,
      values: mention.facts.flatMap((key) => values.get(key) ?? []),
    }));
}

const bare = ({ type, text }: Spelling): Spelling => spellingOf(type, text) ?? makeSpelling(type, text);

/** Returns a look-up of the former occurrences that share a key and a type with a new one. */
function lookupBy(
  former: Occurrence[],
  keysOf: (occurrence: Occurrence) => string[],
): (next: Occurrence) => Occurrence[] {
  const typed = (each: Occurrence): string[] => keysOf(each).map((key) => `${each.spelling.type} ${key}`);
  let index: Map<string, Occurrence[]> | undefined;
  return (next) => typed(next).flatMap((key) => (index ??= indexBy(former, typed)).get(key) ?? []);
}

/** Finds the former occurrence with the same spelling, fact, text or name, in that order of preference. */
function exactPredecessor(former: Occurrence[]): (next: Occurrence) => Occurrence | undefined {
  const bySpelling = lookupBy(former, ({ spelling }) => [originalOf(spelling).id]);
  const byValue = lookupBy(former, ({ values }) => values);
  const byText = lookupBy(former, ({ spelling }) => [spelling.text]);
  const byName = lookupBy(former, ({ spelling }) => nameKeys(bare(spelling)));
  return (next) =>
    // Prefer a spelling that is still mentioned to a resting one, since it may have later decisions.
    bySpelling(next).find(({ mention }) => mention) ??
    byValue(next)[0] ??
    byText(next).find(({ mention }) => mention) ??
    bySpelling(next)[0] ??
    byText(next)[0] ??
    byName(next).find(({ spelling }) => hasName(bare(spelling), bare(next.spelling)));
}

/** Above 0 if a correction or another model may have turned the former name into the next. */
function likeness(
  { spelling: former, mention }: Occurrence,
  { spelling: next, mention: nextMention }: Occurrence,
): number {
  if (former.type === 'Person') return compareNames(former.text, next.text)?.score ?? 0;
  // A patent with an unreadable number is named by its title, and keeps its identity when either is corrected.
  if (former.type === 'Patent')
    return Number(
      Boolean(mention?.describes && nextMention?.describes && (originalOf(former).context || next.context)),
    );
  if (!RULES[former.type].similarity) return 0;
  const score = matchScore(bare(former), bare(next));
  return score >= LINK_THRESHOLD ? score : 0;
}

/** Maps each mention of a changed document to the former mention that it continues, if any. */
export function predecessorsOf(former: Occurrence[], next: Occurrence[]): Map<Occurrence, Occurrence> {
  const found = new Map<Occurrence, Occurrence>();
  const predecessorOf = exactPredecessor(former);
  for (const each of next) {
    const predecessor = predecessorOf(each);
    if (predecessor) found.set(each, predecessor);
  }

  // Two inventors of one patent are two people, so a merely similar name continues only one that has gone, once.
  const continued = new Set(found.values());
  const gone = former.filter((each) => !continued.has(each));
  const goneOfType = lookupBy(gone, () => ['']);
  const pairs = next
    .filter((each) => !found.has(each))
    .flatMap((each) => goneOfType(each).map((other) => ({ each, other, score: likeness(other, each) })))
    .filter(({ score }) => score > 0);
  for (const { each, other } of pairs.sort((a, b) => b.score - a.score)) {
    if (found.has(each) || continued.has(other)) continue;
    found.set(each, other);
    continued.add(other);
  }
  return found;
}
