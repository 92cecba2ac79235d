import type { Suggestion } from '../../domain/entity.js';
import type { Reads } from '../engine.js';
import type { Connection } from './connection.js';
import { DECISION } from './lookups.js';

const pairsAfter = (table: string): string => `
  FROM ${table} WHERE first IN (SELECT DISTINCT first FROM ${table} WHERE first > $after ORDER BY first LIMIT $limit)
  ORDER BY first, second`;

export const scans = (db: Connection) =>
  ({
    idsAfter: (kind, after, limit) =>
      db
        .all<{ id: string }>(`SELECT id FROM ${kind} WHERE id > $after ORDER BY id LIMIT $limit`, { after, limit })
        .map(({ id }) => id),
    suggestionsAfter: (after, limit) =>
      db
        .all<Omit<Suggestion, 'reasons'> & { reasons: string }>(`SELECT * ${pairsAfter('suggestion')}`, {
          after,
          limit,
        })
        .map((row) => ({ ...row, reasons: JSON.parse(row.reasons) as string[] })),
    decisionsAfter: (after, limit) => db.all(`SELECT ${DECISION} ${pairsAfter('decision')}`, { after, limit }),
    redirectsAfter: (after, limit) =>
      db.all('SELECT * FROM redirect WHERE id > $after ORDER BY id LIMIT $limit', { after, limit }),
  }) satisfies Partial<Reads>;
