import { groupedBy } from '../domain/grouped-by.js';
import { derivedSerial } from '../extract/serials.js';

/** A fact or a record. Its serial number is the last part of its id. */
interface Numbered {
  rank: number;
  serial?: number;
}

export const serialOf = ({ rank, serial }: Numbered): number => serial ?? rank;

/** Sets an item's rank and serial number. The serial number is stored only if it differs from the rank. */
export function numbered<T extends Numbered>(item: T, serial: number, rank = item.rank): T {
  const copy = { ...item, rank, serial };
  if (serial === rank) delete (copy as Numbered).serial;
  return copy;
}

/**
 * Gives each of `later` the serial number of its counterpart in `earlier`, or a new one. `identities` are tried in turn:
 * two items are counterparts where one gives both the same text. All the items are of one label or kind.
 */
export function withSerialsOf<T extends Numbered>(
  earlier: readonly T[],
  later: readonly T[],
  identities: readonly ((item: T) => string | undefined)[],
): T[] {
  const serials = new Map<T, number>();
  const given = new Set<number>();
  for (const identityOf of identities) {
    const byIdentity = groupedBy(earlier, identityOf);
    byIdentity.delete(undefined);
    for (const item of later.filter((each) => !serials.has(each))) {
      const counterpart = byIdentity.get(identityOf(item))?.find((each) => !given.has(serialOf(each)));
      if (!counterpart) continue;
      serials.set(item, serialOf(counterpart));
      given.add(serialOf(counterpart));
    }
  }
  const taken = new Set(earlier.map(serialOf));
  return later.map((item) => {
    const serial = serials.get(item) ?? derivedSerial(identities[0]!(item)!, taken);
    taken.add(serial);
    return numbered(item, serial);
  });
}
