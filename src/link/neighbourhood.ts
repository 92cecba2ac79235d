import type { Decision, Spelling, Suggestion } from '../domain/entity.js';
import { indexBy } from '../domain/grouped-by.js';
import type { LinkLookup } from '../domain/link-transaction.js';
import type { Aliases } from './aliases.js';
import { Blocks } from './blocks.js';
import { blocksAround } from './crowds.js';
import { spellingsNamed } from './name-lookup.js';
import { IDENTICAL, LINK_THRESHOLD } from './rules/rules.js';
import { type Side, Sides, spellingsDecided } from './sides.js';
import { anchorOf, hasName, byId, compareSpellings, isUncertain } from './spelling.js';

/** A spelling and, once it is stored, its entity. */
export type Member = Spelling & { entity?: string };

/** Two spelling ids, the smaller first. */
export type Pair = Pick<Suggestion, 'first' | 'second'>;

export const pairOf = (a: string, b: string): Pair => (a < b ? { first: a, second: b } : { first: b, second: a });

/** A spelling with everything that directly affects which entity it belongs to. */
export interface MatchNode {
  spelling: Member;
  anchor?: string;
  matches: (Suggestion & { other: Member })[];
  /** The spellings in its blocks that have exactly its text. */
  twins: Member[];
  aliased: Member[];
  sides: Side[];
  /** Those on the spelling or on its anchor. */
  decisions: Decision[];
}

function matchesAndTwins(
  spelling: Member,
  { searched, crowded }: ReturnType<typeof blocksAround>,
  inBlock: (block: string) => Member[],
  sides: Sides,
): Pick<MatchNode, 'matches' | 'twins'> {
  if (searched.length + crowded.length === 0) return { matches: [], twins: [] };
  const separation = sides.separationKey(spelling);
  const isTwin = (other: Member): boolean =>
    other.text === spelling.text && !isUncertain(other) && !isUncertain(spelling);
  const [candidates, twins] = [new Set<Member>(), new Set<Member>()];
  for (const block of [...searched, ...crowded]) {
    const others = inBlock(block).filter(({ id }) => id !== spelling.id);
    if (others.length === 0) continue;
    for (const other of others) if (isTwin(other)) twins.add(other);
    // A new spelling may have pushed one of these into the overflow since the block was read.
    const indexed = others.filter(({ blocks }) => blocks.includes(block));
    // Spellings with one text in one block all match alike, so the first of them is enough to join them.
    const twin = indexed.find(isTwin);
    // A decision may separate this spelling from that twin, so also take one on its own side.
    const sameSideTwin =
      separation && indexed.find((other) => isTwin(other) && sides.separationKey(other) === separation);
    const meetsAll = !crowded.includes(block);
    for (const other of indexed)
      if (other === twin || other === sameSideTwin || (meetsAll && !isTwin(other))) candidates.add(other);
  }
  const matches = [...candidates].flatMap((other) => {
    const match = compareSpellings(spelling, other);
    return match ? [{ ...pairOf(spelling.id, other.id), ...match, other }] : [];
  });
  return { matches, twins: [...twins] };
}

/** Loads matches, aliases and decisions among stored and `arriving` spellings. Valid until the next write. */
export class MatchGraph {
  private readonly arrivingIn: Map<string, Spelling[]>;
  private readonly members = new Map<string, Member[]>();

  constructor(
    readonly lookup: LinkLookup,
    readonly aliases: Aliases,
    private readonly arriving: Spelling[] = [],
    private readonly blocks = new Blocks(lookup),
  ) {
    this.arrivingIn = indexBy(arriving, (spelling) => spelling.blocks);
  }

  /** `known` has the decisions on these spellings and their anchors, if they have already been read. */
  async nodesOf(spellings: Member[], known?: Sides): Promise<MatchNode[]> {
    if (spellings.length === 0) return [];
    const { lookup, aliases } = this;
    const names = spellings.map((spelling) => aliases.namesFor(spelling));
    const around = spellings.map(blocksAround);
    const anchors = spellings.map(anchorOf);
    const [named, sides] = await Promise.all([
      spellingsNamed(lookup, [...new Set(names.flat())]),
      known ?? Sides.load(lookup, [...spellings, ...anchors.filter((anchor) => anchor !== undefined)]),
      this.blocks.read(around.flatMap(({ searched, crowded }) => [...searched, ...crowded])),
    ]);
    const nameable = [...named, ...this.arriving];
    return spellings.map((spelling, i) => {
      const [anchor, own] = [anchors[i], sides.of(spelling)];
      const { matches, twins } = matchesAndTwins(spelling, around[i]!, this.inBlock, sides);
      return {
        spelling,
        anchor: anchor?.id,
        matches,
        twins,
        aliased: names[i]!.flatMap((name) => [
          ...nameable.filter((other) => hasName(other, name) && !anchorOf(other)),
          ...(aliases.isListed(name) ? [name] : []),
        ]),
        sides: own,
        decisions: [...own, ...(anchor ? sides.of(anchor) : [])].map(({ decision }) => decision),
      };
    });
  }

  private readonly inBlock = (block: string): Member[] => {
    let members = this.members.get(block);
    if (!members) {
      members = [...this.blocks.in(block), ...(this.arrivingIn.get(block) ?? []), ...this.aliases.companiesIn(block)];
      this.members.set(block, members.sort(byId));
    }
    return members;
  };
}

/** The spellings that a node's matches and aliases could put in one entity with it. */
export const partnersOf = ({ matches, aliased }: MatchNode): Member[] => [
  ...matches.filter(({ score }) => score >= LINK_THRESHOLD).map(({ other }) => other),
  ...aliased,
];

/** The spellings that must be in the same core as a node's own, apart from its anchor. */
export const equalsOf = ({ twins, matches }: MatchNode): Member[] => [
  ...twins,
  ...matches.filter(({ score }) => score === IDENTICAL).map(({ other }) => other),
];

/**
 * Expands some nodes until no match, anchor, alias, decision or stored entity leads outside them. Nothing outside the
 * result can affect how it is clustered, which is why the order of ingestion does not matter.
 */
export async function neighbourhoodOf(matchGraph: MatchGraph, start: MatchNode[]): Promise<MatchNode[]> {
  const { lookup } = matchGraph;
  const all = [...start];
  const reached = new Set(start.map(({ spelling }) => spelling.id));
  const [opened, followed] = [new Set<string>(), new Set<string>()];
  for (let frontier = start; frontier.length > 0;) {
    // Follow twins too: two new spellings may have the smallest ids among their twins, and so match only each other.
    const partners = frontier.flatMap((each) => [...partnersOf(each), ...each.twins]);
    const ids = frontier.flatMap(({ anchor }) => anchor ?? []);
    const decisions = frontier
      .flatMap((each) => each.decisions)
      .filter(({ id }) => !followed.has(id) && followed.add(id));
    const members = [...frontier.map(({ spelling }) => spelling), ...partners];
    const entities = [...new Set(members.flatMap(({ entity }) => (entity && !opened.has(entity) ? [entity] : [])))];
    for (const entity of entities) opened.add(entity);
    const found = await Promise.all([
      lookup.spellings([...new Set(ids)].filter((id) => !reached.has(id))),
      lookup.spellingsOf(entities),
      spellingsDecided(lookup, decisions),
    ]);
    const next = [...partners, ...found.flat()].filter(({ id }) => !reached.has(id) && reached.add(id));
    frontier = await matchGraph.nodesOf(next);
    for (const each of frontier) all.push(each);
  }
  return all;
}
