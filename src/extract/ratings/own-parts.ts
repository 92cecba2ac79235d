import type { Fact } from '../../domain/fact.js';
import { groupedBy } from '../../domain/grouped-by.js';
import { partKey } from '../../values/part-number.js';
import { isInFamily } from '../candidates/datasheet/part-family.js';
import { isPartName } from '../candidates/datasheet/part-shape.js';
import type { RowFact } from './row-facts.js';

/** A page with rows for this many parts is a family's table, whatever the title calls the family. */
export const MIN_IN_TABLE = 8;

/**
 * Keeps only the datasheet's own parts in each row, since a fact's parts become entities. "LS240" is expanded to the
 * title's SN74LS240. Rows for only a colour, a grade or a related product are dropped.
 */
export function withOwnParts(rowFacts: readonly RowFact[], models: readonly string[]): RowFact[] {
  const pages = [...groupedBy(rowFacts, ({ page }) => page)];
  const partsOn = new Map(pages.map(([page, own]) => [page, new Set(own.flatMap(({ parts = [] }) => parts))]));
  return rowFacts.flatMap((rowFact) => {
    if (!rowFact.parts) return rowFact;
    // A table's last page may have only a few rows.
    const isFamilyTable = [rowFact.page, rowFact.page - 1].some(
      (page) => (partsOn.get(page)?.size ?? 0) >= MIN_IN_TABLE,
    );
    const parts = rowFact.parts.flatMap((name) => {
      if (!isPartName(name)) return [];
      const whole = models.filter((model) => partKey(model).endsWith(partKey(name)));
      if (whole.length && !whole.some((model) => partKey(model) === partKey(name))) return whole;
      return isFamilyTable || isInFamily(name, models) ? name : [];
    });
    return parts.length ? { ...rowFact, parts } : [];
  });
}

/** Drops the facts about other products, such as recommended inductors or an evaluation board. */
export function withoutOtherProducts(facts: readonly Fact[], models: readonly string[]): Fact[] {
  const isFamilyTable = facts.filter(({ parts }) => parts).length >= MIN_IN_TABLE;
  return facts.filter(
    ({ parts }) => !parts || isFamilyTable || !models.length || parts.some((part) => isInFamily(part, models)),
  );
}
