import { type FormEvent, useId, useState } from 'react';
import type { GivenValue } from '../decisions.ts';
import type { Selection } from '../views/document/word-selection.ts';

interface Props {
  /** The field's label, and the text of its button. */
  name: string;
  action: string;
  initial: string;
  /** The values to offer, where a label can have no others. */
  choices?: string[];
  /** Words chosen on the page, which fill the field. Give the form a new key when they change. */
  selection?: Selection;
  busy: boolean;
  autoFocus?: boolean;
  onSubmit(value: GivenValue): void;
}

export function ValueForm({ name, action, initial, choices = [], selection, busy, autoFocus, onSubmit }: Props) {
  const [text, setText] = useState(selection?.text ?? initial);
  const list = useId();
  function submit(event: FormEvent) {
    event.preventDefault();
    const place = selection && { page: selection.page, box: selection.box };
    // If the selected words were not edited, only their box is sent, and the server finds the value in it.
    onSubmit({ text, input: text === selection?.text ? { ...place } : { text, ...place } });
  }
  return (
    <form className="value-form" onSubmit={submit}>
      <input
        aria-label={name}
        value={text}
        list={choices.length > 0 ? list : undefined}
        required
        autoFocus={autoFocus || Boolean(selection)}
        onChange={(event) => setText(event.target.value)}
      />
      <datalist id={list}>
        {choices.map((choice) => (
          <option key={choice} value={choice} />
        ))}
      </datalist>
      <button disabled={busy || (text === initial && !selection)}>{action}</button>
    </form>
  );
}
