import { farEnd, type Kind, type RelationGroup, type TitledEntity } from '../entity/relations.ts';

/*
 * The graph is a tree that grows to the right. What a node opens is a block in the next column, in the nearest free
 * space, so nothing that is drawn ever moves. Lines run only in the gutters between columns, and so cross no node. An
 * entity that is reached twice is drawn twice. All lengths are in pixels at a zoom of 100%.
 */

export interface Widths {
  root: number;
  node: number;
  gutter: number;
  /** Whether the root stands above its block, and not beside it. */
  isStacked?: boolean;
}

interface Rectangle {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface GraphNode extends Rectangle {
  /** Its name in the URL. */
  key: string;
  /** For a "more" node, the entity whose further relations it stands for. */
  entity: TitledEntity;
  further?: Kind & { after: string; left: number };
  confidence: number;
  block?: Block;
}

/** What one node opens. */
export interface Block extends Rectangle {
  /** Where its lines run down the gutter. */
  trunk: number;
  groups: (Kind & { y: number; total: number; nodes: GraphNode[] })[];
}

const [MARGIN, LINE_HEIGHT] = [12, 18];
const [PADDING, NODE_GAP, HEADING, BLOCK_GAP] = [12, 4, 26, 32];
/** A generous mean letter width at 14 px, and the width of a node's border, padding and link. */
const [LETTER_WIDTH, NODE_TRIM] = [8, 50];
const MAX_LINES = 3;
/** A block starts at most this far above its node, so that its head is in sight. */
const MAX_RISE = 110;
/** The vertical lines of one gutter alternate between this many lanes. */
const LANES = 4;

export const linesIn = ({ height }: GraphNode): number => (height - PADDING) / LINE_HEIGHT;

function heightOf({ name, title }: TitledEntity, width: number): number {
  const lines = Math.ceil((`${name} ${title ?? ''}`.length * LETTER_WIDTH) / (width - NODE_TRIM));
  return Math.min(lines, MAX_LINES) * LINE_HEIGHT + PADDING;
}

export class GraphLayout {
  readonly root: GraphNode;
  readonly nodes = new Map<string, GraphNode>();
  private readonly blocks: Block[] = [];

  constructor(
    entity: TitledEntity,
    private readonly widths: Widths,
  ) {
    const size = { width: widths.root, height: heightOf(entity, widths.root) };
    this.root = { key: '', entity, confidence: 1, x: MARGIN, y: MARGIN + (widths.isStacked ? 0 : HEADING), ...size };
  }

  /** Gives a node its block. `step` counts the blocks, and keeps the keys of an entity's several nodes apart. */
  open(source: GraphNode, step: number, relationGroups: RelationGroup[]): void {
    const { node: width, gutter } = this.widths;
    const isBelow = this.widths.isStacked && source === this.root;
    const x = source.x + (isBelow ? 0 : source.width) + gutter;
    let height = 0;
    const groups = relationGroups.map(({ relations: { nodes: relations, totalCount, pageInfo }, ...kind }) => {
      const y = height;
      height += HEADING;
      const place = (id: string, size: number, content: Pick<GraphNode, 'entity' | 'confidence' | 'further'>) => {
        const key = [step, kind.name, kind.direction, id].join('.');
        const node = { key, x, y: height, width, height: size, ...content };
        height += size + NODE_GAP;
        return node;
      };
      const nodes: GraphNode[] = relations.map((relation) => {
        const entity = farEnd(kind, relation);
        return place(entity.id, heightOf(entity, width), { entity, confidence: relation.confidence });
      });
      const total = source.further?.left ?? totalCount;
      if (pageInfo.hasNextPage) {
        const further = { ...kind, after: pageInfo.endCursor!, left: total - relations.length };
        nodes.push(place('more', LINE_HEIGHT + PADDING, { entity: source.entity, confidence: 0, further }));
      }
      return { ...kind, y, total, nodes };
    });
    height = Math.max(height, HEADING);

    const neighbours = this.blocks.filter((block) => block.x === x).sort((a, b) => a.y - b.y);
    const beside = Math.max(MARGIN, source.y + source.height / 2 - Math.min(height / 2, MAX_RISE));
    let y = isBelow ? source.y + source.height : beside;
    for (const other of neighbours) {
      if (y < other.y + other.height + BLOCK_GAP && other.y < y + height + BLOCK_GAP)
        y = other.y + other.height + BLOCK_GAP;
    }
    for (const group of groups) for (const part of [group, ...group.nodes]) part.y += y;
    for (const node of groups.flatMap(({ nodes }) => nodes)) this.nodes.set(node.key, node);
    const trunk = x - (gutter * (2 + (neighbours.length % LANES))) / (LANES + 2);
    source.block = { x, y, width, height, trunk, groups };
    this.blocks.push(source.block);
  }

  get size(): { width: number; height: number } {
    const all = [this.root, ...this.blocks];
    return {
      width: Math.max(...all.map(({ x, width }) => x + width)) + MARGIN,
      height: Math.max(...all.map(({ y, height }) => y + height)) + MARGIN,
    };
  }
}
