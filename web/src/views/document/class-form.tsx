import { type FormEvent, useState } from 'react';
import { namesOf, useClasses } from '../../components/classes.ts';
import { Problem } from '../../components/states.tsx';
import { useDecision } from '../../components/use-decision.ts';
import { type Classified, setClass } from '../../decisions.ts';

/** Choosing a class does not save it, because an arrow key also changes the choice. */
export function ClassForm({ document }: { document: Classified }) {
  const [picked, setPicked] = useState<string>();
  const { decide, busy, error } = useDecision();
  const own = document.class ?? '';
  // A document keeps its class when the class's files are taken away.
  const names = namesOf([...useClasses(), ...(own ? [{ name: own }] : [])]);
  function submit(event: FormEvent) {
    event.preventDefault();
    if (picked !== undefined && picked !== own) decide(setClass(document, picked), () => setPicked(undefined));
  }
  return (
    <form className="class-form" onSubmit={submit}>
      <select aria-label="Class" value={picked ?? own} onChange={({ target }) => setPicked(target.value)}>
        <option value="">No class</option>
        {names.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
      {(picked ?? own) !== own && (
        <button className="primary" disabled={busy}>
          Change class
        </button>
      )}
      <Problem error={error} />
    </form>
  );
}
