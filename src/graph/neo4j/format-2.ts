import type { Spelling } from '../../domain/entity.js';
import type { Fact } from '../../domain/fact.js';
import type { Packed } from '../engine.js';
import { decodePage } from '../page-encoding.js';
import { type FactRow, factRow, nameTerms, pageTerms, valueTerms } from '../rows.js';
import { migrateDecisions } from './decisions.js';
import { RowWriter } from './flat-rows.js';
import type { Run } from './fragments.js';
import { inSteps } from './migration-steps.js';
import { SET_PATENT_PROPERTIES } from './patent-nodes.js';
import type { Server } from './server.js';
import { withWriteLock } from './write-lock.js';

/** A step is one transaction, which has to fit in the server's memory. */
const DOCUMENTS_PER_STEP = 100;
const SPELLINGS_PER_STEP = 2000;

/** The fields that format 1 kept only in a fact's JSON, and the lookup key, which was case-sensitive then. */
const added = new RowWriter<FactRow>([
  ...(['key', 'lookup', 'entityType', 'evidence', 'evidenceBox', 'parts', 'condition'] as const),
  ...(['office', 'priorityDate', 'ambiguous', 'extra'] as const),
]);

/**
 * This commit locks out format 1 programs. One that starts is refused for its version, and one that is running can
 * write no document, because `tallies` is gone. `migratedTo` and `namesMigratedTo` are cursors for `inSteps`.
 */
export function beginFormat2(server: Server): Promise<void> {
  return withWriteLock(server, async (run) => {
    const begun = await run(`
      MATCH (g:Factloom) WHERE g.format < 2
      SET g.format = 2, g.migratedTo = '', g.namesMigratedTo = '', g.counts = g.tallies REMOVE g.tallies RETURN g.format`);
    if (begun.length > 0) await migrateDecisions(run);
  });
}

/** Format 1 indexed only the words of a text. */
async function setTerms(run: Run, rows: [node: string, terms: string][]): Promise<void> {
  await run('UNWIND $rows AS row MATCH (v) WHERE elementId(v) = row[0] AND v.terms IS NOT NULL SET v.terms = row[1]', {
    rows,
  });
}

async function migrateNextNames(run: Run, after: string): Promise<string | undefined> {
  const spellings = await run<{ id: string; node: string; json: string }>(
    `MATCH (s:Spelling) WHERE s.id > $after WITH s ORDER BY s.id LIMIT ${SPELLINGS_PER_STEP}
     RETURN s.id AS id, elementId(s) AS node, s.json AS json ORDER BY id`,
    { after },
  );
  await setTerms(
    run,
    spellings.map(({ node, json }) => [node, nameTerms(JSON.parse(json) as Spelling)]),
  );
  return spellings.at(-1)?.id;
}

async function migrateNextDocuments(run: Run, after: string): Promise<string | undefined> {
  const documents = await run<{ id: string; values: [node: string, json: string][]; pages: [node: string, Packed][] }>(
    `MATCH (d:Document) WHERE d.id > $after WITH d ORDER BY d.id LIMIT ${DOCUMENTS_PER_STEP}
     SET d.layoutVersion = 1, d.extractionVersion = 1, d.linkingVersion = 1
     RETURN d.id AS id, [(d)-[:HAS_FIELD]->()-[:IS]->(v) | [elementId(v), v.json]] AS values,
       [(d)-[:HAS_PAGE]->(p) | [elementId(p), p.packed]] AS pages ORDER BY id`,
    { after },
  );
  const rows = documents.flatMap(({ values }) =>
    values.map(([node, json]) => [node, added.write(factRow(JSON.parse(json) as Fact))]),
  );
  await run(
    `UNWIND $rows AS row WITH row[0] AS node, row[1] AS f MATCH (v) WHERE elementId(v) = node
     SET v += {json: null, ${added.value}}`,
    { rows },
  );
  await setTerms(
    run,
    documents.flatMap(({ id, values, pages }) => [
      ...values.map(([node, json]): [string, string] => [node, valueTerms(JSON.parse(json) as Fact)]),
      ...pages.map(([node, packed]): [string, string] => [node, pageTerms(id, decodePage(packed))]),
    ]),
  );
  await run(`MATCH (d:Document)-[:DESCRIBES]->(p:Patent) WHERE d.id IN $ids WITH DISTINCT p ${SET_PATENT_PROPERTIES}`, {
    ids: documents.map(({ id }) => id),
  });
  return documents.at(-1)?.id;
}

export async function finishFormat2(server: Server): Promise<void> {
  await inSteps(server, 'namesMigratedTo', migrateNextNames);
  await inSteps(server, 'migratedTo', migrateNextDocuments);
}
