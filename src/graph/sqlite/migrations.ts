import type { Connection } from './connection.js';
import { migrateToFormat2 } from './format-2.js';
import { migrateToFormat3 } from './format-3.js';

/**
 * Each entry takes the database from one format version to the next. Add to the list, and never change an entry.
 * Documents are joined by `serial` and entities by `handle`: small numbers that never change.
 */
export const MIGRATIONS: (string | ((db: Connection) => Promise<void>))[] = [
  `
  CREATE TABLE tallies (json TEXT NOT NULL);
  INSERT INTO tallies VALUES ('{}');

  CREATE TABLE document (
    serial INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, name TEXT NOT NULL, media_type TEXT NOT NULL, class TEXT,
    page_count INTEGER NOT NULL, sort_key TEXT NOT NULL, reviewed INTEGER NOT NULL
  );
  CREATE INDEX document_reviewed ON document (reviewed, sort_key) WHERE reviewed = 1;
  CREATE INDEX document_by_name ON document (sort_key);
  CREATE INDEX document_by_class ON document (class, sort_key);
  CREATE TABLE links (document INTEGER PRIMARY KEY, json TEXT NOT NULL);

  CREATE TABLE page (serial INTEGER PRIMARY KEY, document INTEGER NOT NULL, number INTEGER NOT NULL, packed BLOB NOT NULL);
  CREATE UNIQUE INDEX page_by_document ON page (document, number);

  -- Only a held fact has a lookup key.
  CREATE TABLE fact (
    serial INTEGER PRIMARY KEY, document INTEGER NOT NULL, key TEXT NOT NULL, label TEXT NOT NULL, status TEXT NOT NULL,
    score REAL NOT NULL, confidence REAL NOT NULL, value TEXT NOT NULL, lookup TEXT, date TEXT, min REAL, max REAL,
    magnitude REAL, unit TEXT, json TEXT NOT NULL
  );
  CREATE UNIQUE INDEX fact_by_document ON fact (document, key);
  CREATE INDEX fact_by_lookup ON fact (lookup) WHERE lookup IS NOT NULL;
  CREATE INDEX fact_by_score ON fact (score, label) WHERE lookup IS NOT NULL;
  CREATE INDEX fact_by_confidence ON fact (confidence, label) WHERE lookup IS NOT NULL;

  CREATE TABLE entity (
    handle INTEGER PRIMARY KEY, id TEXT UNIQUE, type TEXT NOT NULL, name TEXT NOT NULL, sort_key TEXT NOT NULL
  );
  CREATE INDEX entity_by_type ON entity (type, sort_key);

  CREATE TABLE spelling (
    serial INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, entity INTEGER NOT NULL, documents INTEGER NOT NULL,
    json TEXT NOT NULL
  );
  CREATE INDEX spelling_by_entity ON spelling (entity);
  CREATE TABLE block (key TEXT, spelling INTEGER, PRIMARY KEY (key, spelling)) WITHOUT ROWID;

  -- spellings, facts and ratings are JSON lists.
  CREATE TABLE mention (
    document INTEGER, entity INTEGER, document_key TEXT NOT NULL, describes INTEGER NOT NULL, filed TEXT,
    spellings TEXT NOT NULL, facts TEXT NOT NULL, ratings TEXT NOT NULL, PRIMARY KEY (document, entity)
  ) WITHOUT ROWID;
  CREATE INDEX mention_by_entity ON mention (entity, document_key, describes);

  -- supports are JSON lists joined by commas, so that adding one parses nothing.
  CREATE TABLE relation (
    leaf INTEGER NOT NULL, type TEXT NOT NULL, hub INTEGER NOT NULL, confidence REAL NOT NULL, hub_key TEXT NOT NULL,
    leaf_key TEXT NOT NULL, supports TEXT NOT NULL
  );
  CREATE UNIQUE INDEX relation_by_leaf ON relation (leaf, type, hub);
  CREATE INDEX relation_by_hub ON relation (hub, type, leaf_key, leaf);

  -- How many documents mention an entity (kind '') and how many relations of each type it is the hub of.
  CREATE TABLE degree (entity INTEGER, kind TEXT, count INTEGER NOT NULL, PRIMARY KEY (entity, kind)) WITHOUT ROWID;
  CREATE TRIGGER mention_added AFTER INSERT ON mention BEGIN
    INSERT INTO degree VALUES (new.entity, '', 1) ON CONFLICT DO UPDATE SET count = count + 1;
  END;
  CREATE TRIGGER mention_removed AFTER DELETE ON mention BEGIN
    UPDATE degree SET count = count - 1 WHERE entity = old.entity AND kind = '';
  END;
  CREATE TRIGGER relation_added AFTER INSERT ON relation BEGIN
    INSERT INTO degree VALUES (new.hub, new.type, 1) ON CONFLICT DO UPDATE SET count = count + 1;
  END;
  CREATE TRIGGER relation_removed AFTER DELETE ON relation BEGIN
    UPDATE degree SET count = count - 1 WHERE entity = old.hub AND kind = old.type;
  END;
  CREATE TRIGGER entity_removed AFTER DELETE ON entity BEGIN
    DELETE FROM degree WHERE entity = old.handle;
  END;

  CREATE TABLE suggestion (
    first TEXT, second TEXT, score REAL NOT NULL, reasons TEXT NOT NULL, PRIMARY KEY (first, second)
  ) WITHOUT ROWID;
  CREATE INDEX suggestion_by_second ON suggestion (second);
  CREATE TABLE decision (
    first TEXT, second TEXT, verdict TEXT NOT NULL, decided_at TEXT NOT NULL, PRIMARY KEY (first, second)
  ) WITHOUT ROWID;
  CREATE INDEX decision_by_second ON decision (second);
  CREATE TABLE redirect (id TEXT PRIMARY KEY, entity TEXT NOT NULL) WITHOUT ROWID;
  CREATE INDEX redirect_by_entity ON redirect (entity);

  -- The terms arrive folded and split.
  CREATE VIRTUAL TABLE passage USING fts5 (terms, content = '', contentless_delete = 1, tokenize = 'ascii');
  `,
  migrateToFormat2,
  migrateToFormat3,
];
