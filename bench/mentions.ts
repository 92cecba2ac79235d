// The precision of the parts and patents that texts name, on a sample in labels/.
//
//   npm run bench -- mentions CORPUS [mentions-in-sheets]
import { join } from 'node:path';
import { isTextMention } from '#dist/domain/text-mentions.js';
import { Pipeline } from '#dist/pipeline/pipeline.js';
import { corpusFolder, readLabels } from './harness/files.js';
import { printTable } from './harness/output.js';

interface Labels {
  files: Record<string, { right?: string[]; wrong?: string[] }>;
}

const sample = process.argv[3] ?? 'mentions';
const { files } = readLabels<Labels>(`${sample}`);
const counts = { right: 0, wrong: 0, unlabelled: 0, gone: 0 };
const pipeline = await Pipeline.open();
for (const [file, { right = [], wrong = [] }] of Object.entries(files)) {
  const documents = await pipeline.extract(join(corpusFolder(), file));
  const found = documents.flatMap(({ facts }) => facts.filter(isTextMention).map(({ value }) => value));
  for (const value of found) counts[right.includes(value) ? 'right' : wrong.includes(value) ? 'wrong' : 'unlabelled']++;
  for (const value of [...right, ...wrong].filter((each) => !found.includes(each))) {
    counts.gone++;
    console.error(`no longer found\t${file}\t${value}`);
  }
}
await pipeline.close();
printTable(
  ['Right', 'Wrong', 'Not in the sample', 'No longer found', 'Precision'],
  [[...Object.values(counts), (counts.right / (counts.right + counts.wrong)).toFixed(3)]],
);
