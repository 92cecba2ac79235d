import { afterEach } from '@jest/globals';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { packagePath } from '../../src/domain/package-path.js';
import { until } from '../servers/until.mjs';

const CLEAN = { NEO4J_URI: undefined, REDIS_URL: undefined, FACTLOOM_BUCKET: undefined };
const JOB = 'id name state attempts added error { code message } document { id class }';
const running = new Set<{ kill(): Promise<unknown> }>();
afterEach(async () => void (await Promise.all([...running].map(({ kill }) => kill()))));

export const childrenOf = (pid) =>
  spawnSync('pgrep', ['-P', String(pid)])
    .stdout.toString()
    .split('\n')
    .filter(Boolean)
    .map(Number);

/** `factloom` in a process group of its own, which is killed after the test. `wrapper` is a command to start it with. */
export function factloom(args, env = {}, wrapper = []) {
  const [program, ...rest] = [...wrapper, process.execPath, packagePath('dist/cli/main.js'), ...args];
  const child = spawn(program, rest, { env: { ...process.env, ...CLEAN, ...env }, detached: true });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) child[name].on('data', (text) => (output[name] += text));
  const exit = once(child, 'close').then(([status]) => (running.delete(handle), status));
  const signal = (name) => (process.kill(-child.pid, name), exit);
  const handle = { pid: child.pid, output, exit, signal, kill: () => signal('SIGKILL') };
  running.add(handle);
  return handle;
}

export async function finished(args, env = {}) {
  const { exit, output } = factloom(args, env);
  return { status: await exit, ...output };
}

export async function server(args, env = {}, wrapper = []) {
  const program = factloom(['serve', '--port', '0', ...args], env, wrapper);
  const url = await Promise.race([
    until(() => /http:\/\/[\d.:]+/.exec(program.output.stdout)?.[0]),
    program.exit.then(() => Promise.reject(new Error(program.output.stderr))),
  ]);
  const post = async (body, headers) => (await fetch(`${url}/graphql`, { method: 'POST', body, headers })).json();
  const ask = (query, variables = {}) =>
    post(JSON.stringify({ query, variables }), { 'content-type': 'application/json' });
  const jobs = async () => (await ask(`{ jobs(first: 100) { nodes { ${JOB} } } }`)).data.jobs.nodes.reverse();
  return {
    ...program,
    url,
    ask,
    jobs,
    settled: () => until(() => jobs().then((all) => all.every(({ state }) => !/QUEUED|RUNNING/.test(state)) && all)),
    upload(name, content) {
      const form = new FormData();
      const query = `mutation ($file: Upload!) { upload(file: $file) { ${JOB} } }`;
      form.set('operations', JSON.stringify({ query, variables: { file: null } }));
      form.set('map', '{"0": ["variables.file"]}');
      form.set('0', new Blob([content]), name);
      return post(form, { 'apollo-require-preflight': 'true' });
    },
  };
}
