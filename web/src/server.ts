import { createStore } from './store.ts';

/**
 * The token's key in localStorage, where GraphiQL reads it too. A cookie would be sent to every port of this host, and
 * with forged cross-site requests.
 */
const TOKEN_KEY = 'factloom-token';

export const hasToken = (): boolean => localStorage.getItem(TOKEN_KEY) !== null;

/** Reloads the page, so that nothing that was read with the previous token stays on screen. */
export function changeToken(token: string | null, destination = location.href): void {
  if (token === null) localStorage.removeItem(TOKEN_KEY);
  else localStorage.setItem(TOKEN_KEY, token);
  location.replace(destination.split('#')[0]!);
}

/** Whether the server has refused a request for lack of a valid token. */
export const [useTokenNeeded, setTokenNeeded] = createStore(false);

/** Every request goes through here, to get the token. An error status is thrown with the server's message. */
export async function request(
  path: string,
  init: RequestInit = {},
  token = localStorage.getItem(TOKEN_KEY),
): Promise<Response> {
  const headers = { ...init.headers, ...(token && { authorization: `Bearer ${token}` }) };
  const response = await fetch(path, { ...init, headers }).catch(() => {
    throw new Error('The server cannot be reached. Check that "factloom serve" is running.');
  });
  if (response.ok) return response;
  if (response.status === 401) {
    setTokenNeeded(true);
    throw new Error('The server does not know this token.');
  }
  // The body may not be JSON, if the error comes from a proxy.
  const body = (await response.json().catch(() => null)) as { errors?: { message: string }[] } | null;
  throw new Error(body?.errors?.[0]?.message ?? `The request was refused with the status ${response.status}.`);
}
