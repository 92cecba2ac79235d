import type { Quantity } from '../domain/fact.js';
import { groupedBy } from '../domain/grouped-by.js';
import { mapInSlices } from '../domain/time-slices.js';
import type { StoredFact } from '../graph/queries.js';
import { findPackageNames, packageKey } from '../values/package.js';
import { isUnsigned, quantity } from '../values/quantity.js';
import { anyDisagree, type ComparableFigure, comparableFiguresOf } from './comparison.js';
import type { PartProfile } from './profile.js';
import { symbolsIn } from './signatures.js';

/** Tells ratings of one label apart: thermal resistance to ambient or to case, forward voltage at 1 or 10 mA. */
function kindOf({ qualifiers }: StoredFact): string | undefined {
  const condition = qualifiers?.condition ?? '';
  const current = /\d[\d.]* ?[mµ]?A\b/.exec(condition)?.[0];
  return /junction\W+to\W+(\w+)/i.exec(condition)?.[1]?.toLowerCase() ?? (current && quantity.parse(current)?.value);
}

/** A maker's own package name, such as "Case 59-10", is skipped: it may mean the standard one that another gives. */
const isComparable = ({ entity }: StoredFact): boolean => !entity || findPackageNames(entity.name).length > 0;

/** The aspects of a fact that are compared. */
interface Rating {
  entity?: string;
  value: string;
  size?: number;
  /** The signatures of the figures that it was read from. */
  signatures: string[];
  /** These three decide when a fact has no row. An empty list means unknown. */
  kinds: string[];
  symbols: string[];
  packages: string[];
}

/** One datasheet's values for a label. `sizes` has all its table figures that share their signatures. */
interface DatasheetValues {
  compared: Rating[];
  sizes: Record<string, number[]>;
}

/** The figures that a fact was read from: those of equal size and unit in its row, or else on its page. */
function sourcesOf({ quantity: measure, page, box }: StoredFact, figures: readonly ComparableFigure[]) {
  if (!measure) return [];
  const size = sizeOf(measure);
  const same = figures.filter(
    ({ figure }) => figure.row.page === page && figure.unit === measure.unit && figure.size === size,
  );
  const middle = box.y + box.height / 2;
  const around = same.filter(({ figure: { row } }) => row.box.y <= middle && middle <= row.box.y + row.box.height);
  return around.length > 0 ? around : same;
}

const sizeOf = ({ min, max, unit }: Quantity): number => (isUnsigned(unit) ? Math.max(-min, max) : max);

function ratingOf(fact: StoredFact, figures: readonly ComparableFigure[], { vocabulary }: PartProfile): Rating {
  const sources = sourcesOf(fact, figures);
  const printed = [fact.evidence?.text, ...sources.map(({ figure }) => figure.row.columns.symbol)].join(' ');
  const rated = [...vocabulary.keys.values()].filter(({ distinct_symbols }) => distinct_symbols);
  const isRange = fact.quantity?.min !== fact.quantity?.max;
  return {
    entity: fact.entity?.id,
    value: fact.value,
    size: fact.quantity && !isRange ? sizeOf(fact.quantity) : undefined,
    signatures: sources.map(({ signature }) => signature),
    kinds: [kindOf(fact) ?? []].flat(),
    symbols: rated.flatMap((key) => symbolsIn(printed, key)),
    packages: fact.packages?.map(packageKey) ?? [],
  };
}

const mayOverlap = (a: readonly string[], b: readonly string[]): boolean =>
  a.length === 0 || b.length === 0 || a.some((item) => b.includes(item));

/** One maker's VRM and another's VR are two ratings. */
const areAlike = (a: Rating, b: Rating): boolean =>
  (['signatures', 'kinds', 'symbols', 'packages'] as const).every((respect) => mayOverlap(a[respect], b[respect]));

const agree = (a: Rating, b: Rating): boolean => (a.entity ? a.entity === b.entity : quantity.same(a.value, b.value));

/** Whether the other datasheet rates the same thing as one of these values, and never agrees with it. */
function isContradicted({ compared }: DatasheetValues, other: DatasheetValues): boolean {
  return compared.some((value) => {
    const counterparts = other.compared.filter((counterpart) => areAlike(value, counterpart));
    const isInTable = value.signatures.some((signature) => other.sizes[signature]?.includes(value.size!));
    return counterparts.length > 0 && !isInTable && !counterparts.some((counterpart) => agree(value, counterpart));
  });
}

/** A datasheet's quantities and packages, grouped by label. */
function labelsIn(profile: PartProfile) {
  const figures = comparableFiguresOf(profile);
  const comparable = profile.facts.filter((fact) => fact.quantity || fact.entityType === 'Package');
  return [...groupedBy(comparable, ({ label }) => label)].map(([label, facts]) => {
    const compared = facts.filter(isComparable).map((fact) => ratingOf(fact, figures, profile));
    const sizesLike = (own: string) =>
      figures.flatMap(({ signature, figure }) => (signature === own ? figure.size : []));
    const sizes = Object.fromEntries(
      compared.flatMap(({ signatures }) => signatures.map((own) => [own, sizesLike(own)])),
    );
    return { label, sheet: profile.sheet, facts, compared, sizes };
  });
}

/** Compares a part's ratings and packages across datasheets. One that merely gives more values does not disagree. */
export async function compareRatings(profiles: readonly PartProfile[]) {
  const byLabel = groupedBy((await mapInSlices(profiles, labelsIn)).flat(), ({ label }) => label);
  const keyOf = ({ compared, sizes }: DatasheetValues): string => JSON.stringify([compared, sizes]);
  return [...byLabel.keys()].sort().map((label) => {
    const own = byLabel.get(label)!;
    const values = own.map(({ sheet, facts }) => ({ sheet, facts }));
    return { label, disagree: anyDisagree(own, keyOf, isContradicted), values };
  });
}
