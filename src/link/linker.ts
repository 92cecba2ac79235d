import { separates } from '../domain/decision.js';
import type { Spelling, StoredSpelling, Suggestion } from '../domain/entity.js';
import { distinctById } from '../domain/grouped-by.js';
import type { LinkTransaction } from '../domain/link-transaction.js';
import type { Aliases } from './aliases.js';
import { Blocks } from './blocks.js';
import { clustersOf } from './clusters.js';
import { indexNewSpellings, narrowBlocksOf, refillCrowds, reindexCrowdsOf } from './crowds.js';
import { inheritDecisions } from './decision-inheritance.js';
import { type Member, neighbourhoodOf, type MatchNode, MatchGraph } from './neighbourhood.js';
import { isSuccessionDecision, linkSuccessions } from './read-ownership.js';
import { IDENTICAL } from './rules/rules.js';
import { joinCores, leaveCores } from './fast-paths.js';
import { Sides } from './sides.js';
import { rebuilt, anchorOf, isPersonAnchor } from './spelling.js';

/*
 * The entry points of linking. A change starts from some spellings, loads the part of the match graph that they can
 * affect (`neighbourhood.ts`), clusters it (`clusters.ts`) and stores the entities. `fast-paths.ts` skips those steps
 * where the result is certain. What counts as a match for each entity type is in `rules/`.
 */

/** True of a number or a part, say: documents may print this spelling, or only use it as an anchor. */
const mayBeUnprinted = (spelling: Spelling): boolean => !spelling.context && !isPersonAnchor(spelling);

/** The ids of unprinted anchors. Except for persons, they are looked up only if a split is involved. */
async function unprintedAmong(transaction: LinkTransaction, nodes: MatchNode[]): Promise<Set<string>> {
  const spellings = nodes.map(({ spelling }) => spelling);
  const unprinted = new Set(spellings.filter(isPersonAnchor).map(({ id }) => id));
  if (!nodes.some(({ decisions }) => decisions.some(separates))) return unprinted;
  const anchors = new Set(nodes.map(({ anchor }) => anchor));
  for (const { id } of spellings.filter((each) => each.entity && anchors.has(each.id) && mayBeUnprinted(each))) {
    if ((await transaction.documentsMentioning([id])).length === 0) unprinted.add(id);
  }
  return unprinted;
}

async function recluster(
  transaction: LinkTransaction,
  matchGraph: MatchGraph,
  start: MatchNode[],
  gone = new Set<string>(),
): Promise<void> {
  const { aliases } = matchGraph;
  const reached = await neighbourhoodOf(matchGraph, start);
  const nodes = reached.filter(({ spelling }) => !gone.has(spelling.id));
  const clusters = clustersOf(nodes, aliases, await unprintedAmong(transaction, nodes));
  if (clusters.length > 0) await transaction.regroup(clusters);
  // Their cores may have changed.
  await transaction.setBlockingKeys(
    clusters.flatMap(({ entity, spellings }) => (entity.type === 'Person' ? spellings : [])),
  );
  const isInSuccession = ({ spelling, decisions }: MatchNode): boolean =>
    spelling.type === 'Organization' &&
    (decisions.some(isSuccessionDecision) || aliases.successions.names.printed(spelling).length > 0);
  if (reached.some(isInSuccession)) await linkSuccessions(transaction, aliases);
}

/** Includes matches that reach the link threshold. The store shows those only while ambiguity keeps the two apart. */
function suggestionsOf(nodes: MatchNode[], aliases: Aliases): Suggestion[] {
  const matches = nodes
    .flatMap((each) => each.matches)
    .filter(({ score, other }) => score < IDENTICAL && !aliases.isListed(other));
  const suggestions = matches.map(({ first, second, score, reasons }) => ({ first, second, score, reasons }));
  return [...new Map(suggestions.map((each) => [each.first + each.second, each])).values()];
}

/**
 * Gives each spelling an entity. Those already stored cost one look-up, whatever the size of the graph. Returns the few
 * to pass to `relinkSeparatedAnchors` once their documents are written.
 */
export async function linkSpellings(
  transaction: LinkTransaction,
  aliases: Aliases,
  spellings: Spelling[],
): Promise<Spelling[]> {
  const distinct = distinctById(spellings);
  const stored = new Map((await transaction.spellings(distinct.map(({ id }) => id))).map((each) => [each.id, each]));
  const unknown = distinct.filter(({ id }) => !stored.has(id));
  const possiblyHosted = [...stored.values()].filter(
    (each) => each.entity !== each.id && mayBeUnprinted(each) && !anchorOf(each),
  );
  if (unknown.length === 0) return possiblyHosted;
  const blocks = new Blocks(transaction);
  const anchors = unknown.flatMap((spelling) => anchorOf(spelling) ?? []);
  const [sides] = await Promise.all([
    Sides.load(transaction, [...unknown, ...anchors]),
    blocks.read(narrowBlocksOf(unknown)),
  ]);
  const arriving = await indexNewSpellings(transaction, unknown, blocks, sides);
  const matchGraph = new MatchGraph(transaction, aliases, arriving, blocks);
  const nodes = await matchGraph.nodesOf(arriving, sides);
  const open = await joinCores(transaction, matchGraph, nodes, stored);
  const left = open.map(({ spelling }) => spelling);
  await recluster(transaction, new MatchGraph(transaction, aliases, left), open);
  const suggestions = suggestionsOf(nodes, aliases);
  if (suggestions.length > 0) await transaction.putSuggestions(suggestions);
  return [...possiblyHosted, ...nodes.filter(({ sides }) => sides.length > 0).map(({ spelling }) => spelling)];
}

/** Call when documents begin or cease to print spellings: a separated anchor is an entity only while it is printed. */
export async function relinkSeparatedAnchors(
  transaction: LinkTransaction,
  aliases: Aliases,
  spellings: Spelling[],
): Promise<void> {
  const stored = await transaction.spellings(spellings.filter(mayBeUnprinted).map(({ id }) => id));
  const sides = await Sides.load(transaction, stored);
  const separated = stored.filter((spelling) => sides.of(spelling).some(({ decision }) => separates(decision)));
  if (separated.length > 0) await relink(transaction, aliases, separated);
}

/** Stores the suggestions of spellings that have moved out of their crowd's overflow. */
async function suggestFor(transaction: LinkTransaction, matchGraph: MatchGraph, spellings: Member[]): Promise<void> {
  await transaction.putSuggestions(suggestionsOf(await matchGraph.nodesOf(spellings), matchGraph.aliases));
}

/** Clusters these spellings again, after a decision or an alias has changed. Returns their nodes. */
export async function relink(
  transaction: LinkTransaction,
  aliases: Aliases,
  spellings: Member[],
): Promise<MatchNode[]> {
  const reindexed = await reindexCrowdsOf(transaction, spellings);
  const matchGraph = new MatchGraph(transaction, aliases);
  await suggestFor(transaction, matchGraph, [...reindexed.values()]);
  const nodes = await matchGraph.nodesOf(spellings.map((spelling) => reindexed.get(spelling.id) ?? spelling));
  await recluster(transaction, matchGraph, nodes);
  return nodes;
}

/** Indexes, compares and clusters again some spellings that an older version of the rules linked. */
export async function relinkByCurrentRules(
  transaction: LinkTransaction,
  aliases: Aliases,
  stored: StoredSpelling[],
): Promise<void> {
  const spellings = stored.map((spelling) => ({ ...spelling, ...rebuilt(spelling) }));
  await transaction.removeSuggestions(spellings.map(({ id }) => id));
  await transaction.setBlockingKeys(spellings);
  await transaction.putSuggestions(suggestionsOf(await relink(transaction, aliases, spellings), aliases));
}

/** Call with a removed document's spellings. Reclusters whatever the deleted ones held together or kept apart. */
export async function unlink(transaction: LinkTransaction, aliases: Aliases, former: StoredSpelling[]): Promise<void> {
  const removed = former.filter(({ documents }) => documents === 0);
  const reindexed = await refillCrowds(transaction, removed);
  const matchGraph = new MatchGraph(transaction, aliases);
  await suggestFor(transaction, matchGraph, [...reindexed.values()]);
  const nodes = await matchGraph.nodesOf(removed);
  await inheritDecisions(transaction, aliases, nodes);
  const open = await leaveCores(transaction, matchGraph, nodes);
  await recluster(transaction, new MatchGraph(transaction, aliases), open, new Set(removed.map(({ id }) => id)));
  await relinkSeparatedAnchors(transaction, aliases, former);
}
