import { useState } from 'react';
import { Confidence, CONFIDENT, DocumentLink, Notes } from '../../components/marks.tsx';
import { Empty, Loading, Problem } from '../../components/states.tsx';
import { ValueForm } from '../../components/value-form.tsx';
import { confirmFact, correctFact, rejectFact, takeRunnerUp } from '../../decisions.ts';
import { PAGING, useChange, useList } from '../../graphql.ts';
import { type DocumentHead, FACT, type Fact } from '../../types.ts';
import { labelName, percent } from '../../wording.ts';
import { PagePicture, type Selection } from '../document/page-picture.tsx';
import { Keys } from './keys.tsx';
import { type Queue, useQueue } from './queue.ts';

type Doubtful = Fact & { document: DocumentHead; runnersUp: Pick<Fact, 'id' | 'value' | 'confidence'>[] };

export const DOUBTFUL = `status: [ACCEPTED], where: { maxConfidence: ${CONFIDENT} }, orderBy: DOUBT`;
const FACTS = `query ($after: String) { list: facts(${DOUBTFUL}, after: $after) {
  nodes { ${FACT} document { id name } runnersUp { id value confidence } } ${PAGING} } }`;

function Card({ fact, queue: { place, moves, stale } }: { fact: Doubtful; queue: Queue<Doubtful> }) {
  const { mutate, isPending, error } = useChange();
  const busy = isPending || stale;
  const [selection, setSelection] = useState<Selection>();
  const [typing, setTyping] = useState(false);
  const rulings = [
    { key: 'y', name: 'Confirm', run: () => mutate(confirmFact(fact)) },
    { key: 'n', name: 'Reject', run: () => mutate(rejectFact(fact)) },
    { key: 'e', name: 'Edit', run: () => setTyping(true) },
  ];
  const runnersUp = fact.runnersUp.slice(0, 9).map(({ id, value, confidence }, i) => ({
    key: String(i + 1),
    name: `${value} (${percent(confidence)})`,
    run: () => mutate(takeRunnerUp(fact, { id, value })),
  }));
  return (
    <div className="review">
      <section className="viewer" aria-label="Page" tabIndex={0}>
        <PagePicture
          document={fact.document.id}
          number={fact.page}
          facts={[fact]}
          chosen={fact}
          selection={selection}
          onSelect={setSelection}
        />
      </section>
      <section
        className="card"
        aria-label="Fact"
        onKeyDown={({ key }) => {
          if (key !== 'Escape') return;
          setTyping(false);
          setSelection(undefined);
        }}
      >
        <p className="count">
          {place + 1}. <DocumentLink document={fact.document} at={{ fact: fact.id }} />, page {fact.page}
        </p>
        <h2>{labelName(fact.label)}</h2>
        <p className="value">
          {fact.value} <Confidence value={fact.confidence} />
        </p>
        <Notes fact={fact} />
        <Keys actions={[...rulings, ...moves]} busy={busy} />
        {(typing || selection) && (
          <ValueForm
            key={selection?.text}
            name="Corrected value"
            action="Correct"
            initial={fact.value}
            selection={selection}
            busy={busy}
            autoFocus
            onSubmit={(value) => mutate(correctFact(fact, value))}
          />
        )}
        {runnersUp.length > 0 && <h3>Or a runner-up</h3>}
        <Keys actions={runnersUp} busy={busy} className="actions stacked" />
        <Problem error={error} />
      </section>
    </div>
  );
}

export function DoubtfulFacts() {
  const list = useList<Doubtful>(FACTS);
  const queue = useQueue(list);
  const { current } = queue;
  if (list.error) return <Problem error={list.error} />;
  if (!current) return list.isFetching ? <Loading /> : <Empty>No fact is in doubt.</Empty>;
  return <Card key={current.id} fact={current} queue={queue} />;
}
