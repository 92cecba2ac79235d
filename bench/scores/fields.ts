// Scores extracted facts against the labelled samples in bench/labels.
import { join } from 'node:path';
import type { ReportedFact } from '#dist/pipeline/extraction-report.js';
import { extractReports } from '../harness/measure.js';
import { printTable } from '../harness/output.js';

interface FieldMatch {
  label: string;
  trueCount: number;
  missed: unknown[];
  wrong: ReportedFact[];
}
type FieldMatcher<Truth> = (truth: Truth, facts: readonly ReportedFact[]) => FieldMatch;

/** Compares a document's facts of one label with its true items. `states` tells whether a fact gives an item. */
export const matchField =
  <Truth, Item>(
    label: string,
    itemsOf: (truth: Truth) => readonly Item[],
    states: (fact: ReportedFact, item: Item) => boolean,
  ): FieldMatcher<Truth> =>
  (truth, allFacts) => {
    const [items, facts] = [itemsOf(truth), allFacts.filter((fact) => fact.label === label)];
    return {
      label,
      trueCount: items.length,
      missed: items.filter((item) => !facts.some((fact) => states(fact, item))),
      wrong: facts.filter((fact) => !items.some((item) => states(fact, item))),
    };
  };

/** Extracts the files that `truths` names in `folder`, and prints each field's scores. Mistakes go to stderr. */
export function printFieldScores<Truth>(
  folder: string,
  truths: Record<string, Truth>,
  fields: Record<string, FieldMatcher<Truth>>,
) {
  const reports = extractReports(Object.keys(truths).map((file) => join(folder, file)));
  const rows = Object.entries(fields).map(([field, match]) => {
    let [right, found, wanted] = [0, 0, 0];
    for (const [i, [file, truth]] of Object.entries(truths).entries()) {
      const { label, trueCount, missed, wrong } = match(truth, reports[i]!.facts ?? []);
      for (const item of missed) console.error(`${file}\t${label}\tmissed\t${JSON.stringify(item)}`);
      for (const { value } of wrong) console.error(`${file}\t${label}\twrong\t${value}`);
      right += trueCount - missed.length;
      found += trueCount - missed.length + wrong.length;
      wanted += trueCount;
    }
    const scores = [right / found, right / wanted, (2 * right) / (found + wanted)];
    return [field, wanted, ...scores.map((score) => score.toFixed(3))];
  });
  printTable(['Field', 'Values', 'Precision', 'Recall', 'F1'], rows);
}
