import { type FormEvent, useState } from 'react';
import type { ValueInput } from '../decisions.ts';
import type { Selection } from '../views/document/page-picture.tsx';

interface Props {
  /** What the field is called, and its button. */
  name: string;
  action: string;
  initial: string;
  /** Words chosen on the page, which fill the field. Give the form a new key when they change. */
  selection?: Selection;
  busy: boolean;
  autoFocus?: boolean;
  onSubmit(value: ValueInput): void;
}

export function ValueForm({ name, action, initial, selection, busy, autoFocus, onSubmit }: Props) {
  const [text, setText] = useState(selection?.text ?? initial);
  function submit(event: FormEvent) {
    event.preventDefault();
    const place = selection && { page: selection.page, box: selection.box };
    // Untouched words go as a box alone, and the server finds the value among them.
    onSubmit(text === selection?.text ? { ...place } : { text, ...place });
  }
  return (
    <form className="value-form" onSubmit={submit}>
      <input
        aria-label={name}
        value={text}
        required
        autoFocus={autoFocus || Boolean(selection)}
        onChange={(event) => setText(event.target.value)}
      />
      <button disabled={busy || (text === initial && !selection)}>{action}</button>
    </form>
  );
}
