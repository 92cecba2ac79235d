// The families among the corpus's patents, against labels/families.json: pairwise precision and recall.
//
//   npm run bench -- families CORPUS
import { basename, extname, join } from 'node:path';
import { groupsOf } from '#dist/domain/grouped-by.js';
import { openGraph } from '#dist/index.js';
import { findDocuments } from '#dist/pipeline/files.js';
import { allNodes, dataOf, type Nodes, type Variables } from './harness/client.js';
import { corpusFolder, readLabels, scratchFolder } from './harness/files.js';
import { printTable } from './harness/output.js';

interface Labels {
  files: string[];
  unlabelled: string[];
  families: string[][];
}

const labels = readLabels<Labels>('families');
const publicationIn = (file: string) => basename(file, extname(file));
const { files: all } = await findDocuments(labels.files.map((path) => join(corpusFolder(), path)));
const files = all.filter((file) => !labels.unlabelled.includes(publicationIn(file)));

const graph = await openGraph({ data: scratchFolder() });
for (const { file, error } of await graph.ingest(files)) if (error) console.error(`${file}\t${error.code}`);

const patents = await allNodes<{ name: string; describes: { family: Nodes<{ id: string }> }[] }>(
  async <Data>(query: string, variables?: Variables) => dataOf(await graph.query<Data>(query, variables)),
  'documents(class: "patent", first: 20, after: $after)',
  'name describes { ... on Patent { family(first: 100) { nodes { id } } } }',
);
const familyOf = new Map(
  patents.map(({ name, describes }) => [publicationIn(name), describes[0]!.family.nodes[0]!.id]),
);
await graph.close();

const found = groupsOf([...familyOf.keys()].sort(), (name) => familyOf.get(name)).filter(({ length }) => length > 1);
const pairsIn = (families: string[][]) =>
  new Set(families.flatMap((names) => names.flatMap((a) => names.filter((b) => a < b).map((b) => `${a} ${b}`))));
const [claimed, labelled] = [pairsIn(found), pairsIn(labels.families)];
const right = [...claimed].filter((pair) => labelled.has(pair)).length;
for (const pair of claimed) if (!labelled.has(pair)) console.error(`wrong\t${pair}`);
for (const pair of labelled) if (!claimed.has(pair)) console.error(`missed\t${pair}`);

for (const names of found) console.log(names.join(' '));
console.log();
printTable(
  ['Publications', 'Families found', 'Labelled pairs', 'Precision', 'Recall'],
  [
    [
      new Set(files.map(publicationIn)).size,
      found.length,
      labelled.size,
      ...[claimed, labelled].map(({ size }) => (right / size).toFixed(3)),
    ],
  ],
);
