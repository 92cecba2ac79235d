import type { Cluster, Spelling } from '../domain/entity.js';
import { leaderOf } from './spelling.js';

/*
 * A core is the part of a person's entity that is held together by anchors and identical names alone. Ambiguity is
 * judged between cores, so a spelling that only adds to a core changes nothing else, which `fast-paths.ts` relies on.
 *
 * A core has the id of its leader. Most entities are a single core with the entity's id, and need nothing stored. The
 * spellings of any other core carry a mark among their blocking keys, as do those of a core that a decision has
 * separated from something.
 */
const [CORE, SEPARATED] = ['p#', '!'];

export const isCoreMark = (key: string): boolean => key.startsWith(CORE);

export const coreMarkOf = ({ blocks }: Spelling): string | undefined => blocks.findLast(isCoreMark);

/** The id of a stored spelling's core. For types other than Person, that is the entity's id. */
export const coreOf = (spelling: Spelling & { entity?: string }): string | undefined =>
  coreMarkOf(spelling)?.slice(CORE.length).replace(SEPARATED, '') ?? spelling.entity;

export const isInSeparatedCore = (spelling: Spelling): boolean => coreMarkOf(spelling)?.endsWith(SEPARATED) ?? false;

export function withCoreMark<S extends Spelling>(spelling: S, mark: string | undefined): S {
  if (coreMarkOf(spelling) === mark) return spelling;
  return { ...spelling, blocks: [...spelling.blocks.filter((key) => !isCoreMark(key)), ...(mark ? [mark] : [])] };
}

/** Sets the core marks. `separated` has the ids of the spellings on any side of a split or a `keep_apart`. */
export function withCoresMarked(clusters: Cluster[], cores: Spelling[][], separated: ReadonlySet<string>): Cluster[] {
  const marks = new Map<string, string>();
  for (const core of cores) {
    const mark = CORE + leaderOf(core).id + (core.some(({ id }) => separated.has(id)) ? SEPARATED : '');
    for (const { id } of core) marks.set(id, mark);
  }
  return clusters.map((cluster) => {
    if (cluster.entity.type !== 'Person') return cluster;
    const usual = CORE + cluster.entity.id;
    const marked = (spelling: Spelling): Spelling =>
      withCoreMark(spelling, marks.get(spelling.id) === usual ? undefined : marks.get(spelling.id));
    return { ...cluster, spellings: cluster.spellings.map(marked) };
  });
}
