import { useRoute } from 'wouter';
import { useChange } from '../graphql.ts';
import { announce, useNotice } from '../notices.ts';
import { withoutApiHints } from '../wording.ts';
import { useKeys } from './keys.tsx';

/** Says what the latest decision did, on every view, until it is undone or closed. */
export function Notice() {
  const notice = useNotice();
  const { mutate, isPending, error, variables } = useChange();
  const problem = variables === notice?.undo ? error : null;
  function undo() {
    if (!notice?.undo || isPending) return;
    mutate(notice.undo, { onSuccess: () => announce({ text: `Undone: ${notice.text}` }) });
  }
  // Only the review page has shortcuts. Elsewhere a U is more likely typing that missed its field.
  const key = useRoute('/review')[0] ? 'u' : undefined;
  useKeys(key ? [{ key, run: undo }] : []);
  return (
    <aside className="notice" aria-label="Latest decision" aria-live="polite">
      {notice && (
        <div>
          <p>
            {notice.text} {problem && <strong role="alert">Not undone: {withoutApiHints(problem.message)}</strong>}
          </p>
          {notice.undo && (
            <button
              disabled={isPending}
              aria-keyshortcuts={key}
              onClick={({ detail: clicks }) => clicks <= 1 && undo()}
            >
              Undo
            </button>
          )}
          <button aria-label="Close the notice" onClick={() => announce(undefined)}>
            ×
          </button>
        </div>
      )}
    </aside>
  );
}
