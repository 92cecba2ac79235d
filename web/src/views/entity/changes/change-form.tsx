import type { FormEvent, ReactNode } from 'react';
import { Problem } from '../../../components/states.tsx';
import { ApiError, type Change, useChange } from '../../../graphql.ts';
import type { Decision } from '../decisions.tsx';
import type { Details } from '../details.ts';

export interface FormProps {
  entity: Details;
  onClose(): void;
}

interface Props {
  /** What the button says. */
  action: string;
  /** Missing while the form is incomplete. A merge or a split takes the variable `$overrule`. */
  change: Change | undefined;
  onClose(): void;
  onDone?(answer: unknown): void;
  children: ReactNode;
}

type Conflict = Pick<Decision, 'id' | 'kind' | 'decidedAt'>;

const OVERRULABLE: Partial<Record<Decision['kind'], string>> = {
  MERGE: 'merged',
  SPLIT: 'split',
  KEEP_APART: 'kept apart',
};

/** The earlier decisions for which a change was refused, if it may overrule them all. */
function conflictsIn(error: Error | null): Conflict[] {
  const { present } = (error instanceof ApiError ? error.extensions : {}) as { present?: { decisions?: Conflict[] } };
  return present?.decisions?.every(({ kind }) => OVERRULABLE[kind]) ? present.decisions : [];
}

/** A form that keeps what was entered until its change has been made. */
export function ChangeForm({ action, change, onClose, onDone, children }: Props) {
  const { mutateAsync, isPending, error, variables: sent } = useChange();
  // Show an error only while the form still holds what was sent.
  const currentError = sent?.notice === change?.notice ? error : null;
  const conflicts = conflictsIn(currentError);
  async function send(overrule: string[]) {
    if (!change || isPending) return;
    // A change may unmount its form, and `mutate`'s callbacks would then not run. A failure shows in `error`.
    const answer = await mutateAsync({ ...change, variables: { ...change.variables, overrule } }).catch(
      () => undefined,
    );
    if (!answer) return;
    onClose();
    onDone?.(answer);
  }
  function submit(event: FormEvent) {
    event.preventDefault();
    void send([]);
  }
  return (
    <form
      className="change"
      aria-label={action}
      onSubmit={submit}
      onKeyDown={({ key }) => key === 'Escape' && onClose()}
    >
      {children}
      <div className="actions">
        <button className="primary" disabled={!change} aria-busy={isPending}>
          {action}
        </button>
        <button type="button" onClick={onClose}>
          Cancel
        </button>
      </div>
      {conflicts.length === 0 ? (
        <Problem error={currentError} />
      ) : (
        <p className="problem" role="alert">
          {conflicts.map(({ kind, decidedAt }) => `These were ${OVERRULABLE[kind]} on ${decidedAt.slice(0, 10)}. `)}
          <button type="button" onClick={() => send(conflicts.map(({ id }) => id))}>
            {action} all the same
          </button>
        </p>
      )}
    </form>
  );
}
