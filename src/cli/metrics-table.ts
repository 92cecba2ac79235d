import type { Evaluation, Metrics } from '../train/metrics.js';

const NAME_WIDTH = 24;
const COLUMN_WIDTH = 11;

export const tableRow = (name: string, cells: readonly string[], width = NAME_WIDTH): string =>
  name.padEnd(width) + cells.map((cell) => cell.padStart(COLUMN_WIDTH)).join('');

export const metricsTable = (rows: Record<string, Metrics>): string => {
  const width = Math.max(NAME_WIDTH, ...Object.keys(rows).map(({ length }) => length));
  return [
    tableRow('Label', ['Precision', 'Recall', 'F1', 'Values'], width),
    ...Object.entries(rows).map(([name, { precision, recall, f1, truths }]) =>
      tableRow(name, [...[precision, recall, f1].map((share) => share.toFixed(3)), String(truths)], width),
    ),
  ].join('\n');
};

export const evaluationTable = ({ labels, overall, confident }: Evaluation): string =>
  metricsTable({ ...labels, 'All labels': overall, 'Confidence ≥ 0.9': confident });
