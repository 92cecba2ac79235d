// `npm start`: serves the samples from a demo data folder, or the user's own documents from the usual one.
import { join } from 'node:path';
import { ROOT } from './prepare-checkout.mjs';

// npm runs scripts in the package's folder, but paths are meant from where the user stands.
process.chdir(process.env.INIT_CWD ?? '.');
const given = process.argv.slice(2);
const takesValue = (argument = '') => /^(?:--[^=]+|-\w)$/.test(argument) && argument !== '--neo4j';
const demo = given.every((argument, index) => argument.startsWith('-') || takesValue(given[index - 1]));

if (demo && process.env.NEO4J_URI) {
  console.error('The demo leaves NEO4J_URI aside, so that its invented documents stay out of your graph.');
  delete process.env.NEO4J_URI;
}
process.argv.splice(2, 0, 'serve', ...(demo ? [join(ROOT, 'samples'), '--data', join(ROOT, '.factloom-demo')] : []));
await import('../dist/cli/main.js');
