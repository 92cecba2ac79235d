// What the NTN adds to a linear scorer on the same features, for parameters' column roles and keys. Both learn from
// parameters/train and generated tables, and are scored on parameters/dev.
//
//   npm run bench -- records-ablation CORPUS
import { join } from 'node:path';
import { keysOf } from '#dist/domain/record.js';
import { gridsOf } from '#dist/extract/records/grid.js';
import { RecordReader } from '#dist/extract/records/record-reader.js';
import { parametersLike } from '#dist/train/records/datasheet-truth.js';
import { trainRecords } from '#dist/train/records/train-records.js';
import { trueParameterRoles } from '#dist/train/records/true-roles.js';
import { corpusFolder } from './harness/files.js';
import { sum } from './harness/numbers.js';
import { labelledDatasheets, tableKinds } from './scores/labelled-datasheets.js';

const kinds = tableKinds();
const parameters = kinds.find(({ keys }) => keys)!;
const train = await labelledDatasheets(join(corpusFolder(), 'parameters', 'train'));
const dev = await labelledDatasheets(join(corpusFolder(), 'parameters', 'dev'));
const labelledKeys = new Set(train.flatMap(({ truth }) => truth.parameters?.flatMap(({ keys = [] }) => keys) ?? []));

type Comparison = [read: string[], truth: string[]];

function f1Of(pairs: Comparison[]) {
  const right = sum(pairs.map(([read, truth]) => read.filter((each) => truth.includes(each)).length));
  return ((2 * right) / pairs.flat(2).length).toFixed(3);
}

function score(reader: RecordReader) {
  const roles: Comparison[] = [];
  const keys: Comparison[] = [];
  const listOf = (role?: string | null) => (role ? [role] : []);
  for (const { tables, truth } of dev) {
    const grids = gridsOf(tables).filter(({ table }) => truth.pages.includes(table.page));
    reader.roles(grids).forEach((read, i) =>
      trueParameterRoles(grids[i]!, parameters, truth).forEach((role, column) => {
        if (role !== undefined) roles.push([listOf(read[column]), listOf(role)]);
      }),
    );
    // Keys are judged on the rows whose figures are right, so that a missed column does not count twice.
    for (const record of reader.read(grids, { models: truth.fields?.model ?? [] })) {
      const [like] = parametersLike(record, truth);
      if (like) keys.push([keysOf(record).filter((key) => labelledKeys.has(key)), like.keys ?? []]);
    }
  }
  return { 'column roles': f1Of(roles), columns: roles.length, keys: f1Of(keys), rows: keys.length };
}

const scores: Record<string, object> = {};
for (const [name, activation] of Object.entries({ NTN: 'tanh', linear: 'identity' } as const)) {
  const model = await trainRecords(kinds, train, { seed: 1, activation, calibrated: false });
  scores[name] = score(new RecordReader(parameters, model));
}
console.table(scores);
