// Scores the parameters of whole datasheets against the truth files beside them, row by row.
import type { ColumnValue } from '#dist/domain/record.js';
import {
  hasContextOf,
  parametersLike,
  type DatasheetTruth,
  type TrueParameter,
} from '#dist/train/records/datasheet-truth.js';
import { readTruth } from '../harness/files.js';
import { extractReports } from '../harness/measure.js';

/** F1 of the rows on the labelled pages. A row is right with its figures, section, conditions and parts. */
export function scoreParameters(files: readonly string[]) {
  const reports = extractReports(files);
  let [right, rows] = [0, 0];
  for (const file of files) {
    const truth = readTruth<DatasheetTruth>(file);
    const { parameters = [] } = reports.find((report) => report.file === file)?.records ?? {};
    const found = parameters.filter(({ page }) => truth.pages.includes(page));
    const open = new Set(truth.parameters);
    rows += found.length + open.size;
    for (const record of found) {
      // A report has a record's columns beside its other fields.
      const row = { columns: record as Record<string, ColumnValue>, page: record.page };
      const isSame = (like: TrueParameter) =>
        open.has(like) && like.section === record.section && hasContextOf(row, like, truth);
      const match = parametersLike(row, truth).find(isSame);
      if (match && open.delete(match)) right++;
    }
  }
  return (2 * right) / rows;
}
