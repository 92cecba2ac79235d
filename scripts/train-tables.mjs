// Rebuilds models/tables from generated pages: node scripts/train-tables.mjs [PAGES]. Build first.
import { writeFileSync } from 'node:fs';
import { modelFile } from '../dist/layout/tables/classifier.js';
import { encodeTrees } from '../dist/layout/tables/trees.js';
import { trainTables } from '../dist/train/tables/train-tables.js';

const PAGES = Number(process.argv[2] ?? 7000);
const SEED = 1;

for (const { question, trees, examples, accuracy } of trainTables(PAGES, SEED)) {
  writeFileSync(modelFile(question), encodeTrees(trees));
  console.log(`${question}: ${trees.inputs} features, ${examples} examples, ${(100 * accuracy).toFixed(2)}% right`);
}
