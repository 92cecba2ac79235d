import { useState } from 'react';

/** A field for a whole number, which is taken on Enter or on blur. Invalid input restores the shown number. */
export function NumberField({ name, value, onChange }: { name: string; value: number; onChange(value: number): void }) {
  const [typed, setTyped] = useState<string>();
  function finish() {
    if (Number(typed) >= 1) onChange(Math.round(Number(typed)));
    setTyped(undefined);
  }
  return (
    <input
      className="number"
      aria-label={name}
      inputMode="numeric"
      enterKeyHint="go"
      value={typed ?? value}
      onFocus={({ target }) => target.select()}
      onChange={({ target }) => setTyped(target.value)}
      onKeyDown={({ key }) => key === 'Enter' && finish()}
      onBlur={finish}
    />
  );
}
