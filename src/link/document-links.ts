import { type DocumentLinks, factKey } from '../domain/document-graph.js';
import type { Spelling } from '../domain/entity.js';
import type { ExtractedDocument, Fact } from '../domain/fact.js';
import { withUsSeries } from '../values/application-number.js';
import { findPackageNames, packageKey } from '../values/package.js';
import { partKey } from '../values/part-number.js';
import { type PatentNumber, readPatentNumber } from '../values/patent-number.js';
import { LinkBuilder, type Named } from './link-builder.js';
import { withPartiesTyped } from './party.js';
import { personContext } from './person-context.js';
import { anchorOf, spellingOf, UNCERTAIN } from './spelling.js';

type Source = Pick<ExtractedDocument, 'id' | 'name' | 'class' | 'facts'>;

/** The mentions that one label's facts make. */
type Labelled = (label: string) => Named[];

/** A series code and a serial number, as only the USPTO prints them. */
const US_APPLICATION = /^\d\d\/\d{3},\d{3}$/;

/** A number with no office could be any office's, so it names something in this document alone. */
function spellingFor(fact: Fact, facts: Fact[], document: string, own?: PatentNumber): Spelling | undefined {
  const type = fact.entityType!;
  if (fact.ambiguous) return spellingOf(type, fact.value, [UNCERTAIN, document]);
  if (type === 'Person') return spellingOf(type, fact.value, personContext(fact, facts, document));
  if (type === 'Organization') return spellingOf(type, fact.value, [fact.label]);
  if (type === 'Patent')
    return spellingOf(type, fact.value, readPatentNumber(fact.value)?.office ? undefined : [document]);
  if (type !== 'Application') return spellingOf(type, fact.value);
  const isOwn = fact.label === 'application_number';
  const office = fact.qualifiers?.office ?? ((isOwn && own?.office) || (US_APPLICATION.test(fact.value) ? 'US' : ''));
  const filed = isOwn ? facts.find(({ label }) => label === 'filing_date')?.date : fact.qualifiers?.date;
  const isDesign = own?.number.startsWith('D') ?? false;
  const number = office === 'US' && filed ? withUsSeries(fact.value, filed, isDesign) : fact.value;
  const spelling = spellingOf(type, `${office} ${number}`);
  return /^[A-Z]{2}[ T]/.test(spelling?.text ?? '') ? spelling : spellingOf(type, fact.value, [document]);
}

function linkPatent(links: LinkBuilder, labelled: Labelled, facts: Fact[], { id, name }: Source): void {
  const find = (label: string): Fact | undefined => facts.find((fact) => fact.label === label);
  // A page whose number is unreadable still describes a patent, with a holder and inventors.
  const unnumbered = (): Spelling =>
    spellingOf('Patent', find('title')?.value ?? name, [id]) ?? spellingOf('Patent', id, [id])!;
  const patent = [labelled('publication_number')[0] ?? links.mention(unnumbered())];
  const filed = find('filing_date')?.date;
  Object.assign(patent[0]!.mention, { describes: true }, filed && { filed });

  const applicants = labelled('applicant');
  links.relate(applicants, 'HOLDS', patent);
  links.relate(labelled('inventor'), 'INVENTED', patent);
  links.relate(
    labelled('inventor'),
    'INVENTED_FOR',
    applicants.filter(({ spelling }) => spelling.type === 'Organization'),
  );
  links.relate(labelled('representative'), 'REPRESENTS', patent);
  links.relate(labelled('application_number'), 'PUBLISHED_AS', patent);
  links.relate(patent, 'CITES', labelled('cited_patent'));
  links.relate(patent, 'CLAIMS_PRIORITY', labelled('priority'));
  links.relate(patent, 'CLASSIFIED_AS', labelled('classification'));
}

interface SheetPart {
  part: Named;
  own: Fact[];
}

/**
 * The column BC237 also holds for the title's BC237B, and 1N4004 for 1N4004-E3. It does not where another suffix of that
 * stem has figures of its own, since the suffixes then matter.
 */
function withStemFigures(parts: SheetPart[]): SheetPart[] {
  const tabled = parts
    .map(({ part, own }) => ({ key: partKey(part.spelling.text), figures: own.filter(({ quantity }) => quantity) }))
    .filter(({ figures }) => figures.length > 0);
  const addsSuffix = (key: string, stem: string): boolean =>
    key.startsWith(stem) && /\p{L}/u.test(key.charAt(stem.length));
  return parts.map(({ part, own }) => {
    const key = partKey(part.spelling.text);
    const stem = own.length > 0 ? undefined : tabled.find((other) => addsSuffix(key, other.key));
    return { part, own: stem && !tabled.some((other) => addsSuffix(other.key, stem.key)) ? stem.figures : own };
  });
}

/** A sheet's parts, from its title and from its columns, each with the facts that are printed for it alone. */
function partsOf(links: LinkBuilder, titled: Named[], facts: Fact[]): SheetPart[] {
  const keyOf = (spelling: Spelling): string => (anchorOf(spelling) ?? spelling).id;
  const parts = new Map(titled.map((part) => [keyOf(part.spelling), { part, own: [] as Fact[] }]));
  for (const fact of facts) {
    for (const spelling of fact.parts?.flatMap((name) => spellingOf('Part', name) ?? []) ?? []) {
      const key = keyOf(spelling);
      if (!parts.has(key)) parts.set(key, { part: { ...links.mention(spelling), fact }, own: [] });
      parts.get(key)!.own.push(fact);
    }
  }
  return withStemFigures([...parts.values()]);
}

/** Whether these facts name different standard outlines, and not just one with its variants, as TO-220 and TO-220AB. */
function nameSeveralOutlines(packages: Fact[]): boolean {
  const keys = packages.flatMap(({ value }) => (findPackageNames(value).length > 0 ? packageKey(value) : [])).sort();
  return keys.some((key) => !key.startsWith(keys[0]!));
}

function linkParts(links: LinkBuilder, named: Map<Fact, Named>, facts: Fact[]): void {
  const parts = partsOf(
    links,
    [...named.values()].filter(({ spelling }) => spelling.type === 'Part'),
    facts,
  );
  // "50 to 1000 V" on a family's sheet spans its parts, and is the rating of none of them.
  // So it is with several packages, where nothing says which part comes in which.
  const overall = facts.filter((fact) => !fact.parts?.length && fact.entityType !== 'Part');
  const severalOutlines = nameSeveralOutlines(overall.filter(({ label }) => label === 'case'));
  const spansFamily = ({ label, quantity }: Fact): boolean =>
    label === 'case' ? severalOutlines : label === 'voltage' && quantity?.min !== quantity?.max;
  const shared = overall.filter((fact) => parts.length === 1 || !spansFamily(fact));
  for (const { part, own } of parts) {
    const isOverridden = (fact: Fact): boolean =>
      own.some((other) => other.label === fact.label && other.qualifiers?.condition === fact.qualifiers?.condition);
    const ratings = [...new Set(own), ...shared.filter((fact) => !isOverridden(fact))];
    const labelled: Labelled = (label) => ratings.flatMap((fact) => (fact.label === label && named.get(fact)) || []);
    Object.assign(part.mention, {
      describes: true,
      ratings: ratings.filter(({ entityType }) => entityType !== 'Patent').map(factKey),
    });
    links.relate(labelled('manufacturer'), 'MAKES', [part]);
    links.relate([part], 'PACKAGED_AS', labelled('case'));
    links.relate([part], 'PROTECTED_BY', labelled('cited_patent'));
  }
}

/** The mentions and relations that a document's accepted facts make, and their spellings. No other document matters. */
export function documentLinks(document: Source): DocumentLinks & { spellings: Spelling[] } {
  const stated = document.facts.filter(({ status }) => status === 'accepted' || status === 'confirmed');
  const facts = withPartiesTyped(stated).sort((a, b) =>
    a.label === b.label ? a.rank - b.rank : a.label < b.label ? -1 : 1,
  );
  const number = facts.find(({ label }) => label === 'publication_number');
  const own = number && readPatentNumber(number.value);

  const links = new LinkBuilder();
  const named = new Map<Fact, Named>();
  for (const fact of facts) {
    const spelling = fact.entityType && spellingFor(fact, facts, document.id, own);
    if (spelling) named.set(fact, links.mention(spelling, fact));
  }
  const labelled: Labelled = (label) => [...named].filter(([fact]) => fact.label === label).map(([, each]) => each);
  if (document.class === 'patent') linkPatent(links, labelled, facts, document);
  else linkParts(links, named, facts);
  return links.build();
}
