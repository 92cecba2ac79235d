import { Command } from 'commander';
import { filesIn } from './pages.js';

const modules = [];
for (const file of filesIn('src/cli/commands', '.ts')) modules.push(await import(`../../${file}`));
const registrars = modules.flatMap(Object.entries).filter(([name]) => name.startsWith('register'));

function disarm(command) {
  if (command.commands.length === 0) command.action(() => undefined);
  command.commands.forEach(disarm);
}

/** Gives arguments to the program's own parser, which throws if it refuses them. No command is run. */
export function parseCommandLine(args: string[]): void {
  const silently = { writeOut: () => undefined, writeErr: () => undefined };
  const program = new Command('factloom').version('any').exitOverride().configureOutput(silently);
  for (const [, register] of registrars) register(program);
  disarm(program);
  try {
    program.parse(args, { from: 'user' });
  } catch (error) {
    // --help and --version also end by throwing.
    if (error.exitCode !== 0) throw new Error(`factloom ${args.join(' ')}: ${error.message}`, { cause: error });
  }
}
