import type { Server, Socket } from 'node:net';

/** Room for eight of the largest answers on their way at once. */
const MAX_UNSENT_BYTES = 128 * 2 ** 20;
const CHECK_MS = 250;

/**
 * A response stays in memory until its client has read it. If too much is unread in total, this closes the connections
 * that have been behind for longest, over HTTP and WebSockets alike.
 */
export function dropSlowClients(server: Server, mostBytes = MAX_UNSENT_BYTES): void {
  /** Ordered by how long each has been behind: a socket with nothing unsent moves to the end. */
  const sockets = new Set<Socket>();
  server.on('connection', (socket) => sockets.add(socket.once('close', () => sockets.delete(socket))));

  const timer = setInterval(() => {
    let unsent = 0;
    for (const socket of [...sockets].reverse()) {
      if (socket.writableLength === 0) {
        sockets.delete(socket);
        sockets.add(socket);
      } else if ((unsent += socket.writableLength) > mostBytes) socket.destroy();
    }
  }, CHECK_MS).unref();
  server.once('close', () => clearInterval(timer));
}
