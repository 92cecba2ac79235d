import { Option } from 'commander';
import { positive } from './reading-options.js';

export interface QueryTimeoutOption {
  queryTimeout?: number;
}

export const queryTimeoutOption = (): Option =>
  new Option('--query-timeout <seconds>', 'the time that one query may take (default: 30)').argParser(positive);
