import type { Lookups, SpellingRow, StateRow } from '../engine.js';
import { FACT_COLUMNS, type FlatFact } from '../flat-fact.js';
import { type FlatRecord, RECORD_COLUMNS } from '../flat-record.js';
import { combinedReads } from './combined-statements.js';
import { decisionLookups, DECISIONS_BY } from './decisions.js';
import { RowReader } from './flat-rows.js';
import { DOCUMENT, DOCUMENT_FIELDS, outdated, OWN_FACT, packed, resultsOf, type Run, unpacked } from './fragments.js';
import { EACH_ROW_ONCE, ROWS } from './record-reads.js';
import { successionLookups } from './successions.js';

const SPELLING = `RETURN ${packed('s.json', 's.documents', 'e.id', 'e.name', 'e.handle', "coalesce(toString(e.dismissed), '')")} AS result`;

/** With `IN $keys`, a plan that is made while the graph is small would read the whole index. */
const EACH_KEY = 'UNWIND $keys AS key WITH DISTINCT key';

const SPELLINGS_BY = {
  id: `${EACH_KEY} MATCH (s:Spelling {id: key})-[:NAMES]->(e) ${SPELLING}`,
  block: `${EACH_KEY} MATCH (:Block {key: key})<-[:IN_BLOCK]-(s) WITH DISTINCT s MATCH (s)-[:NAMES]->(e) ${SPELLING}`,
  entity: `${EACH_KEY} MATCH (e:Entity {id: key})<-[:NAMES]-(s) ${SPELLING}`,
};

function spellingIn(row: string): SpellingRow {
  const [json, documents, entity, name, handle, dismissed] = unpacked(row);
  return {
    json: json!,
    documents: Number(documents),
    entity: entity!,
    name: name!,
    handle: Number(handle),
    dismissed: dismissed !== '',
  };
}

const DOCUMENTS = `${EACH_KEY} MATCH (d:Document {id: key}) RETURN ${DOCUMENT} AS result`;

/** What the linking of new documents asks, a few at a time. */
export const LINK_LOOKUPS = combinedReads(DOCUMENTS, ...Object.values(SPELLINGS_BY), DECISIONS_BY.spelling);

const facts = new RowReader<FlatFact>('fact', FACT_COLUMNS);
const records = new RowReader<FlatRecord>('record', RECORD_COLUMNS);

const STATES = `
  MATCH (d:Document)-[:HAS_RECORD]->(record) WHERE d.id IN $ids
  RETURN d {${DOCUMENT_FIELDS}, layout: d.layoutVersion, extraction: d.extractionVersion, linking: d.linkingVersion,
            links: record.links, facts: [${OWN_FACT} | ${facts.expression}],
            records: COLLECT { MATCH ${ROWS} ${EACH_ROW_ONCE} RETURN ${records.expression} }} AS result`;

export const lookups = (run: Run): Lookups => ({
  spellings: async (by, keys) => (await resultsOf<string>(run(SPELLINGS_BY[by], { keys }))).map(spellingIn),

  ...decisionLookups(run),
  ...successionLookups(run),

  documents: (keys) => resultsOf(run(DOCUMENTS, { keys })),

  async states(ids) {
    type Found = Omit<StateRow, 'facts' | 'records'> & Record<'facts' | 'records', unknown[][]>;
    const rows = await resultsOf<Found>(run(STATES, { ids, ...facts.values, ...records.values }));
    return rows.map((row) => ({ ...row, facts: row.facts.map(facts.read), records: row.records.map(records.read) }));
  },

  outdatedDocuments: (by, limit) =>
    resultsOf(run(`MATCH (d:Document) WHERE ${outdated(by)} RETURN d.id AS result LIMIT toInteger($limit)`, { limit })),
});
