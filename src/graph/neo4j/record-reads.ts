import type { ForId, Packed, Reads } from '../engine.js';
import type { FlatRecord } from '../flat-record.js';
import { allOf } from '../parameters.js';
import { storable } from '../sort-key.js';
import { RowReader } from './flat-rows.js';
import type { Run } from './fragments.js';
import type { SharedLookups } from './shared-lookups.js';

/** The records of the document `d`. A parameter is matched once for each of its keys. */
export const ROWS = '(d)-[:HAS_FIELD]->(l:RowLabel)-[i:IS]->(v)';
export const EACH_ROW_ONCE = 'WITH DISTINCT v WITH v, head([()-[edge:IS]->(v) | edge]) AS i';

/** How to get from each kind of start node to the document `d` whose records are read. */
const DOCUMENT_OF = {
  Document: '',
  Entity: 'MATCH (e)<-[:DESCRIBES]-(d) WHERE COUNT { (e)<-[:DESCRIBES]-() } = 1',
};

const recordPages =
  (shared: SharedLookups, label: keyof typeof DOCUMENT_OF) =>
  async (...[ids, { kind, held, section, keys }, window, columns]: Parameters<Reads['recordsOf']>) => {
    const reader = new RowReader<FlatRecord>('record', columns);
    const conditions = ['l.kind = $kind'];
    if (held) conditions.push(`i.status <> 'rejected'`);
    if (section !== undefined) conditions.push('v.section = $section');
    if (keys) conditions.push('l.key IN $keys');
    const pages = await shared.project<[document: string, total: number, rows: unknown[][]][]>(label, ids, {
      expression: `COLLECT { ${DOCUMENT_OF[label]}
        WITH d, COLLECT { MATCH ${ROWS} WHERE ${allOf(conditions)} ${EACH_ROW_ONCE} RETURN i } AS edges
        RETURN [d.id, size(edges), COLLECT {
          UNWIND edges AS i WITH i, endNode(i) AS v WHERE i.rank > $rank OR (i.rank = $rank AND v.key > $after)
          WITH i, v ORDER BY i.rank, v.key LIMIT toInteger($limit) RETURN ${reader.expression} }] }`,
      values: {
        ...{ kind: storable(kind), section: storable(section ?? ''), keys: keys?.map(storable) ?? [] },
        ...{ rank: window.rank, after: window.key, limit: window.limit },
        ...reader.values,
      },
    });
    return pages.flatMap(({ of, found }) =>
      found.map(([document, total, rows]) => ({
        of,
        document,
        total,
        rows: rows.map(reader.read).map((item) => ({ rank: item.rank, key: item.key, item })),
      })),
    );
  };

export const recordReads = (run: Run, shared: SharedLookups) =>
  ({
    recordsOf: recordPages(shared, 'Document'),
    recordsOfSoleDocument: recordPages(shared, 'Entity'),

    async tablesOf(ids, { rank, limit }) {
      const found = await run<ForId<{ total: number; rows: [number, Packed][] }>>(
        `MATCH (d:Document) WHERE d.id IN $ids
         RETURN d.id AS of, COUNT { (d)-[:HAS_TABLE]->() } AS total, COLLECT {
           MATCH (d)-[:HAS_TABLE]->(t) WHERE t.rank > $rank
           WITH t ORDER BY t.rank LIMIT toInteger($limit) RETURN [t.rank, t.packed] } AS rows`,
        { ids, rank, limit },
      );
      return found.map(({ of, total, rows }) => ({
        of,
        total,
        rows: rows.map(([rank, item]) => ({ rank, key: '', item })),
      }));
    },
  }) satisfies Partial<Reads>;
