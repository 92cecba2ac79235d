import { afterAll } from '@jest/globals';
import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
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
