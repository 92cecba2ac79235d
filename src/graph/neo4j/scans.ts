import type { Reads } from '../engine.js';
import { DECISION } from './decisions.js';
import { resultsOf, type Run } from './fragments.js';

const LABELS = { document: 'Document', entity: 'Entity' };
const LIMIT = 'LIMIT toInteger($limit)';

export const scans = (run: Run) =>
  ({
    idsAfter: (kind, after, limit) =>
      resultsOf(
        run(`MATCH (n:${LABELS[kind]}) WHERE n.id > $after RETURN n.id AS result ORDER BY n.id ${LIMIT}`, {
          after,
          limit,
        }),
      ),

    suggestionsAfter: (after, limit) =>
      run(
        `MATCH (a:Spelling) WHERE a.id > $after AND EXISTS { (a)-[:MAY_MATCH]->() } WITH a ORDER BY a.id ${LIMIT}
         MATCH (a)-[g:MAY_MATCH]->(b)
         RETURN a.id AS first, b.id AS second, g.score AS score, g.reasons AS reasons ORDER BY first, second`,
        { after, limit },
      ),

    decisionsAfter: (after, limit) =>
      resultsOf(
        run(
          `MATCH (n:Decision) WHERE n.id > $after WITH DISTINCT n.id AS id ORDER BY id ${LIMIT}
         MATCH (x:Decision {id: id}) ${DECISION}`,
          { after, limit },
        ),
      ),

    redirectsAfter: (after, limit) =>
      run(`MATCH (n:Redirect) WHERE n.id > $after RETURN n.id AS id, n.entity AS entity ORDER BY id ${LIMIT}`, {
        after,
        limit,
      }),
  }) satisfies Partial<Reads>;
