import { type FormEvent, useEffect, useId, useRef, useState } from 'react';
import { namesOf, type RecordKind } from '../../components/classes.ts';
import { labelName } from '../../wording.ts';
import type { Row } from './records.ts';

interface Props {
  row: Row;
  kind: RecordKind;
  busy: boolean;
  onSubmit(columns: { name: string; text: string }[]): void;
  onCancel(): void;
}

/** A longer text, such as a claim's, gets a field of several lines. */
const MAX_LINE_LENGTH = 120;

/** Sends only the columns that were changed, so that no figure is rounded by being shown. */
export function RecordForm({ row, kind, busy, onSubmit, onCancel }: Props) {
  const [typed, setTyped] = useState<Record<string, string>>({});
  const id = useId();
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    form.current!.scrollIntoView({ block: 'nearest' });
  }, []);
  const choices: Record<string, string[]> = { keys: namesOf(kind.keys), section: namesOf(kind.sections) };
  const changed = Object.entries(typed).flatMap(([name, text]) => (text === row.columns[name] ? [] : { name, text }));
  function submit(event: FormEvent) {
    event.preventDefault();
    onSubmit(changed);
  }
  return (
    <form ref={form} className="record-form" onSubmit={submit}>
      {Object.entries(row.columns).map(([name, text], i) => {
        const Field = text.length > MAX_LINE_LENGTH || text.includes('\n') ? 'textarea' : 'input';
        return (
          <label key={name} className={`column-${name}`}>
            {labelName(name)}
            <Field
              value={typed[name] ?? text}
              autoFocus={i === 0}
              list={choices[name]?.length ? id + name : undefined}
              onChange={({ target }) => setTyped({ ...typed, [name]: target.value })}
            />
          </label>
        );
      })}
      {Object.entries(choices).map(([name, values]) => (
        <datalist key={name} id={id + name}>
          {values.map((value) => (
            <option key={value} value={value} />
          ))}
        </datalist>
      ))}
      <div className="actions">
        <button className="primary" disabled={busy || changed.length === 0}>
          Save
        </button>
        <button type="button" onClick={onCancel}>
          Cancel
        </button>
      </div>
    </form>
  );
}
