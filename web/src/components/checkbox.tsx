import type { ReactNode } from 'react';

interface Props {
  name: string;
  note?: ReactNode;
  checked: boolean;
  onChange(checked: boolean): void;
}

/** A checkbox, with a line of explanation under its name. */
export const Checkbox = ({ name, note, checked, onChange }: Props) => (
  <label className="choice">
    <input type="checkbox" checked={checked} onChange={({ target }) => onChange(target.checked)} />
    <span>
      {name} {note && <small className="notes">{note}</small>}
    </span>
  </label>
);
