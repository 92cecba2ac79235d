import type { CSSProperties } from 'react';
import { Link } from 'wouter';
import { entityPath } from '../../components/marks.tsx';
import { percent, typeName } from '../../wording.ts';
import { relationName } from '../entity/relations.ts';
import { type GraphNode, linesIn } from './graph-layout.ts';
import type { useGraph } from './use-graph.ts';

type Graph = ReturnType<typeof useGraph>;

const middle = ({ y, height }: GraphNode): number => y + height / 2;
const childrenOf = (node: GraphNode, { isOpen }: Graph): GraphNode[] =>
  (isOpen(node) && node.block?.groups.flatMap(({ nodes }) => nodes)) || [];

/** The visible nodes, breadth first. */
export function nodesShown(root: GraphNode, graph: Graph): GraphNode[] {
  const nodes = [root];
  for (const node of nodes) nodes.push(...childrenOf(node, graph));
  return nodes;
}

export function Lines({ source, graph }: { source: GraphNode; graph: Graph }) {
  const children = childrenOf(source, graph);
  if (children.length === 0) return null;
  const { trunk } = source.block!;
  // If a child is almost level with its parent, start at its height, to avoid a small step in the line.
  const start =
    children.map(middle).find((y) => Math.abs(y - middle(source)) < source.height / 2 - 4) ?? middle(source);
  const right = source.x + source.width;
  const heights = [trunk < right ? source.y + source.height : start, ...children.map(middle)];
  return (
    <>
      {trunk > right && <path d={`M${right} ${start}H${trunk}`} />}
      <path d={`M${trunk} ${Math.min(...heights)}V${Math.max(...heights)}`} />
      {children.map((node) => (
        <path
          key={node.key}
          d={`M${trunk} ${middle(node)}H${node.x}`}
          strokeWidth={Math.max(1, 5 * node.confidence - 2)}
          strokeDasharray={node.further && 3}
        />
      ))}
    </>
  );
}

interface BranchProps {
  node: GraphNode;
  graph: Graph;
  /** The nodes whose entity is also drawn elsewhere. */
  duplicates: Set<GraphNode>;
  pointedAt: string | undefined;
  onPoint(id: string | undefined): void;
  onToggle(node: GraphNode): void;
}

/** A node and then all that it has opened, so that the Tab key follows the tree. */
export function Branch({ node, ...shared }: BranchProps) {
  const { graph, duplicates, pointedAt, onPoint, onToggle } = shared;
  const { entity, further, block, x: left, y: top, width, height } = node;
  const isDuplicate = duplicates.has(node);
  const classes = [
    'node',
    further && 'further',
    isDuplicate && 'twin',
    isDuplicate && pointedAt === entity.id && 'pointed',
  ];
  const style = {
    left,
    top,
    width,
    height,
    '--lines': linesIn(node),
    '--colour': `var(--${entity.type})`,
  } as CSSProperties;
  const point = () => onPoint(further ? undefined : entity.id);
  const text = further ? (
    `${further.left.toLocaleString('en')} more`
  ) : (
    <span>
      <b>{entity.name}</b> {entity.title}
    </span>
  );
  const hint = `${typeName(entity.type)}: ${entity.name} ${entity.title ?? ''}\nConfidence ${percent(node.confidence)}`;
  return (
    <>
      <div
        className={classes.filter(Boolean).join(' ')}
        style={style}
        onFocus={point}
        onMouseEnter={point}
        onMouseLeave={() => onPoint(undefined)}
      >
        {node.key ? (
          <button aria-expanded={graph.isOpen(node)} title={further ? undefined : hint} onClick={() => onToggle(node)}>
            {text}
          </button>
        ) : (
          <p title={entity.name}>{text}</p>
        )}
        {node.key && !further && (
          <Link href={entityPath(entity.id)} aria-label={`Go to ${entity.name}`} title="Go to its page">
            →
          </Link>
        )}
      </div>
      {graph.isOpen(node) && node.key && block && block.y > top + height && (
        // The block lies below its node, which may be scrolled out of sight, so it repeats the node's name.
        <p className="kind source" style={{ left: block.x, top: block.y, width: block.width }}>
          {entity.name}
        </p>
      )}
      {graph.isOpen(node) && block?.groups.length === 0 && (
        <p className="kind" style={{ left: block.x, top: block.y, width: block.width }}>
          No other relations
        </p>
      )}
      {graph.isOpen(node) &&
        block?.groups.map((group) => (
          <div key={group.name + group.direction} role="group" aria-label={`${entity.name}: ${relationName(group)}`}>
            <p className="kind" style={{ left: block.x, top: group.y, width: block.width }}>
              {relationName(group)} {group.total > 1 && `(${group.total.toLocaleString('en')})`}
            </p>
            {group.nodes.map((child) => (
              <Branch key={child.key} node={child} {...shared} />
            ))}
          </div>
        ))}
    </>
  );
}
