import { SEPARATING_KINDS } from '../../domain/decision.js';
import { SIDE_PREFIX } from '../../domain/entity.js';
import { decisionRows } from '../decision-rows.js';
import { decisionsOfPairs, type PairVerdict } from '../pair-decisions.js';
import { quoted } from '../parameters.js';
import type { Run } from './fragments.js';

export const DECISION = `RETURN x {.id, .kind, .decidedAt, .side, .spelling, value: coalesce(x.value, '')} AS result`;

export const DECISIONS_BY = {
  id: `MATCH (x:Decision) WHERE x.id IN $keys ${DECISION}`,
  spelling: `MATCH (n:Decision) WHERE n.spelling IN $keys WITH DISTINCT n.id AS id MATCH (x:Decision {id: id}) ${DECISION}`,
  kind: `MATCH (x:Decision) WHERE x.kind IN $keys ${DECISION}`,
};

export const PUT_DECISIONS = `
  UNWIND $rows AS row MERGE (x:Decision {id: row.id, spelling: row.spelling})
  SET x.kind = row.kind, x.decidedAt = row.decidedAt, x.value = row.value, x.side = toInteger(row.side)`;

/** The ids of each pair of entities that people have kept apart or split, the smaller first. */
export const ENTITIES_APART = `COLLECT {
  MATCH (x:Decision) WHERE x.kind IN [${quoted(SEPARATING_KINDS)}]
  WITH x.id AS id, x.side AS side, collect(x.spelling) AS listed
  CALL (id, side, listed) {
    MATCH (s:Spelling)-[:NAMES]->(e) WHERE s.id IN listed RETURN e
    UNION
    MATCH (:Block {key: '${SIDE_PREFIX}' + id + ':' + toString(side)})<-[:IN_BLOCK]-()-[:NAMES]->(e) RETURN e
  }
  WITH id, collect([side, e.id]) AS members UNWIND members AS p UNWIND members AS q
  WITH p, q WHERE p[0] <> q[0] AND p[1] < q[1] RETURN [p[1], q[1]]
}`;

/** The step of the migration to format 2 that turns verdicts on pairs into decisions. It needs the write lock. */
export async function migrateDecisions(run: Run): Promise<void> {
  const pairs = await run<PairVerdict>(`
    MATCH (x:Decision) WHERE x.first IS NOT NULL
    WITH x, x.first AS first, x.second AS second, x.verdict AS verdict, x.decidedAt AS decidedAt
    DELETE x RETURN first, second, verdict, decidedAt`);
  await run(PUT_DECISIONS, { rows: decisionsOfPairs(pairs).flatMap(decisionRows) });
}
