import { useRef } from 'react';
import { useAddress } from '../../address.ts';
import { namesOf, useClasses } from '../../components/classes.ts';
import { useGraphql } from '../../graphql.ts';
import { labelName } from '../../wording.ts';
import type { ReviewFilter } from './doubtful.ts';

const NAME = 'query ($id: ID!) { document(id: $id) { name } }';

interface SelectProps {
  name: string;
  value: string | null;
  options: string[];
  onChange(value: string): void;
}

function Select({ name, value, options, onChange }: SelectProps) {
  const byPointer = useRef(false);
  return (
    <select
      aria-label={name}
      value={value ?? ''}
      onPointerDown={() => (byPointer.current = true)}
      onKeyDown={() => (byPointer.current = false)}
      onChange={({ target }) => {
        // The next key is meant for the card, and in the list it would pick another option.
        if (byPointer.current) target.blur();
        onChange(target.value);
      }}
    >
      <option value="">Every {name.toLowerCase()}</option>
      {options.map((option) => (
        <option key={option} value={option}>
          {labelName(option)}
        </option>
      ))}
    </select>
  );
}

function DocumentChip({ id, onRemove }: { id: string; onRemove(): void }) {
  const name = useGraphql<{ document: { name: string } | null }>(NAME, { id }).data?.document?.name ?? 'One document';
  return (
    <button className="chip" aria-label={`Only ${name}. Remove`} onClick={onRemove}>
      <span>{name}</span> ×
    </button>
  );
}

export function FilterFields({ filter }: { filter: ReviewFilter }) {
  const [, go] = useAddress();
  const classes = useClasses();
  const labelsOf = (name: string | null): string[] =>
    namesOf(classes.flatMap((each) => (!name || each.name === name ? each.labels : []))).sort();
  const narrow = (changes: Record<string, string>): void => go({ ...changes, place: '' });
  const { document, label } = filter;
  return (
    <div className="narrowing">
      {document ? (
        <DocumentChip id={document} onRemove={() => narrow({ document: '' })} />
      ) : (
        <Select
          name="Class"
          value={filter.class}
          options={namesOf(classes)}
          onChange={(name) => narrow({ class: name, label: label && labelsOf(name).includes(label) ? label : '' })}
        />
      )}
      <Select
        name="Label"
        value={label}
        options={labelsOf(filter.class)}
        onChange={(name) => narrow({ label: name })}
      />
    </div>
  );
}
