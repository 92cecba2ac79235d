import type { Lookups, SpellingRow, StateRow } from '../engine.js';
import { FACT_COLUMNS, type FlatFact } from '../flat-fact.js';
import { type FlatRecord, RECORD_COLUMNS } from '../flat-record.js';
import { combinedReads } from './combined-statements.js';
import { DECISIONS_BY } from './decisions.js';
import { RowReader } from './flat-rows.js';
import * as cypher from './fragments.js';
import { EACH_ROW_ONCE, ROWS } from './record-reads.js';

const SPELLING = `RETURN ${cypher.packFields('s.json', 's.documents', 'e.id', 'e.name', 'e.handle', "coalesce(toString(e.dismissed), '')")} AS result`;

/** With `IN $keys`, a plan that is made while the graph is small would read the whole index. */
const EACH_KEY = 'UNWIND $keys AS key WITH DISTINCT key';

const SPELLINGS_BY = {
  id: `${EACH_KEY} MATCH (s:Spelling {id: key})-[:NAMES]->(e) ${SPELLING}`,
  block: `${EACH_KEY} MATCH (:Block {key: key})<-[:IN_BLOCK]-(s) WITH DISTINCT s MATCH (s)-[:NAMES]->(e) ${SPELLING}`,
  entity: `${EACH_KEY} MATCH (e:Entity {id: key})<-[:NAMES]-(s) ${SPELLING}`,
};

function parseSpelling(row: string): SpellingRow {
  const [json, documents, entity, name, handle, dismissed] = cypher.unpackFields(row);
  return {
    json: json!,
    documents: Number(documents),
    entity: entity!,
    name: name!,
    handle: Number(handle),
    dismissed: dismissed !== '',
  };
}

const DOCUMENTS = `${EACH_KEY} MATCH (d:Document {id: key}) RETURN ${cypher.DOCUMENT} AS result`;
const ALL_SUCCESSIONS = `${cypher.SUCCESSIONS} RETURN {type: type(r), from: ${cypher.entityMap('a')}, to: ${cypher.entityMap('b')}, supports: r.supports} AS result`;

/** The reads of linking new documents. */
export const LINK_LOOKUPS = combinedReads(DOCUMENTS, ...Object.values(SPELLINGS_BY), DECISIONS_BY.spelling);

const facts = new RowReader<FlatFact>('fact', FACT_COLUMNS);
const records = new RowReader<FlatRecord>('record', RECORD_COLUMNS);

const STATES = `
  MATCH (d:Document)-[:HAS_RECORD]->(record) WHERE d.id IN $ids
  RETURN d {${cypher.DOCUMENT_FIELDS}, layout: d.layoutVersion, extraction: d.extractionVersion, linking: d.linkingVersion,
            links: record.links, facts: [${cypher.OWN_FACT} | ${facts.expression}],
            records: COLLECT { MATCH ${ROWS} ${EACH_ROW_ONCE} RETURN ${records.expression} }} AS result`;

export const lookups = (run: cypher.Run): Lookups => ({
  spellings: async (by, keys) => (await cypher.resultsOf<string>(run(SPELLINGS_BY[by], { keys }))).map(parseSpelling),
  decisions: (by, keys) => cypher.resultsOf(run(DECISIONS_BY[by], { keys })),
  successions: async () => (await cypher.resultsOf<cypher.RelationMap>(run(ALL_SUCCESSIONS))).map(cypher.parseRelation),
  documents: (keys) => cypher.resultsOf(run(DOCUMENTS, { keys })),

  async states(ids) {
    type Found = Omit<StateRow, 'facts' | 'records'> & Record<'facts' | 'records', unknown[][]>;
    const rows = await cypher.resultsOf<Found>(run(STATES, { ids, ...facts.values, ...records.values }));
    return rows.map((row) => ({ ...row, facts: row.facts.map(facts.read), records: row.records.map(records.read) }));
  },

  outdatedDocuments: (by, limit) =>
    cypher.resultsOf(
      run(`MATCH (d:Document) WHERE ${cypher.outdated(by)} RETURN d.id AS result LIMIT toInteger($limit)`, { limit }),
    ),
});
