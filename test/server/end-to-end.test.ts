import { describe, expect, test } from '@jest/globals';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../../src/domain/package-path.js';
import { describeNeo4j } from '../graph/stores.js';
import { scratchFolder } from '../ingest/formats/fixtures.js';
import { documented, names } from '../resolvers/library.js';

const { folder } = scratchFolder();
const MAIN = packagePath('dist/cli/main.js');
const NORVANE = 'Norvane Semiconductor, Inc.';
/** Eleven documents are read, five of them from pixels. */
const TIMEOUT_MS = 300_000;

/** The samples go through `serve`, and the documented questions are asked over HTTP and through `query`. */
async function journey(data: string, settings: object) {
  const env = { ...process.env, NEO4J_URI: undefined, ...settings, FACTLOOM_DATA: data };
  const run = (...args) => spawnSync(process.execPath, [MAIN, ...args], { env, encoding: 'utf8' });
  const server = spawn(process.execPath, [MAIN, 'serve', packagePath('samples'), '--port', '0'], { env });
  const exit = once(server, 'exit');
  try {
    const [greeting] = await Promise.race([once(server.stdout, 'data'), exit]);
    const [, url, tried] = /curl (\S+) .* -d '(.*)'/.exec(String(greeting));
    const post = async (body) =>
      (await (await fetch(url, { method: 'POST', headers: { 'content-type': 'application/json' }, body })).json()).data;
    const ask = (name, variables?) => post(JSON.stringify({ query: documented(name), variables }));
    expect((await post(tried)).documents.totalCount).toBe(11);

    const shown = /```json\n(.*?)```/s.exec(readFileSync(packagePath('README.md'), 'utf8'))[1];
    expect(await post(JSON.stringify({ query: documented('Readme', '../README') }))).toEqual(JSON.parse(shown));

    const company = await ask('Company');
    expect(company.entity.name).toBe(NORVANE);
    expect(names(company.entity.patents)).toEqual(['EP3118894', 'US20160284871', 'US9914302']);
    expect(names(company.entity.parts)).toEqual(expect.arrayContaining(['1N4148W', 'NR201', 'NSD340']));
    expect(company.entity.inventors.totalCount).toBe(3);
    expect((await ask('PartsByRatings', { package: 'DO-214AC' })).partSheets.nodes).toMatchObject([
      { part: { name: 'NSD340' } },
    ]);
    expect((await ask('Makers')).entity.comparison).toContainEqual(
      expect.objectContaining({ label: 'power_dissipation', disagree: true }),
    );
    expect((await ask('Filings')).patentCounts.nodes).toContainEqual({
      applicant: { name: NORVANE },
      year: 2015,
      count: 1,
    });
    expect((await ask('Connection')).path.nodes[0].steps).toHaveLength(3);
    expect(names((await ask('Citations')).documents)).toEqual(['norvane-nsd340.pdf']);
    expect(names((await ask('Citations', { patent: 'US 6,482,117' })).entity.citedBy)).toContain('US9914302');
    expect((await ask('Search')).search.totalCount).toBe(3);

    expect(JSON.parse(run('query', documented('Company')).stdout).data).toEqual(company);
    expect(run('export', '--only', 'entities', '-o', join(data, 'entities.csv')).status).toBe(0);
    expect(readFileSync(join(data, 'entities.csv'), 'utf8')).toContain(`Organization,"${NORVANE}"`);
  } finally {
    server.kill('SIGTERM');
  }
  expect(await exit).toEqual([0, null]);
}

describe('SQLite', () => {
  test('from the samples to answers', () => journey(join(folder, 'embedded'), {}), TIMEOUT_MS);

  test('a query with errors exits with 1', () => {
    const args = [MAIN, 'query', '-', '--variables', '{"n": 999}', '--data', join(folder, 'empty')];
    const input = '\ufeffquery($n: Int!) {\r\n documents(first: $n) { totalCount } }';
    const { status, stdout } = spawnSync(process.execPath, args, {
      input,
      encoding: 'utf8',
      env: { ...process.env, NEO4J_URI: undefined },
    });
    expect([status, JSON.parse(stdout).errors[0].extensions]).toEqual([1, { code: 'BAD_INPUT' }]);
  });
});

describeNeo4j('Neo4j', ({ address }) => {
  test(
    'from the samples to answers',
    () => {
      const { uri, username, password } = address();
      return journey(join(folder, 'neo4j'), { NEO4J_URI: uri, NEO4J_USERNAME: username, NEO4J_PASSWORD: password });
    },
    TIMEOUT_MS,
  );
});
