import { spawnSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { freePorts, launch } from './process.mjs';
import { until } from './until.mjs';

/** A real Redis. Start it again with the same folder and port to restart it; unless `durable`, it then holds nothing. */
export async function startRedis({ folder, port, durable = true }) {
  port ??= (await freePorts(1))[0];
  mkdirSync(folder, { recursive: true });
  const persistence = ['--save', '', '--appendonly', durable ? 'yes' : 'no'];
  const server = launch('redis-server', ['--bind', '127.0.0.1', '--port', port, '--dir', folder, ...persistence]);
  await until(() => spawnSync('redis-cli', ['-p', String(port), 'ping']).stdout.includes('PONG'));
  return { ...server, port, url: `redis://127.0.0.1:${port}` };
}
