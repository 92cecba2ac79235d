import type { DocumentClass } from '../../../domain/document-class.js';
import type { Fact } from '../../../domain/fact.js';
import { groupsOf } from '../../../domain/grouped-by.js';
import type { DocumentRecord } from '../../../domain/record.js';
import type { LaidOutTable } from '../../../domain/table.js';
import { packageKey } from '../../../values/package.js';
import { extendsPart, orderKey, partKey } from '../../../values/part-number.js';
import { isPartName } from '../../candidates/datasheet/part-shape.js';
import type { SourcePage } from '../../documents/source-page.js';
import { gridsOf } from '../grid.js';
import { heuristicRecord, rounded } from '../record-fields.js';
import { markingsIn, orderNumbersInTables } from './in-tables.js';
import { orderNumbersInText } from './in-text.js';
import { filledIn, orderedParts } from './ordered-part.js';
import type { Occurrence } from './occurrence.js';

/** These rank the places where a number can stand. They were set by judgement, and are not calibrated. */
const CONFIDENCES: Record<Occurrence['where'], number> = { column: 0.85, table: 0.7, text: 0.6 };

const merit = (occurrence: Occurrence): number =>
  CONFIDENCES[occurrence.where] + Number('package' in occurrence) + Number('pins' in occurrence) / 100;

/** The most informative of the places that print one number, or one for each package if it comes in several. */
function bestOf(places: readonly Occurrence[]): Occurrence[] {
  const best = places.reduce((a, b) => (merit(b) > merit(a) ? b : a));
  const alike = places.filter(({ page, where, package: name }) => page === best.page && where === best.where && name);
  const byPackage = groupsOf(alike, (each) => packageKey(each.package!));
  return best.where === 'text' || byPackage.length < 2 ? [best] : byPackage.map(([first]) => first!);
}

/** Whether a number is only the shared start of some parts, as CD4042B is of CD4042BM and CD4042BC. */
function isCutShort(number: string, parts: readonly string[]): boolean {
  const longer = parts.filter((part) => part.startsWith(number));
  return longer.length > 0 && !parts.some((part) => extendsPart(number, part));
}

/** The parts that have a headline rating or several parameters of their own. A weight or a reel size does not count. */
function tabledParts(ratings: readonly Fact[], rows: readonly DocumentRecord[]): string[] {
  const named = rows.flatMap(({ columns: { parts, keys, section } }) =>
    keys && section !== 'thermal' && Array.isArray(parts) ? parts.map(String) : [],
  );
  const often = groupsOf(named, partKey).flatMap(([name, again]) => (again && isPartName(name!) ? name! : []));
  return [...ratings.flatMap(({ parts = [] }) => parts), ...often];
}

/**
 * One record for each number under which a datasheet's parts are ordered. They stand in matrices, captions and examples
 * as often as in rows, and are known by their likeness to the title's parts, so the record network does not read them.
 */
export function readOrderNumbers(
  { labels, records = [] }: DocumentClass,
  { facts, rows }: { facts: readonly Fact[]; rows: readonly DocumentRecord[] },
  tables: readonly LaidOutTable[],
  pages: readonly SourcePage[],
): DocumentRecord[] {
  const kind = records.find(({ from }) => from === 'ordering');
  if (!kind) return [];
  const accepted = facts.filter(({ status }) => status === 'accepted');
  const models = accepted.flatMap(({ entityType, value }) => (entityType === 'Part' ? value : []));
  const ranged = labels.filter(({ role }) => role === 'family_range').map(({ name }) => name);
  const ratings = accepted.filter(({ label }) => ranged.includes(label));
  const tabled = tabledParts(ratings, rows);
  const grids = gridsOf(tables);
  const parts = [...new Set([...models, ...tabled])];
  const search = { kind, models, parts };
  const inTables = orderNumbersInTables(grids, search);
  const known = new Set([...markingsIn(grids, search), ...inTables.map(({ number }) => partKey(number))]);
  const occurrences = [...inTables, ...pages.flatMap((page) => orderNumbersInText(page, search, known))]
    .flatMap((occurrence) => filledIn(occurrence.number, parts).map((number) => ({ ...occurrence, number })))
    .filter(({ number, where }) => where === 'column' || !isCutShort(number, parts))
    .sort((a, b) => a.page - b.page);
  const partOf = orderedParts(models, tabled);
  return groupsOf(occurrences, ({ number }) => orderKey(number))
    .flatMap(bestOf)
    .map((best, i) => {
      const { number } = best;
      const cells = { number, part: partOf(number, best.part), package: best.package, pins: best.pins };
      const confidence = CONFIDENCES[best.where] * Math.max(best.ocrConfidence, 0.01);
      const scores = { score: rounded(Math.log(confidence / (1 - confidence))), confidence: rounded(confidence) };
      return heuristicRecord(kind, cells, best, scores, i + 1);
    });
}
