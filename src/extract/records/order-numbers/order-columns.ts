import type { RecordKind } from '../../../domain/document-class.js';
import { memoized, memoizedByObject } from '../../../domain/memoize.js';
import { folded } from '../../../values/folding.js';
import type { Grid } from '../grid.js';

/**
 * A column's role. An `order` column holds order numbers, whatever they look like. A `part` column holds order numbers
 * or parts. The numbers in a `marking` or `foreign` column are never order numbers.
 */
export type ColumnRole = 'order' | 'part' | 'package' | 'package code' | 'pins' | 'packing' | 'marking' | 'foreign';

/** The first match wins. */
const ROLE_PATTERNS: [ColumnRole, RegExp][] = [
  ['foreign', /replace|complement|equivalent|cross.?ref|similar|evaluation|manufacturer$|vendor|supplier/i],
  ['packing', /qty|quantity|packing|packaging|shipping|shipment|delivery|carrier|media|\breel\b|包装|数量/i],
  [
    'package code',
    /(?:package|pkg|case).*(?:drawing|option|version|number|no\b|code|designator|suffix|dwg)|dwg|^version/i,
  ],
  ['order', /(?<!in )\border(?:ing|able)?\b|sales (?:type|code)|preferred p\/?n|\bOPN\b|[订定][购货单]|訂[購貨]|発注/i],
  ['marking', /mark(?:ing|ed|\b)|brand|top.?(?:side|code)|product code|丝印|标记|打[标印]|印[字章记]|標印/i],
  ['pins', /^(?:(?:no\.?|number|#) of )?(?:pins|leads|pin count|lead count)\b/i],
];

function hasAny(text: string, phrases: readonly string[]): boolean {
  const letters = folded(text);
  return phrases.some((phrase) => letters.includes(phrase));
}

const wordsOf = memoizedByObject(({ titles, columns }: RecordKind) => {
  const aliasesOf = (type: string): string[] =>
    columns.flatMap((each) => (each.type === type ? each.aliases.map(folded) : []));
  const [packages, parts] = [aliasesOf('package'), aliasesOf('part-number')];
  const roleOf = memoized(
    (text): ColumnRole | undefined =>
      ROLE_PATTERNS.find(([, pattern]) => pattern.test(text))?.[0] ??
      (hasAny(text, packages) ? 'package' : hasAny(text, parts) ? 'part' : undefined),
  );
  return { titles: titles.map(folded), roleOf };
});

export const isOrderingTitle = (text: string, kind: RecordKind): boolean =>
  hasAny(text, wordsOf(kind).titles) && !/publication|document/i.test(text);

export function columnRolesOf({ headers }: Grid, kind: RecordKind): (ColumnRole | undefined)[] {
  const { roleOf } = wordsOf(kind);
  // The lowest header is the column's own: "Marking" under "Ordering information" heads markings.
  return headers.map((own) => {
    const [lowest, whole] = [roleOf(own.at(-1) ?? ''), roleOf(own.join(' '))];
    // "Reel" under "Order number" still heads numbers, and "Temperature range" under "Package" no packages.
    if (/temp|range|width|size|pitch/i.test(own.at(-1) ?? '') && whole === 'package') return undefined;
    return lowest === 'marking' ? lowest : own.some((text) => roleOf(text) === 'order') ? 'order' : whole;
  });
}
