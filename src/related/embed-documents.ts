import type { DocumentVector } from '../domain/document-vector.js';
import type { GraphStore } from '../graph/graph-store.js';
import type { Position } from '../graph/queries.js';
import type { Embed } from '../ml/sentences/sentence-model.js';
import { summariesOf, type Summary } from './summary.js';

/** Each batch is one transaction, so a killed process loses at most this many. */
const DOCUMENTS_PER_BATCH = 50;
/** In characters: more text than the model reads, and the length of a typical title. */
const [MAX_TEXT_LENGTH, TITLE_LENGTH] = [2000, 100];

function normalize(vector: Float32Array): Float32Array {
  const length = Math.hypot(...vector);
  return vector.map((value) => value / length);
}

/** The title weighs as much as the rest, since datasheets open with much the same text. */
async function vectorOf({ title, abstract, opening }: Summary, embed: Embed): Promise<Float32Array> {
  const text = (abstract || opening).slice(0, MAX_TEXT_LENGTH);
  const [head, whole] = [
    normalize(await embed(title || text.slice(0, TITLE_LENGTH))),
    normalize(await embed(`${title}. ${text}`)),
  ];
  return normalize(head.map((value, i) => value + whole[i]!));
}

/** Stores a vector for each document that has text and lacks one, or for `all`. Yields the running count. */
export async function* embedDocuments(store: GraphStore, embed: Embed, all = false): AsyncGenerator<number> {
  let count = 0;
  for (let [after, hasMore]: [Position | undefined, boolean] = [undefined, true]; hasMore;) {
    const listing = await store.findDocuments({}, { first: DOCUMENTS_PER_BATCH, after });
    [after, hasMore] = [listing.items.at(-1)?.position, listing.hasMore];
    const listed = listing.items.map(({ item }) => item);
    const done = new Set(all ? [] : await store.havingVectors(listed.map(({ id }) => id)));
    const wanted = listed.filter(({ id }) => !done.has(id));
    const vectors: DocumentVector[] = [];
    for (const [i, summary] of (await summariesOf(store, wanted)).entries()) {
      if (summary.title || summary.abstract || summary.opening)
        vectors.push({ document: wanted[i]!.id, vector: await vectorOf(summary, embed) });
    }
    if (vectors.length > 0) await store.write((transaction) => transaction.putVectors(vectors));
    yield (count += vectors.length);
  }
}
