import { type FormEvent, useEffect, useState } from 'react';
import { PAGING } from '../../graphql.ts';
import type { Box } from '../../types.ts';
import type { Mark } from './mark.tsx';
import { useAllNodes } from './all-nodes.ts';

interface PageMatch {
  page: number;
  boxes: Box[];
}

const MATCHES = `query ($id: ID!, $text: String!, $after: String) { document(id: $id) {
  list: search(text: $text, first: 200, after: $after) { nodes { page boxes { x y width height } } ${PAGING} } } }`;

export interface Matches {
  marks: Mark[];
  isPending: boolean;
  error: Error | null;
  /** The index of the current mark, or -1 if the open page has none. */
  current: number;
  /** Goes to the next match, or to the one before, and gives its page. */
  step(by: 1 | -1): number | undefined;
}

/** Every match of a search in a document. The current one is on the open page. */
export function useMatches(id: string, text: string, page: number): Matches {
  const { data = [], isLoading, error } = useAllNodes<PageMatch>(MATCHES, text ? { id, text } : undefined);
  const [wanted, setWanted] = useState('');
  const places = data.flatMap((match) =>
    match.boxes.map((box, i) => ({ key: `${text} ${match.page} ${i}`, page: match.page, box })),
  );
  const chosen = places.findIndex((place) => place.key === wanted && place.page === page);
  const current = chosen >= 0 ? chosen : places.findIndex((place) => place.page === page);
  function step(by: 1 | -1) {
    const before = places.findLastIndex((place) => place.page < page);
    const next = places.at((current >= 0 ? current + by : by > 0 ? before + 1 : before) % places.length);
    if (next) setWanted(next.key);
    return next?.page;
  }
  const marks = places.map((place, i): Mark => ({ ...place, kind: 'match', isCurrent: i === current }));
  return { marks, isPending: isLoading, error, current, step };
}

interface Props {
  text: string;
  matches: Matches;
  onFind(text: string): void;
  onTurn(page: number): void;
}

export function FindForm({ text, matches: { marks, isPending, current, step }, onFind, onTurn }: Props) {
  const [typed, setTyped] = useState(text);
  const [isNew, setNew] = useState(false);
  function move(by: 1 | -1) {
    const page = step(by);
    if (page) onTurn(page);
  }
  // A newly typed search goes to its first match from this page on. A search from a link stays on the link's page.
  useEffect(() => {
    if (!isNew || isPending || text !== typed.trim()) return;
    setNew(false);
    if (current < 0) move(1);
  });
  function submit(event: FormEvent) {
    event.preventDefault();
    if (typed.trim() === text) return move(1);
    setNew(true);
    onFind(typed.trim());
  }
  const position = marks.length === 0 ? 'No match' : `${current < 0 ? '–' : current + 1} of ${marks.length}`;
  return (
    <form className="tool find" onSubmit={submit}>
      <input
        type="search"
        aria-label="Find in the document"
        placeholder="Find in the document"
        value={typed}
        onChange={({ target: { value } }) => {
          setTyped(value);
          if (!value) onFind('');
        }}
      />
      <span className="count" role="status">
        {text && !isPending && position}
      </span>
      {marks.length > 0 && (
        <>
          <button type="button" aria-label="Previous match" onClick={() => move(-1)}>
            ↑
          </button>
          <button type="button" aria-label="Next match" onClick={() => move(1)}>
            ↓
          </button>
        </>
      )}
    </form>
  );
}
