// Installs the last commit in each way that a user can, uses each installation, and prints a table.
// npm run check-install [-- FORM…] [--skip-neo4j]. It needs a POSIX shell, git and npm's registry; Neo4j needs Java and Maven.
import { parseArgs } from 'node:util';
import { FORMS, freshCheckout } from './install-check/forms.mjs';
import { Stranger } from './install-check/stranger.mjs';
import { USES } from './install-check/uses.mjs';

const { values, positionals } = parseArgs({ allowPositionals: true, options: { 'skip-neo4j': { type: 'boolean' } } });
const forms = positionals.length > 0 ? positionals : Object.keys(FORMS);
if (forms.some((form) => !FORMS[form])) {
  console.error(`The forms are: ${Object.keys(FORMS).join(', ')}.`);
  process.exit(1);
}
const uses = Object.entries(USES).filter(([name]) => !(values['skip-neo4j'] && name === 'neo4j start'));

// Ctrl+C ends the running step, whose own clean-up stops its servers, and the folder is still removed.
const interruption = new AbortController();
process.once('SIGINT', () => interruption.abort());

/** The cell of the table: what the step says of itself, or that it failed. */
async function attempt(title, step) {
  interruption.signal.throwIfAborted();
  console.error(`${title}…`);
  try {
    return (await step()) ?? 'ok';
  } catch (error) {
    console.error(error);
    process.exitCode = 1;
    return 'FAILED';
  }
}

async function check(form, stranger, checkout) {
  let installation;
  const cells = {
    install: await attempt(`${form}: install`, async () => {
      installation = await FORMS[form](stranger, checkout);
      return `ok, ${installation.megabytes} MB`;
    }),
  };
  for (const [name, use] of installation ? uses : []) {
    cells[name] = await attempt(`${form}: ${name}`, () => use({ stranger, checkout, installation }));
  }
  return cells;
}

const stranger = new Stranger();
try {
  console.error(`Cloning, building and packing in ${stranger.folder}…`);
  const checkout = await freshCheckout(stranger);
  const table = {};
  for (const form of forms) table[form] = await check(form, stranger, checkout);
  const [user, npm] = [await stranger.output('id', ['-un']), await stranger.output('npm', ['--version'])];
  console.log(`Commit ${checkout.commit}, as ${user}, with Node ${process.versions.node} and npm ${npm}.`);
  console.log(`The checkout was built once, and its tarball has ${checkout.tarballMegabytes} MB.`);
  console.table(table);
} finally {
  await stranger.leave();
}
