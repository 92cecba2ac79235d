import { type BuiltInRelation, isBuiltIn, type RelationType } from '../domain/document-graph.js';
import type { Entity } from '../domain/entity.js';
import type { EntityType } from '../domain/fact.js';
import type { GraphReader } from './graph-store.js';
import type { PathQuery, Relation } from './queries.js';

/**
 * The cost of a step. Patents or parts of one company are somewhat related. A package, an IPC class or a law firm joins
 * thousands that have nothing else in common, so one such step costs more than six specific ones.
 */
const [SPECIFIC, COMPANY, HUB] = [1, 2, 7];
const COSTS: Partial<Record<BuiltInRelation, number>> = {
  HOLDS: COMPANY,
  MAKES: COMPANY,
  INVENTED_FOR: COMPANY,
  RENAMED_TO: COMPANY,
  ACQUIRED_BY: COMPANY,
  PACKAGED_AS: HUB,
  CLASSIFIED_AS: HUB,
  CPC_CLASSIFIED_AS: HUB,
  REPRESENTS: HUB,
};
/** The cheapest step that reaches each type. Searching without such steps would scan the whole graph in vain. */
const LAST_STEP: Partial<Record<EntityType, number>> = { Organization: COMPANY, Package: HUB, IpcClass: HUB };

const costOf = (type: RelationType): number => (isBuiltIn(type) && COSTS[type]) || SPECIFIC;
const totalCost = (path: readonly Relation[]): number => path.reduce((sum, { type }) => sum + costOf(type), 0);
const weakest = (path: readonly Relation[]): number => Math.min(...path.map(({ confidence }) => confidence));
const keyOf = (path: readonly Relation[]): string => path.map(({ from, type, to }) => from.id + type + to.id).join();

/**
 * The shortest paths, plus more informative ones that avoid hubs or companies. The cheapest come first, then the most
 * confident. The stores only find shortest paths, so they are asked again with fewer relation types.
 */
export async function informativePaths(
  store: GraphReader,
  [from, to]: readonly [Entity, Entity],
  { through, maxSteps, limit }: Omit<PathQuery, 'from' | 'to'>,
): Promise<Relation[][]> {
  const ask = (types: readonly RelationType[], steps: number) =>
    store.shortestPaths({ from: from.id, to: to.id, through: types, maxSteps: steps, limit });
  const found = await ask(through, maxSteps);
  let latest = [...found];
  for (const maxCost of [COMPANY, SPECIFIC]) {
    if ([from, to].some(({ type }) => (LAST_STEP[type] ?? SPECIFIC) > maxCost)) break;
    if (latest.flat().every(({ type }) => costOf(type) <= maxCost)) continue;
    const cheapest = Math.min(...found.map(totalCost));
    latest = await ask(
      through.filter((type) => costOf(type) <= maxCost),
      Math.min(maxSteps, cheapest),
    );
    found.push(...latest.filter((path) => totalCost(path) <= cheapest));
  }
  return [...new Map(found.map((path) => [keyOf(path), path])).values()]
    .sort((a, b) => totalCost(a) - totalCost(b) || weakest(b) - weakest(a))
    .slice(0, limit);
}
