// Starts a GraphQL server in its own process, and puts load on it over HTTP.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';

/** The server must print the address of its endpoint. */
export async function startServer([program, ...args], env) {
  const child = spawn(program, args, {
    env: { ...process.env, NODE_ENV: 'production', ...env },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  let url;
  for await (const line of createInterface(child.stdout)) if ((url = /http:\S+\/graphql\b/.exec(line)?.[0])) break;
  if (!url) throw new Error(`${args.join(' ')} ended without serving.`);
  child.stdout.resume();

  const agent = new Agent({ keepAlive: true });
  async function ask(query, variables) {
    const sent = request(url, { method: 'POST', agent, headers: { 'content-type': 'application/json' } });
    const [response] = await once(sent.end(JSON.stringify({ query, variables })), 'response');
    const { data, errors } = JSON.parse(await text(response));
    if (errors) throw new Error(`${errors[0].message}\n${query}`);
    return data;
  }
  async function stop() {
    agent.destroy();
    if (child.kill()) await once(child, 'exit');
  }
  return { url, ask, stop, pid: child.pid };
}

/** Keeps `clients` calls in flight for some seconds. Gives the rate, and each call's milliseconds in ascending order. */
export async function load(call, clients, seconds) {
  const times = [];
  const start = performance.now();
  async function client() {
    for (let before = performance.now(); before < start + seconds * 1000; before = performance.now()) {
      await call();
      times.push(performance.now() - before);
    }
  }
  await Promise.all(Array.from({ length: clients }, client));
  return { rate: (1000 * times.length) / (performance.now() - start), times: times.sort((a, b) => a - b) };
}

export const p95 = (sorted) => sorted[Math.floor(sorted.length * 0.95)];
