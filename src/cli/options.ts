import { type Command, InvalidArgumentError, Option } from 'commander';

export const wholeNumber =
  (min: number) =>
  (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) >= min) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${min}.`);
  };

export function positive(text: string): number {
  if (Number(text) > 0) return Number(text);
  throw new InvalidArgumentError('Give a number above 0.');
}

export const dataOption = (): Option =>
  new Option('--data <folder>', 'the folder for the embedded graph, the originals and trained classes')
    .env('FACTLOOM_DATA')
    .default('.factloom');

export const withStoreOptions = (command: Command): Command =>
  command
    .addOption(dataOption())
    .option('--neo4j', 'use the local Neo4j, and start it if need be (NEO4J_URI selects any other server)');

export const queryTimeoutOption = (): Option =>
  new Option('--query-timeout <seconds>', 'the time that one query may take (default: 30)').argParser(positive);
