import type { DocumentLinks, Mention, RelationType, Statement } from '../domain/document-graph.js';
import type { Spelling } from '../domain/entity.js';
import { anchorOf } from './spelling.js';
import type { HeldValue } from './held-values.js';

/** A document's links, with the spellings that they name. */
export interface SpelledLinks extends DocumentLinks {
  spellings: Spelling[];
}

/** A mention with its spelling, and the most confident fact or cell that names it. */
export interface NamedMention {
  mention: Mention;
  spelling: Spelling;
  fact?: HeldValue;
}

/** Collects one document's mentions and statements, each once. */
export class LinkBuilder {
  private readonly named = new Map<string, NamedMention>();
  private readonly statements = new Map<string, Statement>();

  mention(spelling: Spelling, fact?: HeldValue): NamedMention {
    let named = this.named.get(spelling.id);
    if (!named) {
      named = { spelling, mention: { spelling: spelling.id, facts: [] }, fact: undefined };
      this.named.set(spelling.id, named);
      const anchor = anchorOf(spelling);
      if (anchor) this.mention(anchor);
    }
    if (fact) named.mention.facts.push(fact.key);
    if (fact && fact.confidence > (named.fact?.confidence ?? -1)) named.fact = fact;
    return { spelling: named.spelling, mention: named.mention, fact: fact ?? named.fact };
  }

  /** States a relation from each of `some` to each of `others`, with the lower confidence of the two facts. */
  relate(some: NamedMention[], type: RelationType, others: NamedMention[]): void {
    for (const from of some) {
      for (const to of others) {
        if (from.spelling.id === to.spelling.id) continue;
        const key = type + from.spelling.id + to.spelling.id;
        let statement = this.statements.get(key);
        if (!statement) {
          statement = { type, from: from.spelling.id, to: to.spelling.id, facts: [], confidence: 0 };
          this.statements.set(key, statement);
        }
        for (const fact of [from.fact, to.fact])
          if (fact && !statement.facts.includes(fact.key)) statement.facts.push(fact.key);
        const confidence = Math.min(1, from.fact?.confidence ?? 1, to.fact?.confidence ?? 1);
        statement.confidence = Math.max(confidence, statement.confidence);
      }
    }
  }

  build(): SpelledLinks {
    const named = [...this.named.values()];
    return {
      mentions: named.map(({ mention }) => mention),
      statements: [...this.statements.values()],
      spellings: named.map(({ spelling }) => spelling),
    };
  }
}
