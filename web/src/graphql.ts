import { keepPreviousData, useInfiniteQuery, useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { createContext, useContext } from 'react';
import { announce } from './notices.ts';
import { request } from './server.ts';

type Variables = Record<string, unknown>;

export interface Connection<Node> {
  nodes: Node[];
  totalCount: number;
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

export const PAGING = 'pageInfo { hasNextPage endCursor }';

/** An error of the API. `cause` is its code. The extensions of a CONFLICT say what it conflicts with. */
export class ApiError extends Error {
  constructor(
    message: string,
    readonly extensions: Record<string, unknown> = {},
  ) {
    super(message, { cause: extensions.code });
  }
}

export async function ask<Data>(query: string, variables?: Variables, signal?: AbortSignal): Promise<Data> {
  const [headers, body] = [{ 'content-type': 'application/json' }, JSON.stringify({ query, variables })];
  const response = await request('/graphql', { method: 'POST', headers, body, signal });
  const { data, errors } = (await response.json()) as {
    data: Data;
    errors?: Pick<ApiError, 'message' | 'extensions'>[];
  };
  if (errors?.[0]) throw new ApiError(errors[0].message, errors[0].extensions);
  return data;
}

/** Runs a query. With `keepPrevious`, the last answer stays on screen while one for new variables is loading. */
export const useGraphql = <Data>(query: string, variables?: Variables, { keepPrevious = false, enabled = true } = {}) =>
  useQuery({
    queryKey: [query, variables],
    queryFn: ({ signal }) => ask<Data>(query, variables, signal),
    enabled,
    placeholderData: keepPrevious ? keepPreviousData : undefined,
  });

const COUNT = 'count';

/** The `list { totalCount }` of a query. It can take seconds in a large graph, so no change waits for it. */
export const useCount = (query: string, variables?: Variables): number | undefined =>
  useQuery({
    queryKey: [COUNT, query, variables],
    queryFn: ({ signal }) => ask<{ list: { totalCount: number } }>(query, variables, signal),
  }).data?.list.totalCount;

/** A connection page by page. The query takes `$after`, and `pick` finds the connection in its answer. */
export function useList<Node, Data = { list: Connection<Node> }>(
  query: string,
  variables?: Variables,
  pick = (data: Data): Connection<Node> => (data as { list: Connection<Node> }).list,
) {
  return useInfiniteQuery({
    queryKey: ['list', query, variables],
    queryFn: async ({ pageParam, signal }) => pick(await ask<Data>(query, { ...variables, after: pageParam }, signal)),
    initialPageParam: null as string | null,
    getNextPageParam: ({ pageInfo }) => (pageInfo.hasNextPage ? pageInfo.endCursor : undefined),
    select: ({ pages }) => pages.flatMap((page) => page.nodes),
    placeholderData: keepPreviousData,
  });
}
export type List<Node> = ReturnType<typeof useList<Node>>;

export interface Change {
  mutation: string;
  variables: Variables;
  /** The notice to show afterwards. If the mutation also selects `decisionsTaken`, the notice offers Undo. */
  notice?: string;
  /** For a change that `undoDecisions` cannot reverse: builds the reversing change from this one's answer. */
  undo?(answer: unknown): Change;
}

const undoDecisions = (ids: string[]): Change => ({
  mutation: 'mutation ($ids: [ID!]!) { undoDecisions(ids: $ids) }',
  variables: { ids },
});

function announceChange(answer: unknown, { notice, undo }: Change): void {
  if (notice === undefined) return;
  const { decisionsTaken: ids } = answer as { decisionsTaken?: string[] };
  if (ids?.length === 0) announce({ text: 'Someone had already decided the same, so nothing has changed.' });
  else announce({ text: notice, undo: ids ? undoDecisions(ids) : undo?.(answer) });
}

/** The review version of the open document. With it, the server refuses to overrule a decision not yet seen here. */
export const ReviewVersion = createContext<string | undefined>(undefined);

/** Runs a mutation. It stays pending until every query on screen, except counts, has been fetched again. */
export function useChange() {
  const client = useQueryClient();
  const reviewVersion = useContext(ReviewVersion);
  return useMutation({
    mutationFn: ({ mutation, variables }: Change) => ask(mutation, { reviewVersion, ...variables }),
    // Hide the previous notice meanwhile, or its Undo would be taken for this decision's.
    onMutate: ({ notice }) => void (notice !== undefined && announce(undefined)),
    onSuccess: announceChange,
    async onSettled() {
      await client.invalidateQueries({ predicate: ({ queryKey }) => queryKey[0] !== COUNT });
      void client.invalidateQueries({ queryKey: [COUNT] });
    },
  });
}
