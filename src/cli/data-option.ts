import { Option } from 'commander';

export const dataOption = (): Option =>
  new Option('--data <folder>', 'the folder for the embedded graph, the originals and trained classes')
    .env('FACTLOOM_DATA')
    .default('.factloom');
