import type { Decision, Spelling, Suggestion } from '../domain/entity.js';
import type { LinkLookup } from '../domain/link-transaction.js';
import type { Aliases } from './aliases.js';
import { Blocks } from './blocks.js';
import { blocksAround } from './crowds.js';
import { indexBy } from './index-by.js';
import { spellingsNamed } from './named.js';
import { IDENTICAL, SURE } from './rules/rules.js';
import { type Side, Sides, spellingsDecided } from './sides.js';
import { anchorOf, bearsName, byId, compareSpellings, isUncertain } from './spelling.js';

/** A spelling and, once it is stored, its entity. */
export type Member = Spelling & { entity?: string };

/** Two spelling ids, the smaller first. */
export type Pair = Pick<Suggestion, 'first' | 'second'>;

export const pairOf = (a: string, b: string): Pair => (a < b ? { first: a, second: b } : { first: b, second: a });

/** All that bears directly on where one spelling belongs. */
export interface Survey {
  spelling: Member;
  anchor?: string;
  matches: (Suggestion & { other: Member })[];
  /** Those that it met which have its very text. */
  twins: Member[];
  aliased: Member[];
  sides: Side[];
  /** Those on the spelling or on its anchor. */
  decisions: Decision[];
}

function meetingsOf(
  spelling: Member,
  { searched, crowded }: ReturnType<typeof blocksAround>,
  inBlock: (block: string) => Member[],
  sides: Sides,
): Pick<Survey, 'matches' | 'twins'> {
  if (searched.length + crowded.length === 0) return { matches: [], twins: [] };
  const parting = sides.partingOf(spelling);
  const isTwin = (other: Member): boolean =>
    other.text === spelling.text && !isUncertain(other) && !isUncertain(spelling);
  const [candidates, twins] = [new Set<Member>(), new Set<Member>()];
  for (const block of [...searched, ...crowded]) {
    const others = inBlock(block).filter(({ id }) => id !== spelling.id);
    if (others.length === 0) continue;
    for (const other of others) if (isTwin(other)) twins.add(other);
    // An arrival may have taken the place of one that was read.
    const filed = others.filter(({ blocks }) => blocks.includes(block));
    // Spellings with one text in one block all match alike, so the first of them is enough to join them.
    const twin = filed.find(isTwin);
    // A decision may have parted this spelling from that one, but not from those on its own sides.
    const ally = parting && filed.find((other) => isTwin(other) && sides.partingOf(other) === parting);
    const meetsAll = !crowded.includes(block);
    for (const other of filed)
      if (other === twin || other === ally || (meetsAll && !isTwin(other))) candidates.add(other);
  }
  const matches = [...candidates].flatMap((other) => {
    const match = compareSpellings(spelling, other);
    return match ? [{ ...pairOf(spelling.id, other.id), ...match, other }] : [];
  });
  return { matches, twins: [...twins] };
}

/** Looks round spellings by key, among the stored ones and those that are `arriving`. It holds until the next write. */
export class Surveyor {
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

  /** `known` has the decisions on these spellings and their anchors, where they have been read. */
  async survey(spellings: Member[], known?: Sides): Promise<Survey[]> {
    if (spellings.length === 0) return [];
    const { lookup, aliases } = this;
    const names = spellings.map((spelling) => aliases.namesFor(spelling));
    const around = spellings.map(blocksAround);
    const anchors = spellings.map(anchorOf);
    const [named, sides] = await Promise.all([
      spellingsNamed(lookup, [...new Set(names.flat())]),
      known ?? Sides.on(lookup, [...spellings, ...anchors.filter((anchor) => anchor !== undefined)]),
      this.blocks.read(around.flatMap(({ searched, crowded }) => [...searched, ...crowded])),
    ]);
    const nameable = [...named, ...this.arriving];
    return spellings.map((spelling, i) => {
      const [anchor, own] = [anchors[i], sides.of(spelling)];
      const { matches, twins } = meetingsOf(spelling, around[i]!, this.inBlock, sides);
      return {
        spelling,
        anchor: anchor?.id,
        matches,
        twins,
        aliased: names[i]!.flatMap((name) => [
          ...nameable.filter((other) => bearsName(other, name) && !anchorOf(other)),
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

/** The spellings that could share an entity with a surveyed one, as far as the survey brought them along. */
export const partnersOf = ({ matches, aliased }: Survey): Member[] => [
  ...matches.filter(({ score }) => score >= SURE).map(({ other }) => other),
  ...aliased,
];

/** The spellings that a survey puts in one core with its own, but for its anchor. */
export const equalsOf = ({ twins, matches }: Survey): Member[] => [
  ...twins,
  ...matches.filter(({ score }) => score === IDENTICAL).map(({ other }) => other),
];

/**
 * Widens some surveys until no match, anchor, alias, decision or present entity leads out of them. Nothing outside the
 * result can affect how it is clustered, which is why the order of arrival cannot matter.
 */
export async function neighbourhoodOf(surveyor: Surveyor, start: Survey[]): Promise<Survey[]> {
  const { lookup } = surveyor;
  const all = [...start];
  const reached = new Set(start.map(({ spelling }) => spelling.id));
  const [opened, followed] = [new Set<string>(), new Set<string>()];
  for (let frontier = start; frontier.length > 0;) {
    // Two arrivals may be the first of their twins, and so match only each other.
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
    frontier = await surveyor.survey(next);
    for (const each of frontier) all.push(each);
  }
  return all;
}
