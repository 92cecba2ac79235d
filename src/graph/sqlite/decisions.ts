import { SEPARATING_KINDS } from '../../domain/decision.js';
import { SIDE_PREFIX } from '../../domain/entity.js';
import { type DecisionRow, decisionRows } from '../decision-rows.js';
import { decisionsOfPairs, type PairVerdict } from '../pair-decisions.js';
import { quoted } from '../parameters.js';
import type { Connection } from './connection.js';
import { idList, IDS } from './fragments.js';

export const DECISION_ROWS = 'SELECT id, kind, decided_at AS decidedAt, value, side, spelling FROM decision';

const DECISIONS_BY = {
  id: `id IN ${IDS}`,
  spelling: `id IN (SELECT id FROM decision WHERE spelling IN ${IDS})`,
  kind: `kind IN ${IDS}`,
};

const SEPARATES = `kind IN (${quoted(SEPARATING_KINDS)})`;

/** The handles of each pair of entities that people have kept apart or split, the smaller first. */
export const ENTITIES_APART = `
  WITH member AS MATERIALIZED (
    SELECT x.id, x.side, s.entity FROM decision x CROSS JOIN spelling s ON s.id = x.spelling WHERE x.${SEPARATES}
    UNION
    SELECT x.id, x.side, s.entity FROM (SELECT DISTINCT id, side FROM decision WHERE ${SEPARATES}) x
    CROSS JOIN block k ON k.key = '${SIDE_PREFIX}' || x.id || ':' || x.side CROSS JOIN spelling s ON s.serial = k.spelling)
  SELECT x.entity, y.entity FROM member x JOIN member y ON y.id = x.id AND y.side <> x.side AND y.entity > x.entity`;

export const findDecisions = (db: Connection, by: keyof typeof DECISIONS_BY, keys: readonly string[]): DecisionRow[] =>
  db.all(`${DECISION_ROWS} WHERE ${DECISIONS_BY[by]}`, idList(keys));

export function putDecisions(db: Connection, rows: readonly DecisionRow[]): void {
  const values = rows.map((row) => [row.id, row.spelling, row.side, row.kind, row.decidedAt, row.value]);
  db.insert('decision', values, 'ON CONFLICT DO NOTHING');
}

/** The step of the migration to format 2 that turns verdicts on pairs into decisions. */
export function migrateDecisions(db: Connection): void {
  const pairs = db.all<PairVerdict>('SELECT first, second, verdict, decided_at AS decidedAt FROM decision');
  db.exec(`
    DROP TABLE decision;
    CREATE TABLE decision (
      id TEXT, spelling TEXT, side INTEGER NOT NULL, kind TEXT NOT NULL, decided_at TEXT NOT NULL, value TEXT,
      PRIMARY KEY (id, spelling)
    ) WITHOUT ROWID;
    CREATE INDEX decision_by_spelling ON decision (spelling);
    CREATE INDEX decision_by_kind ON decision (kind)`);
  putDecisions(db, decisionsOfPairs(pairs).flatMap(decisionRows));
}
