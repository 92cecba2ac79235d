import type { Decision, Entity } from '../domain/entity.js';
import { distinctById, indexBy } from '../domain/grouped-by.js';
import { SUCCESSION_RELATIONS, type SuccessionKind, type SuccessionLink } from '../domain/ownership.js';

/** One end of a succession. */
export interface Company {
  /** Its entities' ids, and other keys that connect the chain where no document names the company. */
  keys: string[];
  entities: Entity[];
  /** As it is listed. */
  name?: string;
}

export interface Succession {
  predecessor: Company;
  kind: SuccessionKind;
  successor: Company;
  date: string;
  source: string;
  origin: 'decision' | 'aliases' | 'shipped';
  decision?: Decision;
}

type End = 'predecessor' | 'successor';

const overlap = (a: Company, b: Company): boolean => a.keys.some((key) => b.keys.includes(key));

/** The acyclic graph of renamings and acquisitions. */
export class Ownership {
  private readonly holding = new Set<Succession>();
  private readonly at = { predecessor: new Map<string, Succession[]>(), successor: new Map<string, Succession[]>() };
  /** The successions that are ignored because they would close a cycle. */
  readonly circular: Succession[] = [];

  /**
   * `all` is in order of precedence. A company has one owner and one next name, so among several the latest wins. A
   * step between companies that have since been merged is ignored, and so is one that would close a cycle.
   */
  constructor(readonly all: readonly Succession[]) {
    const steps = all.filter(({ predecessor, successor }) => !overlap(predecessor, successor));
    const rivals = indexBy(steps, ({ predecessor }) => predecessor.keys);
    const places = new Map(all.map((step, place) => [step, place]));
    // A date such as 2016 is neither earlier nor later than 2016-09-19.
    const isLater = (a: string, b: string): boolean => a > b && !a.startsWith(b);
    const replaces = (other: Succession, step: Succession): boolean =>
      other.kind === step.kind &&
      (isLater(other.date, step.date) || (!isLater(step.date, other.date) && places.get(other)! < places.get(step)!));

    for (const step of steps) {
      if (step.predecessor.keys.some((key) => rivals.get(key)!.some((other) => replaces(other, step)))) continue;
      if (
        this.stepsFrom(step.successor.keys, 'successor').some(({ successor }) => overlap(successor, step.predecessor))
      ) {
        this.circular.push(step);
        continue;
      }
      this.holding.add(step);
      for (const end of ['predecessor', 'successor'] as const)
        for (const key of step[end].keys) this.at[end].set(key, [...(this.at[end].get(key) ?? []), step]);
    }
  }

  holds(step: Succession): boolean {
    return this.holding.has(step);
  }

  /** The steps that lead on from a company towards its predecessors or its successors, the nearest first. */
  stepsFrom(keys: readonly string[], towards: End): Succession[] {
    const from = this.at[towards === 'successor' ? 'predecessor' : 'successor'];
    const steps = new Set(keys.flatMap((key) => from.get(key) ?? []));
    for (const step of steps)
      for (const key of step[towards].keys) for (const next of from.get(key) ?? []) steps.add(next);
    return [...steps];
  }

  entitiesFrom(keys: readonly string[], towards: End): Entity[] {
    return distinctById(this.stepsFrom(keys, towards).flatMap((step) => step[towards].entities));
  }

  /** One relation per step. Steps through a company that no document names are combined, with their latest date. */
  links(): SuccessionLink[] {
    const links = new Map<string, SuccessionLink>();
    const follow = (from: Entity, steps: Succession[]): void => {
      const { successor } = steps.at(-1)!;
      const type = SUCCESSION_RELATIONS[steps.every(({ kind }) => kind === 'renamed') ? 'renamed' : 'acquired'];
      const date = steps.map((step) => step.date).reduce((a, b) => (a > b ? a : b));
      const source = steps.flatMap((step) => step.source || []).join(' ');
      for (const to of successor.entities) links.set(from.id + to.id + type, { type, from, to, date, source });
      if (successor.entities.length > 0) return;
      for (const next of new Set(successor.keys.flatMap((key) => this.at.predecessor.get(key) ?? [])))
        follow(from, [...steps, next]);
    };
    for (const step of this.holding) for (const from of step.predecessor.entities) follow(from, [step]);
    return [...links.keys()].sort().map((key) => links.get(key)!);
  }
}
