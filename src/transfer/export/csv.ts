import { stringify } from 'csv-stringify/sync';
import { CSV_OPTIONS, SIGNED_NUMBER_OPTIONS } from './csv-options.js';
import type { DecisionItem } from './decisions.js';
import { FACT_PROPERTIES, propertiesOf, ROW_PROPERTIES } from './properties.js';
import type { GraphItem } from './items.js';

/** What CSV and JSON Lines can hold. */
export type FlatItem = GraphItem | DecisionItem;

const COLUMNS: Record<FlatItem['record'], string[]> = {
  decision: ['id', 'kind', 'decidedAt', 'side', 'spellings', 'entities', 'value'],
  document: ['id', 'name', 'mediaType', 'class', 'pageCount'],
  entity: ['id', 'type', 'name', 'spellings'],
  fact: ['document', 'documentName', ...Object.keys(FACT_PROPERTIES), 'entity.id', 'entity.type', 'entity.name'],
  row: ['id', 'document', 'documentName'],
  relation: [
    'from.id',
    'from.type',
    'from.name',
    'type',
    'to.id',
    'to.type',
    'to.name',
    'confidence',
    'document',
    'facts',
    'date',
    'source',
  ],
};

function flatten(item: FlatItem, classColumns: readonly string[]): object {
  if (item.record === 'fact') return { ...item, ...propertiesOf(item) };
  if (item.record !== 'row') return item;
  // A class's column with the name of a property, such as "label", replaces that property, even if it is empty.
  const columns = Object.fromEntries(classColumns.map((name) => [name, item.columns[name]]));
  return { ...item, ...propertiesOf(item), ...columns };
}

/** The byte order mark makes Excel read a file as UTF-8. */
const headerLine = (columns: string[]): string => stringify([columns], { ...CSV_OPTIONS, bom: true });

/** CSV of objects keyed by column. Not through the `columns` option, which takes a dot in a name for a path. */
export async function* plainCsv(
  batches: AsyncIterable<Record<string, unknown>[]>,
  columns: string[],
): AsyncGenerator<string> {
  yield headerLine(columns);
  for await (const lines of batches)
    yield stringify(
      lines.map((line) => columns.map((name) => line[name])),
      CSV_OPTIONS,
    );
}

/** CSV of the items of one kind. For rows, `classColumns` are the columns that their class defines. */
export async function* csv(
  batches: AsyncIterable<FlatItem[]>,
  kind: FlatItem['record'],
  classColumns: string[] = [],
): AsyncGenerator<string> {
  const columns =
    kind === 'row' ? [...new Set([...COLUMNS.row, ...classColumns, ...Object.keys(ROW_PROPERTIES)])] : COLUMNS[kind];
  yield headerLine(columns);
  for await (const items of batches) {
    yield stringify(
      items.map((item) => flatten(item, classColumns)),
      { ...(kind === 'row' ? SIGNED_NUMBER_OPTIONS : CSV_OPTIONS), columns },
    );
  }
}
