import { crowdKeysOf } from './crowds.js';
import { equalsOf, type Member, type MatchNode, type MatchGraph } from './neighbourhood.js';
import { IDENTICAL } from './rules/rules.js';
import { anchorOf, compareSpellings } from './spelling.js';

/** Groups some spellings of a core into connected components, using only the links among these spellings. */
export function connectedPieces(spellings: readonly Member[]): Member[][] {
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

/** Spellings loaded in one step. It is small, so that little of a large piece is read. */
const BATCH_SIZE = 16;

interface Piece {
  loaded: MatchNode[];
  waiting: Member[];
  smallestId: string;
}

const membersOf = ({ loaded, waiting }: Piece): Member[] => [...loaded.map(({ spelling }) => spelling), ...waiting];

/**
 * Finds out whether a core falls apart, without reading all of it. It grows the pieces until all but one have merged
 * with another or are complete. Returns the nodes of the complete (`loose`) pieces, and the known spellings of the
 * `rest`.
 *
 * Ids are hashes, so the piece whose smallest id is largest is probably the smallest, and it grows first. Returns
 * undefined on meeting an anchor, because no block lists the spellings that use one.
 */
export async function findLoosePieces(
  matchGraph: MatchGraph,
  start: readonly Member[][],
): Promise<{ loose: MatchNode[]; rest: Member[] } | undefined> {
  const [pieceOf, open, loose] = [new Map<string, Piece>(), new Set<Piece>(), [] as MatchNode[]];
  const claim = (piece: Piece, { id }: Member): void => {
    pieceOf.set(id, piece);
    if (id < piece.smallestId) piece.smallestId = id;
  };
  for (const members of start) {
    const piece = { loaded: [], waiting: [...members], smallestId: members[0]!.id };
    for (const member of members) claim(piece, member);
    open.add(piece);
  }
  while (open.size > 1) {
    const piece = [...open].reduce((a, b) => (a.smallestId > b.smallestId ? a : b));
    const next = piece.waiting.splice(0, BATCH_SIZE);
    if (next.some((member) => !member.context || anchorOf(member))) return undefined;
    const nodes = await matchGraph.nodesOf(next);
    piece.loaded.push(...nodes);
    const met = nodes.flatMap(equalsOf);
    // A crowd's overflow can be large, so it is read only when the piece has nowhere else to grow.
    if (piece.waiting.length === 0 && met.every(({ id }) => pieceOf.get(id) === piece))
      for (const member of await matchGraph.lookup.spellingsInBlocks(membersOf(piece).flatMap(crowdKeysOf)))
        met.push(member);
    for (const member of met) {
      const other = pieceOf.get(member.id);
      if (other === piece) continue;
      for (const each of other ? membersOf(other) : [member]) claim(piece, each);
      if (!other) piece.waiting.push(member);
      else if (open.delete(other)) {
        piece.loaded = piece.loaded.concat(other.loaded);
        piece.waiting = piece.waiting.concat(other.waiting);
      }
    }
    if (piece.waiting.length > 0 || open.size === 1) continue;
    open.delete(piece);
    for (const node of piece.loaded) loose.push(node);
  }
  return { loose, rest: membersOf([...open][0]!) };
}
