import type { DocumentClass, Label, ParameterKey, PartCategory } from '../domain/document-class.js';
import { memoized } from '../domain/memoize.js';
import { folded } from '../values/folding.js';

const byName = <T extends { name: string }>(items: T[]): Map<string, T> =>
  new Map(items.map((item) => [item.name, item]));

/** What the classes that describe parts declare about their parameters, categories and pins. */
export class Vocabulary {
  readonly labels: Label[];
  readonly keys: Map<string, ParameterKey>;
  readonly sections: string[];
  readonly categories: Map<string, PartCategory>;
  readonly pinSynonyms: string[][];
  private readonly withSynonyms: Set<string>;
  private readonly keysBySymbol = new Map<string, ParameterKey>();

  constructor(classes: readonly DocumentClass[]) {
    const own = classes.filter(({ describes }) => describes === 'Part');
    const kinds = own.flatMap(({ records = [] }) => records);
    this.labels = own.flatMap(({ labels }) => labels);
    this.keys = byName(kinds.flatMap(({ keys = [] }) => keys));
    this.sections = [...byName(kinds.flatMap(({ sections = [] }) => sections)).keys()];
    this.categories = byName(kinds.flatMap(({ categories = [] }) => categories));
    this.withSynonyms = new Set([...this.categories.values()].flatMap(({ synonyms = [] }) => synonyms.flat()));
    this.pinSynonyms = kinds.flatMap(({ synonyms = [] }) => synonyms);
    for (const key of [...this.keys.values()].reverse())
      for (const symbol of [key.name, ...key.symbols]) this.keysBySymbol.set(folded(symbol), key);
  }

  /** Every category that a datasheet can have, including those with no declared keys. */
  get categoryNames(): string[] {
    return [...new Set([...this.choices.map(({ name }) => name), ...this.categories.keys()])];
  }

  private get choices(): NonNullable<Label['choices']> {
    return this.labels.flatMap(({ name, choices = [] }) => (name === 'category' ? choices : []));
  }

  /** A category's aliases. */
  wordsForCategory(category: string): string[] {
    return this.choices.flatMap(({ name, aliases }) => (name === category ? aliases : []));
  }

  wordsForKey(name: string): string[] {
    const { aliases, symbols } = this.key(name);
    return [...aliases, ...symbols];
  }

  /** A stored row may have a key that its class has since dropped. That key gets an empty definition. */
  key(name: string): ParameterKey {
    return this.keys.get(name) ?? { name, aliases: [], unlike: [], symbols: [], units: [] };
  }

  /** A key, and those that mean the same on a part of one of these categories. */
  synonyms(key: string, categories: Iterable<string | undefined> = this.categories.keys()): string[] {
    if (!this.withSynonyms.has(key)) return [key];
    const groups = [...categories].flatMap((name) => this.categories.get(name ?? '')?.synonyms ?? []);
    return [...new Set([key, ...groups.filter((group) => group.includes(key)).flat()])];
  }

  /** The key that a test condition's symbol stands for. Of two keys with one symbol, the first. */
  keyOfSymbol(symbol: string): ParameterKey | undefined {
    return this.keysBySymbol.get(folded(symbol));
  }

  /** Normalises a test condition's symbol, so that VI and VIN are equal. */
  readonly subjectOf = memoized((symbol): string => this.keyOfSymbol(symbol)?.name ?? folded(symbol));
}
