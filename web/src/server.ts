import { useSyncExternalStore } from 'react';

/** GraphiQL reads it too. A cookie would go to every other port of this host, and along with forged requests. */
const TOKEN_KEY = 'factloom-token';

export const hasToken = (): boolean => localStorage.getItem(TOKEN_KEY) !== null;

/** Loads a page anew, so that nothing which was read with the last token stays on show. */
export function changeToken(token: string | null, destination = location.href): void {
  if (token === null) localStorage.removeItem(TOKEN_KEY);
  else localStorage.setItem(TOKEN_KEY, token);
  location.replace(destination.split('#')[0]!);
}

const refusals = new EventTarget();
let tokenNeeded = false;

function onRefusal(notify: () => void): () => void {
  refusals.addEventListener('refused', notify);
  return () => refusals.removeEventListener('refused', notify);
}

/** Whether the server has turned a request away for want of a token. */
export const useTokenNeeded = (): boolean => useSyncExternalStore(onRefusal, () => tokenNeeded);

/** Every request goes through here, with the token. A refusal is thrown with the server's own words. */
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
    tokenNeeded = true;
    refusals.dispatchEvent(new Event('refused'));
    throw new Error('The server does not know this token.');
  }
  // A proxy answers in a format of its own.
  const body = (await response.json().catch(() => null)) as { errors?: { message: string }[] } | null;
  throw new Error(body?.errors?.[0]?.message ?? `The request was refused with the status ${response.status}.`);
}
