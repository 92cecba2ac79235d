import { hubOf, type RelationType } from '../../domain/document-graph.js';
import { mapInSlices } from '../../domain/time-slices.js';
import type { FoundRelation, Reads } from '../engine.js';
import type { PathQuery } from '../queries.js';
import { ascending } from '../sort-key.js';
import * as sql from './fragments.js';
import type { LongReads, Statements } from './long-reads.js';

/** One step back towards the start of a search: the previous entity, and the row id of the relation from it. */
type Step = [entity: number, relation: number];

/** One side of a search from both ends. */
interface Side {
  reached: Map<number, Step[]>;
  frontier: number[];
}

/** One list of this many relations can be parsed without blocking the event loop for long. */
const RELATIONS_PER_LIST = 20_000;

/** Every relation at the frontier in a few JSON lists, since a hub has too many to fetch row by row. */
const STEPS = `
  SELECT json_group_array(json_array(near, far, id)) AS list FROM (
    SELECT hub AS near, leaf AS far, rowid AS id FROM relation WHERE hub IN ${sql.IDS} AND +type IN ${sql.jsonList('$types')}
    UNION ALL
    SELECT leaf, hub, rowid FROM relation WHERE leaf IN ${sql.IDS} AND +type IN ${sql.jsonList('$types')})
  GROUP BY id / ${RELATIONS_PER_LIST}`;

/** Estimates the cost of expanding a frontier: the relations of its hubs, and about one for any other entity. */
const EXPANSION_COST = `SELECT total(count) + json_array_length($ids) AS result FROM degree WHERE entity IN ${sql.IDS} AND kind <> ''`;

async function expand(db: Statements, side: Side, through: readonly RelationType[]): Promise<void> {
  const lists = await db.all<{ list: string }>(STEPS, { ...sql.idList(side.frontier), types: JSON.stringify(through) });
  const next = new Map<number, Step[]>();
  await mapInSlices(lists, ({ list }) => {
    for (const [near, far, relation] of JSON.parse(list) as [number, number, number][]) {
      if (side.reached.has(far)) continue;
      if (!next.get(far)?.push([near, relation])) next.set(far, [[near, relation]]);
    }
  });
  for (const [entity, back] of next) side.reached.set(entity, back);
  side.frontier = [...next.keys()];
}

/** Each way from a side's start to an entity, as relations in walking order. */
function* waysTo(entity: number, side: Side): Generator<number[]> {
  const steps = side.reached.get(entity)!;
  if (steps.length === 0) yield [];
  for (const [previous, relation] of steps) for (const way of waysTo(previous, side)) yield [...way, relation];
}

function joinedWays(meetings: readonly number[], start: Side, end: Side, most: number): number[][] {
  const paths: number[][] = [];
  for (const meeting of meetings) {
    for (const there of waysTo(meeting, start)) {
      for (const back of waysTo(meeting, end)) {
        if (paths.push([...there, ...back.toReversed()]) === most) return paths;
      }
    }
  }
  return paths;
}

async function mostConfident(db: Statements, paths: readonly number[][], limit: number): Promise<FoundRelation[][]> {
  const rows = await db.all<{ id: number; confidence: number; type: RelationType; hub: string; leaf: string }>(
    `SELECT r.rowid AS id, r.confidence, r.type, hub.id AS hub, leaf.id AS leaf FROM relation r ${sql.RELATION_ENDS}
     WHERE r.rowid IN ${sql.IDS}`,
    sql.idList(paths.flat()),
  );
  const steps = new Map(rows.map((row) => [row.id, row]));
  const chosen = paths
    .map((path) => {
      const walked = path.map((id) => steps.get(id)!);
      const names = walked.map(({ type, hub, leaf }) =>
        hubOf(type) === 'from' ? `${hub} ${type} ${leaf} ` : `${leaf} ${type} ${hub} `,
      );
      return { path, weakest: Math.min(...walked.map(({ confidence }) => confidence)), key: names.join('') };
    })
    .sort((a, b) => b.weakest - a.weakest || ascending(a.key, b.key))
    .slice(0, limit);

  const whole = await db.all<sql.RelationColumns & { id: number }>(
    `SELECT r.rowid AS id, ${sql.RELATION} FROM relation r ${sql.RELATION_ENDS} WHERE r.rowid IN ${sql.IDS}`,
    sql.idList(chosen.flatMap(({ path }) => path)),
  );
  const relations = new Map(whole.map((row) => [row.id, sql.parseRelation(row)]));
  return chosen.map(({ path }) => path.map((id) => relations.get(id)!));
}

/** A breadth-first search from both ends, with one query per step. A recursive query could not stop where they meet. */
async function search(
  db: Statements,
  { from, to, maxSteps, limit, through }: PathQuery,
  considered: number,
): Promise<FoundRelation[][]> {
  const sideAt = async (id: string): Promise<Side> => {
    const found = await db.all<{ handle: number }>('SELECT handle FROM entity WHERE id = $id', { id });
    const frontier = found.map(({ handle }) => handle);
    return { reached: new Map(frontier.map((handle) => [handle, []])), frontier };
  };
  const [start, end] = [await sideAt(from), await sideAt(to)];
  const costOf = (side: Side) => db.result<number>(EXPANSION_COST, sql.idList(side.frontier));

  for (let steps = 1; steps <= maxSteps && start.frontier.length > 0 && end.frontier.length > 0; steps++) {
    const [near, far] = (await costOf(start)) <= (await costOf(end)) ? [start, end] : [end, start];
    await expand(db, near, through);
    const meetings = near.frontier.filter((entity) => far.reached.has(entity));
    if (meetings.length > 0) return mostConfident(db, joinedWays(meetings, start, end, considered), limit);
  }
  return [];
}

export const paths = (long: LongReads) =>
  ({
    shortestPaths: (query, considered) => long.inReadTransaction((db) => search(db, query, considered)),
  }) satisfies Partial<Reads>;
