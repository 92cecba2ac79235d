// Each feature, through each interface that offers it, on a small input and on one of ten times the size.
//
//   npm run bench -- features CORPUS [--program DIR] [--only PATTERN] [--scales 1,10]
//
// DIR is another built checkout to measure. PATTERN chooses rows by "feature, interface", as in --only 'upload.*graphql'.
import { cpSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { type Inputs, makeInputs } from './features/inputs.js';
import { type Interface, INTERFACES, type Session } from './features/interfaces.js';
import { type Feature, FEATURES, type Place, type Work } from './features/list.js';
import { corpusFolder, scratchFolder } from './harness/files.js';
import { printTable } from './harness/output.js';
import { measureProcesses } from './harness/process-tree.js';
import { Neo4j, Program } from './harness/program.js';

/** CPU time is counted in hundredths of a second, so quick work is repeated for this long. */
const REPEAT_MILLISECONDS = 400;

const { values: options } = parseArgs({
  allowPositionals: true,
  options: {
    program: { type: 'string' },
    only: { type: 'string', default: '' },
    scales: { type: 'string', default: '1,10' },
  },
});
const SCALES = options.scales.split(',').map(Number);
const [corpus, scratch] = [corpusFolder(), scratchFolder()];
const program = new Program({ root: options.program && resolve(options.program) });
const commands = await program.run('--help');
type Cost = Awaited<ReturnType<typeof measureProcesses>>;
/** By "feature, interface": the cost at each scale. */
const results = new Map<string, Cost[]>();
const INTERFACE_NAMES = Object.keys(INTERFACES) as Interface[];
let neo4j: Neo4j | undefined;

const isChosen = ({ name, needs, offeredBy }: Feature, through: Interface) =>
  offeredBy.includes(through) &&
  new RegExp(options.only, 'i').test(`${name}, ${through}`) &&
  (!needs || commands.includes(`\n  ${needs} `));

async function timeWork(work: Work, warm: boolean, others: number[]) {
  if (!warm) return measureProcesses(work, others);
  // A query is compiled at its second run.
  await work();
  await work();
  let runs = 0;
  const { seconds, cpu, megabytes } = await measureProcesses(async () => {
    for (const start = performance.now(); performance.now() - start < REPEAT_MILLISECONDS; runs++) await work();
  });
  return { seconds: seconds / runs, cpu: cpu / runs, megabytes };
}

async function measure(
  feature: Feature,
  session: Session,
  inputs: Inputs,
  place: Omit<Place, 'onNeo4j' | 'afterwards'>,
) {
  const others: number[] = [];
  const cleanUps: Work[] = [];
  async function onNeo4j() {
    neo4j ??= await Neo4j.start(program, join(scratch, 'neo4j'));
    await neo4j.erase();
    others.push(neo4j.pid);
    return program.with(neo4j.environment);
  }
  const work = await feature.prepare(session, inputs, {
    ...place,
    onNeo4j,
    afterwards: (cleanUp) => cleanUps.push(cleanUp),
  });
  const result = await timeWork(work, Boolean(feature.repeatable) && session.through !== 'CLI', others);
  for (const cleanUp of cleanUps) await cleanUp();
  const row = `${feature.name}, ${session.through}`;
  results.set(row, [...(results.get(row) ?? []), result]);
  console.error(
    `${row}: ${result.seconds.toFixed(3)} s, ${result.cpu.toFixed(3)} s of CPU, ${result.megabytes.toFixed(0)} MB`,
  );
}

async function measureScale(scale: number) {
  const folder = join(scratch, String(scale));
  const inputs = await makeInputs(program, corpus, folder, scale);
  const graph = join(folder, 'graph');
  let opened = 0;
  let filled: Promise<string> | undefined;

  async function inSession(through: Interface, features: Feature[]) {
    if (features.length === 0) return;
    const data = join(folder, `data-${opened++}`);
    if (features[0]!.on === 'graph') {
      await (filled ??= program.run(
        'ingest',
        '--data',
        graph,
        ...inputs.documents,
        ...inputs.parts,
        inputs.patents[0]!,
        ...inputs.long,
      ));
      cpSync(graph, data, { recursive: true });
    }
    const session = await INTERFACES[through](program, data);
    try {
      for (const feature of features) {
        await measure(feature, session, inputs, { program, folder, data }).catch((error: Error) => {
          console.error(`${feature.name}, ${through}: failed. ${error.message}`);
          process.exitCode = 1;
        });
      }
    } finally {
      await session.close();
    }
  }

  for (const through of INTERFACE_NAMES) {
    const chosen = (on: Feature['on']) => FEATURES.filter((feature) => feature.on === on && isChosen(feature, through));
    for (const feature of chosen('nothing')) await inSession(through, [feature]);
    await inSession(through, chosen('graph'));
  }
}

for (const scale of SCALES) await measureScale(scale);
await neo4j?.stop();

const rounded = (number: number) => number.toLocaleString('en-US', { maximumSignificantDigits: 3 });
printTable(
  ['Feature', 'Small; large', 'Through', 'ms', 'CPU ms', 'Peak MB', 'Growth'],
  FEATURES.flatMap(({ name, size: [count, unit] }) =>
    INTERFACE_NAMES.filter((through) => results.get(`${name}, ${through}`)?.length === SCALES.length).map(
      (through, line) => {
        const runs = results.get(`${name}, ${through}`)!;
        const both = (key: keyof Cost, factor: number) => runs.map((run) => rounded(factor * run[key])).join('; ');
        const heading = line === 0 ? [name, `${SCALES.map((scale) => scale * count).join('; ')} ${unit}`] : ['', ''];
        const growth = `${(runs.at(-1)!.seconds / runs[0]!.seconds).toFixed(1)}×`;
        return [...heading, through, both('seconds', 1000), both('cpu', 1000), both('megabytes', 1), growth];
      },
    ),
  ),
);
