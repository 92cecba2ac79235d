import { type MouseEvent, type PointerEvent, useEffect, useRef, useState } from 'react';
import { Problem } from '../../components/states.tsx';
import { request } from '../../server.ts';
import type { Box } from '../../types.ts';
import { percent } from '../../wording.ts';
import { boxStyle, type Mark, MarkBox } from './mark.tsx';
import { type Page, usePage } from './page.ts';
import { enclosing, type Selection, selectionOf, touches } from './word-selection.ts';

export interface PictureProps {
  document: string;
  number: number;
  /** Of any page. */
  marks: Mark[];
  selection?: Selection;
  /** Without it, no words can be selected. */
  onSelect?(selection: Selection | undefined): void;
}

/** A shorter drag, as a share of the page's width, is a click. */
const MIN_DRAG = 0.004;
/** In pixels: how far beside a box a click or a tap still chooses it. */
const REACH = 6;

const isDrag = ({ width, height }: Box): boolean => Math.max(width, height) >= MIN_DRAG;

/** The square of `reach` pixels round a pointer, in fractions of the page. */
function areaAt({ clientX, clientY, currentTarget }: MouseEvent, reach = 0): Box {
  const { left, top, width, height } = currentTarget.getBoundingClientRect();
  const [x, y] = [(clientX - reach - left) / width, (clientY - reach - top) / height];
  return { x, y, width: (2 * reach) / width, height: (2 * reach) / height };
}

/** Stands in for a page that has no picture: its words, each stretched to its box. */
const Transcript = ({ page: { width, height, words } }: { page: Page }) => (
  <svg viewBox={`0 0 ${width} ${height}`} role="img" aria-label="The words of the page">
    {words.map(({ text, box }, i) => (
      <text
        key={i}
        x={box.x * width}
        y={(box.y + 0.8 * box.height) * height}
        fontSize={0.85 * box.height * height}
        textLength={box.width * width}
        lengthAdjust="spacingAndGlyphs"
      >
        {text}
      </text>
    ))}
  </svg>
);

/** Fetches a picture with the token, which an `img` cannot send. Returns an object URL, or null if that fails. */
function usePicture(path: string): string | null | undefined {
  const [address, setAddress] = useState<string | null>();
  useEffect(() => {
    const leaving = new AbortController();
    const loading = request(path, { signal: leaving.signal })
      .then(async (response) => URL.createObjectURL(await response.blob()))
      .catch(() => null);
    void loading.then((loaded) => leaving.signal.aborted || setAddress(loaded));
    return () => {
      leaving.abort();
      void loading.then((loaded) => loaded && URL.revokeObjectURL(loaded));
    };
  }, [path]);
  return address;
}

/** One page with its marks. A touch scrolls it, unless `isSelecting`. Give it a new key for each page. */
export function PagePicture({
  document,
  number,
  marks,
  selection,
  onSelect,
  isSelecting,
}: PictureProps & { isSelecting: boolean }) {
  const { page, error } = usePage(document, number);
  const source = usePicture(`/documents/${document}/pages/${number}`);
  const [loaded, setLoaded] = useState(false);
  const picture = loaded ? 'shown' : source === null && page ? 'missing' : 'loading';
  const [drag, setDrag] = useState<{ start: Box; area: Box }>();
  const hasSelected = useRef(false);
  // The smaller box lies on top, so that a line within a paragraph can be chosen.
  const here = marks
    .filter((mark) => picture !== 'loading' && mark.page === number && mark.box.width > 0)
    .sort((a, b) => b.box.width * b.box.height - a.box.width * a.box.height);
  const select = (area: Box): void => onSelect?.(selectionOf(page?.words ?? [], area, number));

  function press(event: PointerEvent) {
    hasSelected.current = false;
    if (!onSelect || event.button !== 0 || (event.pointerType === 'touch' && !isSelecting)) return;
    setDrag({ start: areaAt(event), area: areaAt(event) });
    event.currentTarget.setPointerCapture(event.pointerId);
  }
  function lift() {
    setDrag(undefined);
    if (!drag || !isDrag(drag.area)) return;
    hasSelected.current = true;
    select(drag.area);
  }
  // Choose on click and not on pointer-up, or the click would land on whatever had moved under the finger.
  function click(event: MouseEvent) {
    if (hasSelected.current) return;
    const markAt = (area: Box) => here.findLast(({ box, onChoose }) => onChoose && touches(box, area));
    const hit = isSelecting ? undefined : (markAt(areaAt(event)) ?? markAt(areaAt(event, REACH)));
    if (hit) hit.onChoose!();
    else select(areaAt(event));
  }

  return (
    <>
      <Problem error={error} />
      <div
        className={`sheet ${picture} ${isSelecting ? 'selects' : ''}`}
        onPointerDown={press}
        onPointerMove={(event) => drag && setDrag({ ...drag, area: enclosing([drag.start, areaAt(event)]) })}
        onPointerUp={lift}
        onPointerCancel={() => setDrag(undefined)}
        onClick={click}
      >
        {source === null && page && <Transcript page={page} />}
        {source && <img src={source} alt={`Page ${number}`} draggable={false} onLoad={() => setLoaded(true)} />}
        {page?.handwriting.map(({ text, pos, entity, confidence, box }, i) => (
          <span
            key={i}
            className={`written ${entity ? 'named' : ''}`}
            style={boxStyle(box)}
            title={`${text} (${percent(confidence)})`}
          >
            <span>{entity ? `${pos} · ${entity}` : pos}</span>
          </span>
        ))}
        {here.map((mark) => (
          <MarkBox key={mark.key} mark={mark} />
        ))}
        {selection?.page === number && <span className="box selected" style={boxStyle(selection.box)} />}
        {drag && isDrag(drag.area) && <span className="box selected" style={boxStyle(drag.area)} />}
      </div>
    </>
  );
}
