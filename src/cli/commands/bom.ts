import { type Command, InvalidArgumentError } from 'commander';
import type { BomOptions } from '../annotate-bom.js';
import { queryTimeoutOption, withStoreOptions } from '../options.js';

function encoding(label: string): string {
  try {
    return new TextDecoder(label).encoding;
  } catch {
    throw new InvalidArgumentError('Give an encoding’s name, such as windows-1251, gbk or shift_jis.');
  }
}

export function registerBom(program: Command): void {
  const command = program
    .command('bom')
    .description('add each part’s maker, package, datasheet and main figures to a bill of materials')
    .argument('<file>', 'a CSV file, as KiCad or a spreadsheet saves it')
    .option('--column <name>', 'the heading or the number of the column of part numbers (default: by the headings)')
    .option('-o, --output <file>', 'the CSV file to write (default: standard output)')
    .option('--encoding <name>', 'that of a file which is not Unicode', encoding, 'windows-1252')
    .addOption(queryTimeoutOption());
  withStoreOptions(command).action(async (file: string, options: BomOptions) =>
    (await import('../annotate-bom.js')).annotateBom(file, options),
  );
}
