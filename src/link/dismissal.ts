import { groupedBy, groupsOf } from '../domain/grouped-by.js';
import { type Pair, partnersOf, type Survey } from './neighbourhood.js';
import { bearsName } from './spelling.js';

export const isDismissed = ({ sides }: Survey): boolean => sides.some(({ decision }) => decision.kind === 'dismiss');

/** Those of a person's namesakes that anchors, matches and aliases among them tie to the `dismissed`, by their ids. */
function tiedTo(dismissed: readonly Survey[], namesakes: readonly Survey[]): Set<string> {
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
 * Tells whether a match may join two spellings. A dismissed name takes in the same name from later documents, and no
 * other: a scrap of a logo must not hide the company that it resembles. Another John Smith is none of its concern, even
 * where one transaction happens to survey both.
 */
export function clearOfJunk(surveys: Survey[]): (pair: Pair) => boolean {
  const junk = new Set<string>();
  for (const dismissed of groupsOf(
    surveys.filter(isDismissed),
    ({ spelling }) => `${spelling.type} ${spelling.text}`,
  )) {
    const name = dismissed[0]!.spelling;
    const namesakes = [...new Set([...dismissed, ...surveys.filter(({ spelling }) => bearsName(spelling, name))])];
    const ids = name.type === 'Person' ? tiedTo(dismissed, namesakes) : namesakes.map(({ spelling }) => spelling.id);
    for (const id of ids) junk.add(id);
  }
  return ({ first, second }) => junk.has(first) === junk.has(second);
}
