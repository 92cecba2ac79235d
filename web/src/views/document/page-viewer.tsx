import { type CSSProperties, type ReactNode, useRef, useState } from 'react';
import { NumberField } from './number-field.tsx';
import { PagePicture, type PictureProps } from './page-picture.tsx';
import type { Selection } from './word-selection.ts';
import { useZoom } from './zoom.ts';

const STEP = 1.25;

/** A page that scrolls and zooms, under a row of tools. `children` are further tools. */
export function PageViewer({ children, onSelect, ...picture }: PictureProps & { children?: ReactNode }) {
  const viewer = useRef<HTMLElement>(null);
  const [zoom, zoomBy] = useZoom(viewer);
  const [isSelecting, setSelecting] = useState(false);
  function select(selection: Selection | undefined) {
    if (selection) setSelecting(false);
    onSelect!(selection);
  }
  return (
    <div className="page-viewer">
      <div className="tools">
        {children}
        <span className="tool zoom">
          <button aria-label="Zoom out" onClick={() => zoomBy(1 / STEP)}>
            −
          </button>
          <NumberField
            name="Zoom in percent"
            value={Math.round(100 * zoom)}
            onChange={(to) => zoomBy(to / 100 / zoom)}
          />
          <span className="count">%</span>
          <button aria-label="Zoom in" onClick={() => zoomBy(STEP)}>
            +
          </button>
        </span>
        {onSelect && (
          <button className="for-touch" aria-pressed={isSelecting} onClick={() => setSelecting(!isSelecting)}>
            Select words
          </button>
        )}
      </div>
      <section
        ref={viewer}
        className="viewer"
        style={{ '--zoom': zoom } as CSSProperties}
        aria-label="Page"
        tabIndex={0}
      >
        <PagePicture key={picture.number} {...picture} isSelecting={isSelecting} onSelect={onSelect && select} />
      </section>
    </div>
  );
}
