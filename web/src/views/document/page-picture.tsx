import { type CSSProperties, type PointerEvent, useEffect, useRef, useState } from 'react';
import { Problem } from '../../components/states.tsx';
import { useAnswer } from '../../graphql.ts';
import { request } from '../../server.ts';
import { BOX, type Box, type Fact } from '../../types.ts';
import { labelName, percent } from '../../wording.ts';

interface Word {
  text: string;
  box: Box;
}

interface Page {
  width: number;
  height: number;
  error: { message: string } | null;
  words: Word[];
  handwriting: (Word & { pos: string; entity: string | null; confidence: number })[];
}

/** Words that a person has dragged over. */
export interface Selection extends Word {
  page: number;
}

interface Props {
  document: string;
  number: number;
  /** Those that get a box, if they are on this page. */
  facts: Fact[];
  chosen?: Fact;
  selection?: Selection;
  onChoose?(fact: Fact): void;
  onSelect(selection: Selection | undefined): void;
}

const PAGE = `query ($document: ID!, $number: Int!) { document(id: $document) { page(number: $number) {
  width height error { message } words { text ${BOX} } handwriting { text pos entity confidence ${BOX} } } } }`;
/** A shorter drag, as a share of the page's width, is a click. */
const SHORTEST_DRAG = 0.004;

const placed = ({ x, y, width, height }: Box): CSSProperties => ({
  left: `${100 * x}%`,
  top: `${100 * y}%`,
  width: `${100 * width}%`,
  height: `${100 * height}%`,
});

const touches = (a: Box, b: Box): boolean =>
  a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height && b.y <= a.y + a.height;

function selectionOf(words: Word[], area: Box, page: number): Selection | undefined {
  const inside = words.filter(({ box }) =>
    touches(area, { ...box, y: box.y + box.height / 4, height: box.height / 2 }),
  );
  if (!inside.length) return undefined;
  inside.sort(({ box: a }, { box: b }) => (Math.abs(a.y - b.y) < a.height / 2 ? a.x - b.x : a.y - b.y));
  const boxes = inside.map((word) => word.box);
  const [x, y] = [Math.min(...boxes.map((box) => box.x)), Math.min(...boxes.map((box) => box.y))];
  const [width, height] = [
    Math.max(...boxes.map((box) => box.x + box.width)) - x,
    Math.max(...boxes.map((box) => box.y + box.height)) - y,
  ];
  return { page, text: inside.map((word) => word.text).join(' '), box: { x, y, width, height } };
}

/** For a page without pixels: its words, each stretched to its box. */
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

/** An address for a picture that is fetched with the token, which an `img` could not send. Null if there is none. */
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

/** One page with its facts' boxes. Give it a new key for each page. */
export function PagePicture({ document, number, facts, chosen, selection, onChoose, onSelect }: Props) {
  const answer = useAnswer<{ document: { page: Page | null } | null }>(PAGE, { document, number });
  const page = answer.data?.document?.page;
  const source = usePicture(`/documents/${document}/pages/${number}`);
  const [loaded, setLoaded] = useState(false);
  const picture = source === null ? 'missing' : loaded ? 'shown' : 'loading';
  const [drag, setDrag] = useState<{ x: number; y: number; area: Box }>();
  const marked = useRef<HTMLElement | null>(null);
  useEffect(() => {
    marked.current?.scrollIntoView({ block: 'center', inline: 'nearest' });
  }, [chosen?.id, picture, page]);

  function pointAt({ clientX, clientY, currentTarget }: PointerEvent): { x: number; y: number } {
    const { left, top, width, height } = currentTarget.getBoundingClientRect();
    return { x: (clientX - left) / width, y: (clientY - top) / height };
  }
  function press(event: PointerEvent) {
    if (event.button !== 0 || event.pointerType === 'touch') return;
    const point = pointAt(event);
    setDrag({ ...point, area: { ...point, width: 0, height: 0 } });
    event.currentTarget.setPointerCapture(event.pointerId);
  }
  function move(event: PointerEvent) {
    if (!drag) return;
    const { x, y } = pointAt(event);
    setDrag({
      ...drag,
      area: {
        x: Math.min(x, drag.x),
        y: Math.min(y, drag.y),
        width: Math.abs(x - drag.x),
        height: Math.abs(y - drag.y),
      },
    });
  }
  function lift(event: PointerEvent) {
    // Another button, or a drag that began elsewhere, as over the text of a field.
    if (!drag && event.pointerType !== 'touch') return;
    const area = drag?.area ?? { ...pointAt(event), width: 0, height: 0 };
    setDrag(undefined);
    const hit = area.width < SHORTEST_DRAG ? here.findLast((fact) => touches(fact.box, area)) : undefined;
    if (hit && onChoose) onChoose(hit);
    else onSelect(selectionOf(page?.words ?? [], area, number));
  }

  // The smaller box lies on top, so that a line within a paragraph can be chosen.
  const here = facts
    .filter((fact) => fact.page === number && fact.box.width > 0)
    .sort((a, b) => b.box.width * b.box.height - a.box.width * a.box.height);
  return (
    <>
      <Problem error={answer.error ?? (page?.error ? new Error(page.error.message) : null)} />
      <div
        className={`sheet ${picture}`}
        onPointerDown={press}
        onPointerMove={move}
        onPointerUp={lift}
        onPointerCancel={() => setDrag(undefined)}
      >
        {source === null && page && <Transcript page={page} />}
        {source && <img src={source} alt={`Page ${number}`} draggable={false} onLoad={() => setLoaded(true)} />}
        {page?.handwriting.map(({ text, pos, entity, confidence, box }, i) => (
          <span
            key={i}
            className={`written ${entity ? 'named' : ''}`}
            style={placed(box)}
            title={`${text} (${percent(confidence)})`}
          >
            <span>{entity ? `${pos} · ${entity}` : pos}</span>
          </span>
        ))}
        {chosen?.page === number && chosen.evidence && (
          <span className="box evidence" style={placed(chosen.evidence.box)} />
        )}
        {here.map((fact) => (
          <span
            key={fact.id}
            ref={fact.id === chosen?.id ? marked : undefined}
            className={`box ${fact.id === chosen?.id ? 'chosen' : ''}`}
            style={placed(fact.box)}
            title={`${labelName(fact.label)}: ${fact.value}`}
          />
        ))}
        {selection?.page === number && <span className="box selected" style={placed(selection.box)} />}
        {drag && drag.area.width >= SHORTEST_DRAG && <span className="box selected" style={placed(drag.area)} />}
      </div>
    </>
  );
}
