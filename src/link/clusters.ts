import type { Cluster, Spelling } from '../domain/entity.js';
import type { Aliases } from './aliases.js';
import { type Pair, pairOf, type Survey } from './neighbourhood.js';
import { IDENTICAL, SURE } from './rules/rules.js';
import { anchorOf, bearsName, byId, RULES, shownAs } from './spelling.js';

/** Spellings on their way to being one entity. */
interface Group {
  spellings: Spelling[];
  /** One spelling for each text and role, which is all that a conflict depends on. */
  distinct: Map<string, Spelling>;
  /** Ids that a person has ruled different from one of its spellings. */
  barred: Set<string>;
}

class Groups {
  private readonly byMember = new Map<string, Group>();

  constructor(surveys: Survey[]) {
    for (const { spelling, decisions } of surveys) {
      const barred = decisions
        .filter(({ verdict }) => verdict === 'different')
        .map(({ first, second }) => (first === spelling.id ? second : first));
      const key = spelling.type === 'Person' ? spelling.text : spelling.id;
      this.byMember.set(spelling.id, {
        spellings: [spelling],
        distinct: new Map([[key, spelling]]),
        barred: new Set(barred),
      });
    }
  }

  /** The two groups of a pair, if both exist and are still apart. */
  apart({ first, second }: Pair): [Group, Group] | undefined {
    const [a, b] = [this.byMember.get(first), this.byMember.get(second)];
    return a && b && a !== b ? [a, b] : undefined;
  }

  /** Joins each pair in a fixed order, but never against a person's decision. */
  join(pairs: Pair[], allowed: (a: Group, b: Group) => boolean = () => true): void {
    const key = ({ first, second }: Pair): string => first + second;
    for (const pair of pairs.toSorted((a, b) => (key(a) < key(b) ? -1 : 1))) {
      const [small, large] = this.apart(pair)?.sort((a, b) => a.spellings.length - b.spellings.length) ?? [];
      if (!small || !large || small.spellings.some(({ id }) => large.barred.has(id)) || !allowed(small, large))
        continue;
      for (const spelling of small.spellings) {
        large.spellings.push(spelling);
        this.byMember.set(spelling.id, large);
      }
      for (const [text, spelling] of small.distinct) large.distinct.set(text, spelling);
      for (const id of small.barred) large.barred.add(id);
    }
  }

  all(): Spelling[][] {
    return [...new Set(this.byMember.values())].map(({ spellings }) => spellings.sort(byId));
  }
}

function inConflict(a: Group, b: Group): boolean {
  const others = [...b.distinct.values()];
  return [...a.distinct.values()].some((one) =>
    others.some((other) => RULES[one.type].similarity?.conflict(one, other)),
  );
}

/** Leaves out the matches of a name that fits two others which cannot be one, as K. Lee fits Karl and Kurt Lee. */
function unambiguous(pairs: Pair[], groups: Groups): Pair[] {
  const neighbours = new Map<Group, Set<Group>>();
  for (const pair of pairs) {
    const [a, b] = groups.apart(pair) ?? [];
    if (!a || !b) continue;
    neighbours.set(a, (neighbours.get(a) ?? new Set()).add(b));
    neighbours.set(b, (neighbours.get(b) ?? new Set()).add(a));
  }
  const isAmbiguous = (around: Group[]): boolean =>
    around.some((a, i) => around.slice(0, i).some((b) => inConflict(a, b)));
  const ambiguous = new Set([...neighbours].filter(([, around]) => isAmbiguous([...around])).map(([group]) => group));
  return pairs.filter((pair) => groups.apart(pair)?.every((group) => !ambiguous.has(group)));
}

/** The id is a member's, so that it depends on nothing else; and an anchor's if possible, so that it seldom changes. */
function clusterOf(members: Spelling[], aliases: Aliases): Cluster {
  const spellings = members.map(({ id, type, text, blocks, context }) => ({
    id,
    type,
    text,
    blocks,
    ...(context && { context }),
  }));
  const { id, type } = spellings.find((spelling) => !anchorOf(spelling)) ?? spellings[0]!;
  const preferred = spellings.filter((spelling) =>
    aliases.groupsOf(spelling).some(([shown]) => bearsName(spelling, shown!)),
  );
  const merit = RULES[type].merit ?? (() => 0);
  const texts = new Set((preferred.length > 0 ? preferred : spellings).map(({ text }) => text));
  const [name] = [...texts].sort((a, b) => merit(b) - merit(a) || (a < b ? -1 : 1));
  return { entity: { id, type, name: shownAs(type, name!) }, spellings };
}

/**
 * The entities of a neighbourhood, as a pure function of it. Matches are applied from the surest down, and none may
 * bring two conflicting names together. Aliases and people's merges come last, and join whatever they name.
 */
export function clustersOf(surveys: Survey[], aliases: Aliases): Cluster[] {
  const groups = new Groups(surveys);
  groups.join(surveys.flatMap(({ spelling, anchor }) => (anchor ? [pairOf(spelling.id, anchor)] : [])));

  const matches = surveys.flatMap((each) => each.matches).filter(({ score }) => score >= SURE);
  for (const score of [...new Set(matches.map((match) => match.score))].sort((a, b) => b - a)) {
    const pairs = matches.filter((match) => match.score === score);
    if (score === IDENTICAL) groups.join(pairs);
    else groups.join(unambiguous(pairs, groups), (a, b) => !inConflict(a, b));
  }

  groups.join(surveys.flatMap(({ decisions }) => decisions.filter(({ verdict }) => verdict === 'same')));
  groups.join(surveys.flatMap(({ spelling, aliased }) => aliased.map(({ id }) => pairOf(spelling.id, id))));
  return groups.all().map((members) => clusterOf(members, aliases));
}
