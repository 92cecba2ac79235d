import { useMayWrite } from '../../access.ts';
import { type Label, namesOf } from '../../components/classes.ts';
import { EntityLink, Notes, TypeTag } from '../../components/marks.tsx';
import { Problem } from '../../components/states.tsx';
import { useDecision } from '../../components/use-decision.ts';
import { ValueForm } from '../../components/value-form.tsx';
import { confirmFacts, correctFact, rejectFacts, resetFact, takeRunnerUp } from '../../decisions.ts';
import type { Change } from '../../graphql.ts';
import { type Fact, isHeld } from '../../types.ts';
import { labelName } from '../../wording.ts';
import { Item, Verdicts } from './item.tsx';
import { RunnersUp } from './runners-up.tsx';
import type { Selection } from './word-selection.ts';

/** The state that a value's form shares with the page beside it. */
export interface Editing {
  selection?: Selection;
  runnersUp: Fact[];
  /** The runner-up whose box is highlighted. */
  shownRunnerUp?: Fact;
  onShowRunnerUp(fact: Fact | undefined): void;
  onChanged(): void;
}

function Details({ fact, label, editing }: { fact: Fact; label?: Label; editing: Editing }) {
  const { selection, runnersUp, shownRunnerUp, onShowRunnerUp, onChanged } = editing;
  const mayWrite = useMayWrite();
  const { decide, busy, error } = useDecision();
  const run = (change: Change): void => decide(change, onChanged);
  const changes = { confirm: confirmFacts(fact), reject: rejectFacts(fact), reset: resetFact(fact) };
  return (
    <>
      {fact.evidence && <p>Read against “{fact.evidence.text}”</p>}
      {fact.entity && (
        <p>
          <TypeTag type={fact.entity.type} /> <EntityLink entity={fact.entity} />
        </p>
      )}
      {mayWrite && <Verdicts scored={fact} changes={changes} decide={run} busy={busy} />}
      {mayWrite && isHeld(fact) && (
        <>
          <ValueForm
            key={`${fact.value}\n${selection?.text}`}
            name="Corrected value"
            action="Correct"
            initial={fact.value}
            choices={namesOf(label?.choices)}
            selection={selection}
            busy={busy}
            onSubmit={(value) => run(correctFact(fact, value))}
          />
          <small className="notes">Type the right value, or select its words on the page.</small>
        </>
      )}
      <Problem error={error} />
      <RunnersUp
        facts={runnersUp}
        beside={fact.value}
        shown={shownRunnerUp}
        busy={busy}
        onShow={onShowRunnerUp}
        onTake={mayWrite ? (other) => run(takeRunnerUp(fact, other)) : undefined}
      />
    </>
  );
}

interface Props {
  /** Of every status. */
  facts: Fact[];
  /** The class's labels, in its order. */
  labels: Label[];
  chosen?: Fact;
  editing: Editing;
  onChoose(fact: Fact): void;
}

export function FactList({ facts, labels, chosen, editing, onChoose }: Props) {
  return [...new Set([...namesOf(labels), ...facts.map((fact) => fact.label)])].map((name) => {
    const shown = facts.filter((fact) => fact.label === name && (fact.status !== 'CANDIDATE' || fact === chosen));
    if (!shown.length) return null;
    return (
      <section key={name} className="label">
        <h2>{labelName(name)}</h2>
        <ul>
          {shown.map((fact) => (
            <Item
              key={fact.id}
              scored={fact}
              isChosen={fact === chosen}
              onChoose={() => onChoose(fact)}
              summary={
                <>
                  <span className="value">{fact.value}</span>
                  <Notes fact={fact} />
                </>
              }
            >
              <Details fact={fact} label={labels.find((label) => label.name === name)} editing={editing} />
            </Item>
          ))}
        </ul>
      </section>
    );
  });
}
