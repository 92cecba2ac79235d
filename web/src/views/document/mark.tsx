import { type CSSProperties, useEffect, useRef } from 'react';
import type { Box, Fact } from '../../types.ts';
import { labelName } from '../../wording.ts';

/** A box that is drawn on a page. */
export interface Mark {
  key: string;
  page: number;
  box: Box;
  kind: 'stated' | 'listed' | 'chosen' | 'evidence' | 'rival' | 'match';
  title?: string;
  /** A runner-up's number. */
  badge?: number;
  /** The page scrolls to a mark when this becomes true. */
  isCurrent?: boolean;
  onChoose?(): void;
}

export function factMark({ id, page, box, label, value }: Fact, isChosen: boolean): Mark {
  const title = `${labelName(label)}: ${value}`;
  return { key: id, page, box, title, kind: isChosen ? 'chosen' : 'stated', isCurrent: isChosen };
}

export const evidenceMarks = ({ id, page, evidence }: Fact): Mark[] =>
  evidence ? [{ key: `evidence ${id}`, page, box: evidence.box, kind: 'evidence' }] : [];

export const boxStyle = ({ x, y, width, height }: Box): CSSProperties => ({
  left: `${100 * x}%`,
  top: `${100 * y}%`,
  width: `${100 * width}%`,
  height: `${100 * height}%`,
});

/** In pixels: the space around a box that must be visible too. */
const MARGIN = 16;

/** How far to scroll along one axis. A visible box is not moved, so that it stays under the finger that chose it. */
function shift(start: number, size: number, viewStart: number, viewSize: number): number {
  const offset = start - viewStart;
  if (offset >= MARGIN && offset + size <= viewSize - MARGIN) return 0;
  return offset - Math.max(MARGIN, (viewSize - size) / 2);
}

/** Unlike scrollIntoView, this moves nothing but the page. */
function reveal(element: HTMLElement): void {
  const viewer = element.closest('.viewer')!;
  const [box, view] = [element.getBoundingClientRect(), viewer.getBoundingClientRect()];
  viewer.scrollBy(
    shift(box.left, box.width, view.left, viewer.clientWidth),
    shift(box.top, box.height, view.top, viewer.clientHeight),
  );
}

export function MarkBox({ mark: { box, kind, title, badge, isCurrent } }: { mark: Mark }) {
  const element = useRef<HTMLSpanElement>(null);
  useEffect(() => {
    if (isCurrent) reveal(element.current!);
  }, [isCurrent]);
  return (
    <span ref={element} className={`box ${kind} ${isCurrent ? 'current' : ''}`} style={boxStyle(box)} title={title}>
      {badge && <span>{badge}</span>}
    </span>
  );
}
