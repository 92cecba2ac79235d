import type { Spelling, StoredSpelling } from '../domain/entity.js';
import { groupsOf } from '../domain/grouped-by.js';
import type { LinkLookup, LinkTransaction, Regrouped } from '../domain/link-transaction.js';
import { clustersOf } from './clusters.js';
import { findLoosePieces, connectedPieces } from './core-pieces.js';
import { coreMarkOf, coreOf, isInSeparatedCore, withCoreMark } from './cores.js';
import { displaces, contextItemsOf } from './crowds.js';
import { equalsOf, type Member, type MatchNode, type MatchGraph } from './neighbourhood.js';
import { IDENTICAL, LINK_THRESHOLD } from './rules/rules.js';
import { anchorOf, compareSpellings, matchScore } from './spelling.js';

/*
 * Full clustering reads whole entities, and a prolific inventor has thousands of spellings. The fast paths here handle
 * the cases in which it is certain to give the stored entities again, plus or minus a spelling. Any spelling for which
 * that is not certain is left to full clustering.
 */

/**
 * Whether no decision or alias affects a node. A person's core mark covers decisions on the anchor. Companies never
 * qualify, because their matches also depend on their role.
 */
const isRuleOnly = ({ spelling: { type }, sides, decisions, aliased }: MatchNode): boolean =>
  type !== 'Organization' && (type === 'Person' ? sides : decisions).length === 0 && aliased.length === 0;

/** Matches are applied in the order of their ids, so a match that an earlier twin also has changes nothing. */
const addsNoMatch = ({ spelling, matches }: MatchNode, twins: readonly Member[]): boolean =>
  matches.every(
    ({ score, other }) =>
      score < LINK_THRESHOLD ||
      score === IDENTICAL ||
      twins.some((twin) => twin.id < spelling.id && compareSpellings(twin, other)?.score === score),
  );

/** A partial cluster that adds these spellings to a stored entity. It keeps all that other clusters do not take. */
async function partialCluster(lookup: LinkLookup, id: string, spellings: readonly Spelling[]): Promise<Regrouped> {
  const [[entity], leader] = [await lookup.entitiesOf([id]), await lookup.spellings([id])];
  return { entity: entity!, spellings: [...leader, ...spellings], isPartial: true };
}

/** New spellings that will be in one core, with the stored ones that they bring into it. */
interface Arrivals {
  nodes: MatchNode[];
  met: Member[];
}

/** A new spelling's anchor and equals, without twins that were split from the crowd member that it matches. */
function equalsMet(each: MatchNode, anchor: Member | undefined): Member[] {
  const { spelling, twins, matches } = each;
  const equals = anchor ? [anchor, ...equalsOf(each)] : equalsOf(each);
  if (!twins.some(isInSeparatedCore)) return equals;
  const matched = matches.filter(({ score }) => score === IDENTICAL).map(({ other }) => other);
  const cores = new Set([...matched, ...(anchor ? [anchor] : [])].map(coreOf));
  const preceded = new Set(twins.filter(({ id, entity }) => entity && id < spelling.id).flatMap(contextItemsOf));
  const isPassedOver = (twin: Member): boolean =>
    isInSeparatedCore(twin) &&
    !cores.has(coreOf(twin)) &&
    contextItemsOf(twin).every((item) => preceded.has(item) || !contextItemsOf(spelling).includes(item));
  return equals.filter((other) => !isPassedOver(other));
}

function arrivalsByCore(nodes: readonly MatchNode[], stored: ReadonlyMap<string, Member>): Arrivals[] {
  const parents = new Map<string, string>();
  const rootOf = (id: string): string => {
    let root = id;
    while (parents.has(root)) root = parents.get(root)!;
    if (root !== id) parents.set(id, root);
    return root;
  };
  const met = new Map<MatchNode, Member[]>();
  for (const each of nodes) {
    const anchor = stored.get(each.anchor ?? '');
    const equals = equalsMet(each, anchor);
    const cores = equals.map((other) => coreOf(other) ?? other.id);
    for (const core of each.anchor && !anchor ? [each.anchor, ...cores] : cores) {
      const [own, other] = [rootOf(each.spelling.id), rootOf(core)];
      if (own !== other) parents.set(own, other);
    }
    met.set(each, equals);
  }
  return groupsOf(nodes, ({ spelling }) => rootOf(spelling.id)).map((own) => ({
    nodes: own,
    met: own.flatMap((each) => met.get(each)!).filter(({ entity }) => entity),
  }));
}

/** Whether new spellings leave a core's id, texts and matches unchanged. `hosts` are its members that they met. */
function leaveCoreUnchanged(hosts: readonly Member[], nodes: readonly MatchNode[]): boolean {
  const [core, isSeparated] = [coreOf(hosts[0]!)!, isInSeparatedCore(hosts[0]!)];
  const texts = new Set(hosts.map(({ text }) => text));
  // A separated anchor that is only hosted would become an entity again with this spelling.
  if (isSeparated && hosts.every(({ context }) => !context)) return false;
  return nodes.every((each) => {
    const { spelling, anchor, twins } = each;
    const inCore = twins.filter((twin) => coreOf(twin) === core);
    const keepsCore = texts.has(spelling.text) && (anchor !== undefined || spelling.id > core);
    return keepsCore && isRuleOnly(each) && addsNoMatch(each, inCore) && !(isSeparated && displaces(spelling, twins));
  });
}

/** All spellings of the guests' entities, if only identical names affect them and they can all join the hosts' core. */
async function absorbable(
  matchGraph: MatchGraph,
  hosts: readonly Member[],
  guests: readonly Member[],
): Promise<StoredSpelling[] | undefined> {
  if ([...hosts, ...guests].some(coreMarkOf) || guests[0]!.type !== 'Person') return undefined;
  const spellings = await matchGraph.lookup.spellingsOf(guests.map(({ entity }) => entity!));
  const texts = new Set(hosts.map(({ text }) => text));
  if (spellings.some((each) => coreMarkOf(each) || !texts.has(each.text))) return undefined;
  const nodes = await matchGraph.nodesOf(spellings);
  return nodes.every((each) => isRuleOnly(each) && addsNoMatch(each, [])) ? spellings : undefined;
}

/**
 * Adds new spellings to the stored cores that they do not otherwise change, and returns the other nodes. If they
 * connect several entities, the one with the smallest id is not read: ids are hashes, so it is probably the largest.
 */
export async function joinCores(
  transaction: LinkTransaction,
  matchGraph: MatchGraph,
  arriving: readonly MatchNode[],
  stored: ReadonlyMap<string, Member>,
): Promise<MatchNode[]> {
  const open = new Set(arriving);
  const anchors = new Set(arriving.map(({ anchor }) => anchor));
  const joining: (Member & { entity: string })[] = [];
  const absorbed = new Map<string, StoredSpelling[]>();
  const related = arriving.filter(
    ({ spelling, anchor }) => anchor || spelling.type === 'Person' || anchors.has(spelling.id),
  );
  for (const { nodes, met } of arrivalsByCore(related, stored)) {
    if (met.length === 0) continue;
    const core = met.map((each) => coreOf(each)!).reduce((a, b) => (a < b ? a : b));
    const [hosts, guests] = [met.filter((each) => coreOf(each) === core), met.filter((each) => coreOf(each) !== core)];
    if (!leaveCoreUnchanged(hosts, nodes)) continue;
    const [entity, mark] = [hosts[0]!.entity!, coreMarkOf(hosts[0]!)];
    if (guests.length > 0) {
      const spellings = await absorbable(matchGraph, hosts, guests);
      if (!spellings) continue;
      absorbed.set(entity, spellings);
    }
    for (const each of nodes) {
      joining.push({ ...withCoreMark(each.spelling, mark), entity });
      open.delete(each);
    }
  }
  await transaction.addSpellings(joining);
  for (const [entity, spellings] of absorbed)
    await transaction.regroup([await partialCluster(transaction, entity, spellings)]);
  return [...open];
}

/** Whether a removed spelling's core and entity keep their ids and their matches, if the core holds together. */
function mayLeave(each: MatchNode, removed: readonly MatchNode[]): boolean {
  const { spelling, twins } = each;
  // Spellings that were removed together are missing from each other's nodes, so compare them here.
  const matchesIt = ({ spelling: other }: MatchNode): boolean =>
    other !== spelling && other.type === 'Person' && matchScore(spelling, other) >= LINK_THRESHOLD;
  if (spelling.type === 'Person' && removed.some(matchesIt)) return false;
  return (
    isRuleOnly(each) && !isInSeparatedCore(spelling) && coreOf(spelling) !== spelling.id && addsNoMatch(each, twins)
  );
}

/** Splits off small pieces that only a removed spelling connected. Returns false if full clustering is needed. */
async function leaveCore(
  transaction: LinkTransaction,
  matchGraph: MatchGraph,
  each: MatchNode,
  removed: readonly MatchNode[],
) {
  const { spelling } = each;
  const anchor = anchorOf(spelling);
  const equals = [...new Set([...(anchor ? [anchor] : []), ...equalsOf(each)])];
  const isGone = removed.some((other) => other.spelling.id === anchor?.id);
  if (isGone || !mayLeave(each, removed) || !equals.some(({ text }) => text === spelling.text)) return false;
  const pieces = connectedPieces(equals);
  if (pieces.length === 1) return true;

  const isAlone = removed.every((other) => other === each || other.spelling.entity !== spelling.entity);
  const found =
    isAlone && !coreMarkOf(spelling) && addsNoMatch(each, []) && (await findLoosePieces(matchGraph, pieces));
  if (!found) return false;
  const texts = new Set(found.rest.map(({ text }) => text));
  const mayGo = (other: MatchNode): boolean =>
    isRuleOnly(other) &&
    addsNoMatch(other, []) &&
    texts.has(other.spelling.text) &&
    other.spelling.id !== spelling.entity;
  if (!texts.has(spelling.text) || !found.loose.every(mayGo)) return false;
  const clusters = clustersOf(found.loose, matchGraph.aliases, new Set());
  if (clusters.length > 0)
    await transaction.regroup([await partialCluster(transaction, spelling.entity!, []), ...clusters]);
  return true;
}

/** Handles the removed spellings whose cores can do without them, and returns the other nodes. */
export async function leaveCores(
  transaction: LinkTransaction,
  matchGraph: MatchGraph,
  removed: readonly MatchNode[],
): Promise<MatchNode[]> {
  const open: MatchNode[] = [];
  for (const each of removed) if (!(await leaveCore(transaction, matchGraph, each, removed))) open.push(each);
  return open;
}
