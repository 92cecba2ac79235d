import { Deployment } from '../bench/harness/deployment.js';
import type { Memory } from './memory-growth.js';

/** How much the parts do: in the full form, or in CI's short one. */
export interface Form {
  /** Sent during `kills`. */
  documents: number;
  kills: number;
  /** Of Neo4j, and as many of Redis. */
  outages: number;
  loadSeconds: number;
  /** Memory is measured after each. */
  loadRounds: number;
  /** In MB a minute, for each process. */
  mostGrowth: Memory;
  damagedFiles: number;
}

export interface Settings extends Form {
  seed: number;
  /** Prints progress. */
  log(message: string): void;
}

export interface PartResult {
  /** In Markdown. */
  report: string;
  /** The part has passed if there are none. */
  faults: string[];
}

export type Part = (deployment: Deployment, settings: Settings) => Promise<PartResult>;
