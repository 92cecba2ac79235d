import { useState } from 'react';
import { Link } from 'wouter';
import { useMayWrite } from '../../access.ts';
import { useAddress } from '../../address.ts';
import type { Label } from '../../components/classes.ts';
import { CONFIDENT } from '../../components/marks.tsx';
import { Empty } from '../../components/states.tsx';
import { type Fact, isHeld } from '../../types.ts';
import { counted } from '../../wording.ts';
import type { Document } from './document.ts';
import { type Editing, FactList } from './fact-list.tsx';
import { evidenceMarks, factMark } from './mark.tsx';
import { NewFact } from './new-fact.tsx';
import { runnerUpMarks } from './runners-up.tsx';
import type { TabContent } from './tab-content.ts';
import type { Selection } from './word-selection.ts';

export function useFactTab({ id, facts, class: className }: Document, labels: Label[]): TabContent {
  const [address, go] = useAddress();
  const mayWrite = useMayWrite();
  const [selection, setSelection] = useState<Selection>();
  const [runnerUpId, setRunnerUpId] = useState<string>();
  const chosen = facts.find((fact) => fact.id === address.get('fact'));
  const added = labels.find(({ name }) => name === address.get('add'));
  const corrected = chosen && isHeld(chosen) ? chosen : undefined;
  const runnersUp = facts.filter(
    ({ label, status }) => status === 'CANDIDATE' && label === (added?.name ?? corrected?.label),
  );
  const shownRunnerUp = runnersUp.find((fact) => fact.id === runnerUpId);

  function onChanged() {
    setSelection(undefined);
    setRunnerUpId(undefined);
  }
  function onShowRunnerUp(fact: Fact | undefined) {
    setRunnerUpId(fact?.id);
    const page = (fact ?? chosen)?.page;
    if (page) go({ page: String(page) }, true);
  }
  function choose(fact: Fact) {
    onChanged();
    go({ fact: fact === chosen ? '' : fact.id, add: '', page: String(fact.page) }, true);
  }
  const onLabel = (add: string): void =>
    go({ add, fact: '', page: address.get('page') ?? String(chosen?.page ?? '') }, true);
  const editing: Editing = { selection, runnersUp, shownRunnerUp, onShowRunnerUp, onChanged };
  const doubtful = facts.filter(({ status, confidence }) => status === 'ACCEPTED' && confidence <= CONFIDENT).length;

  const marks = [
    ...facts
      .filter((fact) => isHeld(fact) || fact === chosen)
      .map((fact) => ({
        ...factMark(fact, fact === chosen),
        isCurrent: fact === chosen && !shownRunnerUp,
        onChoose: () => choose(fact),
      })),
    ...(chosen ? evidenceMarks(chosen) : []),
    // A runner-up often overlaps another label's fact. Its box is hidden until wanted, so that a click gets the fact.
    ...runnerUpMarks(runnersUp, shownRunnerUp, onShowRunnerUp).filter(({ isCurrent }) => isCurrent || added),
  ];
  const panel = (
    <>
      {mayWrite && labels.length > 0 && (
        <NewFact
          document={id}
          labels={labels}
          label={added}
          onLabel={onLabel}
          editing={{ ...editing, selection: corrected ? undefined : selection }}
        />
      )}
      {mayWrite && doubtful > 0 && (
        <p className="doubts">
          <Link href={`/review?document=${id}`}>Review {counted(doubtful, 'doubtful fact')}</Link>
        </p>
      )}
      {!facts.some(isHeld) && (
        <Empty>
          {className ? 'No facts were found.' : 'This document fits no class. Its text can still be searched.'}
        </Empty>
      )}
      <FactList facts={facts} labels={labels} chosen={chosen} editing={editing} onChoose={choose} />
    </>
  );
  return { panel, marks, page: chosen?.page, selection, onSelect: mayWrite ? setSelection : undefined };
}
