import {
  allowedEnds,
  type ClassLinks,
  type DeclaredRelation,
  recordKindOf,
  type SubjectType,
} from '../domain/class-links.js';
import type { Spelling } from '../domain/entity.js';
import type { ExtractedDocument } from '../domain/fact.js';
import { groupedBy } from '../domain/grouped-by.js';
import { TEXT_MENTION_RELATIONS } from '../domain/text-mentions.js';
import { withUsSeries } from '../values/us-series.js';
import { withJapaneseYear } from '../values/japanese-number.js';
import type { PatentNumber } from '../values/patent-number.js';
import { withFilingDates } from './filing-dates.js';
import { LinkBuilder, type NamedMention, type SpelledLinks } from './link-builder.js';
import { orderedAs } from './order-numbers.js';
import { personContext } from './person-context.js';
import { patentNumberIn } from './rules/patent.js';
import { spellingOf, UNCERTAIN } from './spelling.js';
import { type HeldValue, heldValues } from './held-values.js';
import { describedParts, describedPatent, type Subject } from './subjects.js';

type Source = Pick<ExtractedDocument, 'id' | 'name' | 'facts' | 'records'>;

const DESCRIBED = { Patent: describedPatent, Part: describedParts };

const MAX_MENTION_RELATIONS = 1000;

/** A series code and a serial number, as only the USPTO prints them. */
const US_APPLICATION = /^\d\d\/\d{3},\d{3}$/;

/** Completes an application number from its filing date. `own` is the patent that prints it. */
function wholeNumber(number: string, office: string, filed: string, own?: PatentNumber): string {
  if (office === 'US') return withUsSeries(number, filed, own?.number.startsWith('D') ?? false);
  return office === 'JP' && own?.office === 'EP' ? withJapaneseYear(number, filed) : number;
}

/** The spelling of a value. A number with no office gets the document as its context, so that it matches no other. */
function spellingFor(fact: HeldValue, facts: HeldValue[], document: string, own?: PatentNumber): Spelling | undefined {
  const type = fact.entityType!;
  if (fact.ambiguous) return spellingOf(type, fact.value, [UNCERTAIN, document]);
  if (type === 'Person') return spellingOf(type, fact.value, personContext(fact, facts, document));
  if (type === 'Organization') return spellingOf(type, fact.value, [fact.role ?? fact.label]);
  if (type === 'Patent')
    return spellingOf(type, fact.value, patentNumberIn(fact.value)?.office ? undefined : [document]);
  if (type !== 'Application') return spellingOf(type, fact.value);
  const isOwn = fact.role === 'application_number';
  const office = fact.qualifiers?.office ?? ((isOwn && own?.office) || (US_APPLICATION.test(fact.value) ? 'US' : ''));
  const filed = isOwn ? facts.find(({ role }) => role === 'filing_date')?.date : fact.qualifiers?.date;
  const number = filed ? wholeNumber(fact.value, office, filed, own) : fact.value;
  const spelling = spellingOf(type, `${office} ${number}`);
  return /^[A-Z]{2}[ T]/.test(spelling?.text ?? '') ? spelling : spellingOf(type, fact.value, [document]);
}

/** States a relation between the mentions at its ends. Two columns of one kind of record are related row by row. */
function relate(links: LinkBuilder, relation: DeclaredRelation, mentionsAt: (end: string) => NamedMention[]): void {
  const { type } = relation;
  const allowed = allowedEnds(type);
  // An applicant may have turned out to be a person, for whom nobody invents.
  const [from, to] = (['from', 'to'] as const).map((end) =>
    mentionsAt(relation[end]).filter(({ spelling }) => allowed?.[end].includes(spelling.type) ?? true),
  );
  if (!recordKindOf(relation.from) || !recordKindOf(relation.to)) return links.relate(from!, type, to!);
  const rows = groupedBy(to!, ({ fact }) => fact!.key);
  for (const cell of from!) links.relate([cell], type, rows.get(cell.fact!.key) ?? []);
}

/** Relates each subject to each text mention. In a catalogue of hundreds of parts, only the first parts are related. */
function relateToMentioned(links: LinkBuilder, subjects: Subject[], mentioned: NamedMention[]): void {
  const related = subjects.slice(0, Math.ceil(MAX_MENTION_RELATIONS / mentioned.length)).map(({ named }) => named);
  for (const each of mentioned)
    links.relate(related, TEXT_MENTION_RELATIONS[each.spelling.type as SubjectType], [each]);
}

/**
 * Builds a document's mentions, statements and spellings from its accepted facts and records, as its class declares.
 * The result depends on no other document.
 */
export function documentLinks(document: Source, declared: ClassLinks): SpelledLinks {
  const { facts, cells, inText } = heldValues(document, declared);
  const number = facts.find(({ role }) => role === 'publication_number');
  const own = number && patentNumberIn(number.value);

  const links = new LinkBuilder();
  const named = new Map<HeldValue, NamedMention>();
  for (const fact of [...facts, ...cells]) {
    const spelling = fact.entityType && spellingFor(fact, facts, document.id, own);
    if (spelling) named.set(fact, links.mention(spelling, fact));
    if (spelling && fact.orderNumber) links.mention(orderedAs(spelling, fact.orderNumber), fact);
  }
  const labelled = (label: string, among: HeldValue[]): NamedMention[] =>
    (recordKindOf(label) ? cells : among)
      .filter((fact) => fact.label === label && named.has(fact))
      .map((fact) => named.get(fact)!);

  const { describes, relations } = declared;
  const subjects = describes ? DESCRIBED[describes](links, named, facts, document) : [];
  // Relations that involve the subject are stated for each subject. The others are stated once, with the first.
  for (const [i, subject] of (subjects.length > 0 ? subjects : [undefined]).entries()) {
    for (const relation of relations) {
      if (![relation.from, relation.to].includes(describes!)) {
        if (i === 0) relate(links, relation, (end) => labelled(end, facts));
      } else if (subject)
        relate(links, relation, (end) => (end === describes ? [subject.named] : labelled(end, subject.facts)));
    }
  }
  const mentioned = inText.flatMap((fact) => {
    const spelling = spellingFor(fact, facts, document.id, own);
    return spelling ? links.mention(spelling, fact) : [];
  });
  relateToMentioned(links, subjects, mentioned);
  const built = links.build();
  return { ...built, statements: withFilingDates(built.statements, facts) };
}
