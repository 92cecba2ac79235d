import { readdir, readFile } from 'node:fs/promises';
import type { Driver } from 'neo4j-driver';
import { FactloomError } from '../../domain/errors.js';
import { packagePath } from '../../domain/package-path.js';
import { pendingMigrations } from '../format.js';
import { resultOf, type Run } from './fragments.js';

const FOLDER = packagePath('neo4j/migrations');
/** The statements use Cypher of Neo4j's 5.26 long-term release. */
const OLDEST = { major: 5, minor: 26 };
/** A new index over a large graph takes longer than the five minutes that Neo4j would wait. */
const INDEXING_SECONDS = 86_400;
const OWN_LABELS = [
  'Document',
  'Entity',
  'Page',
  'Label',
  'Value',
  'Held',
  'Record',
  'Spelling',
  'Block',
  'Decision',
  'Redirect',
  'Patent',
];

async function checkRelease(driver: Driver, uri: string): Promise<void> {
  const { agent = '' } = await driver.getServerInfo();
  const [major = Infinity, minor = 0] = /(\d+)\.(\d+)/.exec(agent)?.slice(1).map(Number) ?? [];
  if (major > OLDEST.major || (major === OLDEST.major && minor >= OLDEST.minor)) return;
  throw new FactloomError(
    'STORE_UNAVAILABLE',
    `The server at ${uri} is ${agent}. Factloom needs Neo4j ${OLDEST.major}.${OLDEST.minor} or later: upgrade it, or use --neo4j.`,
  );
}

/** Another program's Document nodes would be listed, counted and constrained as ours. */
async function checkUnused(run: Run, uri: string): Promise<void> {
  const used = OWN_LABELS.map((label) => `CASE WHEN EXISTS { (:${label}) } THEN '${label}' END`);
  // Another process may have set the database up since its version was read.
  const taken = await resultOf<string[]>(
    run(`RETURN [label IN [${used.join()}] WHERE label IS NOT NULL AND NOT EXISTS { (:Factloom) }] AS result`),
  );
  if (taken.length === 0) return;
  throw new FactloomError(
    'STORE_UNAVAILABLE',
    `The database at ${uri} has ${taken.join(', ')} nodes that Factloom did not write. It was left untouched. ` +
      'Give Factloom an empty database, or use --neo4j.',
  );
}

/**
 * Neo4j cannot change its schema and its data in one transaction, so a migration may be cut short after its schema,
 * or be run by two processes at once. Each is therefore written so that it can be run again.
 */
export async function migrate(driver: Driver, run: Run, uri: string): Promise<void> {
  await checkRelease(driver, uri);
  const files = (await readdir(FOLDER)).sort((a, b) => parseInt(a) - parseInt(b));
  const version = await resultOf<number>(run('OPTIONAL MATCH (g:Factloom) RETURN coalesce(g.format, 0) AS result'));
  const pending = pendingMigrations(files, version, uri);
  if (version === 0) await checkUnused(run, uri);

  for (const file of pending) {
    const statements = (await readFile(`${FOLDER}/${file}`, 'utf8')).split(';').filter((text) => text.trim());
    const session = driver.session();
    try {
      await session.executeWrite((transaction) => Promise.all(statements.map((text) => transaction.run(text))));
    } finally {
      await session.close();
    }
    await run(`CALL db.awaitIndexes(${INDEXING_SECONDS})`);
    await run(
      `MERGE (g:Factloom {id: 'graph'}) ON CREATE SET g.name = 'Factloom', g.tallies = '{}' SET g.format = toInteger($format)`,
      { format: parseInt(file) },
    );
  }
}
