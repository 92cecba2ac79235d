import { describe } from '@jest/globals';
import { spawnSync } from 'node:child_process';

/** Skips a suite, and says so, where one of the programs is missing. In CI that is a failure. */
export function describeWith(programs: string[], name: string, suite: () => void): void {
  const missing = programs.filter((program) => spawnSync(program, ['--version']).error);
  if (missing.length === 0) return describe(name, suite);
  if (process.env.CI) throw new Error(`${missing.join(' and ')} must be installed.`);
  console.warn(`Skipped "${name}": it needs ${missing.join(' and ')}.`);
  describe.skip(name, suite);
}
