import { Confidence, Notes } from '../../components/marks.tsx';
import type { Fact } from '../../types.ts';
import { shortened } from '../../wording.ts';
import type { Mark } from './mark.tsx';

/** How many common words are shown on each side of a difference. */
const CONTEXT_WORDS = 4;
const MAX_WORDS_UNABRIDGED = 12;

const commonPrefixLength = (a: string[], b: string[]): number => {
  const first = a.findIndex((word, i) => word !== b[i]);
  return first < 0 ? a.length : first;
};

/** A value with its difference from another highlighted. A long one omits common words, but never the difference. */
function Difference({ value, from }: { value: string; from: string }) {
  const [own, other] = [value.split(' '), from.split(' ')];
  if (own.length <= MAX_WORDS_UNABRIDGED) return value;
  const start = commonPrefixLength(own, other);
  const end = own.length - commonPrefixLength(own.slice(start).reverse(), other.slice(start).reverse());
  if (start === 0 && end === own.length) return value;
  const missing = other.length - own.length;
  return (
    <>
      {start > CONTEXT_WORDS && '… '}
      {own.slice(Math.max(0, start - CONTEXT_WORDS), start).join(' ')}{' '}
      {end > start ? (
        <mark>{own.slice(start, end).join(' ')}</mark>
      ) : (
        missing > 0 && <mark>[{missing} words fewer]</mark>
      )}{' '}
      {own.slice(end, end + CONTEXT_WORDS).join(' ')}
      {own.length - end > CONTEXT_WORDS && ' …'}
    </>
  );
}

/** Numbered as in their list. */
export const runnerUpMarks = (runnersUp: Fact[], shown: Fact | undefined, onShow: (fact: Fact) => void): Mark[] =>
  runnersUp.map((fact, i) => ({
    key: `rival ${fact.id}`,
    page: fact.page,
    box: fact.box,
    kind: 'rival',
    title: `Runner-up: ${fact.value}`,
    badge: i + 1,
    isCurrent: fact.id === shown?.id,
    onChoose: () => onShow(fact),
  }));

interface Props {
  facts: Fact[];
  /** The value that they would replace. */
  beside?: string;
  /** The one whose box is highlighted. */
  shown?: Fact;
  busy: boolean;
  onShow(fact: Fact | undefined): void;
  onTake?(fact: Fact): void;
}

/** A click on a runner-up only shows its box. Taking it needs a second click, on another button. */
export function RunnersUp({ facts, beside = '', shown, busy, onShow, onTake }: Props) {
  if (!facts.length) return null;
  return (
    <>
      <h3>Runners-up</h3>
      <ul>
        {facts.map((fact, i) => {
          const isShown = fact.id === shown?.id;
          return (
            <li key={fact.id} className="runner-up">
              <button aria-pressed={isShown} onClick={() => onShow(isShown ? undefined : fact)}>
                <kbd>{i + 1}</kbd>
                <span>
                  <span className="text">
                    <Difference value={fact.value} from={beside} />
                  </span>
                  <Notes fact={fact} />
                  {fact.evidence && <small className="notes">“{shortened(fact.evidence.text)}”</small>}
                </span>
                <span className="count">p. {fact.page}</span>
                <Confidence value={fact.confidence} />
              </button>
              {isShown && onTake && (
                <button className="primary" disabled={busy} onClick={() => onTake(fact)}>
                  Use this value
                </button>
              )}
            </li>
          );
        })}
      </ul>
    </>
  );
}
