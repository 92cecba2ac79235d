import type { Entity } from '../domain/entity.js';
import { groupedBy } from '../domain/grouped-by.js';
import { isTextMention } from '../domain/text-mentions.js';
import { mapInSlices } from '../domain/time-slices.js';
import type { GraphReader } from '../graph/graph-store.js';
import { EVERY_ITEM } from '../graph/listing.js';
import type { FactField, PartSheet, RecordField, RecordFilter, StoredFact } from '../graph/queries.js';
import type { PinRow, ParameterRow } from '../search/parameters/row.js';
import { partKey } from '../values/part-number.js';
import { DatasheetRows } from './datasheet-rows.js';
import type { Vocabulary } from './vocabulary.js';

/** The facts and rows of a part sheet, as far as they were selected. Rejected ones are left out. */
export interface PartProfile {
  vocabulary: Vocabulary;
  sheet: PartSheet;
  category?: string;
  headline?: string;
  maker?: Entity;
  packages: Entity[];
  /** The facts that name the datasheet's packages, those of its other parts included. */
  packageFacts: StoredFact[];
  /** The facts of the whole datasheet, for all its parts. */
  datasheetFacts: StoredFact[];
  facts: StoredFact[];
  parameters: ParameterRow[];
  pins: PinRow[];
}

export interface ProfileSelection {
  /** Only the parameters with these keys, or with synonyms of them. */
  keys?: readonly string[];
  /** Only these labels, beside those that every profile has. */
  labels?: readonly string[];
  pins?: boolean;
  /** Leaves out what is needed only for display, such as boxes and printed text. */
  brief?: boolean;
  /** Keeps the dates, measures and confidences of brief facts. */
  withMeasures?: boolean;
}

const BRIEF_FACT: FactField[] = ['value', 'entity', 'replaces', 'packages'];
const MEASURED_FACT: FactField[] = [...BRIEF_FACT, 'date', 'quantity', 'confidence'];
const BRIEF_ROW: RecordField[] = [
  ...(['section', 'name', 'symbol', 'keys', 'conditions', 'testConditions', 'confidence'] as const),
  ...(['min', 'typ', 'max', 'unit', 'parts', 'packages', 'page'] as const),
];
/** Selecting any of these also returns a pin's other columns. */
const BRIEF_PIN: RecordField[] = ['name', 'parts'];

/** Reading this many datasheets' rows takes some tens of milliseconds, and little memory. */
const DOCUMENTS_PER_READ = { withKeys: 200, whole: 40 };

export const factOf = (facts: readonly StoredFact[], label: string): StoredFact | undefined =>
  facts.find((fact) => fact.label === label);

const namesParts = ({ columns }: ParameterRow | PinRow): boolean => Boolean(columns.parts);

/** Returns a function that picks a part's own parameters and pins from those of one document. */
function ownRowsIn(vocabulary: Vocabulary, stated: StoredFact[], rows: ParameterRow[], pins: PinRow[]) {
  const models = stated.filter((fact) => fact.entity?.type === 'Part' && !isTextMention(fact));
  const modelsByPart = groupedBy(models, ({ entity }) => entity!.id);
  const titled = new Set(models.map(({ value }) => partKey(value)));
  const [datasheetRows, limitedPins] = [
    new DatasheetRows(rows, titled, vocabulary),
    new DatasheetRows(pins.filter(namesParts), titled),
  ];
  return (part: Entity): Pick<PartProfile, 'parameters' | 'pins'> => {
    // Rows use the printed name, even if the part has since been corrected or merged.
    const printed = modelsByPart.get(part.id)?.flatMap(({ value, replaces }) => [value, replaces ?? value]) ?? [];
    const ownPins = new Set(limitedPins.of([part.name, ...printed]));
    return {
      parameters: datasheetRows.of([part.name, ...printed]),
      pins: pins.filter((pin) => !namesParts(pin) || ownPins.has(pin)),
    };
  };
}

/** Returns a function that builds the profile of any part of one document. */
function builderFor(vocabulary: Vocabulary, stated: StoredFact[], rows: ParameterRow[], pins: PinRow[]) {
  const packageFacts = stated.filter(({ entity }) => entity?.type === 'Package');
  const places = new Map(stated.map(({ id }, place) => [id, place]));
  const ownRows =
    rows.some(namesParts) || pins.some(namesParts) ? ownRowsIn(vocabulary, stated, rows, pins) : undefined;
  return (sheet: PartSheet): PartProfile => {
    const own = sheet.facts.map((id) => places.get(id)).filter((place) => place !== undefined);
    const facts = own.sort((a, b) => a - b).map((place) => stated[place]!);
    const packages: Entity[] = [];
    for (const { entity } of facts)
      if (entity?.type === 'Package' && !packages.some(({ id }) => id === entity.id)) packages.push(entity);
    const found = ownRows?.(sheet.part);
    return {
      vocabulary,
      sheet,
      category: factOf(facts, 'category')?.value,
      headline: factOf(facts, 'type')?.value,
      maker: facts.find(({ entity }) => entity?.type === 'Organization')?.entity ?? undefined,
      packages,
      packageFacts,
      datasheetFacts: stated,
      facts,
      parameters: found?.parameters ?? rows,
      pins: found?.pins ?? pins,
    };
  };
}

/** A shortcut that needs no facts. It works only if every row applies to all parts and packages. */
export function profileOfRows(vocabulary: Vocabulary, sheet: PartSheet, rows: ParameterRow[], category?: string) {
  if (rows.some(({ columns }) => columns.parts?.length || columns.packages?.length)) return undefined;
  const profile: PartProfile = {
    vocabulary,
    sheet,
    category,
    packages: [],
    packageFacts: [],
    datasheetFacts: [],
    facts: [],
    parameters: rows,
    pins: [],
  };
  return profile;
}

/** The profiles of these datasheets in batches of bounded size. All the parts of one document are in the same batch. */
export async function* profileBatches(
  store: GraphReader,
  vocabulary: Vocabulary,
  sheets: readonly PartSheet[],
  { keys, labels, pins = false, brief = false, withMeasures = false }: ProfileSelection = {},
): AsyncGenerator<PartProfile[]> {
  const naming = vocabulary.labels.filter(({ entity }) => entity && entity !== 'Patent').map(({ name }) => name);
  const factSelection = {
    labels: labels && ['category', 'type', ...naming, ...labels],
    fields: brief ? (withMeasures ? MEASURED_FACT : BRIEF_FACT) : undefined,
  };
  const filter = { kind: 'parameters', held: true, keys: keys?.flatMap((key) => vocabulary.synonyms(key)) };
  const recordsOf = async (ids: string[], wanted: RecordFilter, fields?: RecordField[]) =>
    (await store.recordsOf(ids, wanted, EVERY_ITEM, fields)).map(({ items }) => items.map(({ item }) => item));
  const byDocument = [...groupedBy(sheets, ({ document }) => document)];
  const size = keys ? DOCUMENTS_PER_READ.withKeys : DOCUMENTS_PER_READ.whole;
  for (let start = 0; start < byDocument.length; start += size) {
    const batch = byDocument.slice(start, start + size);
    const ids = batch.map(([document]) => document);
    const [facts, rows, pinRows] = await Promise.all([
      store.factsOf(ids, 'held', factSelection),
      filter.keys && (brief || filter.keys.length === 0)
        ? store.keyRowsOf(ids, filter.keys)
        : recordsOf(ids, filter, brief ? BRIEF_ROW : undefined),
      pins ? recordsOf(ids, { kind: 'pins', held: true }, brief ? BRIEF_PIN : undefined) : [],
    ]);
    const builders = new Map(ids.map((id, i) => [id, builderFor(vocabulary, facts[i]!, rows[i]!, pinRows[i] ?? [])]));
    const parts = batch.flatMap(([, own]) => own);
    yield mapInSlices(parts, (sheet) => builders.get(sheet.document)!(sheet));
  }
}

/** The same parts with the rows of other keys. Their facts are not read again. */
export async function withKeys(store: GraphReader, profiles: readonly PartProfile[], keys: readonly string[]) {
  const documents = [...groupedBy(profiles, ({ sheet }) => sheet.document)];
  const read = keys.flatMap((key) => profiles[0]?.vocabulary.synonyms(key) ?? []);
  const ids = documents.map(([id]) => id);
  const rows = await store.keyRowsOf(ids, read);
  const made = await mapInSlices([...documents.entries()], ([at, [, own]]) => {
    const profileOf = builderFor(own[0]!.vocabulary, own[0]!.datasheetFacts, rows[at]!, []);
    return own.map(({ sheet }) => profileOf(sheet));
  });
  return made.flat();
}

/** One profile for each datasheet, in the same order. */
export async function readProfiles(...query: Parameters<typeof profileBatches>): Promise<PartProfile[]> {
  const profiles = new Map<PartSheet, PartProfile>();
  for await (const batch of profileBatches(...query)) for (const profile of batch) profiles.set(profile.sheet, profile);
  return query[2].map((sheet) => profiles.get(sheet)!);
}
