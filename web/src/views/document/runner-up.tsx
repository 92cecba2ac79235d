import { Confidence, Notes } from '../../components/marks.tsx';
import type { Fact } from '../../types.ts';

export const RunnerUp = ({ fact, busy, onTake }: { fact: Fact; busy: boolean; onTake(): void }) => (
  <button className="runner-up" disabled={busy} title="Use this value" onClick={onTake}>
    <span>
      <span>{fact.value}</span>
      <Notes fact={fact} />
    </span>{' '}
    <Confidence value={fact.confidence} />
  </button>
);
