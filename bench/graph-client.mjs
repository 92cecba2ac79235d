// Starts a GraphQL server in its own process, and puts load on it over HTTP.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { createInterface } from 'node:readline';

/** Well within the five seconds after which Node's own server closes an idle connection. */
const IDLE_MILLISECONDS = 2000;

/** Posts JSON on kept connections. Node's HTTP client would take a fifth of the CPU from the servers that are measured. */
function jsonPoster({ hostname, host, port, pathname }) {
  const idle = new Set();
  const head = `POST ${pathname} HTTP/1.1\r\nhost: ${host}\r\ncontent-type: application/json\r\ncontent-length: `;
  function open() {
    const connection = { socket: connect({ host: hostname, port, noDelay: true }) };
    connection.socket
      .on('data', (chunk) => connection.take(chunk))
      .on('error', (error) => connection.fail(error))
      .on('close', () => (idle.delete(connection), connection.fail(new Error('The server closed the connection.'))));
    return connection;
  }
  function kept() {
    for (const connection of idle) {
      idle.delete(connection);
      if (performance.now() < connection.usedAt + IDLE_MILLISECONDS) return connection;
      connection.socket.destroy();
    }
  }
  return (body) =>
    new Promise((resolve, reject) => {
      const connection = kept() ?? open();
      let received;
      connection.fail = reject;
      connection.take = (chunk) => {
        received = received ? Buffer.concat([received, chunk]) : chunk;
        const start = received.indexOf('\r\n\r\n') + 4;
        if (start < 4) return;
        const length = /content-length: (\d+)/i.exec(received.toString('latin1', 0, start))?.[1];
        if (length === undefined) return connection.socket.destroy(new Error('An answer has no content-length.'));
        if (received.length < start + Number(length)) return;
        idle.add(Object.assign(connection, { usedAt: performance.now() }));
        resolve(received.toString('utf8', start));
      };
      connection.socket.write(`${head}${Buffer.byteLength(body)}\r\n\r\n${body}`);
    });
}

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

  const post = jsonPoster(new URL(url));
  async function ask(query, variables) {
    const { data, errors } = JSON.parse(await post(JSON.stringify({ query, variables })));
    if (errors) throw new Error(`${errors[0].message}\n${query}`);
    return data;
  }
  async function stop() {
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
