import { groupedBy } from '../domain/grouped-by.js';
import type { ParameterRow } from '../search/parameters/row.js';
import type { FoundSheet, Reads } from './engine.js';
import type { GraphReader } from './graph-store.js';
import { parseKeyRows } from './key-rows.js';
import { EVERY_ITEM, listingOf, perId, windowOf } from './listing.js';
import { storedDocument } from './lookups.js';
import type { PartSheet } from './queries.js';
import { factId } from './rows.js';
import { sheetPlan } from './sheet-plan.js';

const sheetOf = ({ part, document, ratings }: FoundSheet): PartSheet => ({
  part,
  document,
  facts: ratings.map((key) => factId(document, key)),
});

/** The part sheet queries of GraphReader. */
export const sheetReader = (reads: Reads) =>
  ({
    async findPartSheets(filter, order, slice, keys) {
      const window = windowOf(slice);
      const plan = await sheetPlan(reads, filter, order, window.limit);
      const found = await reads.findPartSheets(plan, order, window, keys?.length ? keys : undefined);
      if (!keys) return listingOf(found, slice, sheetOf);
      const rows = new Map<string, ParameterRow[]>();
      return listingOf(found, slice, (sheet) => {
        if (!rows.has(sheet.document)) rows.set(sheet.document, parseKeyRows(sheet.document, sheet.rows ?? []));
        return Object.assign(sheetOf(sheet), {
          rows: rows.get(sheet.document),
          source: sheet.source && storedDocument(sheet.source),
        });
      });
    },

    async countPartSheets(filter) {
      const plan = await sheetPlan(reads, filter);
      const { start, ratings, packages, lacksPackage, figures } = plan;
      // A category has one index entry for each of its sheets.
      const isWholeCategory =
        start && 'category' in start && !(ratings?.length || figures?.length || packages || lacksPackage);
      return isWholeCategory ? (await reads.countSources([start], EVERY_ITEM.first))[0]! : reads.countPartSheets(plan);
    },

    async sheetsOf(parts) {
      const plan = { parts: [...new Set(parts)] };
      const found = parts.length > 0 ? await reads.findPartSheets(plan, undefined, windowOf(EVERY_ITEM)) : [];
      const byPart = groupedBy(found, ({ item }) => item.part.id);
      return parts.map((part) => byPart.get(part)?.map(({ item }) => sheetOf(item)) ?? []);
    },

    async keyRowsOf(documents, keys) {
      const found = await perId(documents, (ids) => (keys.length > 0 ? reads.keyRowsOf(ids, keys) : []));
      return found.map(([own], at) => parseKeyRows(documents[at]!, own?.rows ?? []));
    },
  }) satisfies Partial<GraphReader>;
