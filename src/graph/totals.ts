import type { DocumentState } from '../domain/document-graph.js';
import type { Entity } from '../domain/entity.js';
import type { EntityType, FactStatus } from '../domain/fact.js';

/** Counts that every transaction updates, so that counting documents, facts or entities needs no scan. */
export class Totals {
  private readonly counts: Record<string, number>;

  constructor(stored: string) {
    this.counts = JSON.parse(stored) as Record<string, number>;
  }

  toString(): string {
    return JSON.stringify(this.counts);
  }

  countDocument({ class: documentClass, facts }: DocumentState, change: 1 | -1): void {
    this.add(`class:${documentClass ?? ''}`, change);
    for (const { status, label } of facts) this.add(`${status}:${label}`, change);
  }

  countEntity({ type, dismissed }: Entity, change: 1 | -1): void {
    if (!dismissed) this.add(`entity:${type}`, change);
  }

  /** A number that no entity has had before. */
  newHandle(): number {
    return this.add('handles', 1);
  }

  documents(documentClass: string | null | undefined): number {
    return this.sum('class:', documentClass === null ? '' : documentClass);
  }

  entities(type: EntityType | undefined): number {
    return this.sum('entity:', type);
  }

  facts(statuses: readonly FactStatus[], label: string | undefined): number {
    return [...new Set(statuses)].reduce((total, status) => total + this.sum(`${status}:`, label), 0);
  }

  private add(key: string, change: number): number {
    return (this.counts[key] = (this.counts[key] ?? 0) + change);
  }

  private sum(prefix: string, name: string | undefined): number {
    if (name !== undefined) return this.counts[prefix + name] ?? 0;
    return Object.entries(this.counts).reduce((total, [key, count]) => total + (key.startsWith(prefix) ? count : 0), 0);
  }
}
