import { useState } from 'react';
import { Link } from 'wouter';
import { type Action, Keys, useKeys } from '../../components/keys.tsx';
import { Confidence, DocumentLink, Notes } from '../../components/marks.tsx';
import { Problem } from '../../components/states.tsx';
import { ValueForm } from '../../components/value-form.tsx';
import { confirmFacts, correctFact, rejectFacts, takeRunnerUp } from '../../decisions.ts';
import type { Fact } from '../../types.ts';
import { labelName } from '../../wording.ts';
import { evidenceMarks, factMark } from '../document/mark.tsx';
import { PageViewer } from '../document/page-viewer.tsx';
import { RunnersUp, runnerUpMarks } from '../document/runners-up.tsx';
import type { Selection } from '../document/word-selection.ts';
import { type Doubtful, useReviewFilter } from './doubtful.ts';
import { SimilarFacts, useSimilarFacts } from './similar-facts.tsx';
import { type QueuePosition, useCard } from './queue.tsx';

/** One for each digit key. */
const MAX_RUNNERS_UP = 9;

export function FactCard({ fact, position }: { fact: Doubtful; position: QueuePosition }) {
  const { mayDecide, busy, error, moves, decide } = useCard(position);
  const isOneDocument = useReviewFilter().document !== null;
  const similar = useSimilarFacts(fact);
  /** While the similar facts are listed: those that a verdict applies to. */
  const [ticked, setTicked] = useState<Fact[]>();
  const [correction, setCorrection] = useState<{ selection?: Selection }>();
  const [other, setOther] = useState<Fact>();
  const shown = other ?? fact;
  const runnersUp = ticked ? [] : fact.runnersUp.slice(0, MAX_RUNNERS_UP);
  const decided = ticked?.filter(({ id }) => similar.some((each) => each.id === id)) ?? [fact];

  function correct(selection?: Selection) {
    position.hold();
    setCorrection({ selection });
  }
  function list(facts: Fact[] | undefined) {
    setTicked(facts);
    setOther(undefined);
    setCorrection(undefined);
  }
  const giveVerdict = (change: typeof confirmFacts) => () => decide(change(...decided), () => list(undefined));
  const count = ticked ? ` ${decided.length}` : '';
  const disabled = busy || decided.length === 0;
  const verdicts: Action[] = [
    { key: 'y', name: `Confirm${count}`, disabled, run: giveVerdict(confirmFacts) },
    { key: 'n', name: `Reject${count}`, disabled, run: giveVerdict(rejectFacts) },
    ...(ticked ? [] : [{ key: 'e', name: 'Edit', run: () => correct() }]),
  ];
  const listing = ticked
    ? { key: 'a', name: 'One at a time', run: () => list(undefined) }
    : { key: 'a', name: `All ${similar.length} like it in this document`, run: () => list(similar) };
  const take = mayDecide ? (runnerUp: Fact) => decide(takeRunnerUp(fact, runnerUp)) : undefined;
  useKeys(runnersUp.map((each, i) => ({ key: String(i + 1), disabled: busy, run: () => take?.(each) })));

  const marks = ticked
    ? similar.map((each) => ({ ...factMark(each, each.id === shown.id), onChoose: () => setOther(each) }))
    : [
        { ...factMark(fact, true), isCurrent: !other },
        ...evidenceMarks(fact),
        ...runnerUpMarks(runnersUp, other, setOther),
      ];
  return (
    <>
      <PageViewer
        document={fact.document.id}
        number={shown.page}
        marks={marks}
        selection={correction?.selection}
        onSelect={mayDecide && !ticked ? (selection) => selection && correct(selection) : undefined}
      />
      <section
        className="beside panel card"
        aria-label="Fact"
        onKeyDown={({ key }) => key === 'Escape' && setCorrection(undefined)}
      >
        <p className="count">
          {position.number}. <DocumentLink document={fact.document} at={{ fact: fact.id }} />, page {shown.page}
          {!isOneDocument && (
            <>
              {' · '}
              <Link href={`/review?document=${fact.document.id}`}>only this document</Link>
            </>
          )}
        </p>
        <h2>{labelName(fact.label)}</h2>
        {!ticked && (
          <>
            <p className="value">
              {fact.value} <Confidence value={fact.confidence} />
            </p>
            <Notes fact={fact} />
            {fact.evidence && <small className="notes">Read against “{fact.evidence.text}”</small>}
          </>
        )}
        <Keys
          actions={[
            ...(mayDecide ? verdicts : []),
            ...moves,
            ...(mayDecide && (ticked || similar.length > 1) ? [listing] : []),
          ]}
        />
        {correction && (
          <ValueForm
            key={correction.selection?.text}
            name="Corrected value"
            action="Correct"
            initial={fact.value}
            selection={correction.selection}
            busy={busy || !mayDecide}
            autoFocus
            onSubmit={(value) => decide(correctFact(fact, value))}
          />
        )}
        <Problem error={error} />
        {ticked && <SimilarFacts facts={similar} ticked={decided} shown={shown} onTick={setTicked} onShow={setOther} />}
        <RunnersUp facts={runnersUp} beside={fact.value} shown={other} busy={busy} onShow={setOther} onTake={take} />
      </section>
    </>
  );
}
