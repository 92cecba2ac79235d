import { hubOf, isBuiltIn, type RelationType } from '../../domain/document-graph.js';
import { isSuccession } from '../../domain/ownership.js';
import type { Reads } from '../engine.js';
import { ENTITY } from './entity-reads.js';
import * as cypher from './fragments.js';
import type { SharedLookups } from './shared-lookups.js';

/** The total, and a page of packed rows: the far end's sort key, the far end, and the supports if wanted. */
function relationPage(type: RelationType, end: 'hub' | 'leaf', supports: boolean): string {
  const own = (far: string) =>
    end === 'hub' ? cypher.relationPattern(type, 'e', far) : cypher.relationPattern(type, far, 'e');
  function row(key: string): string {
    const far = cypher.packFields(key, ...cypher.entityFields('far'));
    return supports ? `reduce(row = ${far}, support IN r.supports | ${cypher.packFields('row', 'support')})` : far;
  }
  // Successions and relations that a class declares have no index, so all of the entity's are sorted.
  const fromHub =
    isBuiltIn(type) && !isSuccession(type)
      ? `${cypher.relationPattern(type, '', 'far')} USING INDEX r:${type}(place)`
      : own('far');
  const page =
    end === 'hub'
      ? `MATCH ${fromHub} WHERE ${cypher.placesAfter('$key')}
         WITH r, far ORDER BY r.place LIMIT toInteger($limit) RETURN ${row('substring(r.place, size(toString(e.handle)) + 1)')}`
      : `MATCH ${own('far')} WHERE r.hubKey > $key WITH r, far ORDER BY r.hubKey LIMIT toInteger($limit) RETURN ${row('r.hubKey')}`;
  return `[COUNT { ${own('').replace('[r:', '[:')} }, COLLECT { ${page} }]`;
}

export const relationReads = (shared: SharedLookups) =>
  ({
    async relationsOf(ids, type, end, { key, limit }, supports) {
      const [ends, pages] = await Promise.all([
        shared.project<string>('Entity', ids, ENTITY),
        shared.project<[total: number, rows: string[]]>('Entity', ids, {
          expression: relationPage(type, end, supports),
          values: { key, limit },
        }),
      ]);
      const isOutward = (hubOf(type) === 'from') === (end === 'hub');
      // One statement has read both, so they have the same entities.
      return pages.map(({ of, found: [total, packedRows] }, at) => {
        const own = cypher.parseEntity(cypher.unpackFields(ends[at]!.found));
        const rows = packedRows.map(cypher.unpackFields).map((fields) => {
          const far = cypher.parseEntity(fields.slice(1));
          const [from, to] = isOutward ? [own, far] : [far, own];
          return { rank: 0, key: fields[0]!, item: { type, from, to, supports: cypher.jsonArray(fields.slice(4)) } };
        });
        return { of, total, rows };
      });
    },
  }) satisfies Partial<Reads>;
