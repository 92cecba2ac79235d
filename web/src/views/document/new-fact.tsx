import { type Label, namesOf } from '../../components/classes.ts';
import { Problem } from '../../components/states.tsx';
import { useDecision } from '../../components/use-decision.ts';
import { ValueForm } from '../../components/value-form.tsx';
import { addFact, confirmFacts } from '../../decisions.ts';
import type { Change } from '../../graphql.ts';
import { labelName, shortened } from '../../wording.ts';
import type { Editing } from './fact-list.tsx';
import { RunnersUp } from './runners-up.tsx';

interface Props {
  document: string;
  labels: Label[];
  /** The label that was picked. Words that are selected next are for its new fact. */
  label?: Label;
  editing: Editing;
  onLabel(name: string): void;
}

/** Adds a value that was missed: one of the label's candidates, selected words, or typed text. */
export function NewFact({ document, labels, label, editing, onLabel }: Props) {
  const { selection, runnersUp, shownRunnerUp, onShowRunnerUp, onChanged } = editing;
  const { decide, busy, error } = useDecision();
  const run = (change: Change): void =>
    decide(change, () => {
      onLabel('');
      onChanged();
    });
  return (
    <div className="new-fact">
      <select aria-label="Add a fact" value={label?.name ?? ''} onChange={({ target }) => onLabel(target.value)}>
        <option value="">{selection ? `Add “${shortened(selection.text)}” as…` : 'Add a fact…'}</option>
        {labels.map(({ name }) => (
          <option key={name} value={name}>
            {labelName(name)}
          </option>
        ))}
      </select>
      {label && (
        <>
          <ValueForm
            key={selection?.text}
            name="New value"
            action="Add"
            initial=""
            choices={namesOf(label.choices)}
            selection={selection}
            busy={busy}
            onSubmit={(value) => run(addFact(document, label.name, value))}
          />
          <Problem error={error} />
          <RunnersUp
            facts={runnersUp}
            shown={shownRunnerUp}
            busy={busy}
            onShow={onShowRunnerUp}
            onTake={(fact) => run(confirmFacts(fact))}
          />
        </>
      )}
    </div>
  );
}
