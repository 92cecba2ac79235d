import type { IncomingHttpHeaders } from 'node:http';
import { isIPv4 } from 'node:net';
import { FactloomError } from '../domain/errors.js';

const isLoopback = (host: string): boolean =>
  /^(?:localhost|::1|\[::1\])$/i.test(host) || (isIPv4(host) && host.startsWith('127.'));

/** There are no access tokens, so whoever can reach the server can read and delete everything. */
export function checkListenHost(host: string): void {
  if (isLoopback(host)) return;
  throw new FactloomError(
    'BAD_INPUT',
    `Factloom will not listen on "${host}": it has no access tokens, so anyone there could read and delete documents. Use 127.0.0.1, ::1 or localhost, and reach it from elsewhere through an SSH tunnel.`,
  );
}

/**
 * Why a request is refused, if a web page elsewhere could have sent it. A page whose own name is made to resolve to
 * 127.0.0.1 counts as the same origin, and only its Host header gives it away. Any port passes, as a tunnel changes it.
 */
export function strangerIn({ host = '', origin }: IncomingHttpHeaders): string | undefined {
  if (!isLoopback(host.replace(/:\d+$/, '')))
    return 'The Host header is not a loopback address. Use 127.0.0.1 or localhost.';
  if (origin !== undefined && origin !== `http://${host}`)
    return 'Requests from pages of another origin are refused. Use the page at this server’s own address.';
  return undefined;
}
