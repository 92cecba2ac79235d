import { useEffect, useRef, useState } from 'react';
import { useAddress } from '../../address.ts';
import { Loading, Problem } from '../../components/states.tsx';
import type { Entity } from '../../types.ts';
import { Branch, Lines, nodesShown } from './branch.tsx';
import type { GraphNode, Widths } from './graph-layout.ts';
import { useGraph } from './use-graph.ts';

/** In percent. The smallest keeps the text above 10 px. */
const ZOOMS = [75, 100, 125, 150, 200];
const WIDE: Widths = { root: 200, node: 284, gutter: 48 };
/** The root and its first column fit on a phone. */
const NARROW: Widths = { root: 290, node: 260, gutter: 30, isStacked: true };
const NARROW_BELOW = 600;
/** How much of a new block is scrolled into sight. */
const HEAD_HEIGHT = 240;

/** An entity's neighbours. A click on one draws its own beside it. */
export function Neighbourhood({ entity }: { entity: Entity }) {
  const [address, change] = useAddress();
  const [widths] = useState(() => (window.innerWidth < NARROW_BELOW ? NARROW : WIDE));
  const graph = useGraph(entity, widths);
  const { layout, error, isLoading } = graph;
  const zoom = ZOOMS.find((each) => String(each) === address.get('zoom')) ?? 100;
  const [pointedAt, setPointedAt] = useState<string>();
  const [latest, setLatest] = useState<string>();
  const frame = useRef<HTMLDivElement>(null);

  const opened = latest ? layout?.nodes.get(latest) : undefined;
  const block = opened && graph.isOpen(opened) ? opened.block : undefined;
  useEffect(() => {
    if (!block) return;
    // Scrolls no further than it takes to show the head of what was just opened.
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = frame.current!;
    const scaled = (length: number): number => (length * zoom) / 100;
    const left = Math.max(scrollLeft, scaled(block.x + block.width + 8) - clientWidth);
    const lowest = Math.max(scrollTop, scaled(block.y + Math.min(block.height, HEAD_HEIGHT)) - clientHeight);
    frame.current!.scrollTo({ left, top: Math.min(lowest, scaled(block.y)) });
    setLatest(undefined);
  }, [block, zoom]);

  const nodes = layout ? nodesShown(layout.root, graph) : [];
  const entities = nodes.filter(({ further }) => !further);
  const duplicates = new Set(entities.filter((a) => entities.some((b) => a !== b && a.entity.id === b.entity.id)));
  const zoomButton = (step: number, name: string, sign: string) => {
    const next = ZOOMS[ZOOMS.indexOf(zoom) + step];
    return (
      <button aria-label={name} aria-disabled={!next} onClick={() => next && change({ zoom: String(next) }, true)}>
        {sign}
      </button>
    );
  };
  function toggle(node: GraphNode) {
    setLatest(node.key);
    graph.toggle(node);
  }
  return (
    <section className="neighbourhood">
      <div className="heading">
        <h2>Neighbourhood</h2>
        <button aria-disabled={!address.has('open')} onClick={() => address.has('open') && change({ open: '' })}>
          Close all
        </button>
        <span className="graph-zoom" role="group" aria-label="Zoom">
          {zoomButton(-1, 'Zoom out', '−')}
          <output>{zoom}%</output>
          {zoomButton(1, 'Zoom in', '+')}
        </span>
      </div>
      <Problem error={error} />
      {!layout && !error && <Loading />}
      {layout && (
        <div ref={frame} className="frame" data-loading={isLoading}>
          <div className="drawing" style={{ ...layout.size, zoom: zoom / 100 }}>
            <svg {...layout.size} aria-hidden="true">
              {nodes.map((node) => (
                <Lines key={node.key} source={node} graph={graph} />
              ))}
            </svg>
            <Branch node={layout.root} {...{ graph, duplicates, pointedAt }} onPoint={setPointedAt} onToggle={toggle} />
          </div>
        </div>
      )}
      <p className="notes">
        A name opens its relations, and its arrow its page. A thicker line is surer. A dashed outline marks what is
        drawn more than once.
      </p>
    </section>
  );
}
