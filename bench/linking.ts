// The accuracy of linking.
//
//   npm run bench -- linking CORPUS [CACHE.json]
//
// It checks every verdict of names.tsv, then links what is extracted from the patent and datasheet folders and scores
// it against bench/labels. The cache, if named, keeps the extracted facts from one run to the next.
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { EntityType, ExtractedDocument, Fact } from '#dist/domain/fact.js';
import { packagePath } from '#dist/domain/package-path.js';
import { openSqliteStore } from '#dist/graph/sqlite/sqlite-store.js';
import { findDocuments } from '#dist/pipeline/files.js';
import { KnowledgeGraph } from '#dist/pipeline/knowledge-graph.js';
import { Pipeline } from '#dist/pipeline/pipeline.js';
import { corpusFolder, readJson } from './harness/files.js';
import { acceptedFact } from './harness/stubs.js';

const [corpus, cache] = [corpusFolder(), process.argv[3]];
const TARGETS = { precision: 0.99, recall: 0.92 };
/** For each kind of name in names.tsv, a label that can hold it. */
const ROLES: Record<string, [label: string, type: EntityType]> = {
  organization: ['applicant', 'Organization'],
  person: ['inventor', 'Person'],
  patent: ['cited_patent', 'Patent'],
  part: ['model', 'Part'],
  package: ['case', 'Package'],
  ipc: ['classification', 'IpcClass'],
};

const linesOf = (file: string) =>
  readFileSync(file, 'utf8')
    .split(/\r?\n/)
    .filter((line) => line && !line.startsWith('#'));
type Pair = [string, string];
const pairsOf = (items: string[]) => items.flatMap((a, i) => items.slice(0, i).map((b): Pair => [b, a]));

type LinkedFact = Awaited<ReturnType<typeof linked>>['facts'][number];

/** The accepted facts of some documents as they come out of a fresh graph, and that graph's count of suggestions. */
async function linked(documents: ExtractedDocument[]) {
  const folder = mkdtempSync(join(tmpdir(), 'factloom-linking-'));
  const store = await openSqliteStore(join(folder, 'graph.db'));
  const graph = await KnowledgeGraph.open(store);
  for (const document of documents) await graph.addDocuments([document]);
  const facts = await store.factsOf(documents.map(({ id }) => id));
  const { total } = await store.findSuggestions({}, { first: 1 });
  await store.close();
  rmSync(folder, { recursive: true });
  return {
    facts: facts.flatMap((each, i) => each.map((fact) => ({ ...fact, class: documents[i]!.class }))),
    suggestions: total,
  };
}

async function verdictOn(kind: string, names: string[]) {
  const [label, entityType] = ROLES[kind]!;
  const outcome = async (...context: Fact[]) => {
    const { facts, suggestions } = await linked(
      names.map((name, i) => ({
        id: `${i}`,
        name: `${i}`,
        mediaType: '',
        class: null,
        pages: [],
        facts: [acceptedFact(label, name, { entityType }), ...context],
      })),
    );
    const [a, b] = facts.filter((each) => each.label === label);
    return a?.entity?.id === b!.entity!.id ? 'same' : suggestions > 0 ? 'suggest' : 'different';
  };
  const alone = await outcome();
  if (kind !== 'person' || alone === 'same') return alone;
  const inContext = await outcome(acceptedFact('applicant', 'Norvane, Inc.', { entityType: 'Organization' }));
  return inContext === 'same' ? 'same in context' : inContext;
}

async function checkVerdicts() {
  const rows = linesOf(join(corpus, 'names.tsv'))
    .slice(1)
    .map((line) => line.split('\t'));
  let held = 0;
  for (const [kind = '', expected, ...names] of rows) {
    const verdict = await verdictOn(kind, names);
    if (verdict === expected) held++;
    else console.log(`  ${names.join(' | ')}: ${verdict}, not ${expected}`);
  }
  console.log(`names.tsv: ${held} of ${rows.length} verdicts hold`);
  return held === rows.length;
}

async function extracted(): Promise<ExtractedDocument[]> {
  if (cache && existsSync(cache)) return readJson(cache);
  const folders = ['patents', 'datasheets'].flatMap((set) => ['train', 'dev'].map((split) => join(corpus, set, split)));
  const pipeline = await Pipeline.open({});
  const documents = [];
  for await (const outcome of pipeline.extractAll((await findDocuments(folders)).files)) {
    for (const document of outcome.error ? [] : outcome.documents) documents.push({ ...document, pages: [] });
  }
  await pipeline.close();
  if (cache) writeFileSync(cache, JSON.stringify(documents));
  return documents;
}

/** Two spellings count as linked if any entity has both. One that has no label counts as unlike all others. */
function scorePairs(type: EntityType, labels: string, facts: LinkedFact[]) {
  const clusters = linesOf(packagePath(`bench/labels/${labels}.txt`)).map((line) => line.split(' | '));
  const clusterOf = new Map(clusters.flatMap((spellings, i) => spellings.map((spelling) => [spelling, i] as const)));
  const entities = new Map<string, Set<string>>();
  for (const { value, entity } of facts.filter((fact) => fact.entity?.type === type)) {
    entities.set(value, (entities.get(value) ?? new Set<string>()).add(entity!.id));
  }
  const spellings = [...entities.keys()];
  const isTrue = ([a, b]: Pair) => clusterOf.has(a) && clusterOf.get(a) === clusterOf.get(b);
  const isLinked = ([a, b]: Pair) => [...entities.get(a)!].some((id) => entities.get(b)!.has(id));
  const [truePairs, linkedPairs] = [pairsOf(spellings).filter(isTrue), pairsOf(spellings).filter(isLinked)];
  const right = linkedPairs.filter(isTrue).length;
  const [precision, recall] = [right / linkedPairs.length, right / truePairs.length];
  console.log(
    `\n${type}: ${spellings.length} spellings, ${truePairs.length} true pairs, ${linkedPairs.length} linked; ` +
      `precision ${precision.toFixed(3)}, recall ${recall.toFixed(3)}`,
  );
  for (const pair of linkedPairs.filter((each) => !isTrue(each))) console.log(`  false merge: ${pair.join(' | ')}`);
  for (const pair of truePairs.filter((each) => !isLinked(each))) console.log(`  missed: ${pair.join(' | ')}`);
  for (const [spelling, { size }] of entities) if (size > 1) console.log(`  kept as ${size} namesakes: ${spelling}`);
  for (const spelling of spellings) if (!clusterOf.has(spelling)) console.log(`  no label: ${spelling}`);
  return { clusters, met: precision >= TARGETS.precision && recall >= TARGETS.recall };
}

function checkCompanies(clusters: string[][], facts: LinkedFact[]) {
  console.log('\nCompanies with both patents and datasheets:');
  const results = clusters.map((spellings) => {
    const own = facts.filter(({ entity, value }) => entity?.type === 'Organization' && spellings.includes(value));
    if (!['patent', 'datasheet'].every((name) => own.some((fact) => fact.class === name))) return true;
    const { size } = new Set(own.map(({ entity }) => entity?.id));
    console.log(`  ${own[0]?.entity?.name}: ${size === 1 ? 'one entity' : `${size} entities`}`);
    return size === 1;
  });
  return results.every(Boolean);
}

const verdictsHold = await checkVerdicts();
const { facts, suggestions } = await linked(await extracted());
const [organizations, people] = [
  scorePairs('Organization', 'organizations', facts),
  scorePairs('Person', 'people', facts),
];
const companiesWhole = checkCompanies(organizations.clusters, facts);
console.log(`\n${suggestions} open suggestions`);
if (!(verdictsHold && organizations.met && people.met && companiesWhole)) process.exitCode = 1;
