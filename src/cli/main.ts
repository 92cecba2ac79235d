#!/usr/bin/env node
import { Command } from 'commander';
import { readFileSync } from 'node:fs';
import { FactloomError, reportOf } from '../domain/errors.js';
import { packagePath } from '../domain/package-path.js';
import { registerEvaluate } from './commands/evaluate.js';
import { registerTrain } from './commands/train.js';
import { registerTrainHandwriting } from './commands/train-handwriting.js';
import { registerExtract } from './commands/extract.js';
import { registerIngest } from './commands/ingest.js';
import { registerBackup } from './commands/backup.js';
import { registerBom } from './commands/bom.js';
import { registerCopy } from './commands/copy.js';
import { registerEmbed } from './commands/embed.js';
import { registerNeo4j } from './commands/neo4j.js';
import { registerExport } from './commands/export.js';
import { registerQuery } from './commands/query.js';
import { registerReextract } from './commands/reextract.js';
import { registerServe } from './commands/serve.js';
import { registerWorker } from './commands/worker.js';
import { fetchClasses } from '../server/file-stores.js';
import { printable } from '../domain/printable.js';

/** Each command imports its implementation only when it runs, which keeps start-up fast. */
const COMMANDS = [
  registerExtract,
  registerIngest,
  registerServe,
  registerWorker,
  registerQuery,
  registerExport,
  registerBom,
  registerTrain,
  registerReextract,
  registerEmbed,
  registerTrainHandwriting,
  registerEvaluate,
  registerCopy,
  registerBackup,
  registerNeo4j,
];

type PackageJson = { version: string; description: string };
const { version, description } = JSON.parse(readFileSync(packagePath('package.json'), 'utf8')) as PackageJson;
const program = new Command('factloom').description(description).version(version).showHelpAfterError('See --help.');
for (const register of COMMANDS) register(program);
program.hook('preAction', async (_, command) => {
  const { data } = command.opts<{ data?: string }>();
  // A worker fetches the classes itself, because it must wait for a bucket that is down instead of failing.
  if (data && command.name() !== 'worker') await fetchClasses(data);
});

// A reader such as `head` may close the pipe once it has enough.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit();
});

try {
  await program.parseAsync();
} catch (error) {
  const report = reportOf(error);
  if (report.code === 'INTERNAL' && !(error instanceof FactloomError)) throw error;
  const message = `${report.code}: ${report.message.split('\n').map(printable).join('\n')}\n`;
  // Flush both streams and exit: a connection to a server that has stopped answering would keep the process alive.
  process.stdout.write('', () => process.stderr.write(message, () => process.exit(1)));
}
