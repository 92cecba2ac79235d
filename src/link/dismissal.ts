import { groupedBy, groupsOf } from '../domain/grouped-by.js';
import { type Pair, partnersOf, type MatchNode } from './neighbourhood.js';
import { hasName } from './spelling.js';

export const isDismissed = ({ sides }: MatchNode): boolean => sides.some(({ decision }) => decision.kind === 'dismiss');

/** The ids of the `dismissed`, and of the namesakes connected to them by anchors, matches and aliases. */
function tiedTo(dismissed: readonly MatchNode[], namesakes: readonly MatchNode[]): Set<string> {
  const ids = new Set(namesakes.map(({ spelling }) => spelling.id));
  const ties = namesakes.flatMap((each) =>
    [each.anchor ?? '', ...partnersOf(each).map(({ id }) => id)]
      .filter((id) => ids.has(id))
      .flatMap((id) => [
        { from: each.spelling.id, to: id },
        { from: id, to: each.spelling.id },
      ]),
  );
  const tiesFrom = groupedBy(ties, ({ from }) => from);
  const reached = new Set(dismissed.map(({ spelling }) => spelling.id));
  for (const id of reached) for (const { to } of tiesFrom.get(id) ?? []) reached.add(to);
  return reached;
}

/**
 * Returns a test of whether a match may join two spellings. A dismissed entity absorbs the same name from later
 * documents, but no similar name: a scrap of a logo must not hide the company that it resembles. An unrelated John
 * Smith is not affected, even if one transaction happens to load both.
 */
export function dismissalFilter(nodes: MatchNode[]): (pair: Pair) => boolean {
  const junk = new Set<string>();
  const byName = groupsOf(nodes.filter(isDismissed), ({ spelling }) => `${spelling.type} ${spelling.text}`);
  for (const dismissed of byName) {
    const name = dismissed[0]!.spelling;
    const namesakes = [...new Set([...dismissed, ...nodes.filter(({ spelling }) => hasName(spelling, name))])];
    const ids = name.type === 'Person' ? tiedTo(dismissed, namesakes) : namesakes.map(({ spelling }) => spelling.id);
    for (const id of ids) junk.add(id);
  }
  return ({ first, second }) => junk.has(first) === junk.has(second);
}
