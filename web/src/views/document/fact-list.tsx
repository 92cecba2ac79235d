import { useEffect, useRef } from 'react';
import { Confidence, EntityLink, Notes, TypeTag } from '../../components/marks.tsx';
import { Problem } from '../../components/states.tsx';
import { ValueForm } from '../../components/value-form.tsx';
import { confirmFact, correctFact, rejectFact, resetFact, takeRunnerUp } from '../../decisions.ts';
import { useChange } from '../../graphql.ts';
import { type Fact, isStated } from '../../types.ts';
import { labelName } from '../../wording.ts';
import type { Selection } from './page-picture.tsx';
import { RunnerUp } from './runner-up.tsx';

interface Props {
  /** Of every status. */
  facts: Fact[];
  /** The class's labels, in its order. */
  labels: string[];
  chosen?: Fact;
  selection?: Selection;
  onChoose(fact: Fact): void;
  onChanged(): void;
}

function Details({
  fact,
  runnersUp,
  selection,
  onChanged,
}: { fact: Fact; runnersUp: Fact[] } & Pick<Props, 'selection' | 'onChanged'>) {
  const { mutate, isPending, error } = useChange();
  const run = (change: Parameters<typeof mutate>[0]): void => mutate(change, { onSuccess: onChanged });
  const panel = useRef<HTMLDivElement>(null);
  useEffect(() => {
    panel.current?.parentElement?.scrollIntoView({ block: 'nearest' });
  }, []);
  const decided = fact.status === 'CONFIRMED' || fact.status === 'REJECTED';
  return (
    <div className="details" ref={panel}>
      {fact.evidence && <p>Read against “{fact.evidence.text}”</p>}
      {fact.entity && (
        <p>
          <TypeTag type={fact.entity.type} /> <EntityLink entity={fact.entity} />
        </p>
      )}
      <div className="actions">
        {!decided && (
          <button className="primary" disabled={isPending} onClick={() => run(confirmFact(fact))}>
            Confirm
          </button>
        )}
        {isStated(fact) && (
          <button disabled={isPending} onClick={() => run(rejectFact(fact))}>
            Reject
          </button>
        )}
        {decided && (
          <button disabled={isPending} onClick={() => run(resetFact(fact))}>
            Undo decision
          </button>
        )}
      </div>
      {isStated(fact) && (
        <>
          <ValueForm
            key={`${fact.value}\n${selection?.text}`}
            name="Corrected value"
            action="Correct"
            initial={fact.value}
            selection={selection}
            busy={isPending}
            onSubmit={(value) => run(correctFact(fact, value))}
          />
          <small className="notes">Type the right value, or drag over its words on the page.</small>
          {runnersUp.length > 0 && <h3>Runners-up</h3>}
          {runnersUp.map((other) => (
            <RunnerUp key={other.id} fact={other} busy={isPending} onTake={() => run(takeRunnerUp(fact, other))} />
          ))}
        </>
      )}
      <Problem error={error} />
    </div>
  );
}

export function FactList({ facts, labels, chosen, onChoose, ...editing }: Props) {
  return [...new Set([...labels, ...facts.map((fact) => fact.label)])].map((label) => {
    const ofLabel = facts.filter((fact) => fact.label === label);
    const runnersUp = ofLabel.filter((fact) => fact.status === 'CANDIDATE');
    const shown = ofLabel.filter((fact) => fact.status !== 'CANDIDATE' || fact.id === chosen?.id);
    if (!shown.length) return null;
    return (
      <section key={label} className="label">
        <h2>{labelName(label)}</h2>
        <ul>
          {shown.map((fact) => (
            <li key={fact.id} className={`fact ${fact.status.toLowerCase()} ${fact.id === chosen?.id ? 'chosen' : ''}`}>
              <button aria-expanded={fact.id === chosen?.id} onClick={() => onChoose(fact)}>
                <span>
                  <span className="value">{fact.value}</span>
                  <Notes fact={fact} />
                </span>
                {fact.status === 'CONFIRMED' || fact.status === 'REJECTED' ? (
                  <span className="tag">{labelName(fact.status)}</span>
                ) : (
                  <Confidence value={fact.confidence} />
                )}
              </button>
              {fact.id === chosen?.id && <Details fact={fact} runnersUp={runnersUp} {...editing} />}
            </li>
          ))}
        </ul>
      </section>
    );
  });
}
