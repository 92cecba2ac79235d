// The stress tests. They exit with 1 if any check fails.
//
//   npm run stress -- [PART…] [--short] [--store sqlite|neo4j] [--seed N] [--leak KB]
//
// The stores run at the same time. Each has its own servers, ports and folder, so several commands can run at once too.
// --leak makes the API keep so many kB for each request, to show that `load` then fails.
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Deployment } from '../bench/harness/deployment.js';
import { scratchFolder } from '../bench/harness/files.js';
import { type Store, STORES, storesNamed } from '../bench/harness/measure.js';
import { Program, QUICK_JVM } from '../bench/harness/program.js';
import { audit } from './audit.js';
import { damage } from './damage.js';
import { kills } from './kills.js';
import { load } from './load.js';
import { probeEnvironment } from './memory-watch.js';
import type { Form, Part } from './part.js';

/** In the order of running. `kills` needs an empty graph. */
const PARTS: Record<string, Part> = { kills, audit, load, damage };
const FORMS: Record<'full' | 'short', Form> = {
  full: {
    documents: 300,
    kills: 100,
    outages: 4,
    loadSeconds: 600,
    loadRounds: 20,
    // 1 MB a minute is less than 1 kB a request. Resident memory drifts by some 20 MB without any leak.
    mostGrowth: { live: 1, resident: 5 },
    damagedFiles: 1000,
  },
  short: {
    documents: 30,
    kills: 5,
    outages: 1,
    loadSeconds: 8,
    loadRounds: 5,
    // The processes are still warming up, so only a gross leak stands out: about 100 kB a request.
    mostGrowth: { live: 100, resident: Infinity },
    damagedFiles: 25,
  },
};
const READERS = 2;
const LOG_LINES_SHOWN = 10;

const { values: options, positionals: chosen } = parseArgs({
  allowPositionals: true,
  options: {
    short: { type: 'boolean' },
    store: { type: 'string', multiple: true, default: Object.keys(STORES) },
    seed: { type: 'string', default: '1' },
    leak: { type: 'string', default: '0' },
  },
});
const stores = storesNamed(options.store);
if (chosen.some((part) => !PARTS[part]) || ![options.seed, options.leak].every((text) => /^\d+$/.test(text))) {
  const parts = Object.keys(PARTS).join('|');
  console.error(`Usage: npm run stress -- [${parts}]… [--short] [--store sqlite|neo4j] [--seed NUMBER] [--leak KB]`);
  process.exit(2);
}
const scratch = scratchFolder();
const settings = { ...FORMS[options.short ? 'short' : 'full'], seed: Number(options.seed) };

/** Returns whether all parts passed. */
async function stress(store: Store) {
  const log = (message: string) => console.error(`${STORES[store]}: ${message}`);
  const folder = join(scratch, store);
  const program = new Program({ environment: { ...QUICK_JVM, ...probeEnvironment(folder, Number(options.leak)) } });
  const deployment = await Deployment.start(store, program, folder, ['--jobs', READERS]);
  if (store === 'neo4j') for (let count = 0; count < READERS; count++) deployment.startWorker();
  let passed = true;
  for (const [name, part] of Object.entries(PARTS).filter(([name]) => chosen.length === 0 || chosen.includes(name))) {
    const start = performance.now();
    const { report, faults } = await part(deployment, { ...settings, log });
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
      .forEach(log);
  }
  await deployment.stop();
  return passed;
}

console.log(`The ${options.short ? 'short' : 'full'} form, with seed ${settings.seed}`);
if (Number(options.leak) > 0) console.log(`A leak of ${options.leak} kB a request is planted in the API.`);
const outcomes = await Promise.all(
  stores.map((store) => stress(store).catch((error) => console.error(STORES[store], error))),
);
// A store whose run broke off has left its servers running. They end with this process.
process.exit(outcomes.every(Boolean) ? 0 : 1);
