import { FAMILY_RELATIONS } from '../../domain/family.js';
import type { Reads } from '../engine.js';
import { NOT_INGESTED } from '../family-links.js';
import { resultOf, type Run } from './fragments.js';

const TO_NAMED = FAMILY_RELATIONS.filter((type) => type !== 'PUBLISHED_AS').join('|');

/** `[r, far]` for each edge between a `patent` and what it has `named`. Only PUBLISHED_AS points to the patent. */
const edgesWith = (far: 'patent' | 'named'): string =>
  `[(named)-[r:PUBLISHED_AS]->(patent) | [r, ${far}]] + [(patent)-[r:${TO_NAMED}]->(named) | [r, ${far}]]`;

const LINKS = `RETURN collect(type(r) + ' ' + patent.id + ' ' + named.id + ' ' + r.confidence + ' ' + coalesce(r.filed, '')
  + CASE WHEN r.doubtful THEN ' 1 ' ELSE ' 0 ' END
  + CASE WHEN named:Described THEN reduce(least = '~', day IN [(named)<-[m:DESCRIBES]-() | coalesce(m.filed, '')] |
      CASE WHEN day < least THEN day ELSE least END) ELSE '${NOT_INGESTED}' END) AS result`;

const linksAt = (near: string, far: 'patent' | 'named'): string => `
  MATCH (${near}:Entity) WHERE ${near}.id IN $ids
  UNWIND ${edgesWith(far)} AS edge WITH ${near}, edge[0] AS r, edge[1] AS ${far} ${LINKS}`;

const SHARED_LINKS = `
  MATCH (named:Application|Described)
  WHERE named:Described OR COUNT { (named)-[:PUBLISHED_AS]->() } + COUNT { (named)<-[:${TO_NAMED}]-() } > 1
  RETURN named
  UNION
  MATCH ()-[:DERIVES_FROM|NATIONAL_PHASE_OF|PUBLISHED_EARLIER_AS]->(named:Patent&!Described)
  WITH named, count(*) AS links WHERE links > 1
  RETURN named`;

export const familyReads = (run: Run) =>
  ({
    familyLinks: (ids, end) => resultOf(run(linksAt(end, end === 'patent' ? 'named' : 'patent'), { ids })),
    sharedFamilyLinks: () =>
      resultOf(
        run(`CALL () { ${SHARED_LINKS} }
             UNWIND ${edgesWith('patent')} AS edge WITH named, edge[0] AS r, edge[1] AS patent ${LINKS}`),
      ),
  }) satisfies Partial<Reads>;
