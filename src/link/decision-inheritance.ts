import { regroups } from '../domain/decision.js';
import type { Decision } from '../domain/entity.js';
import type { LinkTransaction } from '../domain/link-transaction.js';
import type { Aliases } from './aliases.js';
import { partnersOf, type MatchNode } from './neighbourhood.js';
import { Sides } from './sides.js';

/**
 * A display name, dismissal or succession is about an entity, which may outlive every spelling that it had at the time.
 * So when a spelling is removed, the spellings that were linked to it inherit those decisions.
 */
export async function inheritDecisions(
  transaction: LinkTransaction,
  aliases: Aliases,
  removed: MatchNode[],
): Promise<void> {
  for (const each of removed) {
    const own = each.sides.filter(({ decision }) => !regroups(decision));
    if (own.length === 0) continue;
    const heirs = partnersOf(each).filter((other) => other.entity === each.spelling.entity && !aliases.isListed(other));
    const sides = await Sides.load(transaction, heirs);
    const extended = own.map(({ decision, index }): Decision => {
      const added = heirs.filter((heir) => sides.indexesOf(decision, [heir]).size === 0).map(({ id }) => id);
      return { ...decision, sides: decision.sides.map((_, side) => (side === index ? [...new Set(added)] : [])) };
    });
    await transaction.putDecisions(extended);
  }
}
