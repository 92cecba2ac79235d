import type { Command } from 'commander';
import { dataOption } from '../options.js';
import { describeNeo4j, startNeo4j } from '../../server/stores.js';
import { printLine } from '../terminal.js';

export function registerNeo4j(program: Command): void {
  const neo4j = program.command('neo4j').description('run a local Neo4j with Neo4j Browser; needs Java and Maven');
  neo4j
    .command('start')
    .description('fetch Neo4j if need be, start it on this machine only, and print the address of its Browser')
    .addOption(dataOption())
    .action(async ({ data }: { data: string }) => {
      for (const line of describeNeo4j(await startNeo4j(data), data)) await printLine(line);
    });
  neo4j
    .command('stop')
    .description('stop it; its graph stays in the data folder')
    .addOption(dataOption())
    .action(async ({ data }: { data: string }) => {
      const { stopLocalNeo4j } = await import('../../graph/neo4j/local/local-neo4j.js');
      await printLine((await stopLocalNeo4j(data)) ? 'Neo4j has stopped.' : `No Neo4j is running for ${data}.`);
    });
}
