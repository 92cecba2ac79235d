import { useGraphql } from './graphql.ts';

/** What the token allows, or undefined until the server has answered. */
export function useAccess(): 'read' | 'write' | undefined {
  const { data } = useGraphql<{ mayWrite: boolean }>('{ mayWrite }');
  return data && (data.mayWrite ? 'write' : 'read');
}

/** Whether to offer changes. */
export const useMayWrite = (): boolean => useAccess() === 'write';
