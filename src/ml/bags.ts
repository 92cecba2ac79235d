/** Lists of integers, end to end: list `i` is `items[starts[i]]` up to `items[starts[i + 1]]`. */
export interface Lists {
  starts: Int32Array;
  items: Int32Array;
}

/**
 * One document's triplets (label, is, value) as features. A bag holds the features of one thing, such as a caption's
 * subwords, and a triplet's value vector is the sum of its bags' vectors. Many triplets share a bag, which is embedded
 * once.
 */
export interface BaggedTriplets {
  /** Per bag, the hashes of its features. */
  bags: Lists;
  /** Per bag, its family: an index into `FAMILIES`. */
  families: Uint8Array;
  /** Per triplet, its bags. */
  triplets: Lists;
  /** The triplets of label `i` are `labelStarts[i]` up to `labelStarts[i + 1]`. */
  labelStarts: number[];
}

/**
 * The kinds of feature. `dropout` is how often training hides the whole family from one label of a document, so that
 * the network cannot rely on one issuer's layout or wording. A `pooled` bag's vector is scaled by 1/√size.
 */
export const FAMILIES = [
  { name: 'ownWords', dropout: 0.3, pooled: true },
  { name: 'neighbourWords', dropout: 0.35, pooled: true },
  { name: 'position', dropout: 0.5, pooled: false },
  { name: 'code', dropout: 0.15, pooled: false },
  { name: 'alias', dropout: 0.05, pooled: false },
  { name: 'form', dropout: 0.05, pooled: false },
  { name: 'cue', dropout: 0, pooled: false },
] as const;
export type Family = (typeof FAMILIES)[number]['name'];

/** FNV-1a over part of a text, continued from `seed`, and cut to 31 bits so that it stays a small integer. */
export function hashOf(text: string, seed = 0x811c9dc5, start = 0, end = text.length): number {
  let hash = seed;
  for (let i = start; i < end; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash ^ (hash >>> 15)) >> 1;
}

class ListWriter {
  private readonly starts = [0];
  private items = new Int32Array(1024);
  private length = 0;

  get count(): number {
    return this.starts.length - 1;
  }

  push(item: number): void {
    if (this.length === this.items.length) {
      const full = this.items;
      (this.items = new Int32Array(4 * full.length)).set(full);
    }
    this.items[this.length++] = item;
  }

  /** Closes the current list, and returns its index. */
  end(): number {
    return this.starts.push(this.length) - 2;
  }

  add(list: readonly number[]): number {
    for (let i = 0; i < list.length; i++) this.push(list[i]!);
    return this.end();
  }

  finish(): Lists {
    return { starts: new Int32Array(this.starts), items: this.items.slice(0, this.length) };
  }
}

export class TripletWriter {
  private readonly bags = new ListWriter();
  private readonly triplets = new ListWriter();
  private readonly families: number[] = [];
  private readonly labelStarts = [0];
  private readonly bagsByName = new Map<string, number>();
  private readonly byFamily = new Map(
    FAMILIES.map(({ name }, index) => [name, { index, seed: hashOf(name), bags: new Map<string, number>() }]),
  );

  /** The index of the bag called `name`. `features` is called only the first time. */
  bag(family: Family, name: string, features: () => number[]): number {
    let bag = this.bagsByName.get(name);
    if (bag === undefined) {
      this.families.push(this.byFamily.get(family)!.index);
      this.bagsByName.set(name, (bag = this.bags.add(features())));
    }
    return bag;
  }

  /** The index of the bag that holds the features with these names. */
  bagOf(family: Family, names: readonly string[]): number {
    const { index, seed, bags } = this.byFamily.get(family)!;
    const joined = names.join('\n');
    let bag = bags.get(joined);
    if (bag === undefined) {
      // V8 reads a concatenated string slowly, so each name is hashed from the joined text, which is flat.
      for (let i = 0, start = 0; i < names.length; start += names[i++]!.length + 1)
        this.bags.push(hashOf(joined, seed, start, start + names[i]!.length));
      this.families.push(index);
      bags.set(joined, (bag = this.bags.end()));
    }
    return bag;
  }

  addTriplet(bags: readonly number[]): void {
    this.triplets.add(bags);
  }

  endLabel(): void {
    this.labelStarts.push(this.triplets.count);
  }

  finish(): BaggedTriplets {
    const { bags, triplets, families, labelStarts } = this;
    return { bags: bags.finish(), triplets: triplets.finish(), families: new Uint8Array(families), labelStarts };
  }
}
