import type { Spelling, StoredSpelling } from '../domain/entity.js';
import { distinctById, groupsOf } from '../domain/grouped-by.js';
import type { LinkTransaction } from '../domain/link-transaction.js';
import { Blocks } from './blocks.js';
import { isCoreMark, isInSeparatedCore } from './cores.js';
import * as person from './rules/person-blocks.js';
import { Sides } from './sides.js';
import { byId, carriedSides, contextForRules, searchedBlocks } from './spelling.js';

/*
 * A crowd is the spellings of a person that have the same text and share one item of context: Wei Wang at one company,
 * once for each team of co-inventors. Within that item's blocks they all match alike, so only the few with the smallest
 * ids are indexed there, which keeps the blocks small.
 *
 * The rest are the overflow. They have the crowd's own key instead, which is read only when an indexed member is
 * removed or a decision divides the crowd.
 */
const MAX_INDEXED = 4;

interface Crowd<S extends Spelling = Spelling> {
  text: string;
  item: string;
  members: S[];
}

const crowdKey = (text: string, item: string): string => `p+${item} ${text}`;

export const contextItemsOf = (spelling: Spelling): string[] =>
  (spelling.type === 'Person' && contextForRules(spelling)) || [];

/** The keys of the overflow of each crowd that a spelling is in. */
export const crowdKeysOf = (spelling: Spelling): string[] =>
  contextItemsOf(spelling).map((item) => crowdKey(spelling.text, item));

function overflowItems(spelling: Spelling): string[] {
  const keys = spelling.blocks.filter((key) => key.startsWith('p+'));
  if (keys.length === 0) return keys;
  return contextItemsOf(spelling).filter((item) => keys.includes(crowdKey(spelling.text, item)));
}

const indexedItems = (spelling: Spelling, overflow = overflowItems(spelling)): string[] =>
  contextItemsOf(spelling).filter((item) => !overflow.includes(item));

/** The blocks that a spelling searches in full, and the `crowded` ones, where it only looks for its own crowd. */
export function blocksAround(spelling: Spelling): { searched: string[]; crowded: string[] } {
  const overflow = overflowItems(spelling);
  if (overflow.length === 0) return { searched: searchedBlocks(spelling), crowded: overflow };
  const { text } = spelling;
  return {
    searched: person.searchedBlocks({ text, context: indexedItems(spelling, overflow) }),
    crowded: overflow.map((item) => person.homeBlock(text, item)),
  };
}

/** Whether a spelling is indexed in a full crowd, and so may have pushed another into the overflow. */
export const displaces = (spelling: Spelling, twins: readonly Spelling[]): boolean =>
  indexedItems(spelling).some(
    (item) => twins.filter((twin) => contextItemsOf(twin).includes(item)).length >= MAX_INDEXED,
  );

function crowdsOf<S extends Spelling>(spellings: readonly S[], items: (spelling: S) => string[]): Crowd<S>[] {
  const crowds = new Map<string, Crowd<S>>();
  for (const spelling of spellings) {
    for (const item of items(spelling)) {
      const key = crowdKey(spelling.text, item);
      if (!crowds.get(key)?.members.push(spelling)) crowds.set(key, { text: spelling.text, item, members: [spelling] });
    }
  }
  return [...crowds.values()];
}

const indexedMembers = ({ text, item }: Crowd, blocks: Blocks): StoredSpelling[] =>
  blocks.in(person.homeBlock(text, item)).filter((other) => other.text === text);

/** Sets the blocks of crowd members, and returns those that changed. The limit applies to each side of a split. */
function assignBlocks<S extends Spelling>(crowds: readonly Crowd<S>[], sides: Sides): S[] {
  const changes = new Map<S, Set<string>>();
  for (const { item, members } of crowds) {
    for (const alike of groupsOf(members.toSorted(byId), (member) => sides.separationKey(member))) {
      alike.forEach((member, place) => {
        const overflow = changes.get(member) ?? new Set(overflowItems(member));
        if (overflow.has(item) === place >= MAX_INDEXED) return;
        if (!overflow.delete(item)) overflow.add(item);
        changes.set(member, overflow);
      });
    }
  }
  for (const [member, overflow] of changes) {
    const { text } = member;
    member.blocks = [
      ...person.indexedBlocks({ text, context: indexedItems(member, [...overflow]) }),
      ...contextItemsOf(member).flatMap((item) => (overflow.has(item) ? crowdKey(text, item) : [])),
      ...carriedSides(member),
      ...member.blocks.filter(isCoreMark),
    ];
  }
  return [...changes.keys()];
}

/** The blocks to read for new spellings at the start: those that they search, except any that can be very large. */
export const narrowBlocksOf = (spellings: readonly Spelling[]): string[] =>
  spellings.flatMap(searchedBlocks).filter((block) => !person.isWide(block));

/**
 * Returns new spellings with their final blocking keys, and moves the stored spellings that they displace to the
 * overflow. `blocks` must hold their narrow blocks, and `sides` their decisions.
 */
export async function indexNewSpellings(
  transaction: LinkTransaction,
  spellings: readonly Spelling[],
  blocks: Blocks,
  sides: Sides,
): Promise<Spelling[]> {
  const arriving = spellings.map((spelling) => (spelling.type === 'Person' ? { ...spelling } : spelling));
  const crowds = crowdsOf(arriving, contextItemsOf)
    .map((crowd) => ({ ...crowd, members: [...crowd.members, ...indexedMembers(crowd, blocks)] }))
    .filter(({ members }) => members.length > MAX_INDEXED);
  if (crowds.length === 0) return arriving;
  const separated = crowds.flatMap(({ members }) => members.filter(isInSeparatedCore));
  const ofSeparated = await Sides.load(transaction, separated);
  const allSides = new Sides(distinctById([...sides.decisions, ...ofSeparated.decisions]));
  await transaction.setBlockingKeys(assignBlocks(crowds, allSides).filter((each) => 'entity' in each));
  return arriving;
}

async function reindex(transaction: LinkTransaction, crowds: Crowd[]): Promise<Map<string, StoredSpelling>> {
  const blocks = new Blocks(transaction);
  await blocks.read(crowds.flatMap(({ text, item }) => [person.homeBlock(text, item), crowdKey(text, item)]));
  const whole = crowds.flatMap((crowd) => {
    const [indexed, overflow] = [indexedMembers(crowd, blocks), blocks.in(crowdKey(crowd.text, crowd.item))];
    return overflow.length > 0 || indexed.length > MAX_INDEXED ? { ...crowd, members: [...indexed, ...overflow] } : [];
  });
  const members = whole.flatMap((crowd) => crowd.members);
  const changed = assignBlocks(whole, await Sides.load(transaction, members));
  await transaction.setBlockingKeys(changed);
  return new Map(changed.map((spelling) => [spelling.id, spelling]));
}

/** Indexes the crowds of some stored spellings again. Returns the members that changed, by id. */
export const reindexCrowdsOf = (transaction: LinkTransaction, spellings: readonly Spelling[]) =>
  reindex(transaction, crowdsOf(spellings, contextItemsOf));

/** Replaces removed spellings with members of their crowds' overflow. Returns those members, by id. */
export const refillCrowds = (transaction: LinkTransaction, removed: readonly Spelling[]) =>
  reindex(transaction, crowdsOf(removed, indexedItems));
