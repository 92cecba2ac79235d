import { type ReactNode, useEffect, useRef } from 'react';
import { Confidence } from '../../components/marks.tsx';
import type { DecisionState } from '../../components/use-decision.ts';
import type { Change } from '../../graphql.ts';
import { type Fact, isHeld } from '../../types.ts';
import { labelName } from '../../wording.ts';

type Scored = Pick<Fact, 'status' | 'confidence'>;

const isDecided = ({ status }: Scored): boolean => status === 'CONFIRMED' || status === 'REJECTED';

interface Props {
  /** Absent for what nobody decides on, such as a table. */
  scored?: Scored;
  summary: ReactNode;
  isChosen: boolean;
  onChoose(): void;
  /** Its details, which show while it is chosen. */
  children: ReactNode;
}

/** A fact, a record or a table in the list beside the page. */
export function Item({ scored, summary, isChosen, onChoose, children }: Props) {
  const item = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (!isChosen) return;
    // If the details are taller than the panel, the second call keeps their top in view.
    item.current!.scrollIntoView({ block: 'nearest' });
    item.current!.firstElementChild!.scrollIntoView({ block: 'nearest' });
  }, [isChosen]);
  return (
    <li ref={item} className={`fact ${scored?.status.toLowerCase() ?? ''} ${isChosen ? 'chosen' : ''}`}>
      <button aria-expanded={isChosen} onClick={onChoose}>
        <span>{summary}</span>
        {scored &&
          (isDecided(scored) ? (
            <span className="tag">{labelName(scored.status)}</span>
          ) : (
            <Confidence value={scored.confidence} />
          ))}
      </button>
      {isChosen && <div className="details">{children}</div>}
    </li>
  );
}

interface VerdictProps extends Pick<DecisionState, 'decide' | 'busy'> {
  scored: Scored;
  changes: Record<'confirm' | 'reject' | 'reset', Change>;
  children?: ReactNode;
}

export function Verdicts({ scored, changes, decide, busy, children }: VerdictProps) {
  const button = (name: string, change: Change, className?: string) => (
    <button className={className} disabled={busy} onClick={() => decide(change)}>
      {name}
    </button>
  );
  return (
    <div className="actions">
      {!isDecided(scored) && button('Confirm', changes.confirm, 'primary')}
      {isHeld(scored) && button('Reject', changes.reject)}
      {isDecided(scored) && button('Undo decision', changes.reset)}
      {children}
    </div>
  );
}
