import { ENTITY_TYPES } from '../../domain/fact.js';
import type { Writes } from '../engine.js';
import { combinedWrites } from './combined-statements.js';
import { PUT_DECISIONS } from './decisions.js';
import { type Send, SUCCESSIONS } from './fragments.js';
import { UPDATE_SHEET_KEYS } from './sheet-index.js';

const CREATE_ENTITIES = `
  UNWIND $rows AS row
  CREATE (e:Entity {id: row[0], type: row[1], name: row[2], sortKey: row[3], handle: toInteger(row[4]), dismissed: row[5]})
  ${ENTITY_TYPES.map((type) => `FOREACH (_ IN CASE row[1] WHEN '${type}' THEN [1] END | SET e:${type})`).join('\n')}`;

const DELETE_EMPTY_BLOCKS = 'UNWIND blocks AS b WITH b WHERE NOT EXISTS { (b)<-[:IN_BLOCK]-() } DELETE b';

const RENAME_ENTITIES = `
  UNWIND $rows AS row MATCH (e:Entity {id: row[0]}) REMOVE e.id
  WITH collect({e: e, row: row}) AS all UNWIND all AS one WITH one.e AS e, one.row AS row
  SET e.id = row[1], e.name = row[2], e.sortKey = row[3], e.dismissed = row[4] ${UPDATE_SHEET_KEYS}`;

const CREATE_SPELLINGS = `
  UNWIND $rows AS row MATCH (e:Entity {id: row[0]})
  CREATE (s:Spelling {id: row[1], name: row[2], terms: row[3], json: row[4], documents: 0})-[:NAMES]->(e)
  FOREACH (key IN row[5] | MERGE (b:Block {key: key}) CREATE (s)-[:IN_BLOCK]->(b))`;

export const ADD_MENTION_COUNTS =
  'UNWIND $rows AS row MATCH (s:Spelling {id: row[0]}) SET s.documents = s.documents + toInteger(row[1])';

const deleteRedirectsBy = (by: 'id' | 'entity'): string => `UNWIND $rows AS id MATCH (n:Redirect {${by}: id}) DELETE n`;

/** The writes of linking new documents. */
export const ENTITY_WRITES = combinedWrites(
  RENAME_ENTITIES,
  CREATE_ENTITIES,
  CREATE_SPELLINGS,
  deleteRedirectsBy('id'),
);

export const entityWrites = (send: Send) =>
  ({
    createEntities: (entities) =>
      send(
        CREATE_ENTITIES,
        entities.map((e) => [e.id, e.type, e.name, e.sortKey, e.handle, e.dismissed ?? null]),
      ),

    renameEntities: (entities) =>
      send(
        RENAME_ENTITIES,
        entities.map(({ former, id, name, sortKey, dismissed }) => [former.id, id, name, sortKey, dismissed ?? null]),
      ),

    deleteEntities: (entities) =>
      send(
        'MATCH (e:Entity) WHERE e.id IN $rows DETACH DELETE e',
        entities.map(({ id }) => id),
      ),

    createSpellings: (spellings) =>
      send(
        CREATE_SPELLINGS,
        spellings.map(({ entity, id, text, terms, json, blocks }) => [entity.id, id, text, terms, json, blocks]),
      ),

    moveSpellings: (moved) =>
      send(
        `UNWIND $rows AS row MATCH (s:Spelling {id: row[0]}) MATCH (e:Entity {id: row[1]})
         OPTIONAL MATCH (s)-[former:NAMES]->() DELETE former CREATE (s)-[:NAMES]->(e)`,
        moved.map(({ spelling, to }) => [spelling, to.id]),
      ),

    setBlockingKeys(spellings) {
      const rows = spellings.map(({ id, json, blocks }) => [id, json, blocks]);
      send(
        `UNWIND $rows AS row MATCH (:Spelling {id: row[0]})-[filed:IN_BLOCK]->(b) WHERE NOT b.key IN row[2] DELETE filed
         WITH collect(DISTINCT b) AS blocks ${DELETE_EMPTY_BLOCKS}`,
        rows,
      );
      send(
        `UNWIND $rows AS row MATCH (s:Spelling {id: row[0]}) SET s.json = row[1]
         WITH s, row, [(s)-[:IN_BLOCK]->(b) | b.key] AS kept
         FOREACH (key IN [key IN row[2] WHERE NOT key IN kept] | MERGE (b:Block {key: key}) CREATE (s)-[:IN_BLOCK]->(b))`,
        rows,
      );
    },

    reindexSpellings: (changes) =>
      send(
        'UNWIND $rows AS row MATCH (s:Spelling {id: row.spelling}) WHERE s.terms <> row.terms SET s.terms = row.terms',
        changes,
      ),

    addMentionCounts: (changes) => send(ADD_MENTION_COUNTS, changes),

    deleteSpellings: (ids) =>
      send(
        `MATCH (s:Spelling) WHERE s.id IN $rows
         WITH s, [(s)-[:IN_BLOCK]->(b) | b] AS blocks DETACH DELETE s
         WITH blocks UNWIND blocks AS b WITH collect(DISTINCT b) AS blocks ${DELETE_EMPTY_BLOCKS}`,
        ids,
      ),

    putSuggestions: (suggestions) =>
      send(
        `UNWIND $rows AS row MATCH (a:Spelling {id: row.first}) MATCH (b:Spelling {id: row.second})
         MERGE (a)-[g:MAY_MATCH]->(b) SET g.score = row.score, g.reasons = row.reasons`,
        suggestions,
      ),

    deleteSuggestions: (ids) => send('MATCH (s:Spelling)-[g:MAY_MATCH]-() WHERE s.id IN $rows DELETE g', ids),

    putDecisions: (rows) => send(PUT_DECISIONS, rows),
    deleteDecision: (id) => send('MATCH (x:Decision {id: $rows}) DELETE x', id),
    deleteSuccessions: () => send(`${SUCCESSIONS} DELETE r`, []),

    putRedirects(redirects) {
      send('UNWIND $rows AS row MATCH (older:Redirect {entity: row.id}) SET older.entity = row.entity', redirects);
      send('UNWIND $rows AS row MERGE (n:Redirect {id: row.id}) SET n.entity = row.entity', redirects);
    },

    deleteRedirects: (by, ids) => send(deleteRedirectsBy(by), [...new Set(ids)]),
  }) satisfies Partial<Writes>;
