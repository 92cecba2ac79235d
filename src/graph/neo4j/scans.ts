import type { Reads } from '../engine.js';
import { DECISION } from './decisions.js';
import { resultsOf, type Run } from './fragments.js';

const LABELS = { document: 'Document', entity: 'Entity' };
const LIMIT = 'LIMIT toInteger($limit)';
const NEXT_DECISIONS = `
  MATCH (n:Decision) WHERE n.id > $after WITH DISTINCT n.id AS id ORDER BY id ${LIMIT}
  MATCH (x:Decision {id: id}) ${DECISION}`;
const NEXT_REDIRECTS = `MATCH (n:Redirect) WHERE n.id > $after RETURN n.id AS id, n.entity AS entity ORDER BY id ${LIMIT}`;

export const scans = (run: Run) =>
  ({
    idsAfter(kind, after, limit) {
      const statement = `MATCH (n:${LABELS[kind]}) WHERE n.id > $after RETURN n.id AS result ORDER BY n.id ${LIMIT}`;
      return resultsOf(run(statement, { after, limit }));
    },

    suggestionsAfter: (after, limit) =>
      run(
        `MATCH (a:Spelling) WHERE a.id > $after AND EXISTS { (a)-[:MAY_MATCH]->() } WITH a ORDER BY a.id ${LIMIT}
         MATCH (a)-[g:MAY_MATCH]->(b)
         RETURN a.id AS first, b.id AS second, g.score AS score, g.reasons AS reasons ORDER BY first, second`,
        { after, limit },
      ),

    decisionsAfter: (after, limit) => resultsOf(run(NEXT_DECISIONS, { after, limit })),
    redirectsAfter: (after, limit) => run(NEXT_REDIRECTS, { after, limit }),
  }) satisfies Partial<Reads>;
