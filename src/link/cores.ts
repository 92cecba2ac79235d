import type { Cluster, Spelling } from '../domain/entity.js';
import { leaderOf } from './spelling.js';

/*
 * A core is the spellings of a person that anchors and identical names hold together. Ambiguity is judged between cores,
 * so a spelling that only adds to one changes nothing else. A core bears the id of its leader. Most entities are one core,
 * with the entity's id. The spellings of any other carry a mark among their blocking keys, as do those of a core that a
 * person has parted from something.
 */
const [CORE, PARTED] = ['p#', '!'];

export const isCoreMark = (key: string): boolean => key.startsWith(CORE);

export const coreMarkOf = ({ blocks }: Spelling): string | undefined => blocks.findLast(isCoreMark);

/** The id of a stored spelling's core. Of other types than persons, that is the entity. */
export const coreOf = (spelling: Spelling & { entity?: string }): string | undefined =>
  coreMarkOf(spelling)?.slice(CORE.length).replace(PARTED, '') ?? spelling.entity;

export const isInPartedCore = (spelling: Spelling): boolean => coreMarkOf(spelling)?.endsWith(PARTED) ?? false;

export function withCoreMark<S extends Spelling>(spelling: S, mark: string | undefined): S {
  if (coreMarkOf(spelling) === mark) return spelling;
  return { ...spelling, blocks: [...spelling.blocks.filter((key) => !isCoreMark(key)), ...(mark ? [mark] : [])] };
}

/** `parted` has the ids of the spellings that are on a side of a split or a `keep_apart`. */
export function withCoresMarked(clusters: Cluster[], cores: Spelling[][], parted: ReadonlySet<string>): Cluster[] {
  const marks = new Map<string, string>();
  for (const core of cores) {
    const mark = CORE + leaderOf(core).id + (core.some(({ id }) => parted.has(id)) ? PARTED : '');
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
