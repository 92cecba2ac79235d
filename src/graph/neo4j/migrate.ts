import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { packagePath } from '../../domain/package-path.js';
import { type OnMigration, pendingMigrations } from '../format.js';
import { unavailable } from '../outages.js';
import { beginFormat2, finishFormat2 } from './format-2.js';
import { beginFormat3, finishFormat3 } from './format-3.js';
import { resultOf, type Run } from './fragments.js';
import type { Server } from './server.js';

const FOLDER = packagePath('neo4j/migrations');
/** The statements use Cypher of Neo4j's 5.26 long-term release. */
const OLDEST = { major: 5, minor: 26 };
/** A new index over a large graph takes longer than the five minutes that Neo4j would wait. */
const INDEXING_SECONDS = 86_400;
/** How Neo4j fails one of two processes that create the same index or constraint at once, despite IF NOT EXISTS. */
const COLLISION = /\.Schema\.|\.Transaction\.(DeadlockDetected|Outdated|ConstraintsChanged)$/;
const MAX_COLLISIONS = 20;
const LONGEST_PAUSE_MS = 1000;
const OWN_LABELS = [
  'Document',
  'Entity',
  'Page',
  'Label',
  'Value',
  'Held',
  'Record',
  'Row',
  'RowLabel',
  'KeyRows',
  'Claim',
  'Table',
  'Spelling',
  'Block',
  'Decision',
  'Redirect',
  'Patent',
  'Described',
];

function checkRelease(agent: string, uri: string): void {
  const [major = Infinity, minor = 0] = /(\d+)\.(\d+)/.exec(agent)?.slice(1).map(Number) ?? [];
  if (major > OLDEST.major || (major === OLDEST.major && minor >= OLDEST.minor)) return;
  throw unavailable(
    `The server at ${uri} is ${agent}. Factloom needs Neo4j ${OLDEST.major}.${OLDEST.minor} or later: upgrade it, or use --neo4j.`,
  );
}

/** Refuses a database in which another program uses our labels, since its nodes would be treated as ours. */
async function checkUnused(run: Run, uri: string): Promise<void> {
  const used = OWN_LABELS.map((label) => `CASE WHEN EXISTS { (:${label}) } THEN '${label}' END`);
  // Another process may have set the database up since its version was read.
  const taken = await resultOf<string[]>(
    run(`RETURN [label IN [${used.join()}] WHERE label IS NOT NULL AND NOT EXISTS { (:Factloom) }] AS result`),
  );
  if (taken.length === 0) return;
  throw unavailable(
    `The database at ${uri} has ${taken.join(', ')} nodes that Factloom did not write. It was left untouched. ` +
      'Give Factloom an empty database, or use --neo4j.',
  );
}

async function changeSchema(server: Server, file: string): Promise<void> {
  const statements = (await readFile(`${FOLDER}/${file}`, 'utf8')).split(';').filter((text) => text.trim());
  await server.inSession('writing', async (session, watch) => {
    const transaction = session.beginTransaction({ timeout: 0 });
    await watch(() => transaction.then(() => undefined));
    for (const statement of statements) await watch(() => transaction.run(statement));
    await watch(() => transaction.commit());
  });
  await server.runner()(`CALL db.awaitIndexes(${INDEXING_SECONDS})`);
}

/** For each format version, the file of its schema changes, and the step that then begins to convert what is stored. */
const MIGRATIONS: { file: string; begin?: (server: Server) => Promise<void> }[] = [
  { file: '1-schema.cypher' },
  { file: '2-records.cypher', begin: beginFormat2 },
  { file: '3-indexes.cypher', begin: beginFormat3 },
];

const CREATE_GRAPH = `
  MERGE (g:Factloom {id: 'graph'}) ON CREATE SET g.name = 'Factloom', g.totals = '{}', g.format = ${MIGRATIONS.length}`;

/** A new graph has nothing to convert, and planning the statements that would do so takes seconds. */
async function create(server: Server): Promise<void> {
  await checkUnused(server.runner(), server.uri);
  for (const { file } of MIGRATIONS) await changeSchema(server, file);
  await server.runner()(CREATE_GRAPH);
}

/**
 * Neo4j cannot change its schema and its data in one transaction, so a migration may be cut short after its schema,
 * or be run by two processes at once. Each is therefore written so that it can be run again.
 */
async function applyPending(server: Server, onMigration?: OnMigration): Promise<void> {
  const run = server.runner();
  const [graph] = await run<{ version: number | null; isUnfinished: boolean }>(
    'MATCH (g:Factloom) RETURN g.format AS version, coalesce(g.migratedTo, g.indexedTo) IS NOT NULL AS isUnfinished',
  );
  // An older program may create the graph first, so the version is read again.
  if (!graph) return create(server).then(() => applyPending(server, onMigration));
  const { version, isUnfinished } = graph;
  if (!version) {
    throw unavailable(
      `The database at ${server.uri} has a Factloom node without a format version. It was left untouched. ` +
        'Undo any change to that node, or give Factloom an empty database.',
    );
  }
  const pending = pendingMigrations(MIGRATIONS, version, server.uri);
  if (pending.length === 0 && !isUnfinished) return;
  if (await resultOf<boolean>(run('RETURN EXISTS { (:Document) } AS result'))) onMigration?.();

  for (const { file, begin } of pending) {
    await changeSchema(server, file);
    await begin?.(server);
  }
  await finishFormat2(server);
  await finishFormat3(server);
}

export async function migrate(server: Server, onMigration?: OnMigration): Promise<void> {
  checkRelease(await server.handshake(), server.uri);
  for (let collisions = 1; ; collisions++) {
    try {
      return await applyPending(server, onMigration);
    } catch (error) {
      const { code = '' } = ((error as Error).cause ?? error) as { code?: string };
      if (!COLLISION.test(code) || collisions === MAX_COLLISIONS) throw error;
      await sleep(Math.random() * LONGEST_PAUSE_MS);
    }
  }
}
