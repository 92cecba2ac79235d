// `npm run bench -- CORPUS [NAME…]`: the speed benchmarks, one after another. Run nothing else beside them.
import { spawnSync } from 'node:child_process';
import { cpus } from 'node:os';
import { join, resolve } from 'node:path';
import { ROOT } from '../scripts/prepare-checkout.mjs';

const [given = '../shared/corpus', ...chosen] = process.argv.slice(2);
const corpus = resolve(process.env.INIT_CWD ?? '.', given);
const BENCHMARKS = {
  scans: [corpus],
  digital: [corpus],
  'table-speed': [corpus],
  'office-xml': [corpus],
  'linking-speed': [],
  memory: [corpus],
  formats: [corpus],
  graph: [],
  writes: [corpus],
  features: [corpus],
  'scale-out': [corpus],
  busy: [corpus],
};

console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.versions.node}`);
for (const name of chosen.length ? chosen : Object.keys(BENCHMARKS)) {
  if (!BENCHMARKS[name]) throw new Error(`There is no benchmark "${name}". Use ${Object.keys(BENCHMARKS).join(', ')}.`);
  console.log(`\n## ${name}\n`);
  const { status } = spawnSync(process.execPath, [join(ROOT, `bench/${name}.mjs`), ...BENCHMARKS[name]], {
    stdio: 'inherit',
  });
  if (status !== 0) process.exitCode = 1;
}
