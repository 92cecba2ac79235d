// How many of the order numbers in the corpus's bom.tsv resolve to their datasheet, with the right package.
//
//   npm run bench -- bom CORPUS [--sheets FOLDER] [--misses]
//
// --sheets takes the datasheets of another folder in place of parameters/dev, and only their rows.
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { parse } from 'csv-parse/sync';
import { openGraph } from '#dist/index.js';
import { folded } from '#dist/values/folding.js';
import { packageKey } from '#dist/values/package.js';
import { dataOf } from './harness/client.js';
import { corpusFolder, filesIn, scratchFolder } from './harness/files.js';
import { printTable } from './harness/output.js';
import { PLAIN_ENVIRONMENT } from './harness/program.js';

const QUERY = `query ($numbers: [String!]!) {
  bom(numbers: $numbers) { match package pins sheets { document { name } } }
}`;

interface BomLine {
  match: string;
  package: string | null;
  sheets: { document: { name: string } }[];
}

const parameters = join(corpusFolder(), 'parameters');
const { values } = parseArgs({
  allowPositionals: true,
  options: { sheets: { type: 'string', default: join(parameters, 'dev') }, misses: { type: 'boolean' } },
});
const files = filesIn(values.sheets, '.pdf');
const datasheetOf = (file: string) => basename(file, '.pdf');
const rows = parse<Record<'sheet' | 'number' | 'package', string>>(readFileSync(join(parameters, 'bom.tsv')), {
  delimiter: '\t',
  columns: true,
}).filter((row) => files.some((file) => datasheetOf(file) === row.sheet));

process.env = PLAIN_ENVIRONMENT;
const graph = await openGraph({ data: scratchFolder(), jobs: 1 });
await graph.ingest(files);
const ask = async (numbers: string[]) => dataOf(await graph.query<{ bom: BomLine[] }>(QUERY, { numbers })).bom;
const lines = await ask(rows.map(({ number }) => number));
// No datasheet lists these, so each must be refused.
const altered = await ask(rows.flatMap(({ number }) => [`${number}Q7`, number.replace(/\d(?=\D*$)/, '$&$&')]));
await graph.close();

/** A row that names no package takes any. */
const isPackage = (truth: string, found: string | null) =>
  !truth ||
  truth
    .split(' | ')
    .some((name) => folded(name) === folded(found ?? '') || packageKey(name) === packageKey(found ?? ''));

const judged = rows.map((row, i) => {
  const line = lines[i]!;
  const resolves = line.sheets.some(({ document }) => datasheetOf(document.name) === row.sheet);
  return { row, line, resolves, isRight: resolves && isPackage(row.package, line.package) };
});
for (const { row, line } of values.misses ? judged.filter(({ isRight }) => !isRight) : [])
  console.log(`${row.sheet}: ${row.number} in ${row.package} gave ${line.match}, ${line.package}`);

const share = <T>(items: T[], test: (item: T) => boolean) => [
  `${items.filter(test).length} of ${items.length}`,
  (items.filter(test).length / items.length).toFixed(2),
];
printTable(
  ['Numbers', 'Count', 'Share'],
  [
    ['Resolve to their datasheet', ...share(judged, ({ resolves }) => resolves)],
    ['Also have the right package', ...share(judged, ({ isRight }) => isRight)],
    ['Altered, and taken for a match', ...share(altered, ({ sheets }) => sheets.length > 0)],
  ],
);
