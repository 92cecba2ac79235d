// Installs the last commit in each way that a user can, uses each installation, and prints a table.
// npm run check-install [-- FORM…] [--skip-neo4j]. It needs a POSIX shell, git and npm's registry; Neo4j needs Java and Maven.
import { parseArgs } from 'node:util';
import { FORMS, freshCheckout } from './install-check/forms.mjs';
import { NewUser } from './install-check/new-user.mjs';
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

/** Runs a step, and returns its cell of the table: the step's own summary, "ok" or "FAILED". */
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

async function check(form, user, checkout) {
  let installation;
  const cells = {
    install: await attempt(`${form}: install`, async () => {
      installation = await FORMS[form](user, checkout);
      return `ok, ${installation.megabytes} MB`;
    }),
  };
  for (const [name, use] of installation ? uses : []) {
    cells[name] = await attempt(`${form}: ${name}`, () => use({ user, checkout, installation }));
  }
  return cells;
}

const user = new NewUser();
try {
  console.error(`Cloning, building and packing in ${user.folder}…`);
  const checkout = await freshCheckout(user);
  const table = {};
  for (const form of forms) table[form] = await check(form, user, checkout);
  const [userName, npm] = [await user.output('id', ['-un']), await user.output('npm', ['--version'])];
  console.log(`Commit ${checkout.commit}, as ${userName}, with Node ${process.versions.node} and npm ${npm}.`);
  console.log(`The checkout was built once, and its tarball has ${checkout.tarballMegabytes} MB.`);
  console.table(table);
} finally {
  await user.cleanUp();
}
