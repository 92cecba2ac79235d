// Extracted documents made up from their number alone, so that a graph of any size can be made again or grown.
import { createHash } from 'node:crypto';
import type { EntityType, ExtractedDocument, Fact } from '#dist/domain/fact.js';
import type { RawPage } from '#dist/domain/page.js';
import { Random } from '#dist/domain/random.js';

/** Every fifth document is a datasheet, and company 0 holds an eighth of the patents: 10,000 in 100,000 documents. */
const DATASHEET_EVERY = 5;
const GIANT_EVERY = 8;
const POOLS = { companies: 20_000, firms: 800, makers: 200, parts: 40_000, classes: 6_000, words: 30_000 };
/** The patents among the first so many documents are one family of a thousand, each with up to five parents. */
const [LARGE_FAMILY, PARENTS] = [1250, 5];
const RUNNERS_UP = 3;
const WORDS_A_PAGE = 400;
/** A page that is only there to give a graph its size. */
const WORDS_A_SHORT_PAGE = 40;

const SYLLABLES = [...'bdfgkmprstvz'].flatMap((consonant) => [...'aeiou'].map((vowel) => consonant + vowel));
const GIVEN_NAMES =
  'Anna Boris Carla David Elena Farid Grace Hiroshi Ingrid Jorge Karin Lars Maria Nikhil Olga Peter'.split(' ');
const TRADES = ['Semiconductor', 'Technologies', 'Instruments', 'Systems', 'Electronics', 'Medical'];
const FORMS = ['Inc.', 'Incorporated', 'INC'];
const PACKAGES = 'SOT-23 SOD-123 SOT-323 DO-41 SMA TO-92 SOD-323 DO-35 SMB TO-220 SOT-89 SMC'.split(' ');

/** A made-up word for each number. The multiplier keeps neighbours from looking like each other's misprints. */
export function word(number: number, syllables = 4) {
  let rest = (number * 7_919_993 + 12_345) % SYLLABLES.length ** syllables;
  let text = '';
  for (let i = 0; i < syllables; i++, rest = Math.floor(rest / SYLLABLES.length))
    text += SYLLABLES[rest % SYLLABLES.length];
  return text;
}
export const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** From 0, by Zipf's law: the k-th comes up in proportion to 1/(k + flatness). */
const skewed = (random: Random, size: number, flatness = 5) =>
  Math.floor(flatness * ((size / flatness + 1) ** random.next() - 1));
const some = <T>(count: number, make: () => T) => [...new Set(Array.from({ length: count }, make))];

export const proseWord = (number: number) => word(number, 3);
const prose = (random: Random, count: number) =>
  Array.from({ length: count }, () => proseWord(skewed(random, POOLS.words))).join(' ');

const companyName = (company: number, form = 0) =>
  `${capital(word(company))} ${TRADES[company % TRADES.length]}, ${FORMS[form]}`;
const patentNumber = (index: number) => `US${6_000_000 + index}B2`;
const partNumber = (part: number) => `${word(part % 97, 1).toUpperCase()}${1000 + part}`;
const personName = (person: number) =>
  `${GIVEN_NAMES[person % GIVEN_NAMES.length]} ${'ABCDEFG'[person % 7]}. ${capital(word(person, 5))}`;
const ipcCode = (code: number) =>
  `${'HGABC'[code % 5]}0${1 + (code % 7)}${'BCDFGHJKLMN'[code % 11]} ${1 + (code % 47)}/${10 + (code % 89)}`;
const isoDate = (days: number) => new Date(Date.UTC(1995, 0, days)).toISOString().slice(0, 10);

export const documentId = (index: number) => createHash('sha256').update(`document ${index}`).digest('hex');
const isPatent = (index: number) => index % DATASHEET_EVERY !== 0;

function printedCompany(random: Random, company: number) {
  const name = companyName(company, random.chance(0.7) ? 0 : random.integer(1, FORMS.length - 1));
  return random.chance(0.2) ? name.toUpperCase() : name;
}

// One patent in four is the grant of the application before it.
const filingOf = (index: number) => (index % DATASHEET_EVERY === 2 ? index - 1 : index);
const applicationNumber = (filing: number) =>
  `${10 + Math.floor(filing / 1e6)}/${(1e6 + (filing % 1e6)).toLocaleString('en-US').slice(2)}`;

function parentsOf(index: number) {
  const random = new Random(index);
  const earlier = index < LARGE_FAMILY && index > 1 ? some(PARENTS, () => random.integer(1, index - 1)) : [];
  return [...new Set(earlier.filter(isPatent).map(filingOf))].filter((filing) => filing !== filingOf(index));
}

/** By label. */
type Fields = Record<string, (Pick<Fact, 'value'> & Partial<Fact>)[]>;

function patentFields(random: Random, index: number): Fields {
  const filing = filingOf(index);
  const shared = new Random(filing * 31 + 7);
  const giant = Math.floor(filing / DATASHEET_EVERY) % GIANT_EVERY === 0;
  const company = giant ? 0 : 1 + skewed(shared, POOLS.companies);
  const staff = Math.ceil(8000 / (company + 1)) + 4;
  const filed = shared.integer(1, 9000);
  const named = (entityType: EntityType, values: string[], more?: Partial<Fact>) =>
    values.map((value) => ({ value, entityType, ...more }));
  const dated = (days: number) => [{ value: isoDate(days), date: isoDate(days) }];
  const cited = () =>
    random.chance(0.5) ? patentNumber(skewed(random, index, 50)) : `US${random.integer(3e6, 5.9e6)}`;
  const abstract = prose(shared, 60);
  return {
    title: [{ value: capital(prose(shared, 6)) }],
    applicant: named('Organization', [printedCompany(random, company)]),
    inventor: named(
      'Person',
      some(shared.integer(1, 4), () => personName(company * 10_007 + skewed(shared, staff, 400))),
    ),
    representative: named('Organization', [`${capital(word(100_000 + skewed(shared, POOLS.firms)))} & Partners LLP`]),
    filing_date: dated(filed),
    application_number: named('Application', [applicationNumber(filing)]),
    parent_application: named('Application', parentsOf(index).map(applicationNumber), { confidence: 0.99 }),
    publication_date: dated(filed + random.integer(500, 1500)),
    publication_number: named('Patent', [patentNumber(index)]),
    priority: named('Application', shared.chance(0.4) ? [`2004-${100_000 + filing}`] : [], {
      qualifiers: { office: 'JP' },
    }),
    classification: named(
      'IpcClass',
      some(shared.integer(1, 3), () => ipcCode(skewed(shared, POOLS.classes))),
    ),
    abstract_first_line: [{ value: abstract.slice(0, 62) }],
    abstract: [{ value: abstract }],
    cited_patent: named('Patent', some(random.integer(0, 6), cited)),
  };
}

function datasheetFields(random: Random): Fields {
  const first = skewed(random, POOLS.parts, 200);
  const parts = Array.from({ length: random.pick([1, 1, 2, 4]) }, (_, i) => partNumber(first + i));
  const rated = (min: number, max: number, unit: string, more?: Partial<Fact>) => ({
    value: min === max ? `${max} ${unit}` : `${min} to ${max} ${unit}`,
    quantity: { min, max, unit },
    ...more,
  });
  const figure = (choices: number[], unit: string, more?: Partial<Fact>) => {
    const chosen = random.pick(choices);
    return rated(chosen, chosen, unit, more);
  };
  return {
    manufacturer: [{ value: printedCompany(random, skewed(random, POOLS.makers)), entityType: 'Organization' }],
    model: parts.map((value) => ({ value, entityType: 'Part' })),
    type: [{ value: capital(prose(random, 4)) }],
    case: [{ value: PACKAGES[skewed(random, PACKAGES.length, 2)]!, entityType: 'Package' }],
    voltage: parts.map((part, i) => figure([20 + i, 45 + i, 75 + i, 100 + i, 600 + i], 'V', { parts: [part] })),
    current: [figure([0.1, 0.2, 0.5, 1, 3], 'A')],
    forward_voltage: [figure([0.45, 0.9, 1, 1.25], 'V')],
    power_dissipation: [figure([0.2, 0.25, 0.3, 0.35, 0.5, 1], 'W')],
    thermal_resistance: [figure([125, 357, 500, 625], 'K/W')],
    weight: [figure([0.008, 0.01, 0.3], 'g')],
    storage_temperature: [rated(-55, random.pick([150, 150, 175]), '°C')],
  };
}

const fraction = (random: Random) => random.integer(1, 9000) / 1e4;
const box = (random: Random) => ({
  x: fraction(random),
  y: fraction(random),
  width: fraction(random) / 10,
  height: 0.0125,
});

function factsOf(random: Random, fields: Fields, whole: boolean): Fact[] {
  return Object.entries(fields).flatMap(([label, values]) => {
    const runnersUp = Array.from({ length: whole ? RUNNERS_UP : 0 }, () => ({ value: prose(random, 2) }));
    return [...values, ...runnersUp].map((value, index) => {
      const accepted = index < values.length;
      const confidence = accepted ? 1 - 0.5 * random.next() ** 6 : 0.3 * random.next() ** 3;
      const score = accepted ? random.between(1, 9) : random.between(-9, 0);
      return {
        label,
        text: value.value,
        confidence,
        ...value,
        score,
        rank: index + 1,
        status: accepted ? 'accepted' : 'candidate',
        page: 1,
        box: box(random),
      };
    });
  });
}

function pageOf(random: Random, text: string): RawPage & { text: string } {
  const words = text.split(' ').map((text, i) => ({
    text,
    box: {
      x: 50 + (i % 12) * 42 + random.next(),
      y: 60 + Math.floor(i / 12) * 12,
      width: text.length * random.between(4, 5),
      height: 9.5,
    },
    confidence: 1,
  }));
  return {
    number: 1,
    width: 612,
    height: 792,
    source: 'text',
    words,
    rules: [],
    toDisplay: [1 / 612, 0, 0, 1 / 792, 0, 0],
    text,
  };
}

export type GeneratedDocument = Omit<ExtractedDocument, 'pages'> & { pages: (RawPage & { text: string })[] };

/**
 * The graph stores no layout, so generated pages have none, though `ExtractedDocument` declares it. This is the one
 * place that says so to the compiler.
 */
export const asExtracted = (document: GeneratedDocument) => document as unknown as ExtractedDocument;

/** A `whole` document has a full page and three runners-up for each label: about 55 facts. Others have 17 or so. */
export function generatedDocument(index: number, whole: boolean): GeneratedDocument {
  const random = new Random(index * 2_654_435_761);
  const fields = isPatent(index) ? patentFields(random, index) : datasheetFields(random);
  const id = documentId(index);
  return {
    id,
    name: `${id.slice(0, 6)}-${index}.pdf`,
    mediaType: 'application/pdf',
    class: isPatent(index) ? 'patent' : 'datasheet',
    facts: factsOf(random, fields, whole),
    pages: [pageOf(random, prose(random, whole ? WORDS_A_PAGE : WORDS_A_SHORT_PAGE))],
  };
}
