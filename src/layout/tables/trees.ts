/** Boosted decision trees. Each is complete to `depth`, and its nodes are listed level by level. */
export interface Trees {
  depth: number;
  /** How many features they were trained on. */
  inputs: number;
  /** For each inner node, the feature that it tests. */
  features: Uint8Array;
  /** A feature above its node's threshold leads to the right child. */
  thresholds: Float32Array;
  leaves: Float32Array;
}

/** Trees name a feature by one byte. Features are rounded to 32 bits here, as they were in training. */
const inputs = new Float32Array(256);

/** The log-odds of "yes". Four trees take each step together, which lets the processor overlap their reads. */
export function logOdds({ depth, features, thresholds, leaves }: Trees, values: readonly number[]): number {
  const inner = (1 << depth) - 1;
  const count = leaves.length >> depth;
  const input = inputs;
  for (let i = 0; i < values.length; i++) input[i] = values[i]!;
  let sum = 0;
  for (let tree = 0; tree < count; tree += 4) {
    const startA = tree * inner;
    const startB = startA + inner;
    const startC = startB + inner;
    const startD = startC + inner;
    let a = 0,
      b = 0,
      c = 0,
      d = 0;
    for (let level = 0; level < depth; level++) {
      a = 2 * a + 1 + +(input[features[startA + a]!]! > thresholds[startA + a]!);
      b = 2 * b + 1 + +(input[features[startB + b]!]! > thresholds[startB + b]!);
      c = 2 * c + 1 + +(input[features[startC + c]!]! > thresholds[startC + c]!);
      d = 2 * d + 1 + +(input[features[startD + d]!]! > thresholds[startD + d]!);
    }
    sum += leaves[(tree << depth) + a - inner]!;
    // The last group may have fewer than four trees.
    sum += leaves[((tree + 1) << depth) + b - inner] ?? 0;
    sum += leaves[((tree + 2) << depth) + c - inner] ?? 0;
    sum += leaves[((tree + 3) << depth) + d - inner] ?? 0;
  }
  return sum;
}

/** The depth, the inputs and the number of trees, as three 32-bit integers. Thresholds, leaves and features follow. */
const HEADER_BYTES = 12;

export function encodeTrees({ depth, inputs, features, thresholds, leaves }: Trees): Buffer {
  const header = Int32Array.of(depth, inputs, leaves.length >> depth);
  return Buffer.concat(
    [header, thresholds, leaves, features].map(
      (array) => new Uint8Array(array.buffer, array.byteOffset, array.byteLength),
    ),
  );
}

export function decodeTrees(bytes: Uint8Array): Trees {
  // The copy starts at a multiple of four bytes, as typed arrays need.
  const { buffer } = new Uint8Array(bytes);
  const [depth = 0, inputs = 0, count = 0] = new Int32Array(buffer, 0, 3);
  const thresholds = new Float32Array(buffer, HEADER_BYTES, (count << depth) - count);
  const leaves = new Float32Array(buffer, HEADER_BYTES + thresholds.byteLength, count << depth);
  const features = new Uint8Array(buffer, leaves.byteOffset + leaves.byteLength, thresholds.length);
  return { depth, inputs, features, thresholds, leaves };
}
