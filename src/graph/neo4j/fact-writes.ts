import type { Difference } from '../content-change.js';
import { FACT_COLUMNS } from '../flat-fact.js';
import type { FactRow } from '../rows.js';
import { RowWriter } from './flat-rows.js';
import { OWN_FACT, type Send } from './fragments.js';

const COMMONEST = [
  'key',
  'status',
  'rank',
  'score',
  'confidence',
  'value',
  'text',
  'page',
  'box',
  'lookup',
  'terms',
] as const;
const facts = new RowWriter<FactRow>([...new Set([...COMMONEST, ...FACT_COLUMNS, 'magnitude'] as const)]);

/** A held value has copies of its score and confidence, by which the indexes sort it. */
const HELD = `score: ${facts.at('score')}, confidence: ${facts.at('confidence')}`;

const CREATE_VALUES = `
  FOREACH (f IN field.held | CREATE (l)-[:IS {${facts.edge}}]->(:Value:Held {${facts.value}, ${HELD}}))
  FOREACH (f IN field.others | CREATE (l)-[:IS {${facts.edge}}]->(:Value {${facts.value}}))`;
const CREATE_LABEL = 'CREATE (d)-[:HAS_FIELD]->(l:Label {name: field.name})';

/** Creates the `fields` of `row` in the new document `d`. */
export const CREATE_FACTS = `FOREACH (field IN row.fields | ${CREATE_LABEL} ${CREATE_VALUES})`;

/** MERGE would also match a RowLabel that has the same name. */
const ADD = `
  MATCH (d:Document {id: $rows.id}) UNWIND $rows.fields AS field
  FOREACH (_ IN CASE WHEN NOT EXISTS { (d)-[:HAS_FIELD]->(:Label&!RowLabel {name: field.name}) } THEN [1] END | ${CREATE_LABEL})
  WITH d, field MATCH (d)-[:HAS_FIELD]->(l:Label&!RowLabel {name: field.name})
  ${CREATE_VALUES}`;

export function fieldsOf(rows: readonly FactRow[]): object[] {
  const fields = new Map<string, { name: string; held: unknown[]; others: unknown[] }>();
  for (const row of rows) {
    if (!fields.has(row.label)) fields.set(row.label, { name: row.label, held: [], others: [] });
    fields.get(row.label)![row.lookup === null ? 'others' : 'held'].push(facts.write(row));
  }
  return [...fields.values()];
}

/** In place, so that the value keeps its edges to entities. */
const UPDATE = `
  MATCH (d:Document {id: $rows.id}) MATCH ${OWN_FACT} WITH i, v, $rows.facts[v.key] AS f WHERE f IS NOT NULL
  SET i = {${facts.edge}}, v = {${facts.value}}
  FOREACH (_ IN CASE WHEN v.lookup IS NULL THEN [1] END | REMOVE v:Held)
  FOREACH (_ IN CASE WHEN v.lookup IS NOT NULL THEN [1] END | SET v:Held, v += {${HELD}})`;

/** Deletes facts or records by key, and any Label that is left without a value. */
export const DELETE_VALUES = `
  MATCH (:Document {id: $rows.id})-[:HAS_FIELD]->(l)-[:IS]->(v) WHERE v.key IN $rows.keys
  WITH collect(DISTINCT l) AS labels, collect(DISTINCT v) AS values
  FOREACH (v IN values | DETACH DELETE v)
  WITH labels UNWIND labels AS l WITH l WHERE NOT EXISTS { (l)-[:IS]->() } DETACH DELETE l`;

export function reviseFacts(send: Send, id: string, { removed, changed, added }: Difference<FactRow>): void {
  if (removed.length > 0) send(DELETE_VALUES, { id, keys: removed.map(({ key }) => key) });
  if (changed.length > 0) {
    send(UPDATE, { id, facts: Object.fromEntries(changed.map(([, fact]) => [fact.key, facts.write(fact)])) });
  }
  if (added.length > 0) send(ADD, { id, fields: fieldsOf(added) });
}
