import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

/** A digital PDF, a scan and a handwritten page load every model and every native module of the readers. */
const [PDF, SCAN, NOTE] = ['norvane-nsd340.pdf', 'us-6482117-b1.tif', 'meeting-note.jpg'];
const TIMED_RUNS = 3;
/** Equal work differs by up to a fifth on a busy machine; a lost native module costs far more. */
const MAX_SLOWDOWN = 1.3;
const POLL_MS = 200;
const COUNT = '{ documents { totalCount } }';

const sample = ({ root }, name) => join(root, 'samples', name);

/** The last line of the shell's `times` has the user and system time of all the program's processes. */
async function timed(user, program, args) {
  const { stdout, stderr } = await user.run('sh', ['-ec', '"$@"; LC_ALL=C; times >&2', 'sh', program, ...args]);
  const times = [...stderr.matchAll(/(\d+)m([\d.]+)s/g)].slice(-2);
  return { stdout, seconds: times.reduce((sum, [, minutes, seconds]) => sum + 60 * minutes + Number(seconds), 0) };
}

async function extract({ user, checkout, installation }) {
  const args = ['extract', '--json', '--jobs', '1', ...[PDF, SCAN, NOTE].map((name) => sample(checkout, name))];
  let [installed, built] = [Infinity, Infinity];
  for (let run = 0; run < TIMED_RUNS; run++) {
    const ours = await timed(user, installation.program, args);
    const theirs = await timed(user, checkout.program, args);
    assert.match(ours.stdout, /"NSD340".*\n.*"US6482117B1".*\n.*"mention_organization"/);
    assert.equal(ours.stdout, theirs.stdout);
    [installed, built] = [Math.min(installed, ours.seconds), Math.min(built, theirs.seconds)];
  }
  const comparison = `${installed.toFixed(2)} CPU s (checkout ${built.toFixed(2)})`;
  assert(installed <= MAX_SLOWDOWN * built, `The installation is slower: ${comparison}`);
  return `ok, ${comparison}`;
}

async function tesseract({ user, installation }) {
  const args = ['extract', '--ocr', 'tesseract', sample(installation, SCAN)];
  assert.match(await user.output(installation.program, args, installation.project), /US6482117/);
}

async function fetchOk(url, options) {
  const response = await fetch(url, options);
  assert.equal(response.status, 200, url);
  return response;
}

/** The explorer's files are those of the checkout, which the tests drive in a browser. */
async function checkPages(url, checkout) {
  const web = join(checkout.root, 'dist/web');
  assert.equal(await (await fetchOk(url)).text(), readFileSync(join(web, 'index.html'), 'utf8'));
  for (const name of readdirSync(join(web, 'assets'))) {
    const served = Buffer.from(await (await fetchOk(`${url}/assets/${name}`)).arrayBuffer());
    assert(served.equals(readFileSync(join(web, 'assets', name))), name);
  }
  const graphiql = await (await fetchOk(`${url}/graphiql`)).text();
  for (const [, path] of graphiql.matchAll(/"(\/graphiql\/[^"]+)"/g)) await (await fetchOk(url + path)).text();
}

async function checkUpload(url, file) {
  async function post(body, headers) {
    const { data, errors } = await (await fetchOk(`${url}/graphql`, { method: 'POST', body, headers })).json();
    assert.equal(errors, undefined);
    return data;
  }
  const ask = (query) => post(JSON.stringify({ query }), { 'content-type': 'application/json' });
  const form = new FormData();
  const query = 'mutation ($file: Upload!) { upload(file: $file) { id state } }';
  form.set('operations', JSON.stringify({ query, variables: { file: null } }));
  form.set('map', '{"0": ["variables.file"]}');
  form.set('0', new Blob([readFileSync(file)]), 'brevet numérisé.tif');
  let { upload: job } = await post(form, { 'apollo-require-preflight': 'true' });
  while (['QUEUED', 'RUNNING'].includes(job.state)) {
    await sleep(POLL_MS);
    ({ job } = await ask(`{ job(id: "${job.id}") { id state } }`));
  }
  assert.equal(job.state, 'DONE');
  const { documents } = await ask('{ documents { nodes { id name class } } }');
  const [{ id, ...document }] = documents.nodes;
  assert.deepEqual(document, { name: 'brevet numérisé.tif', class: 'patent' });
  assert.match((await (await fetchOk(`${url}/documents/${id}/pages/1`)).blob()).type, /^image\//);
}

async function serve({ user, checkout, installation }) {
  for (const folder of ['web', 'graphiql']) {
    assert(existsSync(join(installation.root, 'dist', folder, 'LICENSES.md')), `dist/${folder} has no licences`);
  }
  const server = user.start(installation.program, ['serve', '--port', '0', '--jobs', '1'], installation.project);
  const [exit, log] = [once(server, 'exit'), text(server.stderr)];
  try {
    const [greeting] = await Promise.race([once(createInterface(server.stdout), 'line'), exit]);
    const url = /http:\/\/127\.0\.0\.1:\d+/.exec(greeting)?.[0];
    assert(url, 'The server did not start');
    await checkPages(url, checkout);
    await checkUpload(url, sample(installation, SCAN));
  } catch (error) {
    server.kill('SIGKILL');
    throw new Error(`The server's log: ${await log}`, { cause: error });
  }
  server.kill('SIGTERM');
  assert.deepEqual(await exit, [0, null]);
}

async function neo4j({ user, installation }) {
  const factloom = (...args) =>
    user.output(installation.program, [...args, '--data', 'neo4j data'], installation.project);
  try {
    const [browser] = /http:\/\/localhost:\d+\/browser\//.exec(await factloom('neo4j', 'start'));
    for (const name of ['', 'guide.html']) await (await fetchOk(browser + name)).text();
    await factloom('ingest', '--neo4j', sample(installation, PDF));
    assert.deepEqual(JSON.parse(await factloom('query', '--neo4j', COUNT)).data, { documents: { totalCount: 1 } });
  } finally {
    await factloom('neo4j', 'stop');
  }
}

/** The project has no tsconfig.json, so `skipLibCheck` is off and every declaration that the example reaches is checked. */
async function library({ user, checkout, installation: { project } }) {
  await user.run('cp', [join(checkout.root, 'scripts/install-check/example.mts'), project]);
  const tsc = join(checkout.root, 'node_modules/typescript/bin/tsc');
  const strictly = ['--strict', '--exactOptionalPropertyTypes', '--module', 'nodenext', '--target', 'es2022'];
  await user.run('node', [tsc, ...strictly, 'example.mts'], project);
  const printed = await user.output('node', ['example.mjs'], project);
  assert.deepEqual(JSON.parse(printed), { model: 'NSD340', documents: 1 });
}

export const USES = { extract, tesseract, 'serve, upload': serve, 'neo4j start': neo4j, 'typed library': library };
