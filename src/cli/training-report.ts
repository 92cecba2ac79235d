import type { ParameterKey } from '../domain/document-class.js';
import type { Comparison } from '../train/adoption.js';
import type { TrainingData } from '../train/reviewed-examples.js';
import type { TrainedClass } from '../train/train-class.js';
import { evaluationTable, tableRow } from './metrics-table.js';
import { counted, print, printLine } from './terminal.js';

function learnedLine({ name, aliases, symbols, unlike }: ParameterKey): string {
  const lists = Object.entries({ aliases, symbols, unlike }).filter(([, texts]) => texts.length);
  return `Learned for ${name}: ${lists.map(([list, texts]) => `${list} "${texts.join('", "')}"`).join('; ')}`;
}

export async function reportTraining(
  { examples, reviewed }: TrainingData,
  { unfound, validation, learnedKeys = [] }: TrainedClass & { learnedKeys?: ParameterKey[] },
): Promise<void> {
  if (!examples.length)
    return printLine('There are no examples: the class extracts from its definition, with low confidence.');
  for (const { document, label, value } of unfound) await printLine(`Not found in ${document}: ${label} "${value}"`);
  for (const key of learnedKeys) await printLine(learnedLine(key));
  const decided = reviewed ? `, ${reviewed} of them with decisions` : '';
  await printLine(`Cross-validated on ${counted(examples.length, 'example')}${decided}:`);
  await print(`${evaluationTable(validation)}\n`);
}

/** Reports everything that the new model would lose, whether or not it is adopted. */
export async function reportComparison({ f1, kept, dropped }: Comparison): Promise<void> {
  if (f1) {
    const [current, trained] = [f1.current.toFixed(3), f1.trained.toFixed(3)];
    await printLine(
      `On these examples the current model has an F1 of ${current}, and the new one ${trained} on the same labels.`,
    );
  }
  if (dropped.length)
    await printLine(`The new model lacks these labels and keys of the current one: ${dropped.join(', ')}.`);
  const losses = Object.entries(kept).filter(([, count]) => count.kept < count.found);
  if (!losses.length) return;
  const rows = losses.map(([label, count]) => tableRow(label, [count.found, count.found - count.kept].map(String)));
  const heading = "Of the current model's facts in these examples, and not counting wrong ones that the truth shows:";
  for (const line of [heading, tableRow('Label', ['Found now', 'Lost']), ...rows]) await printLine(line);
}
