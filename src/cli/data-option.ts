import { Option } from 'commander';
import { join } from 'node:path';

export const dataOption = (): Option =>
  new Option('--data <folder>', 'the folder for the embedded graph, the originals and trained classes')
    .env('FACTLOOM_DATA')
    .default('.factloom');

export const classesFolder = (data: string): string => join(data, 'classes');
