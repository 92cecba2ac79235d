// Recall at 5 of Document.related, against labels/related.json: by words, and then with vectors if the model is cached.
//
//   npm run bench -- related CORPUS [DATA]
//
// The graph is built in DATA, and kept there without vectors.
import { spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { basename, join } from 'node:path';
import { openGraph } from '#dist/index.js';
import { dataOf, type Nodes } from './harness/client.js';
import { corpusFolder, readLabels, scratchFolder } from './harness/files.js';
import { factloom } from './harness/measure.js';
import { mean } from './harness/numbers.js';
import { printTable } from './harness/output.js';

interface Labels {
  /** The names of files, by folder. */
  library: Record<string, string[]>;
  queries: { document: string; among: string; set: 'tuning' | 'test'; related: string[] }[];
}
interface Related {
  document: { class: string; related: Nodes<{ document: { name: string } }> };
}

const TOP = 5;
const { queries, library } = readLabels<Labels>('related');
const files = Object.entries(library).flatMap(([folder, names]) =>
  names.map((name) => join(corpusFolder(), folder, name)),
);
const [data, withVectors] = [process.argv[3] ?? scratchFolder(), scratchFolder()];

const RELATED = `query ($id: ID!, $among: String) { document(id: $id) {
  class related(class: $among, first: ${TOP}) { nodes { document { name } } } } }`;

/** A query with more than five related documents needs five of them. Only the tuning queries' answers are shown. */
async function recallsIn(folder: string, ids: Map<string, string>) {
  const graph = await openGraph({ data: folder });
  const recalls = [];
  for (const { document, among, set, related } of queries) {
    const data = dataOf(await graph.query<Related>(RELATED, { id: ids.get(document), among }));
    const found = data.document.related.nodes.map((node) => node.document.name);
    const recall = found.filter((name) => related.includes(name)).length / Math.min(TOP, related.length);
    if (set === 'tuning' && recall < 1) console.error([document, recall.toFixed(2), ...found].join('\t'));
    recalls.push({ set, kind: data.document.class === among ? 'same class' : 'across classes', recall });
  }
  await graph.close();
  return recalls;
}

const graph = await openGraph({ data });
const ids = new Map<string, string>();
for (const outcome of await graph.ingest(files)) {
  if (outcome.error) console.error(`${outcome.file}\t${outcome.error.code}`);
  else ids.set(basename(outcome.file), outcome.id);
}
await graph.close();

const runs: Record<string, Awaited<ReturnType<typeof recallsIn>>> = { Words: await recallsIn(data, ids) };
cpSync(join(data, 'graph.db'), join(withVectors, 'graph.db'));
const [node, ...embed] = factloom('embed', '--data', withVectors);
if (spawnSync(node, embed, { stdio: 'inherit' }).status === 0)
  runs['Words and vectors'] = await recallsIn(withVectors, ids);

const rows = ['tuning', 'test'].flatMap((set) =>
  ['all', 'same class', 'across classes'].map((kind) => {
    const chosen = Object.values(runs).map((run) =>
      run.filter((each) => each.set === set && [each.kind, 'all'].includes(kind)),
    );
    const means = chosen.map((run) => mean(run.map(({ recall }) => recall)).toFixed(3));
    return [set, kind, chosen[0]!.length, ...means];
  }),
);
printTable(['Queries', 'Among', 'Count', ...Object.keys(runs)], rows);
