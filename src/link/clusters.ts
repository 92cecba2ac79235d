import { separates, regroups } from '../domain/decision.js';
import type { Cluster, Entity, Spelling } from '../domain/entity.js';
import { groupedBy } from '../domain/grouped-by.js';
import type { Aliases } from './aliases.js';
import { withCoresMarked } from './cores.js';
import { DecidedGroups } from './decided-groups.js';
import { displayNames, keptName } from './decided-names.js';
import { dismissalFilter, isDismissed } from './dismissal.js';
import { type Pair, pairOf, type MatchNode } from './neighbourhood.js';
import { IDENTICAL, LINK_THRESHOLD } from './rules/rules.js';
import { anchorsOf, byId, leaderOf, RULES, shownAs } from './spelling.js';

/** Spellings that the rules have joined so far. */
interface Group {
  spellings: Spelling[];
  /** One spelling for each text and role, which is all that a conflict depends on. */
  distinct: Map<string, Spelling>;
}

class Groups {
  private readonly byMember = new Map<string, Group>();

  constructor(
    nodes: MatchNode[],
    private readonly decided: DecidedGroups,
  ) {
    for (const { spelling } of nodes) {
      const key = spelling.type === 'Person' ? spelling.text : spelling.id;
      this.byMember.set(spelling.id, { spellings: [spelling], distinct: new Map([[key, spelling]]) });
    }
  }

  /** The two groups of a pair, if both exist and are still apart. */
  apart({ first, second }: Pair): [Group, Group] | undefined {
    const [a, b] = [this.byMember.get(first), this.byMember.get(second)];
    return a && b && a !== b ? [a, b] : undefined;
  }

  /** The persons in each group, as it is now. */
  persons(): Spelling[][] {
    const groups = new Set([...this.byMember.values()].filter(({ spellings }) => spellings[0]!.type === 'Person'));
    return [...groups].map(({ spellings }) => [...spellings]);
  }

  /** Joins the pairs in the order of their ids, but never against a decision. */
  join(pairs: Pair[], allowed: (a: Group, b: Group) => boolean = () => true): void {
    for (const pair of pairs.toSorted((a, b) =>
      a.first < b.first || (a.first === b.first && a.second < b.second) ? -1 : 1,
    )) {
      const [small, large] = this.apart(pair)?.sort((a, b) => a.spellings.length - b.spellings.length) ?? [];
      if (!small || !large || !allowed(small, large) || !this.decided.join(pair.first, pair.second)) continue;
      for (const spelling of small.spellings) {
        large.spellings.push(spelling);
        this.byMember.set(spelling.id, large);
      }
      for (const [text, spelling] of small.distinct) large.distinct.set(text, spelling);
    }
  }
}

function inConflict(a: Group, b: Group): boolean {
  const others = [...b.distinct.values()];
  return [...a.distinct.values()].some((one) =>
    others.some((other) => RULES[one.type].similarity?.conflict(one, other)),
  );
}

/** Drops the matches of a name that fits two conflicting others, as K. Lee fits both Karl Lee and Kurt Lee. */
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

/**
 * A group of anchors that no document prints must not become an entity, even if a decision has separated it from the
 * spellings that use it. It is attached to a host instead: a printed spelling on the same side of a decision, or else
 * one that uses such an anchor. Returns the host's id, or undefined for a group that needs none.
 */
function hostOf(group: MatchNode[], nodes: MatchNode[], unprinted: ReadonlySet<string>): string | undefined {
  if (!group.every(({ spelling }) => unprinted.has(spelling.id))) return undefined;
  const sides = new Set(
    group.flatMap((each) => each.sides.flatMap(({ key, decision }) => (regroups(decision) ? key : []))),
  );
  const anchors = new Set(group.map(({ spelling }) => spelling.id));
  const printed = nodes
    .filter(({ spelling }) => !unprinted.has(spelling.id))
    .sort((a, b) => byId(a.spelling, b.spelling));
  const host =
    printed.find((other) => other.sides.some(({ key }) => sides.has(key))) ??
    printed.find(({ spelling }) => anchorsOf(spelling).some(({ id }) => anchors.has(id)));
  return host?.spelling.id;
}

function entityOf(spellings: Spelling[], shown: string | undefined): Entity {
  const { id, type } = leaderOf(spellings);
  const nameScore = RULES[type].nameScore ?? (() => 0);
  const [name] = [...new Set(spellings.map(({ text }) => text))].sort(
    (a, b) => nameScore(b) - nameScore(a) || (a < b ? -1 : 1),
  );
  return { id, type, name: shown ?? shownAs(type, name!) };
}

const spellingsOf = (group: MatchNode[]): Spelling[] =>
  group
    .map(({ spelling: { id, type, text, blocks, context } }) =>
      context ? { id, type, text, blocks, context } : { id, type, text, blocks },
    )
    .sort(byId);

function clustersFrom(
  decided: DecidedGroups,
  nodes: MatchNode[],
  aliases: Aliases,
  unprinted: ReadonlySet<string>,
): Cluster[] {
  const nodeOf = new Map(nodes.map((each) => [each.spelling.id, each]));
  const groups = decided.all().map((ids) => ids.map((id) => nodeOf.get(id)!));
  const hosts = groups.map((group) => hostOf(group, nodes, unprinted));
  const guests = groups.flatMap((group, i) => (hosts[i] ? { group, host: nodeOf.get(hosts[i])! } : []));
  const names = displayNames(groups.filter((_, i) => !hosts[i]));
  return groups.flatMap((group, i) => {
    const all = spellingsOf(group);
    const own = all.filter((spelling) => !aliases.isListed(spelling));
    if (hosts[i] || own.length === 0) return [];
    const hosted = guests.filter(({ host }) => group.includes(host)).flatMap((guest) => spellingsOf(guest.group));
    const entity = entityOf(own, names.get(group) ?? aliases.nameToShow(all) ?? keptName(group));
    return {
      entity: group.some(isDismissed) ? { ...entity, dismissed: true } : entity,
      spellings: hosted.length > 0 ? [...own, ...hosted].sort(byId) : own,
    };
  });
}

/**
 * Clusters a neighbourhood into entities, as a pure function. Matches are applied from the highest score down, and none
 * may join two conflicting names. Aliases come last, and join whatever they name. Decisions overrule everything.
 */
export function clustersOf(nodes: MatchNode[], aliases: Aliases, unprinted: ReadonlySet<string>): Cluster[] {
  const decided = new DecidedGroups(nodes);
  const groups = new Groups(nodes, decided);
  groups.join(nodes.flatMap(({ spelling, anchor }) => (anchor ? [pairOf(spelling.id, anchor)] : [])));

  const mayJoin = dismissalFilter(nodes);
  const matches = nodes
    .flatMap((each) => each.matches)
    .filter((match) => match.score >= LINK_THRESHOLD && mayJoin(match));
  const byScore = groupedBy(matches, ({ score }) => score);
  groups.join(byScore.get(IDENTICAL) ?? []);
  const cores = groups.persons();
  for (const [score, pairs] of [...byScore].sort(([a], [b]) => b - a))
    if (score < IDENTICAL) groups.join(unambiguous(pairs, groups), (a, b) => !inConflict(a, b));

  groups.join(
    nodes.flatMap(({ spelling, aliased }) => aliased.map(({ id }) => pairOf(spelling.id, id))).filter(mayJoin),
  );
  const separated = nodes.filter(({ sides }) => sides.some(({ decision }) => separates(decision)));
  const clusters = clustersFrom(decided, nodes, aliases, unprinted);
  return withCoresMarked(clusters, cores, new Set(separated.map(({ spelling }) => spelling.id)));
}
