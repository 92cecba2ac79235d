import { type BaggedTriplets, FAMILIES } from './bags.js';

/** One vector per known feature. A feature that was not seen in training adds nothing. */
export interface Embeddings {
  size: number;
  /** From a feature's hash to its row. */
  rows: Map<number, number>;
  vectors: Float32Array;
}

/** The embedding row of each feature in a document's bags, or -1 for an unknown one. */
export function rowsOf({ rows }: Embeddings, { bags: { items } }: BaggedTriplets): Int32Array {
  const found = new Int32Array(items.length);
  for (let i = 0; i < items.length; i++) found[i] = rows.get(items[i]!) ?? -1;
  return found;
}

/** `target[to…] += scale × source[from…]` */
export function addScaled(
  target: Float32Array,
  to: number,
  source: Float32Array,
  from: number,
  size: number,
  scale: number,
): void {
  let i = 0;
  // This is the hottest loop of training, and V8 does not unroll it. Four at a time takes a quarter less.
  for (; i + 4 <= size; i += 4) {
    target[to + i]! += scale * source[from + i]!;
    target[to + i + 1]! += scale * source[from + i + 1]!;
    target[to + i + 2]! += scale * source[from + i + 2]!;
    target[to + i + 3]! += scale * source[from + i + 3]!;
  }
  for (; i < size; i++) target[to + i]! += scale * source[from + i]!;
}

/** Turns one document's triplets into value vectors, and their gradients back into those of features. */
export class DocumentEmbedder {
  private readonly bagVectors: Float32Array;
  private readonly embedded: Uint8Array;
  private readonly bagGradients = new Map<number, Float32Array>();

  /** `rows` is as `rowsOf` gives it. */
  constructor(
    private readonly embeddings: Embeddings,
    private readonly document: BaggedTriplets,
    private readonly rows: Int32Array,
  ) {
    this.bagVectors = new Float32Array(document.families.length * embeddings.size);
    this.embedded = new Uint8Array(document.families.length);
  }

  /** Adds a triplet's value vector to `values` at `offset`. `hidden` has a bit set for each family to leave out. */
  embed(triplet: number, hidden: number, values: Float32Array, offset: number): void {
    const { triplets, families } = this.document;
    const { size } = this.embeddings;
    for (let i = triplets.starts[triplet]!; i < triplets.starts[triplet + 1]!; i++) {
      const bag = triplets.items[i]!;
      if ((hidden >> families[bag]!) & 1) continue;
      if (!this.embedded[bag]) this.embedBag(bag);
      addScaled(values, offset, this.bagVectors, bag * size, size, 1);
    }
  }

  /** The backward pass of `embed`. */
  addGradient(triplet: number, hidden: number, gradients: Float32Array, offset: number): void {
    const { triplets, families } = this.document;
    const { size } = this.embeddings;
    for (let i = triplets.starts[triplet]!; i < triplets.starts[triplet + 1]!; i++) {
      const bag = triplets.items[i]!;
      if ((hidden >> families[bag]!) & 1) continue;
      if (!this.bagGradients.has(bag)) this.bagGradients.set(bag, new Float32Array(size));
      addScaled(this.bagGradients.get(bag)!, 0, gradients, offset, size, 1);
    }
  }

  forEachGradient(visit: (row: number, gradient: Float32Array, scale: number) => void): void {
    const { starts } = this.document.bags;
    for (const [bag, gradient] of this.bagGradients) {
      const scale = this.scaleOf(bag);
      for (let i = starts[bag]!; i < starts[bag + 1]!; i++)
        if (this.rows[i]! >= 0) visit(this.rows[i]!, gradient, scale);
    }
  }

  private scaleOf(bag: number): number {
    const { bags, families } = this.document;
    return FAMILIES[families[bag]!]!.pooled ? (bags.starts[bag + 1]! - bags.starts[bag]!) ** -0.5 : 1;
  }

  private embedBag(bag: number): void {
    const { starts } = this.document.bags;
    const { size, vectors } = this.embeddings;
    const scale = this.scaleOf(bag);
    for (let i = starts[bag]!; i < starts[bag + 1]!; i++) {
      if (this.rows[i]! >= 0) addScaled(this.bagVectors, bag * size, vectors, this.rows[i]! * size, size, scale);
    }
    this.embedded[bag] = 1;
  }
}
