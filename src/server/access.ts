import { hash, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { isIPv4 } from 'node:net';
import { FactloomError } from '../domain/errors.js';

export type Access = 'read' | 'write';
export type Tokens = Record<Access, readonly string[]>;

export const NO_TOKENS: Tokens = { read: [], write: [] };
const VARIABLES = { read: 'FACTLOOM_READ_TOKENS', write: 'FACTLOOM_WRITE_TOKENS' };
/** Guessing is not rate-limited. This many hexadecimal digits are 80 bits. */
const SHORTEST_TOKEN = 20;
const MAKE_ONE = 'Make one with "openssl rand -hex 32".';

const anyOf = ({ read, write }: Tokens): boolean => read.length + write.length > 0;

/** Reads the tokens from the environment. An error never quotes one. */
export function readTokens(environment: NodeJS.ProcessEnv): Tokens {
  const [read, write] = [VARIABLES.read, VARIABLES.write].map((variable) => {
    const tokens = (environment[variable] ?? '').split(',').flatMap((token) => token.trim() || []);
    if (tokens.every((token) => token.length >= SHORTEST_TOKEN && /^[!-~]+$/.test(token))) return tokens;
    throw new FactloomError(
      'BAD_INPUT',
      `Each token in ${variable} needs at least ${SHORTEST_TOKEN} ASCII characters and no space, with commas between tokens. ${MAKE_ONE}`,
    );
  }) as [string[], string[]];
  if (!read.some((token) => write.includes(token))) return { read, write };
  throw new FactloomError(
    'BAD_INPUT',
    `A token is in both ${VARIABLES.read} and ${VARIABLES.write}, so its readers could write. Take it out of one.`,
  );
}

const isLoopback = (host: string): boolean =>
  /^(?:localhost|::1|\[::1\])$/i.test(host) || (isIPv4(host) && host.startsWith('127.'));

export function checkListenHost(host: string, tokens: Tokens): void {
  if (isLoopback(host) || anyOf(tokens)) return;
  throw new FactloomError(
    'BAD_INPUT',
    `Factloom will not listen on "${host}": it has no access tokens, so anyone there could read and delete documents. Use 127.0.0.1, or set ${VARIABLES.write} or ${VARIABLES.read}. ${MAKE_ONE}`,
  );
}

/** Digests all have one length, so comparing them does not reveal a token's length. */
const digestOf = (token: string): Buffer => hash('sha256', token, 'buffer');

export const unauthenticated = (): FactloomError =>
  new FactloomError('UNAUTHENTICATED', 'The token is missing or wrong. Send one as "Authorization: Bearer TOKEN".');

/** Decides who may do what. */
export class AccessControl {
  private readonly keys: { digest: Buffer; access: Access }[];

  constructor(tokens: Tokens) {
    this.keys = (['read', 'write'] as const).flatMap((access) =>
      tokens[access].map((token) => ({ digest: digestOf(token), access })),
    );
  }

  /** What an Authorization header allows. Where there are no tokens, everyone may write. */
  accessOf(authorization: unknown): Access | undefined {
    if (this.keys.length === 0) return 'write';
    const token = typeof authorization === 'string' && /^Bearer +(\S+)$/i.exec(authorization)?.[1];
    if (!token) return undefined;
    const digest = digestOf(token);
    return this.keys.filter((key) => timingSafeEqual(key.digest, digest))[0]?.access;
  }

  /**
   * Refuses requests that a page on another site could have sent. With DNS rebinding, such a page resolves to 127.0.0.1
   * and counts as the same origin, so only its Host header gives it away. It has no token, so with tokens any host is
   * allowed. Any port is allowed, since a tunnel changes it.
   */
  checkSender(headers: IncomingHttpHeaders): void {
    const { host = '', origin } = headers;
    const hasTokens = this.keys.length > 0;
    if (!hasTokens && !isLoopback(host.replace(/:\d+$/, '')))
      throw new FactloomError('FORBIDDEN', 'The Host header is not a loopback address. Use 127.0.0.1 or localhost.');
    if (origin === undefined || origin === `http://${host}` || (hasTokens && isProxiedPage(origin, headers))) return;
    throw new FactloomError(
      'FORBIDDEN',
      'Requests from pages of another origin are refused. Use the page at this server’s own address. A proxy needs tokens, and must pass on the Host header.',
    );
  }
}

/**
 * Whether the sender is our own page, behind a proxy that ends TLS or renames the host. No page can forge these
 * headers.
 */
function isProxiedPage(origin: string, headers: IncomingHttpHeaders): boolean {
  const host = /^https?:\/\/(.+)/.exec(origin)?.[1];
  if (host === undefined) return false;
  return host === headers.host || host === headers['x-forwarded-host'] || headers['sec-fetch-site'] === 'same-origin';
}
