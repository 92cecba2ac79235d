import { type KeyboardEvent, useEffect, useState } from 'react';
import { useGraphql } from '../graphql.ts';
import { ENTITY, type Entity } from '../types.ts';
import { counted } from '../wording.ts';
import { TypeTag } from './marks.tsx';
import { Problem } from './states.tsx';

type Match = Entity & { title?: string | null; documents: { totalCount: number; nodes: { name: string }[] } };
type Answer = Record<'meant' | 'beginning' | 'like', { nodes: Match[] }> & {
  containing: { nodes: { entity: Match | null }[] };
};

const MAX_SHOWN = 8;
const TYPING_PAUSE_MILLISECONDS = 200;
const MATCH = `${ENTITY} ... on Patent { title } documents(first: 1) { totalCount nodes { name } }`;
const MATCHES = `query ($text: String!, $type: EntityType) {
  meant: entities(name: $text, type: $type, first: ${MAX_SHOWN}) { nodes { ${MATCH} } }
  beginning: entities(namePrefix: $text, type: $type, first: ${MAX_SHOWN}) { nodes { ${MATCH} } }
  containing: search(text: $text, kinds: [NAME]) { nodes { entity { ${MATCH} } } }
  like: entities(nameLike: $text, type: $type, first: ${MAX_SHOWN}) { nodes { ${MATCH} } } }`;

interface Props {
  label: string;
  chosen?: Entity | null;
  onChoose(entity: Entity | undefined): void;
  type?: string;
  /** The id of an entity that is not to be offered. */
  except?: string;
  autoFocus?: boolean;
}

function Matches({ text, type, except, onChoose }: { text: string } & Omit<Props, 'label'>) {
  const { data, error } = useGraphql<Answer>(MATCHES, { text, type });
  if (!data) return <Problem error={error} />;
  const containing = data.containing.nodes.flatMap(({ entity }) => entity ?? []);
  const fitting = [...data.meant.nodes, ...data.beginning.nodes, ...containing, ...data.like.nodes].filter(
    (match) => match.id !== except && match.type === (type ?? match.type),
  );
  const matches = [...new Map(fitting.map((match) => [match.id, match])).values()].slice(0, MAX_SHOWN);
  if (!matches.length) return <p role="status">Found no name like “{text}”.</p>;
  return (
    <ul aria-label="Matching names">
      {matches.map((match) => (
        <li key={match.id}>
          <button type="button" onClick={() => onChoose(match)}>
            {match.name} <TypeTag type={match.type} />
            {/* Namesakes differ only in their documents. */}
            <small className="notes">
              {match.title ?? match.documents.nodes[0]?.name} · {counted(match.documents.totalCount, 'document')}
            </small>
          </button>
        </li>
      ))}
    </ul>
  );
}

/** The arrow keys move through the matches. Enter in the field goes to the first, and submits no enclosing form. */
function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>('input, button')];
  const place = stops.indexOf(event.target as HTMLElement);
  const step = { ArrowDown: 1, ArrowUp: -1, Enter: place === 0 ? 1 : 0 }[event.key];
  if (!step) return;
  event.preventDefault();
  stops[place + step]?.focus();
}

/** Finds an entity by a piece of its name. Only one of the offered entities can be chosen, never the typed text. */
export function EntityPicker({ label, chosen, onChoose, autoFocus, ...wanted }: Props) {
  const [typed, setTyped] = useState('');
  const [text, setText] = useState('');
  // Choosing replaces the field by a button, and the reverse. The new control must then take the focus.
  const [wasUsed, setUsed] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setText(typed.trim()), TYPING_PAUSE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [typed]);
  function choose(entity?: Entity) {
    setUsed(true);
    setTyped('');
    setText('');
    onChoose(entity);
  }

  if (chosen) {
    return (
      <div className="picker">
        <span className="caption">{label}</span>
        <p className="picked">
          <span>
            <strong>{chosen.name}</strong> <TypeTag type={chosen.type} />
          </span>
          <button type="button" autoFocus={wasUsed} aria-label={`Change ${label}`} onClick={() => choose()}>
            Change
          </button>
        </p>
      </div>
    );
  }
  return (
    <div className="picker" onKeyDown={moveFocus}>
      <label>
        <span className="caption">{label}</span>
        <input
          value={typed}
          placeholder="A name or a number"
          autoComplete="off"
          autoFocus={autoFocus || wasUsed}
          onChange={(event) => setTyped(event.target.value)}
        />
      </label>
      {text && <Matches text={text} onChoose={choose} {...wanted} />}
    </div>
  );
}
