// Each feature, through each interface that offers it, on a small input and on one of ten times the size.
//
//   node bench/features.mjs CORPUS [--program DIR] [--only PATTERN] [--scales 1,10]
//
// DIR is another built checkout to measure. PATTERN chooses rows by "feature, interface", as in --only 'upload.*graphql'.
import { cpSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { makeInputs } from './features-inputs.mjs';
import { INTERFACES } from './features-interfaces.mjs';
import { FEATURES } from './features-list.mjs';
import { corpusFolder, printTable, scratchFolder } from './measure.mjs';
import { metered } from './process-tree.mjs';
import { Neo4j, Program } from './program.mjs';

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
const results = new Map();
let neo4j;

const isChosen = ({ name, needs, offeredBy }, through) =>
  offeredBy.includes(through) &&
  new RegExp(options.only, 'i').test(`${name}, ${through}`) &&
  (!needs || commands.includes(`\n  ${needs} `));

async function timeWork(work, warm, others) {
  if (!warm) return metered(work, others);
  // A query is compiled at its second run.
  await work();
  await work();
  let runs = 0;
  const { seconds, cpu, megabytes } = await metered(async () => {
    for (const start = performance.now(); performance.now() - start < REPEAT_MILLISECONDS; runs++) await work();
  });
  return { seconds: seconds / runs, cpu: cpu / runs, megabytes };
}

async function measure(feature, through, session, inputs, place) {
  const [others, endings] = [[], []];
  async function onNeo4j() {
    neo4j ??= await Neo4j.start(program, join(scratch, 'neo4j'));
    await neo4j.erase();
    others.push(neo4j.pid);
    return program.with(neo4j.environment);
  }
  const work = await feature.prepare(session, inputs, { ...place, onNeo4j, afterwards: (end) => endings.push(end) });
  const result = await timeWork(work, feature.repeated && session.staysOpen, others);
  for (const end of endings) await end();
  const row = `${feature.name}, ${through}`;
  results.set(row, [...(results.get(row) ?? []), result]);
  console.error(
    `${row}: ${result.seconds.toFixed(3)} s, ${result.cpu.toFixed(3)} s of CPU, ${result.megabytes.toFixed(0)} MB`,
  );
}

async function measureScale(scale) {
  const folder = join(scratch, String(scale));
  const inputs = await makeInputs(program, corpus, folder, scale);
  const graph = join(folder, 'graph');
  let [opened, filled] = [0, undefined];

  async function inSession(through, features) {
    if (features.length === 0) return;
    const data = join(folder, `data-${opened++}`);
    if (features[0].on === 'graph') {
      await (filled ??= program.run(
        'ingest',
        '--data',
        graph,
        ...inputs.documents,
        ...inputs.parts,
        inputs.patents[0],
        ...inputs.long,
      ));
      cpSync(graph, data, { recursive: true });
    }
    const session = await INTERFACES[through](program, data);
    try {
      for (const feature of features) {
        await measure(feature, through, session, inputs, { program, folder, data }).catch((error) => {
          console.error(`${feature.name}, ${through}: failed. ${error.message}`);
          process.exitCode = 1;
        });
      }
    } finally {
      await session.close();
    }
  }

  for (const through of Object.keys(INTERFACES)) {
    const chosen = (on) => FEATURES.filter((feature) => feature.on === on && isChosen(feature, through));
    for (const feature of chosen('nothing')) await inSession(through, [feature]);
    await inSession(through, chosen('graph'));
  }
}

for (const scale of SCALES) await measureScale(scale);
await neo4j?.stop();

const figure = (number) => number.toLocaleString('en-US', { maximumSignificantDigits: 3 });
printTable(
  ['Feature', 'Small; large', 'Through', 'ms', 'CPU ms', 'Peak MB', 'Growth'],
  FEATURES.flatMap(({ name, size: [count, unit] }) =>
    Object.keys(INTERFACES)
      .filter((through) => results.get(`${name}, ${through}`)?.length === SCALES.length)
      .map((through, line) => {
        const runs = results.get(`${name}, ${through}`);
        const both = (key, factor) => runs.map((run) => figure(factor * run[key])).join('; ');
        const heading = line === 0 ? [name, `${SCALES.map((scale) => scale * count).join('; ')} ${unit}`] : ['', ''];
        const growth = `${(runs.at(-1).seconds / runs[0].seconds).toFixed(1)}×`;
        return [...heading, through, both('seconds', 1000), both('cpu', 1000), both('megabytes', 1), growth];
      }),
  ),
);
