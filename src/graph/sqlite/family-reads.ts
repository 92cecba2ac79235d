import { FAMILY_RELATIONS } from '../../domain/family.js';
import type { Reads } from '../engine.js';
import { NOT_INGESTED } from '../family-links.js';
import { quoted } from '../parameters.js';
import { idList, IDS } from './fragments.js';
import type { LongReads } from './long-reads.js';

/** The condition of the partial index `relation_in_family`, which only a statement that repeats it can use. */
export const inFamily = (type: string): string => `${type} IN (${quoted(FAMILY_RELATIONS)})`;

/** The filing date of the entity `named`. Null unless it is an ingested patent. */
const NAMED_FILED = `iif(named.type = 'Patent',
  (SELECT min(coalesce(filed, '')) FROM mention WHERE entity = named.handle AND describes), NULL)`;

/** The relations `r` that have the entities `named` as their hubs, as one JSON list. */
const linksOf = (source: string, condition: string): string => `
  SELECT json_group_array(printf('%s %s %s %s %s %d %s', r.type, patent.id, named.id, r.confidence, r.filed, r.doubtful,
    coalesce(${NAMED_FILED}, '${NOT_INGESTED}'))) AS result
  FROM ${source} WHERE ${condition} AND ${inFamily('r.type')}`;

const FROM_NAMED = `CROSS JOIN relation r INDEXED BY relation_in_family ON r.hub = named.handle
  CROSS JOIN entity patent ON patent.handle = r.leaf`;

const LINKS_AT = {
  named: linksOf(`entity named ${FROM_NAMED}`, `named.id IN ${IDS}`),
  patent: linksOf(
    `entity patent CROSS JOIN relation r INDEXED BY relation_by_leaf ON r.leaf = patent.handle
     CROSS JOIN entity named ON named.handle = r.hub`,
    `patent.id IN ${IDS}`,
  ),
};

const SHARED_LINKS = linksOf(
  `(SELECT hub, count(*) AS links FROM relation INDEXED BY relation_in_family WHERE ${inFamily('type')} GROUP BY hub) shared
   CROSS JOIN entity named ON named.handle = shared.hub AND (shared.links > 1 OR ${NAMED_FILED} IS NOT NULL) ${FROM_NAMED}`,
  'true',
);

export const familyReads = (db: LongReads) =>
  ({
    familyLinks: async (ids, end) => JSON.parse(await db.result<string>(LINKS_AT[end], idList(ids))) as string[],
    sharedFamilyLinks: async () => JSON.parse(await db.result<string>(SHARED_LINKS, {})) as string[],
  }) satisfies Partial<Reads>;
