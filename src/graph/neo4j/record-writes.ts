import { CLAIMS } from '../../domain/claim.js';
import { type Difference, incoming, outgoing } from '../content-change.js';
import { type FlatRecord, kindOfKey, RECORD_COLUMNS } from '../flat-record.js';
import { claimTerms } from '../rows.js';
import { DELETE_VALUES } from './fact-writes.js';
import { COLUMN_PREFIX, RowWriter } from './flat-rows.js';
import type { Send } from './fragments.js';

/** The labels of a datasheet's facts. A user's Cypher that asks for one expects a single rating, not a table's rows. */
const FACT_LABELS = new Set([
  ...['manufacturer', 'model', 'type', 'case', 'category', 'cited_patent', 'voltage', 'current', 'forward_voltage'],
  ...['power_dissipation', 'thermal_resistance', 'weight', 'storage_temperature'],
]);

/** The name of a record's Label node: `on_resistance`, but `parameters/power_dissipation`. */
const rowLabelName = (kind: string, label: string): string => (FACT_LABELS.has(label) ? `${kind}/${label}` : label);

const records = new RowWriter<FlatRecord>(RECORD_COLUMNS.filter((column) => column !== 'otherColumns'));

/** A parameter gets one RowLabel per key, so the index of keys finds it by any of them. */
const createRecords = (verb: 'CREATE' | 'MERGE'): string => `
  UNWIND $rows AS row
  MATCH (d:Document {id: row.id})
  CALL (d, row) {
    UNWIND row.labels AS label
    ${verb} (d)-[:HAS_FIELD]->(l:Label:RowLabel {kind: label[0], name: label[1]})
    SET l.key = coalesce(label[2], l.key)
    RETURN collect(l) AS labels
  }
  UNWIND row.records AS record
  WITH labels, record, record[0] AS f
  CREATE (v:Value:Row {${records.value}}) SET v += record[1], v.terms = record[3]
  FOREACH (l IN [at IN record[2] | labels[toInteger(at)]] | CREATE (l)-[:IS {${records.edge}}]->(v))`;

function recordsRow(id: string, rows: readonly FlatRecord[]) {
  const labels: [kind: string, name: string, key: string | null][] = [];
  const places = new Map<string, number>();
  function placeOf(kind: string, label: string, isKey: boolean): number {
    const name = rowLabelName(kind, label);
    const both = `${kind}/${name}`;
    if (!places.has(both)) places.set(both, labels.push([kind, name, null]) - 1);
    if (isKey) labels[places.get(both)!]![2] = label;
    return places.get(both)!;
  }
  const sent = rows.map((record) => {
    const { key, label, keys = [], otherColumns = {} } = record;
    const names = keys.length > 0 ? [...new Set(keys)] : [label];
    return [
      records.write(record),
      Object.fromEntries(Object.entries(otherColumns).map(([name, value]) => [COLUMN_PREFIX + name, value])),
      names.map((name) => placeOf(kindOfKey(key), name, keys.length > 0)),
      claimTerms(record),
    ];
  });
  return { id, labels, records: sent };
}

const ROWS_OF_CLAIMS = `(d)-[:HAS_FIELD]->(:RowLabel {kind: '${CLAIMS}'})-[i:IS]->(v)`;

/** A correction may renumber a claim, so all of a document's DEPENDS_ON edges are created again. */
const LINK_CLAIMS = `
  MATCH (d:Document) WHERE d.id IN $rows
  WITH [${ROWS_OF_CLAIMS} WHERE i.status <> 'rejected' AND v.column_dependsOn IS NOT NULL | v] AS claims
  FOREACH (c IN claims | SET c:Claim, c.number = toInteger(c.column_number)
    FOREACH (edge IN [(c)-[edge:DEPENDS_ON]->() | edge] | DELETE edge))
  FOREACH (c IN claims |
    FOREACH (parent IN [other IN claims WHERE other.column_number IN c.column_dependsOn] | CREATE (c)-[:DEPENDS_ON]->(parent)))`;

/** Labels and links the claims that are not rejected, in each document whose given records include a claim. */
function linkClaims(send: Send, documents: readonly { id: string; records: readonly FlatRecord[] }[]): void {
  const ids = documents.flatMap(({ id, records }) => (records.some(({ key }) => kindOfKey(key) === CLAIMS) ? id : []));
  if (ids.length > 0) send(LINK_CLAIMS, ids);
}

export function insertRecords(send: Send, documents: readonly { id: string; records: FlatRecord[] }[]): void {
  const rows = documents.filter(({ records }) => records.length > 0).map(({ id, records }) => recordsRow(id, records));
  if (rows.length > 0) send(createRecords('CREATE'), rows);
  linkClaims(send, documents);
}

export function reviseRecords(send: Send, id: string, change: Difference<FlatRecord>): void {
  const [out, into] = [outgoing(change), incoming(change)];
  if (out.length > 0) send(DELETE_VALUES, { id, keys: out.map(({ key }) => key) });
  if (into.length > 0) send(createRecords('MERGE'), [recordsRow(id, into)]);
  linkClaims(send, [{ id, records: [...out, ...into] }]);
}
