import type { Spelling, StoredSpelling } from '../domain/entity.js';
import { groupsOf } from '../domain/grouped-by.js';
import type { LinkTransaction } from '../domain/link-transaction.js';
import { Blocks } from './blocks.js';
import { isCoreMark, isInPartedCore } from './cores.js';
import * as person from './rules/person-blocks.js';
import { Sides } from './sides.js';
import { byId, carriedSides, contextForRules, searchedBlocks } from './spelling.js';

/*
 * A crowd is the spellings of one text that share one item of context: Wei Wang at one company, with each of his teams.
 * They all match alike there, so only the few with the smallest ids are filed in that item's blocks, and stand for the rest.
 * The rest wait under the crowd's own key, which is read only when a place is free or a decision divides the crowd.
 */
const MOST_FILED = 4;

interface Crowd<S extends Spelling = Spelling> {
  text: string;
  item: string;
  members: S[];
}

const crowdKey = (text: string, item: string): string => `p+${item} ${text}`;

export const itemsOf = (spelling: Spelling): string[] =>
  (spelling.type === 'Person' && contextForRules(spelling)) || [];

/** The keys under which the others of a spelling's crowds wait. */
export const crowdKeysOf = (spelling: Spelling): string[] =>
  itemsOf(spelling).map((item) => crowdKey(spelling.text, item));

function waitingIn(spelling: Spelling): string[] {
  const keys = spelling.blocks.filter((key) => key.startsWith('p+'));
  return keys.length > 0 ? itemsOf(spelling).filter((item) => keys.includes(crowdKey(spelling.text, item))) : keys;
}

const filedIn = (spelling: Spelling, waiting = waitingIn(spelling)): string[] =>
  itemsOf(spelling).filter((item) => !waiting.includes(item));

/** The blocks that a spelling searches, and those in which it looks only for the first of its crowd. */
export function blocksAround(spelling: Spelling): { searched: string[]; crowded: string[] } {
  const waiting = waitingIn(spelling);
  if (waiting.length === 0) return { searched: searchedBlocks(spelling), crowded: waiting };
  const { text } = spelling;
  return {
    searched: person.searchedBlocks({ text, context: filedIn(spelling, waiting) }),
    crowded: waiting.map((item) => person.homeBlock(text, item)),
  };
}

/** Whether a spelling has a place in a crowd that is full, so that another may have had to give way. */
export const displaces = (spelling: Spelling, twins: readonly Spelling[]): boolean =>
  filedIn(spelling).some((item) => twins.filter((twin) => itemsOf(twin).includes(item)).length >= MOST_FILED);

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

const filedOf = ({ text, item }: Crowd, blocks: Blocks): StoredSpelling[] =>
  blocks.in(person.homeBlock(text, item)).filter((other) => other.text === text);

/** Sets the blocks of the crowds' members, and returns those that changed. Those whom people have parted have places of their own. */
function seat<S extends Spelling>(crowds: readonly Crowd<S>[], sides: Sides): S[] {
  const changes = new Map<S, Set<string>>();
  for (const { item, members } of crowds) {
    for (const alike of groupsOf(members.toSorted(byId), (member) => sides.partingOf(member))) {
      alike.forEach((member, place) => {
        const waiting = changes.get(member) ?? new Set(waitingIn(member));
        if (waiting.has(item) === place >= MOST_FILED) return;
        if (!waiting.delete(item)) waiting.add(item);
        changes.set(member, waiting);
      });
    }
  }
  for (const [member, waiting] of changes) {
    const { text } = member;
    member.blocks = [
      ...person.filedBlocks({ text, context: filedIn(member, [...waiting]) }),
      ...itemsOf(member).flatMap((item) => (waiting.has(item) ? crowdKey(text, item) : [])),
      ...carriedSides(member),
      ...member.blocks.filter(isCoreMark),
    ];
  }
  return [...changes.keys()];
}

/** The blocks that hold the crowds of new spellings, with the others that they search and that cannot be large. */
export const narrowBlocksOf = (spellings: readonly Spelling[]): string[] =>
  spellings.flatMap(searchedBlocks).filter((block) => !person.isWide(block));

/** Gives new spellings as they are to be filed, and refiles those whose places they take. Their narrow blocks and sides have been read. */
export async function fileArrivals(
  transaction: LinkTransaction,
  spellings: readonly Spelling[],
  blocks: Blocks,
  sides: Sides,
): Promise<Spelling[]> {
  const arriving = spellings.map((spelling) => (spelling.type === 'Person' ? { ...spelling } : spelling));
  const crowds = crowdsOf(arriving, itemsOf)
    .map((crowd) => ({ ...crowd, members: [...crowd.members, ...filedOf(crowd, blocks)] }))
    .filter(({ members }) => members.length > MOST_FILED);
  if (crowds.length === 0) return arriving;
  const parted = await Sides.on(
    transaction,
    crowds.flatMap(({ members }) => members.filter(isInPartedCore)),
  );
  const decisions = new Map([...sides.decisions, ...parted.decisions].map((decision) => [decision.id, decision]));
  await transaction.refileSpellings(
    seat(crowds, new Sides([...decisions.values()])).filter((each) => 'entity' in each),
  );
  return arriving;
}

async function refile(transaction: LinkTransaction, crowds: Crowd[]): Promise<Map<string, StoredSpelling>> {
  const blocks = new Blocks(transaction);
  await blocks.read(crowds.flatMap(({ text, item }) => [person.homeBlock(text, item), crowdKey(text, item)]));
  const whole = crowds.flatMap((crowd) => {
    const [filed, waiting] = [filedOf(crowd, blocks), blocks.in(crowdKey(crowd.text, crowd.item))];
    return waiting.length > 0 || filed.length > MOST_FILED ? { ...crowd, members: [...filed, ...waiting] } : [];
  });
  const members = whole.flatMap((crowd) => crowd.members);
  const changed = seat(whole, await Sides.on(transaction, members));
  await transaction.refileSpellings(changed);
  return new Map(changed.map((spelling) => [spelling.id, spelling]));
}

/** Files the crowds of some stored spellings afresh. Gives the members that changed, by their ids. */
export const refileCrowdsOf = (transaction: LinkTransaction, spellings: readonly Spelling[]) =>
  refile(transaction, crowdsOf(spellings, itemsOf));

/** Fills the places that removed spellings have left. Gives those that took them, by their ids. */
export const refileAfter = (transaction: LinkTransaction, removed: readonly Spelling[]) =>
  refile(transaction, crowdsOf(removed, filedIn));
