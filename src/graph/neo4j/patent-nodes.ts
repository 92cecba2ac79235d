import { PATENT_LABELS } from '../../domain/patent-labels.js';
import { quoted } from '../parameters.js';

const mostConfident = (label: string): string => `head([fact IN facts WHERE fact[0] = '${label}' | fact[1]])`;

/**
 * Follows a clause that binds patents to `p`. For users of Neo4j Browser, it copies onto each patent the number, title
 * and dates that GraphQL would return, and labels it Described while a document describes it.
 */
export const SET_PATENT_PROPERTIES = `
  WITH p, EXISTS { (p)<-[:DESCRIBES]-() } AS isDescribed, COLLECT {
    MATCH (p)<-[:DESCRIBES]-(own)-[:HAS_FIELD]->(label:Label)-[is:IS]->(value:Held)
    WHERE label.name IN [${quoted(Object.values(PATENT_LABELS))}]
    WITH *, head([(own)-[:HAS_FIELD]->(:Label {name: '${PATENT_LABELS.number}'})-[:IS]->(held:Held) | held.value]) AS number
    RETURN [label.name, value.value] ORDER BY is.confidence = 1 DESC, coalesce(number, '') DESC, is.confidence DESC, own.sortKey
  } AS facts
  SET ${Object.entries(PATENT_LABELS)
    .map(([property, label]) => `p.${property} = ${mostConfident(label)}`)
    .join(', ')}
  FOREACH (_ IN CASE WHEN isDescribed THEN [1] END | SET p:Described)
  FOREACH (_ IN CASE WHEN NOT isDescribed THEN [1] END | REMOVE p:Described)`;
