import type { Suggestion } from '../../domain/entity.js';
import type { Reads } from '../engine.js';
import type { Connection } from './connection.js';
import { DECISION_ROWS } from './decisions.js';

const NEXT_SUGGESTIONS = `
  SELECT * FROM suggestion WHERE first IN (SELECT DISTINCT first FROM suggestion WHERE first > $after ORDER BY first LIMIT $limit)
  ORDER BY first, second`;
const NEXT_DECISIONS = `${DECISION_ROWS} WHERE id IN (SELECT DISTINCT id FROM decision WHERE id > $after ORDER BY id LIMIT $limit)`;

export const scans = (db: Connection) =>
  ({
    idsAfter: (kind, after, limit) =>
      db.ids(`SELECT id FROM ${kind} WHERE id > $after ORDER BY id LIMIT $limit`, { after, limit }),
    suggestionsAfter: (after, limit) =>
      db
        .all<Omit<Suggestion, 'reasons'> & { reasons: string }>(NEXT_SUGGESTIONS, { after, limit })
        .map((row) => ({ ...row, reasons: JSON.parse(row.reasons) as string[] })),
    decisionsAfter: (after, limit) => db.all(NEXT_DECISIONS, { after, limit }),
    redirectsAfter: (after, limit) =>
      db.all('SELECT * FROM redirect WHERE id > $after ORDER BY id LIMIT $limit', { after, limit }),
  }) satisfies Partial<Reads>;
