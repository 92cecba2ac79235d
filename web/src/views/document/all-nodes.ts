import { skipToken, useQuery } from '@tanstack/react-query';
import { ask, type Connection } from '../../graphql.ts';

async function fetchAllNodes<Node>(query: string, variables: object, signal: AbortSignal): Promise<Node[]> {
  const nodes: Node[] = [];
  for (let after: string | null = null; ;) {
    const answer: { document: { list: Connection<Node> } | null } = await ask(query, { ...variables, after }, signal);
    nodes.push(...(answer.document?.list.nodes ?? []));
    if (!answer.document?.list.pageInfo.hasNextPage) return nodes;
    after = answer.document.list.pageInfo.endCursor;
  }
}

/** Fetches every page of a document's `list`, because a link can name any item. Without variables it is idle. */
export const useAllNodes = <Node>(query: string, variables: object | undefined) =>
  useQuery({
    queryKey: ['whole', query, variables],
    queryFn: variables ? ({ signal }) => fetchAllNodes<Node>(query, variables, signal) : skipToken,
  });
