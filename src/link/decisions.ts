import type { Decision, Spelling, StoredSpelling } from '../domain/entity.js';
import type { LinkTransaction } from '../domain/link-transaction.js';
import { folded } from '../values/folding.js';
import type { Aliases } from './aliases.js';
import { relink } from './linker.js';
import { pairOf } from './neighbourhood.js';
import { anchorOf } from './spelling.js';

/** A merge is recorded between several spellings of each side, so that it outlives the deletion of some. */
const WITNESSES = 20;

function between(some: { id: string }[], others: { id: string }[], verdict: Decision['verdict']): Decision[] {
  const decidedAt = new Date().toISOString();
  return some.flatMap((one) => others.map((other) => ({ ...pairOf(one.id, other.id), verdict, decidedAt })));
}

const witnessesOf = (spellings: Spelling[]): Spelling[] =>
  [...spellings.filter((each) => !anchorOf(each)), ...spellings.filter(anchorOf)].slice(0, WITNESSES);

/** Records that several entities, each given by its spellings, are one. This lifts earlier splits between them. */
export async function merge(
  transaction: LinkTransaction,
  aliases: Aliases,
  entities: StoredSpelling[][],
): Promise<void> {
  const spellings = entities.flat();
  const entityOf = new Map(spellings.map(({ id, entity }) => [id, entity]));
  const lifted = (await transaction.decisionsOn([...entityOf.keys()]))
    .filter(({ first, second, verdict }) => verdict === 'different' && entityOf.has(first) && entityOf.has(second))
    .flatMap(({ first, second }) => between([{ id: first }], [{ id: second }], 'same'));
  const witnesses = entities.map(witnessesOf);
  const joined = witnesses.flatMap((some, i) => between(some, witnesses.slice(0, i).flat(), 'same'));
  await transaction.putDecisions([
    ...new Map([...lifted, ...joined].map((each) => [each.first + each.second, each])).values(),
  ]);
  await relink(transaction, aliases, spellings);
}

/** Records that the `leaving` spellings of an entity are one thing, and the `staying` ones are not that thing. */
export async function split(
  transaction: LinkTransaction,
  aliases: Aliases,
  leaving: StoredSpelling[],
  staying: StoredSpelling[],
): Promise<void> {
  await transaction.putDecisions([
    ...between(leaving, staying, 'different'),
    ...between(leaving.slice(0, 1), leaving.slice(1), 'same'),
  ]);
  await relink(transaction, aliases, [...leaving, ...staying]);
}

/** Records that two entities, each given as its spellings, are not one. */
export async function keepApart(
  transaction: LinkTransaction,
  first: StoredSpelling[],
  second: StoredSpelling[],
): Promise<void> {
  await transaction.putDecisions(between(first, second, 'different'));
}

/** A spelling takes along those that differ only in case, accents or punctuation, unless the entity has no others. */
export function withVariants(texts: string[], spellings: Spelling[]): string[] {
  const keys = new Set(texts.map(folded));
  const variants = spellings.map(({ text }) => text).filter((text) => keys.has(folded(text)));
  return variants.length < spellings.length ? variants : texts;
}

/** Divides an entity's spellings. An anchor goes along when all that hang on it go, and never without them. */
export function divided(
  spellings: StoredSpelling[],
  leaves: (spelling: StoredSpelling) => boolean,
): [leaving: StoredSpelling[], staying: StoredSpelling[]] {
  const anchorLeaves = new Map<string, boolean>();
  for (const spelling of spellings) {
    const anchor = anchorOf(spelling)?.id;
    if (anchor) anchorLeaves.set(anchor, (anchorLeaves.get(anchor) ?? true) && leaves(spelling));
  }
  const goes = (spelling: StoredSpelling): boolean => anchorLeaves.get(spelling.id) ?? leaves(spelling);
  return [spellings.filter(goes), spellings.filter((spelling) => !goes(spelling))];
}
