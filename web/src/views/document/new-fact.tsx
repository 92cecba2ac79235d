import { useState } from 'react';
import { Problem } from '../../components/states.tsx';
import { ValueForm } from '../../components/value-form.tsx';
import { addFact, confirmFact } from '../../decisions.ts';
import { type Change, useChange } from '../../graphql.ts';
import type { Fact } from '../../types.ts';
import { labelName } from '../../wording.ts';
import type { Selection } from './page-picture.tsx';
import { RunnerUp } from './runner-up.tsx';

interface Props {
  document: string;
  labels: string[];
  facts: Fact[];
  selection?: Selection;
  /** A label was picked, so words that are chosen next are for the new fact. */
  onBegin(): void;
  onChanged(): void;
}

/** Adds a value that was missed: one of the label's candidates, chosen words, or typed text. */
export function NewFact({ document, labels, facts, selection, onBegin, onChanged }: Props) {
  const [label, setLabel] = useState('');
  const { mutate, isPending, error } = useChange();
  function run(change: Change) {
    mutate(change, {
      onSuccess() {
        setLabel('');
        onChanged();
      },
    });
  }
  return (
    <div className="new-fact">
      <select
        aria-label="Add a fact"
        value={label}
        onChange={(event) => {
          setLabel(event.target.value);
          onBegin();
        }}
      >
        <option value="">{selection ? `Add “${selection.text.slice(0, 30)}” as…` : 'Add a fact…'}</option>
        {labels.map((name) => (
          <option key={name} value={name}>
            {labelName(name)}
          </option>
        ))}
      </select>
      {label && (
        <ValueForm
          key={selection?.text}
          name="New value"
          action="Add"
          initial=""
          selection={selection}
          busy={isPending}
          onSubmit={(value) => run(addFact(document, label, value))}
        />
      )}
      {facts
        .filter((fact) => fact.label === label && fact.status === 'CANDIDATE')
        .map((fact) => (
          <RunnerUp key={fact.id} fact={fact} busy={isPending} onTake={() => run(confirmFact(fact))} />
        ))}
      <Problem error={error} />
    </div>
  );
}
