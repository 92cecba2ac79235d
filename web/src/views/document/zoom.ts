import { type RefObject, useEffect, useState } from 'react';
import { flushSync } from 'react-dom';

/** At 1 a page fills the viewer's width. */
const [MIN_ZOOM, MAX_ZOOM] = [0.25, 8];
/** In pixels: on a narrower page, small print cannot be read. */
const LEGIBLE_WIDTH = 700;
const WHEEL_PIXELS_PER_DOUBLING = 300;

interface Point {
  clientX: number;
  clientY: number;
}

const middleOf = ({ left, top, width, height }: DOMRect): Point => ({
  clientX: left + width / 2,
  clientY: top + height / 2,
});

const spanOf = ({ 0: a, 1: b }: TouchList): DOMRect =>
  new DOMRect(a!.clientX, a!.clientY, b!.clientX - a!.clientX, b!.clientY - a!.clientY);
const lengthOf = ({ width, height }: DOMRect): number => Math.hypot(width, height);

/** A viewer's zoom, which Ctrl with the wheel and a pinch change too. The point under them stays where it is. */
export function useZoom(viewer: RefObject<HTMLElement | null>): [number, (factor: number) => void] {
  const [zoom, setZoom] = useState(() => Math.max(1, LEGIBLE_WIDTH / innerWidth));

  function zoomBy(factor: number, { clientX, clientY } = middleOf(viewer.current!.getBoundingClientRect())) {
    const page = viewer.current!.querySelector('.sheet')!;
    const before = page.getBoundingClientRect();
    flushSync(() => setZoom((former) => Math.min(MAX_ZOOM, Math.max(MIN_ZOOM, former * factor))));
    const after = page.getBoundingClientRect();
    const growth = after.width / before.width;
    viewer.current!.scrollBy(
      after.left + (clientX - before.left) * growth - clientX,
      after.top + (clientY - before.top) * growth - clientY,
    );
  }

  useEffect(() => {
    const listening = new AbortController();
    // React's own listeners are passive, and could not keep the browser from zooming the whole window.
    const options = { signal: listening.signal, passive: false };
    let pinchLength = 0;
    function wheel(event: WheelEvent) {
      if (!event.ctrlKey) return;
      event.preventDefault();
      zoomBy(2 ** (-event.deltaY / WHEEL_PIXELS_PER_DOUBLING), event);
    }
    function pinch(event: TouchEvent) {
      const span = event.touches.length === 2 ? spanOf(event.touches) : undefined;
      if (span && pinchLength > 0 && event.type === 'touchmove') zoomBy(lengthOf(span) / pinchLength, middleOf(span));
      if (span && event.cancelable) event.preventDefault();
      pinchLength = span ? lengthOf(span) : 0;
    }
    viewer.current!.addEventListener('wheel', wheel, options);
    viewer.current!.addEventListener('touchstart', pinch, options);
    viewer.current!.addEventListener('touchmove', pinch, options);
    return () => listening.abort();
  }, []);

  return [zoom, zoomBy];
}
