import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';

export async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

/** Starts a server's program. `stop` kills it as a power cut would, unless it is given a gentler signal. */
export function launch(program, args, options = {}) {
  const child = spawn(program, args.map(String), { stdio: 'ignore', ...options });
  const exit = once(child, 'exit');
  return { pid: child.pid, stop: (signal = 'SIGKILL') => (child.kill(signal), exit) };
}
