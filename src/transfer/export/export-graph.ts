import type { RecordKind as RowKind } from '../../domain/document-class.js';
import type { GraphStore } from '../../graph/graph-store.js';
import { csv, type FlatItem, plainCsv } from './csv.js';
import { decisionItems } from './decisions.js';
import { graphml } from './graphml.js';
import { partColumns, partLines, type PartsTable } from './parts-table.js';
import { columnsOf } from './properties.js';
import { type GraphItem, type ItemKind, itemsOf } from './items.js';
import { turtle } from './turtle.js';

export interface ExportOptions {
  format: 'csv' | 'jsonl' | 'graphml' | 'turtle';
  /**
   * For CSV and JSON Lines: one kind of item, or the record kinds that classes define under one name. CSV holds a
   * single kind, by default facts.
   */
  only?: Exclude<FlatItem['record'], 'row'> | readonly [RowKind, ...RowKind[]];
  /** Whether to include the facts and rows that were not accepted. */
  candidates?: boolean;
}

const ALL_KINDS: ItemKind[] = ['entity', 'document', 'fact', 'row', 'relation'];

async function* jsonl(batches: AsyncIterable<object[]>): AsyncGenerator<string> {
  for await (const items of batches) yield items.map((item) => `${JSON.stringify(item)}\n`).join('');
}

/** Items of different kinds refer to each other, so they are read from a snapshot. On Neo4j that blocks writers. */
async function* snapshotItems(store: GraphStore, candidates: boolean): AsyncGenerator<GraphItem[]> {
  const snapshot = await store.snapshot();
  try {
    yield* itemsOf(snapshot, { kinds: ALL_KINDS, candidates });
  } finally {
    await snapshot.release();
  }
}

async function* rowsOf(store: GraphStore, { name }: RowKind, candidates: boolean): AsyncGenerator<GraphItem[]> {
  for await (const rows of itemsOf(store, { kinds: ['row'], candidates }))
    yield rows.filter((row) => row.record === 'row' && row.kind === name);
}

/** The table of parts by parameters. It is not read from a snapshot. */
export async function* exportParts(
  store: GraphStore,
  format: 'csv' | 'jsonl',
  table: PartsTable,
): AsyncGenerator<string> {
  const lines = partLines(store, table);
  yield* format === 'csv' ? plainCsv(lines, await partColumns(store, table)) : jsonl(lines);
}

/**
 * The graph as chunks of text, with at most one batch of documents in memory. Only an export of all kinds is a
 * snapshot. One of a single kind reads the live graph, and holds up no writer.
 */
export function exportGraph(
  store: GraphStore,
  { format, only, candidates = false }: ExportOptions,
): AsyncIterable<string> {
  if (typeof only === 'object') {
    const rows = rowsOf(store, only[0], candidates);
    return format === 'csv' ? csv(rows, 'row', only.flatMap(columnsOf)) : jsonl(rows);
  }
  const items = (kind: FlatItem['record']) =>
    kind === 'decision' ? decisionItems(store) : itemsOf(store, { kinds: [kind], candidates });
  if (format === 'csv') return csv(items(only ?? 'fact'), only ?? 'fact');
  if (format === 'jsonl' && only) return jsonl(items(only));
  return { jsonl, graphml, turtle }[format](snapshotItems(store, candidates));
}
