import { readGhega } from '../train/ghega/dataset.js';
import { runProtocol } from '../train/ghega/protocol.js';
import type { PublishedOptions } from '../train/ghega/published-scorer.js';
import { useTrainingBackend } from '../ml/backend.js';
import { metricsTable, tableRow } from './metrics-table.js';
import { print } from './terminal.js';

export interface GhegaOptions extends PublishedOptions {
  json?: boolean;
  seed: number;
}

export async function evaluateGhega(folder: string, options: GhegaOptions): Promise<void> {
  const sets = readGhega(folder);
  await useTrainingBackend();
  for (const set of sets) {
    const result = runProtocol(set, options, options.seed);
    const { published, product } = result;
    const summary = Object.entries({ 'Published method': published, "Factloom's scorer": product }).map(
      ([name, { accuracy, meanF1, top1 }]) =>
        tableRow(
          name,
          [accuracy, meanF1, top1].map((share) => share.toFixed(3)),
        ),
    );
    const report = [
      `${set.name}, published method:\n${metricsTable(published.labels)}`,
      `${set.name}, Factloom's scorer:\n${metricsTable(product.labels)}`,
      [tableRow(set.name, ['Accuracy', 'Mean F1', 'Top 1']), ...summary, ''].join('\n'),
    ];
    await print(`${options.json ? JSON.stringify(result) : report.join('\n\n')}\n`);
  }
}
