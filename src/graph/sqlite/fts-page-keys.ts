import type { Connection } from './connection.js';

/*
 * Removes the last traces of deleted words from the full-text index. FTS5 finds a term's page through the table
 * `passage_idx`, whose keys are prefixes of each page's first term. Its secure-delete leaves those keys alone, and
 * among similar terms a key can be a whole word.
 *
 * So the key of an erased term is replaced with the page's current first term. That is valid by fts5WriteBtreeTerm: a
 * key must be greater than all terms on earlier pages, and at most its page's first term. The layout is described at
 * the top of SQLite's ext/fts5/fts5_index.c.
 */

/** Every term of the main index begins with this. */
const MAIN_INDEX = '0';
/** A page's id in `passage_data` is its segment's, shifted by these bits, plus its number. `pgno` has a flag in its lowest bit. */
const PAGE_ID = '(k.segid << 37) + (k.pgno >> 1)';

const KEYS_OF_TERMS = `
  WITH RECURSIVE segment (id) AS (
    SELECT min(segid) FROM passage_idx
    UNION ALL SELECT (SELECT min(segid) FROM passage_idx WHERE segid > id) FROM segment WHERE id IS NOT NULL),
  erased AS MATERIALIZED (SELECT CAST('${MAIN_INDEX}' || value AS BLOB) AS term FROM json_each($terms))
  SELECT DISTINCT k.segid AS segment, hex(k.term) AS key, (SELECT hex(block) FROM passage_data WHERE id = ${PAGE_ID}) AS page
  FROM segment CROSS JOIN erased CROSS JOIN passage_idx k ON k.segid = segment.id
    AND k.term = (SELECT max(term) FROM passage_idx WHERE segid = segment.id AND term <= erased.term)
  WHERE length(k.term) > 1 AND substr(erased.term, 1, length(k.term)) = k.term`;
const KEY = 'segid = $segment AND term = unhex($key)';

function varintAt(bytes: Buffer, start: number): { value: number; end: number } {
  let [value, end] = [0, start];
  do value = value * 128 + (bytes[end]! & 127);
  while (bytes[end++]! >= 128);
  return { value, end };
}

/** A page's header has the offset of its footer, which starts with the offset of the first term. */
function firstTermOn(page: Buffer): Buffer | undefined {
  const footer = page.length > 0 ? page.readUInt16BE(2) : 0;
  if (footer >= page.length) return undefined;
  const { value: length, end } = varintAt(page, varintAt(page, footer).value);
  return page.subarray(end, end + length);
}

/** Call it after FTS5 has written the deletion of the passages that had these terms. */
export function replaceKeysOf(db: Connection, terms: Iterable<string>): void {
  type Row = { segment: number; key: string; page: string | null };
  for (const { segment, key, page } of db.all<Row>(KEYS_OF_TERMS, { terms: JSON.stringify([...terms]) })) {
    const first = firstTermOn(Buffer.from(page ?? '', 'hex'))
      ?.toString('hex')
      .toUpperCase();
    // An unfinished merge has removed the page. A search that finds no key starts from an earlier page.
    if (first === undefined) db.run(`DELETE FROM passage_idx WHERE ${KEY}`, { segment, key });
    else if (!first.startsWith(key))
      db.run(`UPDATE passage_idx SET term = unhex($first) WHERE ${KEY}`, { segment, key, first });
  }
}
