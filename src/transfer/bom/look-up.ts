import type { ReportedLine } from './annotated-csv.js';
import type { BomFile } from './bom-file.js';

/** Twice the longest order number. */
export const MAX_NUMBER_LENGTH = 100;
/** Few enough for their figures to fit within the size limit of one answer. */
const NUMBERS_PER_QUERY = 250;

/** Looks up each distinct row, and returns the results by its key. `ask` runs the query `bom` for a batch. */
export async function lookUpNumbers<Line extends ReportedLine>(
  { rows }: BomFile,
  ask: (variables: { numbers: string[]; makers: string[] }) => Promise<Line[]>,
): Promise<Map<string, Line>> {
  const distinct = [...new Map(rows.map((row) => [row.key, row])).values()];
  // Sorted, so that the parts of one datasheet fall into the same batch.
  const asked = distinct
    .filter(({ number: { length } }) => length > 0 && length <= MAX_NUMBER_LENGTH)
    .sort((a, b) => (a.key < b.key ? -1 : 1));
  const lines = new Map<string, Line>();
  for (let at = 0; at < asked.length; at += NUMBERS_PER_QUERY) {
    const batch = asked.slice(at, at + NUMBERS_PER_QUERY);
    const makers = batch.map(({ maker }) => maker.slice(0, MAX_NUMBER_LENGTH));
    const answers = await ask({ numbers: batch.map(({ number }) => number), makers });
    for (const [i, line] of answers.entries()) lines.set(batch[i]!.key, line);
  }
  return lines;
}

/** Says which columns the numbers were taken from, and how many rows matched. */
export function summaryOf({ rows, columns }: BomFile, lines: ReadonlyMap<string, ReportedLine>): string {
  const matches = rows.flatMap(({ key }) => (key ? (lines.get(key)?.match ?? 'NONE') : []));
  const count = (...wanted: ReportedLine['match'][]): number => matches.filter((one) => wanted.includes(one)).length;
  const others = rows.filter(({ key }) => lines.get(key)?.otherMaker).length;
  return (
    `Looked up ${columns.map((column) => `"${column}"`).join(', else ')}. ` +
    `Matched: ${count('ORDER_NUMBER', 'PART')}${others ? `, ${others} of them only in another maker’s sheet` : ''}. ` +
    `Near misses: ${count('NEAR_MISS')}. Not found: ${count('NONE')}.`
  );
}
