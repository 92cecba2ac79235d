import { Random } from '#dist/domain/random.js';
import type { Variables } from '../harness/client.js';

/** Arguments to draw from. */
export interface Pools {
  size: number;
  /** Positions in the list of patents, as Factloom and as the rival name them. */
  cursors: { after: string; sortKey: string }[];
  companies: Mention[];
  patents: Mention[];
  parts: Mention[];
}

interface Mention {
  /** Of the entity. */
  id: string;
  /** As it is printed. */
  value: string;
}

export interface BenchQuery {
  name: string;
  variables(random: Random, pools: Pools): Variables;
  ours: string;
  /** The same question for @neo4j/graphql. */
  peer?: string;
  /** Puts the rival's answer in the shape of ours. Each query declares the type of its own answer. */
  asOurs?(answer: unknown): unknown;
  isLeftOutOfMean?: boolean;
}

export interface Edges<Edge> {
  edges: Edge[];
}
