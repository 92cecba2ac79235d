// Starts a GraphQL server in its own process, and puts load on it over HTTP.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { createInterface } from 'node:readline';
import type { Answer, Variables } from '../harness/client.js';
import type { Command } from '../harness/measure.js';

/** Well within the five seconds after which Node's own server closes an idle connection. */
const IDLE_MILLISECONDS = 2000;

interface Connection {
  socket: Socket;
  usedAt: number;
  /** These two belong to the request that is under way. */
  onData?(chunk: Buffer): void;
  onError?(error: Error): void;
}

/** Posts JSON over keep-alive sockets. Node's HTTP client would take a fifth of the CPU from the servers that are measured. */
function jsonPoster({ hostname, host, port, pathname }: URL) {
  const idle = new Set<Connection>();
  const head = `POST ${pathname} HTTP/1.1\r\nhost: ${host}\r\ncontent-type: application/json\r\ncontent-length: `;
  function open() {
    const connection: Connection = {
      socket: connect({ host: hostname, port: Number(port), noDelay: true }),
      usedAt: 0,
    };
    connection.socket
      .on('data', (chunk) => connection.onData?.(chunk))
      .on('error', (error) => connection.onError?.(error))
      .on(
        'close',
        () => (idle.delete(connection), connection.onError?.(new Error('The server closed the connection.'))),
      );
    return connection;
  }
  function takeIdle() {
    for (const connection of idle) {
      idle.delete(connection);
      if (performance.now() < connection.usedAt + IDLE_MILLISECONDS) return connection;
      connection.socket.destroy();
    }
  }
  return (body: string) =>
    new Promise<string>((resolve, reject) => {
      const connection = takeIdle() ?? open();
      let received: Buffer | undefined;
      connection.onError = reject;
      connection.onData = (chunk) => {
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

export type Server = Awaited<ReturnType<typeof startServer>>;

/** The server must print the address of its endpoint. */
export async function startServer([program, ...args]: Command, env: NodeJS.ProcessEnv) {
  const child = spawn(program, args, {
    env: { ...process.env, NODE_ENV: 'production', ...env },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  let url;
  for await (const line of createInterface(child.stdout)) if ((url = /http:\S+\/graphql\b/.exec(line)?.[0])) break;
  if (!url) throw new Error(`${args.join(' ')} ended without serving.`);
  child.stdout.resume();

  const post = jsonPoster(new URL(url));
  async function ask<Data>(query: string, variables?: Variables): Promise<Data> {
    const { data, errors }: Answer<Data> = JSON.parse(await post(JSON.stringify({ query, variables })));
    if (errors) throw new Error(`${errors[0]?.message}\n${query}`);
    return data!;
  }
  async function stop() {
    if (child.kill()) await once(child, 'exit');
  }
  return { url, ask, stop };
}

/** Keeps `clients` calls in flight for some seconds. Gives the rate, and each call's milliseconds. */
export async function applyLoad(call: () => Promise<unknown>, clients: number, seconds: number) {
  const times: number[] = [];
  const start = performance.now();
  async function client() {
    for (let before = performance.now(); before < start + seconds * 1000; before = performance.now()) {
      await call();
      times.push(performance.now() - before);
    }
  }
  await Promise.all(Array.from({ length: clients }, client));
  return { rate: (1000 * times.length) / (performance.now() - start), times };
}
