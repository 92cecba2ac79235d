// Rebuilds models/pretrained/network.ntn: node scripts/pretrain.mjs CORPUS. Build first.
import { join } from 'node:path';
import { readExamples } from '../dist/cli/read-examples.js';
import { packagePath } from '../dist/domain/package-path.js';
import { readClassFile } from '../dist/extract/class-file.js';
import { writePretrained } from '../dist/extract/pretrained-file.js';
import { PRETRAINED_FILE } from '../dist/train/pretrained.js';
import { pretrainAcross } from '../dist/train/pretrain.js';
import { bringBenchUpToDate } from './checkout.mjs';

bringBenchUpToDate();
const { corpusFolder } = await import('../build/bench/harness/files.js');

const SETS = { patent: 'patents', datasheet: 'datasheets' };
const SEED = 1;

const classes = new Map();
for (const [name, set] of Object.entries(SETS)) {
  const documentClass = readClassFile(packagePath(`classes/${name}.yaml`));
  classes.set(documentClass, await readExamples(documentClass, [join(corpusFolder(), set, 'train')], {}));
}
await writePretrained(PRETRAINED_FILE, await pretrainAcross(classes, SEED));
console.log(`Wrote ${PRETRAINED_FILE}`);
