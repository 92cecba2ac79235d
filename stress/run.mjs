// `npm run stress -- [PART…] [--short] [--store sqlite|neo4j] [--seed N]`. It exits with 1 if any check fails.
// A run starts its own servers on free ports, so several can go side by side.
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Deployment, STORES } from '../bench/deployment.mjs';
import { scratchFolder } from '../bench/measure.mjs';
import { Program, QUICK_JVM } from '../bench/program.mjs';
import { audit } from './audit.mjs';
import { damage } from './damage.mjs';
import { kills } from './kills.mjs';
import { load } from './load.mjs';

/** In the order of running. `kills` needs an empty graph. */
const PARTS = { kills, audit, load, damage };
const FORMS = {
  full: { documents: 300, kills: 100, outages: 4, loadSeconds: 600, damagedFiles: 1000 },
  short: { documents: 30, kills: 5, outages: 1, loadSeconds: 8, damagedFiles: 25 },
};
const READERS = 2;
const LOG_LINES_SHOWN = 10;

const { values: options, positionals: chosen } = parseArgs({
  allowPositionals: true,
  options: {
    short: { type: 'boolean' },
    store: { type: 'string', multiple: true, default: Object.keys(STORES) },
    seed: { type: 'string', default: '1' },
  },
});
const unknown = [...chosen.filter((part) => !PARTS[part]), ...options.store.filter((store) => !STORES[store])];
if (unknown.length > 0 || !/^\d+$/.test(options.seed)) {
  const [parts, stores] = [PARTS, STORES].map((names) => Object.keys(names).join('|'));
  console.error(`Usage: npm run stress -- [${parts}]… [--short] [--store ${stores}] [--seed NUMBER]`);
  process.exit(2);
}
const scratch = scratchFolder();
const settings = { ...FORMS[options.short ? 'short' : 'full'], seed: Number(options.seed) };

/** A part gives a `report` in Markdown, and its `faults`. Returns whether all passed. */
async function stress(store) {
  const tell = (message) => console.error(`${STORES[store]}: ${message}`);
  const program = new Program({ environment: QUICK_JVM });
  const deployment = await Deployment.start(store, program, join(scratch, store), ['--jobs', READERS]);
  if (store === 'neo4j') for (let count = 0; count < READERS; count++) deployment.startWorker();
  let passed = true;
  for (const [name, part] of Object.entries(PARTS).filter(([name]) => chosen.length === 0 || chosen.includes(name))) {
    const start = performance.now();
    const { report, faults } = await part(deployment, { ...settings, tell });
    const seconds = ((performance.now() - start) / 1000).toFixed(0);
    console.log(
      `\n## ${STORES[store]}, ${name}: ${faults.length > 0 ? 'FAILED' : 'passed'} in ${seconds} s\n\n${report}`,
    );
    for (const fault of faults) console.log(`\nFAULT: ${fault}`);
    if (faults.length === 0) continue;
    passed = false;
    const lines = [deployment.api, ...deployment.workers].flatMap(({ stderr }) => stderr.split('\n'));
    lines
      .filter((line) => line && !line.includes('"level":"info"'))
      .slice(-LOG_LINES_SHOWN)
      .forEach(tell);
  }
  await deployment.stop();
  return passed;
}

console.log(`The ${options.short ? 'short' : 'full'} form, with seed ${settings.seed}`);
const outcomes = await Promise.all(
  options.store.map((store) => stress(store).catch((error) => console.error(STORES[store], error))),
);
// A store whose run broke off has left its servers running. They end with this process.
process.exit(outcomes.every(Boolean) ? 0 : 1);
