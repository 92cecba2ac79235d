import type { ReactNode } from 'react';
import type { List } from '../graphql.ts';
import { withoutApiHints } from '../wording.ts';

export const Loading = () => (
  <p className="state loading" role="status">
    Loading…
  </p>
);

export const Empty = ({ children }: { children: ReactNode }) => <p className="state empty">{children}</p>;

export const Problem = ({ error }: { error: Error | null }) =>
  error && (
    <p className="problem" role="alert">
      {withoutApiHints(error.message)}
    </p>
  );

/** Stands in for data that is still loading, or has failed to load. */
export const Pending = ({ error }: { error: Error | null }) => (error ? <Problem error={error} /> : <Loading />);

/** A whole page for a document or entity that is loading, has failed to load, or does not exist. */
export function Unavailable({ title, answer }: { title: string; answer: { isPending: boolean; error: Error | null } }) {
  return (
    <main className="page">
      <h1>{title}</h1>
      <Problem error={answer.error} />
      {answer.isPending ? (
        <Loading />
      ) : (
        !answer.error && <Empty>There is nothing with this id. It may have been deleted.</Empty>
      )}
    </main>
  );
}

interface ListedProps<Node> {
  list: List<Node>;
  empty: ReactNode;
  children(nodes: Node[]): ReactNode;
}

/** A paged list with its loading, error and empty states, and a button for the next page. */
export function Listed<Node>({ list, empty, children }: ListedProps<Node>) {
  if (!list.data?.length) {
    if (list.error) return <Problem error={list.error} />;
    return list.isPending || list.isPlaceholderData ? <Loading /> : <Empty>{empty}</Empty>;
  }
  return (
    <div aria-busy={list.isPlaceholderData}>
      {children(list.data)}
      <Problem error={list.error} />
      {list.hasNextPage && (
        <button className="more" disabled={list.isFetching} onClick={() => void list.fetchNextPage()}>
          Show more
        </button>
      )}
    </div>
  );
}
