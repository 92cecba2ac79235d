// Rebuilds models/records/network.ntn: node scripts/train-records.mjs CORPUS. Build first.
import { join } from 'node:path';
import { writeRecordModel } from '../dist/extract/records/record-model.js';
import { trainRecords } from '../dist/train/records/train-records.js';
import { bringBenchUpToDate } from './checkout.mjs';

bringBenchUpToDate();
const { corpusFolder } = await import('../build/bench/harness/files.js');
const { labelledDatasheets, tableKinds } = await import('../build/bench/scores/labelled-datasheets.js');

const datasheets = await labelledDatasheets(join(corpusFolder(), 'parameters', 'train'));
await writeRecordModel(await trainRecords(tableKinds(), datasheets, { seed: 1 }));
console.log('Wrote models/records/network.ntn');
