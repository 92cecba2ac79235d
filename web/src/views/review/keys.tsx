import { useLayoutEffect } from 'react';

export interface Action {
  key: string;
  name: string;
  run(): void;
}

const isTyping = ({ target }: KeyboardEvent): boolean =>
  target instanceof HTMLInputElement || target instanceof HTMLSelectElement;

/** Buttons that each have a key. A held key acts once, so that it cannot rule on what nobody has seen. */
export function Keys({
  actions,
  busy,
  className = 'actions',
}: {
  actions: Action[];
  busy: boolean;
  className?: string;
}) {
  // Before the paint, so that a key never acts on the item before the one on show.
  useLayoutEffect(() => {
    function listener(event: KeyboardEvent) {
      const action = actions.find(({ key }) => key === event.key.toLowerCase());
      if (!action || busy || event.repeat || event.ctrlKey || event.metaKey || event.altKey || isTyping(event)) return;
      event.preventDefault();
      action.run();
    }
    window.addEventListener('keydown', listener);
    return () => window.removeEventListener('keydown', listener);
  });
  return (
    <div className={className}>
      {actions.map(({ key, name, run }) => (
        <button key={key} disabled={busy} aria-keyshortcuts={key} onClick={run}>
          <kbd>{key.toUpperCase()}</kbd> {name}
        </button>
      ))}
    </div>
  );
}
