// The speed benchmarks, or those that are named, one after another. Run nothing else beside them.
//
//   npm run bench -- all CORPUS [NAME…]
import { spawnSync } from 'node:child_process';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { corpusFolder } from './harness/files.js';

const [corpus, chosen] = [corpusFolder(), process.argv.slice(3)];
/** Each with its arguments. */
const BENCHMARKS: Record<string, string[]> = {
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

console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.versions.node}`);
for (const name of chosen.length ? chosen : Object.keys(BENCHMARKS)) {
  const args = BENCHMARKS[name];
  if (!args) throw new Error(`There is no speed benchmark "${name}". Use ${Object.keys(BENCHMARKS).join(', ')}.`);
  console.log(`\n## ${name}\n`);
  const script = fileURLToPath(new URL(`${name}.js`, import.meta.url));
  if (spawnSync(process.execPath, [script, ...args], { stdio: 'inherit' }).status !== 0) process.exitCode = 1;
}
