import type { ParameterKey } from '../../domain/document-class.js';
import type { GraphReader } from '../../graph/graph-store.js';
import type { Position } from '../../graph/queries.js';
import { figureFor, mainFigure } from '../../parametric/main-figures.js';
import { inEachPackage } from '../../parametric/packages.js';
import { factOf, type PartProfile, readProfiles } from '../../parametric/profile.js';
import type { Vocabulary } from '../../parametric/vocabulary.js';
import { figuresOf } from '../../search/parameters/figures.js';

export interface PartsTable {
  vocabulary: Vocabulary;
  /** Only the parts of this category. */
  category?: string;
}

export type PartLine = Record<string, string | number | undefined>;

const DATASHEETS_PER_BATCH = 1000;
const LEADING_COLUMNS = ['part', 'maker', 'category', 'package', 'description', 'revision', 'documentName', 'document'];

const header = (key: string, what: string, unit = ''): string => `${key} ${what}${unit && ` (${unit})`}`;

const headersOf = ({ name, units }: ParameterKey): string[] => [
  ...(units.length > 0 ? units : ['']).flatMap((unit) =>
    ['min', 'typ', 'max', 'absolute max'].map((limit) => header(name, limit, unit)),
  ),
  header(name, 'conditions'),
  header(name, 'confidence'),
];

/**
 * A key's cells. They come from one row of the datasheet, so that they share their conditions. The absolute maximum of
 * an operating range is the exception, since it is in another table.
 */
function cellsOf(profile: PartProfile, key: ParameterKey): PartLine {
  const cells: PartLine = {};
  const { row } = mainFigure(profile, key) ?? figureFor(profile, key, 'max') ?? figureFor(profile, key, 'min') ?? {};
  if (row) {
    for (const { limit, unit, value } of Object.values(figuresOf(row, key)))
      cells[header(key.name, limit, unit)] = value;
    if (row.columns.conditions) cells[header(key.name, 'conditions')] = row.columns.conditions;
    cells[header(key.name, 'confidence')] = Number(row.confidence.toFixed(2));
  }
  const absoluteMax = key.operating && figureFor(profile, key, 'max', 'absolute');
  if (absoluteMax) cells[header(key.name, 'absolute max', absoluteMax.unit)] = absoluteMax.value;
  return cells;
}

function linesOf(whole: PartProfile, documentName: string | undefined): PartLine[] {
  const { sheet, vocabulary, category, maker, headline, facts, parameters } = whole;
  const given = new Set(parameters.flatMap(({ columns }) => columns.keys ?? []));
  const keys = [...new Set([...given].flatMap((key) => vocabulary.synonyms(key, [category])))];
  return inEachPackage(whole).map(({ name, profile }) =>
    Object.assign(
      { part: sheet.part.name, maker: maker?.name, category, package: name, description: headline },
      { revision: factOf(facts, 'revision')?.value, documentName, document: sheet.document },
      ...keys.map((key) => cellsOf(profile, vocabulary.key(key))),
    ),
  );
}

/** One line for each part of each datasheet in each of its packages, by part number. */
export async function* partLines(store: GraphReader, { vocabulary, category }: PartsTable): AsyncGenerator<PartLine[]> {
  const filter = { ratings: category === undefined ? [] : [{ label: 'category', value: category }] };
  const selection = { keys: [...vocabulary.keys.keys()], labels: ['revision'], brief: true };
  for (let [after, hasMore]: [Position | undefined, boolean] = [undefined, true]; hasMore;) {
    const listing = await store.findPartSheets(filter, undefined, { first: DATASHEETS_PER_BATCH, after });
    const sheets = listing.items.map(({ item }) => item);
    const documents = await store.documents(sheets.map(({ document }) => document));
    const profiles = await readProfiles(store, vocabulary, sheets, selection);
    yield profiles.flatMap((profile, i) => linesOf(profile, documents[i]?.name));
    [after, hasMore] = [listing.items.at(-1)?.position, listing.hasMore];
  }
}

/** The columns that any part fills, in the class file's order. Finding them takes an extra pass over the parts. */
export async function partColumns(store: GraphReader, table: PartsTable): Promise<string[]> {
  const filled = new Set<string>();
  for await (const lines of partLines(store, table))
    for (const line of lines) for (const name in line) filled.add(name);
  return [
    ...LEADING_COLUMNS,
    ...[...table.vocabulary.keys.values()].flatMap(headersOf).filter((name) => filled.has(name)),
  ];
}
