// `npm run bench -- NAME [ARGUMENT…]` builds what is needed and runs bench/NAME.ts. Without a name it lists them.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { bringBenchUpToDate, ROOT } from './checkout.mjs';

const names = readdirSync(join(ROOT, 'bench')).flatMap((file) => /^[\w-]+(?=\.ts$)/.exec(file) ?? []);
const usage = `Usage: npm run bench -- NAME [ARGUMENT…]
The first lines of bench/NAME.ts say what it measures and takes. The names are: ${names.join(', ')}.`;
const name = process.argv[2];
if (name && !names.includes(name)) {
  console.error(`There is no benchmark "${name}".\n${usage}`);
  process.exit(2);
}

bringBenchUpToDate();
if (name) {
  // npm runs scripts in the package's folder, but paths are meant from where the user stands.
  process.chdir(process.env.INIT_CWD ?? '.');
  const script = join(ROOT, `build/bench/${name}.js`);
  process.argv.splice(1, 2, script);
  await import(pathToFileURL(script));
} else console.log(usage);
