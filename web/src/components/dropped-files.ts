import { useEffect, useState } from 'react';

/** Calls `onDrop` with files dropped anywhere on the window. Returns whether some are being dragged over it. */
export function useDroppedFiles(onDrop: (files: File[]) => void): boolean {
  const [isHovering, setHovering] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
      const listener = (event: DragEvent): void => {
        // Text may be dragged into a field as usual.
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        setHovering(type === 'dragover');
        if (type === 'drop') onDrop([...event.dataTransfer.files]);
      };
      window.addEventListener(type, listener, { signal: listening.signal });
    }
    return () => listening.abort();
  });
  return isHovering;
}
