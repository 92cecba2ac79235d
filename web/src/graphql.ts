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

/** An error of the API. Its `cause` is its code, and a conflict's extensions say what it was with. */
export class Refusal extends Error {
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
    errors?: Pick<Refusal, 'message' | 'extensions'>[];
  };
  if (errors?.[0]) throw new Refusal(errors[0].message, errors[0].extensions);
  return data;
}

/** With `keepPrevious`, the last answer stays on show while that for other variables is on its way. */
export const useAnswer = <Data>(query: string, variables?: Variables, { keepPrevious = false, enabled = true } = {}) =>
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
  /** What to say once it is done. If the mutation ends with the field `decisionsTaken`, the notice offers Undo. */
  notice?: string;
  /** For a change that `undoDecisions` cannot take back: the change that does, given this one's answer. */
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

/** That of the document on show. A decision may overrule only those that its reviewer has seen. */
export const ReviewVersion = createContext<string | undefined>(undefined);

/** Runs a mutation. It is pending until all that is on show, but for counts, has been asked for again. */
export function useChange() {
  const client = useQueryClient();
  const reviewVersion = useContext(ReviewVersion);
  return useMutation({
    mutationFn: ({ mutation, variables }: Change) => ask(mutation, { reviewVersion, ...variables }),
    // While this is on its way, Undo would take back the decision before it.
    onMutate: ({ notice }) => void (notice !== undefined && announce(undefined)),
    onSuccess: announceChange,
    async onSettled() {
      await client.invalidateQueries({ predicate: ({ queryKey }) => queryKey[0] !== COUNT });
      void client.invalidateQueries({ queryKey: [COUNT] });
    },
  });
}
