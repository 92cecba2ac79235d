import type { DocumentLinks, DocumentState, Mention } from '../domain/document-graph.js';
import type { Spelling, StoredSpelling } from '../domain/entity.js';
import type { Fact } from '../domain/fact.js';
import { groupedBy } from '../domain/grouped-by.js';
import type { LinkLookup } from '../domain/link-transaction.js';
import type { SpelledLinks } from './link-builder.js';
import { Sides } from './sides.js';
import { rebuilt, anchorOf, isStandIn, standIn, originalOf } from './spelling.js';
import { type Occurrence, occurrencesIn, predecessorsOf } from './mention-matching.js';

export interface RevisedLinks extends SpelledLinks {
  /** Maps the id of each former spelling to the id of its replacement. */
  successors: Map<string, string>;
}

/** Returns `next`, or a stand-in for it if that is needed to stay on the same sides of decisions as `predecessor`. */
function spellingAfter(predecessor: Spelling, next: Spelling, sides: Sides): Spelling {
  const keys = sides.keysOf(predecessor);
  if (keys.join() === sides.keysOf(next).join()) return next;
  return originalOf(predecessor).id === next.id && isStandIn(predecessor) ? rebuilt(predecessor) : standIn(next, keys);
}

function respelled(links: DocumentLinks, chosen: Map<Occurrence, Spelling>): SpelledLinks {
  const ids = new Map([...chosen].map(([{ spelling }, { id }]) => [spelling.id, id]));
  const mentions = new Map<string, Mention>();
  const spellings = new Map<string, Spelling>();
  for (const [{ mention }, spelling] of chosen) {
    for (let each: Spelling | undefined = spelling; each; each = anchorOf(each)) {
      spellings.set(each.id, each);
      if (each === spelling) mentions.set(each.id, { ...mention!, spelling: each.id });
      else if (!mentions.has(each.id)) mentions.set(each.id, { spelling: each.id, facts: [] });
    }
  }
  const statements = links.statements.map((each) => ({ ...each, from: ids.get(each.from)!, to: ids.get(each.to)! }));
  return { mentions: [...mentions.values()], statements, spellings: [...spellings.values()] };
}

/** Adds successors for anchors. An anchor gets the successor of a spelling that used it. */
function withAnchors(
  successors: Map<string, string>,
  former: StoredSpelling[],
  tied: Occurrence[],
): Map<string, string> {
  const isTied = new Set(tied.map(({ spelling }) => spelling.id));
  const succeeded = former.filter(({ id }) => isTied.has(id) && successors.has(id));
  const byAnchor = groupedBy(succeeded, (spelling) => anchorOf(spelling)?.id);
  for (const { id, entity } of former.filter(({ id }) => !isTied.has(id))) {
    // Older rules may have given a spelling another anchor, which is then in the same entity.
    const spelling = byAnchor.get(id)?.[0] ?? succeeded.find((each) => each.entity === entity);
    if (spelling) successors.set(id, successors.get(spelling.id)!);
  }
  return successors;
}

/**
 * The links of a stored document whose facts or rules have changed. A spelling can change although its own fact did
 * not: a person's depends on the co-inventors, and a number's on the rules. So each mention's decisions are carried
 * over to its new spelling.
 */
export async function revisedLinks(
  lookup: LinkLookup,
  former: DocumentState,
  facts: Fact[],
  links: SpelledLinks,
): Promise<RevisedLinks> {
  const stored = await lookup.spellings(former.mentions.map(({ spelling }) => spelling));
  const tied = occurrencesIn(former, stored);
  const before = [...tied, ...(former.resting ?? []).map((spelling) => ({ spelling, values: [] }))];
  const after = occurrencesIn({ ...links, facts }, links.spellings);
  const spellings = [...before, ...after].map(({ spelling }) => spelling);
  const sides = await Sides.load(lookup, spellings);

  const predecessors = predecessorsOf(before, after);
  const chosen = new Map<Occurrence, Spelling>();
  const successors = new Map<string, string>();
  for (const each of after) {
    const predecessor = predecessors.get(each)?.spelling;
    chosen.set(each, predecessor ? spellingAfter(predecessor, each.spelling, sides) : each.spelling);
    if (predecessor && !successors.has(predecessor.id)) successors.set(predecessor.id, chosen.get(each)!.id);
  }
  const resting = before
    .map(({ spelling }) => spelling)
    .filter((spelling) => !successors.has(spelling.id) && sides.of(spelling).length > 0)
    .map(rebuilt);
  return {
    ...([...chosen.values()].some(isStandIn) ? respelled(links, chosen) : links),
    resting: resting.length > 0 ? resting : undefined,
    successors: withAnchors(successors, stored, tied),
  };
}

/** Whether removing a document and storing its content again could lose a decision on something that it names. */
export async function holdsDecision(lookup: LinkLookup, { mentions, resting }: DocumentLinks): Promise<boolean> {
  const spellings = await lookup.spellings(mentions.map(({ spelling }) => spelling));
  // A spelling that other documents use stays stored, but this document may give a person another spelling next time.
  const atRisk = spellings.filter((each) => each.documents === 1 || each.type === 'Person' || isStandIn(each));
  return resting !== undefined || (await Sides.load(lookup, atRisk)).decisions.length > 0;
}
