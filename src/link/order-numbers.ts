import type { Spelling, StoredSpelling } from '../domain/entity.js';
import type { LinkLookup } from '../domain/link-transaction.js';
import { orderKey } from '../values/part-number.js';
import { orderBlock } from './rules/part.js';
import { isUncertain, makeSpelling, originalOf } from './spelling.js';

/**
 * An order number is stored as the context of a spelling of its part. That way it is indexed, and comes and goes with
 * the records that state it, but never joins two parts or becomes a part's name.
 */
export const orderedAs = ({ type, text }: Spelling, number: string): Spelling =>
  makeSpelling(type, text, [orderKey(number)]);

/** The spellings of the parts that these numbers order, in any case and spacing. */
export const spellingsOrdered = (lookup: LinkLookup, numbers: readonly string[]): Promise<StoredSpelling[]> =>
  lookup.spellingsInBlocks(numbers.map((number) => orderBlock(orderKey(number))));

/** The key of the order number that a part's spelling is indexed under, if any. */
export const orderKeyOf = (spelling: Spelling): string | undefined =>
  isUncertain(spelling) ? undefined : originalOf(spelling).context?.[0];
