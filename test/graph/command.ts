import { afterAll } from '@jest/globals';
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packagePath } from '../../src/domain/package-path.js';

/** Runs the built program, apart from any Neo4j or data folder that the developer's environment names. */
export const factloom = (
  args: string[],
  env: object = {},
): Promise<{ status: unknown; stdout: string; stderr: string }> =>
  new Promise((resolve) => {
    const options = { env: { ...process.env, NEO4J_URI: '', NEO4J_USERNAME: '', NEO4J_PASSWORD: '', ...env } };
    execFile(process.execPath, [packagePath('dist/cli/main.js'), ...args], options, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    );
  });

/** Its name has a space and an accent, as people's folders do. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'factloom données '));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

const pathsIn = (folder: string): string[] => readdirSync(folder, { recursive: true }) as string[];

/** The hash of every file below a folder. */
export const contentsOf = (folder: string): Record<string, string> =>
  Object.fromEntries(
    pathsIn(folder)
      .filter((path) => statSync(join(folder, path)).isFile())
      .map((path) => [
        path,
        createHash('sha256')
          .update(readFileSync(join(folder, path)))
          .digest('hex'),
      ]),
  );

/** Whatever in a folder, itself included, gives any right to others than its owner. */
export const sharedFiles = (folder: string): string[] =>
  ['.', ...pathsIn(folder)].filter(
    (path) => (statSync(join(folder, path), { throwIfNoEntry: false })?.mode ?? 0) & 0o077,
  );
