import { crowdKeysOf } from './crowds.js';
import { equalsOf, type Member, type Survey, type Surveyor } from './neighbourhood.js';
import { IDENTICAL } from './rules/rules.js';
import { anchorOf, compareSpellings } from './spelling.js';

/** Some spellings of a core, divided into those that hold together with no help from others. */
export function piecesAmong(spellings: readonly Member[]): Member[][] {
  const rootOf = (spelling: Member): string => (anchorOf(spelling) ?? spelling).id;
  const [rest, pieces] = [new Set(spellings), [] as Member[][]];
  for (const first of rest) {
    const piece = [first];
    rest.delete(first);
    for (const one of piece) {
      for (const other of rest) {
        if (rootOf(one) !== rootOf(other) && compareSpellings(one, other)?.score !== IDENTICAL) continue;
        piece.push(other);
        rest.delete(other);
      }
    }
    pieces.push(piece);
  }
  return pieces;
}

/** Few enough that a piece soon shows whether it is the larger. */
const MOST_AT_ONCE = 16;

interface Piece {
  surveyed: Survey[];
  waiting: Member[];
  smallestId: string;
}

const membersOf = ({ surveyed, waiting }: Piece): Member[] => [...surveyed.map(({ spelling }) => spelling), ...waiting];

/**
 * Widens the pieces of a core until all but one have met another or are whole. Gives the surveys of the `loose` whole ones,
 * and what is known of the `rest`. Ids are hashes, so a piece with no small id is likely small, and it goes first.
 * Gives nothing where it meets an anchor, whose bearers no block lists.
 */
export async function explore(
  surveyor: Surveyor,
  start: readonly Member[][],
): Promise<{ loose: Survey[]; rest: Member[] } | undefined> {
  const [pieceOf, open, loose] = [new Map<string, Piece>(), new Set<Piece>(), [] as Survey[]];
  const claim = (piece: Piece, { id }: Member): void => {
    pieceOf.set(id, piece);
    if (id < piece.smallestId) piece.smallestId = id;
  };
  for (const members of start) {
    const piece = { surveyed: [], waiting: [...members], smallestId: members[0]!.id };
    for (const member of members) claim(piece, member);
    open.add(piece);
  }
  while (open.size > 1) {
    const piece = [...open].reduce((a, b) => (a.smallestId > b.smallestId ? a : b));
    const next = piece.waiting.splice(0, MOST_AT_ONCE);
    if (next.some((member) => !member.context || anchorOf(member))) return undefined;
    const surveys = await surveyor.survey(next);
    piece.surveyed.push(...surveys);
    const met = surveys.flatMap(equalsOf);
    // A large crowd is read only once all else has been tried.
    if (piece.waiting.length === 0 && met.every(({ id }) => pieceOf.get(id) === piece))
      for (const member of await surveyor.lookup.spellingsInBlocks(membersOf(piece).flatMap(crowdKeysOf)))
        met.push(member);
    for (const member of met) {
      const other = pieceOf.get(member.id);
      if (other === piece) continue;
      for (const each of other ? membersOf(other) : [member]) claim(piece, each);
      if (!other) piece.waiting.push(member);
      else if (open.delete(other)) {
        piece.surveyed = piece.surveyed.concat(other.surveyed);
        piece.waiting = piece.waiting.concat(other.waiting);
      }
    }
    if (piece.waiting.length > 0 || open.size === 1) continue;
    open.delete(piece);
    for (const survey of piece.surveyed) loose.push(survey);
  }
  return { loose, rest: membersOf([...open][0]!) };
}
