import { useLayoutEffect } from 'react';

const isTyping = ({ target }: KeyboardEvent): boolean =>
  target instanceof Element && target.matches('input:not([type=checkbox]), select, textarea');

/** Whether a key was pressed alone, and outside any field. A held key counts once. */
const isPlainKey = (event: KeyboardEvent, key: string): boolean =>
  event.key.toLowerCase() === key &&
  !(event.repeat || event.ctrlKey || event.metaKey || event.altKey || isTyping(event));

export interface Action {
  key: string;
  name: string;
  disabled?: boolean;
  run(): void;
}

export function useKeys(actions: Omit<Action, 'name'>[]): void {
  // A layout effect runs before the paint, so a key never acts on the item that was on screen before.
  useLayoutEffect(() => {
    function listener(event: KeyboardEvent) {
      const action = actions.find(({ key }) => isPlainKey(event, key));
      if (!action || action.disabled) return;
      event.preventDefault();
      action.run();
    }
    window.addEventListener('keydown', listener);
    return () => window.removeEventListener('keydown', listener);
  });
}

/** Buttons with keyboard shortcuts. */
export function Keys({ actions }: { actions: Action[] }) {
  useKeys(actions);
  return (
    <div className="actions">
      {actions.map(({ key, name, disabled, run }) => (
        <button key={key} disabled={disabled} aria-keyshortcuts={key} onClick={run}>
          <kbd>{key.toUpperCase()}</kbd> {name}
        </button>
      ))}
    </div>
  );
}
