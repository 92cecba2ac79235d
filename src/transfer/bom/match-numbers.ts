import type { Entity } from '../../domain/entity.js';
import { groupedBy } from '../../domain/grouped-by.js';
import type { GraphReader } from '../../graph/graph-store.js';
import type { PartSheet } from '../../graph/queries.js';
import type { Aliases } from '../../link/aliases.js';
import { spellingsNamed } from '../../link/name-lookup.js';
import { orderKeyOf, spellingsOrdered } from '../../link/order-numbers.js';
import { spellingOf } from '../../link/spelling.js';
import { orderKey, partKey } from '../../values/part-number.js';
import { type CatalogueEntry, catalogueOf, inBatches, type ListedOrderNumber } from './catalogue.js';
import { type NearMiss, nearMissesOf } from './near-misses.js';

export type Match = 'order_number' | 'part' | 'near_miss' | 'none';

/** A datasheet that applies to a number. */
export interface MatchedSheet {
  sheet: PartSheet;
  /** Its order rows for that number, one for each package. */
  rows: ListedOrderNumber[];
  /** All its order rows for the number's part. */
  siblings: ListedOrderNumber[];
}

export interface BomLine {
  number: string;
  match: Match;
  part?: Entity;
  /** The datasheets that list the number come first. */
  sheets: MatchedSheet[];
  nearMisses: NearMiss[];
}

const NUMBERS_PER_READ = 500;

/**
 * For each number, the ids of the parts with that name or alias. A number with "+" names none, because the part key
 * would drop the plus, which is significant.
 */
async function partsNamed(store: GraphReader, aliases: Aliases, numbers: readonly string[]): Promise<string[][]> {
  const names = numbers.map((number) => {
    const typed = number.includes('+') ? undefined : spellingOf('Part', number);
    return typed ? [typed, ...aliases.groupsOf(typed).flat()] : [];
  });
  const found = await inBatches(names.flat(), NUMBERS_PER_READ, (batch) => spellingsNamed(store, batch));
  const byKey = groupedBy(found, ({ text }) => partKey(text));
  return names.map((own) => own.flatMap(({ text }) => byKey.get(partKey(text)) ?? []).map(({ entity }) => entity));
}

function sheetsIn({ sheets, listed }: CatalogueEntry, key: string): MatchedSheet[] {
  const bySheet = groupedBy(listed, ({ document }) => document);
  return sheets.map((sheet) => {
    const siblings = bySheet.get(sheet.document) ?? [];
    return { sheet, siblings, rows: siblings.filter((each) => each.key === key) };
  });
}

/** Suffixes differ by maker, so an order number gets only the datasheets that list it. A part's name gets all. */
function lineOf(number: string, named: CatalogueEntry[], ordered: CatalogueEntry[]): BomLine {
  const key = orderKey(number);
  const listing = [...named, ...ordered].flatMap((entry) => sheetsIn(entry, key)).filter(({ rows }) => rows.length > 0);
  const all = [...listing, ...named.flatMap((entry) => sheetsIn(entry, key))];
  const sheets = [...groupedBy(all, ({ sheet }) => sheet.document).values()].map(([first]) => first!);
  // If datasheets assign the number to different parts, the longest name is the most specific.
  const [part] = sheets.map(({ sheet }) => sheet.part).sort((a, b) => b.name.length - a.name.length);
  return { number, match: listing.length ? 'order_number' : part ? 'part' : 'none', part, sheets, nearMisses: [] };
}

/** Matches the numbers of a bill of materials against the graph, ignoring only case, spacing and punctuation. */
export async function matchNumbers(
  store: GraphReader,
  aliases: Aliases,
  numbers: readonly string[],
): Promise<BomLine[]> {
  const distinct = [...new Set(numbers)];
  const [named, spellings] = await Promise.all([
    partsNamed(store, aliases, distinct),
    inBatches(distinct, NUMBERS_PER_READ, (batch) => spellingsOrdered(store, batch)),
  ]);
  const ordered = groupedBy(spellings, orderKeyOf);
  const catalogue = await catalogueOf(store, [...named.flat(), ...spellings.map(({ entity }) => entity)]);
  const entries = (ids: readonly string[]): CatalogueEntry[] =>
    [...new Set(ids)].sort().flatMap((id) => catalogue.get(id) ?? []);
  const lines = distinct.map((number, i) =>
    lineOf(number, entries(named[i]!), entries(ordered.get(orderKey(number))?.map(({ entity }) => entity) ?? [])),
  );

  const unknown = lines.filter(({ match }) => match === 'none');
  const near = await nearMissesOf(
    store,
    unknown.map(({ number }) => number),
  );
  for (const [i, line] of unknown.entries())
    if (near[i]!.length) Object.assign(line, { match: 'near_miss', nearMisses: near[i] });
  const byNumber = new Map(lines.map((line) => [line.number, line]));
  return numbers.map((number) => byNumber.get(number)!);
}
