import { describe } from '@jest/globals';
import { spawnSync } from 'node:child_process';

/** Skips a suite, and says so, where the machine is `lacking` something. In CI that is a failure. */
export function describeUnless(lacking: string | undefined, name: string, suite: () => void): void {
  if (!lacking) return describe(name, suite);
  if (process.env.CI) throw new Error(`"${name}" needs ${lacking}.`);
  console.warn(`Skipped "${name}": it needs ${lacking}.`);
  describe.skip(name, suite);
}

export const describeWith = (programs: string[], name: string, suite: () => void): void =>
  describeUnless(programs.filter((program) => spawnSync(program, ['--version']).error).join(' and '), name, suite);
