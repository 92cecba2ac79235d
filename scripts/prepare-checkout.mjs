// On import, brings a checkout up to date with nothing but Node and npm. An installed package has no src/ and needs neither step.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

const changedAt = (path) => statSync(join(ROOT, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

function npm(command) {
  console.error(`npm ${command}`);
  // Windows starts npm through a shell only. Its output joins ours on standard error.
  const { status } = spawnSync(`npm ${command}`, { cwd: ROOT, shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

if (existsSync(join(ROOT, 'src'))) {
  if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) {
    npm('install --no-save --include=dev --no-audit --no-fund');
  }
  const sources = ['src', 'web'].flatMap((folder) =>
    ['.', ...readdirSync(join(ROOT, folder), { recursive: true })].map((name) => join(folder, name)),
  );
  if (changedAt('dist/.built') < Math.max(...[...sources, 'tsconfig.json'].map(changedAt))) {
    npm('run build');
    writeFileSync(join(ROOT, 'dist/.built'), '');
  }
}
