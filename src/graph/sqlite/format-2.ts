import type { Spelling } from '../../domain/entity.js';
import type { Fact } from '../../domain/fact.js';
import type { Packed } from '../engine.js';
import { decodePage } from '../page-encoding.js';
import { factRow, nameTerms, pageTerms } from '../rows.js';
import type { Connection } from './connection.js';
import { insertFacts } from './content-writes.js';
import { migrateDecisions } from './decisions.js';
import { inFamily } from './family-reads.js';
import { IS_SUCCESSION } from './fragments.js';
import { Passages } from './passages.js';

/** The columns of `fact` and `record` have the names of FlatFact's and FlatRecord's fields. Lists and boxes are JSON. */
const SCHEMA = `
  ALTER TABLE document ADD file TEXT;
  ALTER TABLE document ADD index_in_file INTEGER;
  ALTER TABLE document ADD documents_in_file INTEGER;
  ALTER TABLE document ADD first_page INTEGER;
  ALTER TABLE document ADD layout_version INTEGER NOT NULL DEFAULT 1;
  ALTER TABLE document ADD extraction_version INTEGER NOT NULL DEFAULT 1;
  ALTER TABLE document ADD linking_version INTEGER NOT NULL DEFAULT 1;
  CREATE INDEX document_by_layout ON document (layout_version);
  CREATE INDEX document_by_extraction ON document (extraction_version);
  CREATE INDEX document_by_linking ON document (linking_version);

  ALTER TABLE relation ADD filed TEXT NOT NULL DEFAULT '';
  ALTER TABLE relation ADD doubtful INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE entity ADD dismissed INTEGER NOT NULL DEFAULT 0;
  CREATE INDEX entity_dismissed ON entity (handle) WHERE dismissed;
  CREATE INDEX relation_of_succession ON relation (type) WHERE ${IS_SUCCESSION};
  CREATE INDEX relation_in_family ON relation (hub, type, leaf, confidence, filed, doubtful) WHERE ${inFamily('type')};
  CREATE INDEX description_by_document ON mention (document, entity, describes) WHERE describes;
  CREATE INDEX description_by_entity ON mention (entity, document, describes) WHERE describes;

  DROP INDEX fact_by_document;
  DROP INDEX fact_by_lookup;
  DROP INDEX fact_by_score;
  DROP INDEX fact_by_confidence;
  ALTER TABLE fact RENAME TO json_fact;
  -- Only a held fact has a lookup key. What queries test comes first, since a row is read from its start.
  CREATE TABLE fact (
    serial INTEGER PRIMARY KEY, document INTEGER NOT NULL, key TEXT NOT NULL, label TEXT NOT NULL, status TEXT NOT NULL,
    rank INTEGER NOT NULL, score REAL NOT NULL, confidence REAL NOT NULL, lookup TEXT, date TEXT, min REAL, max REAL,
    magnitude REAL, unit TEXT, extra TEXT, value TEXT NOT NULL, text TEXT NOT NULL, page INTEGER NOT NULL,
    box TEXT NOT NULL, entityType TEXT, evidence TEXT, evidenceBox TEXT, parts TEXT, packages TEXT, condition TEXT,
    office TEXT, priorityDate TEXT, ambiguous INTEGER, replaces TEXT
  );

  CREATE TABLE record (
    serial INTEGER PRIMARY KEY, document INTEGER NOT NULL, kind TEXT NOT NULL, key TEXT NOT NULL, status TEXT NOT NULL,
    rank INTEGER NOT NULL, score REAL NOT NULL, confidence REAL NOT NULL, section TEXT, min REAL, typ REAL, max REAL,
    unit TEXT, conditionSymbols TEXT, conditionMins TEXT, conditionMaxes TEXT, conditionUnits TEXT, parts TEXT,
    packages TEXT, extra TEXT, label TEXT NOT NULL, keys TEXT, name TEXT, symbol TEXT, conditions TEXT,
    page INTEGER NOT NULL, box TEXT NOT NULL, otherColumns TEXT, text TEXT NOT NULL
  );
  CREATE INDEX record_by_document ON record (document, kind, rank, key);
  -- Leads from a key to its parameters, in all documents or in one.
  CREATE TABLE parameter_key (key TEXT, document INTEGER, record INTEGER, PRIMARY KEY (key, document, record)) WITHOUT ROWID;

  CREATE TABLE document_vector (document INTEGER PRIMARY KEY, vector BLOB NOT NULL);

  CREATE TABLE page_table (document INTEGER NOT NULL, rank INTEGER NOT NULL, page INTEGER NOT NULL, title TEXT, packed BLOB NOT NULL);
  CREATE UNIQUE INDEX page_table_by_document ON page_table (document, rank);

  -- The terms arrive folded and split. The index keeps them, since it needs them to erase a passage's entries.
  DROP TABLE passage;
  CREATE VIRTUAL TABLE passage USING fts5 (terms, tokenize = 'ascii');
  INSERT INTO passage (passage, rank) VALUES ('secure-delete', 1)`;

/** Building an index at once is faster than updating it per row, so these come after the rows. */
const FACT_INDEXES = `
  CREATE UNIQUE INDEX fact_by_document ON fact (document, key);
  CREATE INDEX fact_by_lookup ON fact (lookup) WHERE lookup IS NOT NULL;
  CREATE INDEX fact_by_score ON fact (score, label) WHERE lookup IS NOT NULL;
  CREATE INDEX fact_by_confidence ON fact (confidence, label, document) WHERE lookup IS NOT NULL`;

const DOCUMENT_AND_PAGE = '(SELECT id FROM document WHERE serial = page.document) AS id, packed';

/** Small enough that a batch of pages fits in memory. */
const ROWS_PER_BATCH = 1000;

export async function migrateToFormat2(db: Connection): Promise<void> {
  const passages = new Passages(db);
  async function inBatches<Row>(columns: string, table: string, use: (rows: (Row & { serial: number })[]) => void) {
    const query = `SELECT serial, ${columns} FROM ${table} WHERE serial > $after ORDER BY serial LIMIT ${ROWS_PER_BATCH}`;
    const next = (after: number) => db.all<Row & { serial: number }>(query, { after });
    for (let rows = next(0); rows.length > 0; rows = next(rows.at(-1)!.serial)) {
      use(rows);
      await passages.flush();
    }
  }

  db.exec(SCHEMA);
  await inBatches<{ document: number; json: string }>('document, json', 'json_fact', (rows) => {
    const facts = rows.map(({ document, json }) => [document, [factRow(JSON.parse(json) as Fact)]] as const);
    insertFacts(db, passages, facts);
  });
  db.exec(`DROP TABLE json_fact; ${FACT_INDEXES}`);
  await inBatches<{ id: string; packed: Packed }>(DOCUMENT_AND_PAGE, 'page', (rows) => {
    for (const { serial, id, packed } of rows) passages.add('page', serial, pageTerms(id, decodePage(packed)));
  });
  await inBatches<{ json: string }>('json', 'spelling', (rows) => {
    for (const { serial, json } of rows) passages.add('name', serial, nameTerms(JSON.parse(json) as Spelling));
  });
  migrateDecisions(db);
}
