import type { Orderable } from '../../../domain/orderable.js';
import type { DocumentRecord, ParameterColumns } from '../../../domain/record.js';
import { findPackageNames } from '../../../values/package.js';
import { orderingStem, partKey } from '../../../values/part-number.js';

/** Texas Instruments heads a column of thermal figures with a package's letters and pins: "PW 14 PINS". */
const LETTERED = /^([A-Z]{1,4})(?: (\d{1,3}) PINS)?$/;

/** The one package in which the numbers with these letters after their part are ordered. R and T stand for reels. */
function packageOf(letters: string, pins: string | undefined, ordered: readonly Orderable[]): string | undefined {
  const suffix = new RegExp(`^${letters}[RT]?$`);
  const names = ordered.flatMap(({ number, part = '', package: name = '', pins: count }) =>
    suffix.test(partKey(number).slice(orderingStem(part).length)) && (!pins || !count || count === Number(pins))
      ? (findPackageNames(name)[0]?.[0] ?? (name || []))
      : [],
  );
  return new Set(names).size === 1 ? names[0] : undefined;
}

/** Gives thermal rows the packages that their columns name by letters alone, where the order numbers explain those. */
export function withLetteredPackages(rows: DocumentRecord[], orderables: readonly DocumentRecord[]): DocumentRecord[] {
  const ordered = orderables.map(({ columns }) => columns as unknown as Orderable);
  const named = rows.map((row) => {
    const { unit, conditions = '', packages }: ParameterColumns = row.columns;
    const [, letters, pins] = (unit === 'K/W' && !packages && LETTERED.exec(conditions)) || [];
    const name = letters && packageOf(letters, pins, ordered);
    return name ? { ...row, columns: { ...row.columns, packages: [name] } } : row;
  });
  return named.some((row, i) => row !== rows[i]) ? named : rows;
}
