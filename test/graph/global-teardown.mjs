import { readdirSync, rmSync } from 'node:fs';

export default async function tearDown() {
  const folder = globalThis.temporaryNeo4j;
  if (!folder) return;
  if (readdirSync(folder).length > 0) {
    const { stopLocalNeo4j } = await import('../../dist/graph/neo4j/local/local-neo4j.js');
    await stopLocalNeo4j(folder);
  }
  rmSync(folder, { recursive: true, force: true });
  delete process.env.FACTLOOM_TEST_NEO4J;
}
