// Brings a checkout up to date with nothing but Node and npm.
import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

const STAMP = 'dist/.built';
const BENCH_STAMP = 'build/.built';
const TSC = 'node_modules/typescript/bin/tsc';
const SOURCE_FOLDERS = ['src', 'web'];
const BUILD_SETTINGS = [
  'tsconfig.json',
  'package-lock.json',
  'schema.graphql',
  'scripts/bundle-programs.mjs',
  'scripts/copy-graphiql.mjs',
];

/**
 * No dependency needs its install script, and without scripts npm does not call `prepare` in turn. The last two flags
 * undo what an outer `npm install --global` or `npm pack --dry-run` passes down through the environment.
 */
const INSTALL =
  'install --no-save --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error --no-global --no-dry-run';

const changedAt = (path) => statSync(join(ROOT, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** The output goes to standard error, which keeps that of `npm pack --json` and `npm start` clean. */
function run(command, args, options) {
  const { status } = spawnSync(command, args, { cwd: ROOT, stdio: ['ignore', 2, 2], ...options });
  if (status !== 0) process.exit(status ?? 1);
}

export const isInstalled = () => changedAt('node_modules/.package-lock.json') >= changedAt('package-lock.json');
export const hasCompiler = () => existsSync(join(ROOT, 'node_modules/typescript'));

/** Whether `stamp` is as new as these files and everything in these folders. */
function isUpToDate(stamp, folders, files) {
  const sources = folders.flatMap((folder) =>
    ['.', ...readdirSync(join(ROOT, folder), { recursive: true })].map((name) => join(folder, name)),
  );
  return changedAt(stamp) >= Math.max(...[...sources, ...files].map(changedAt));
}

/** A build writes every file anew, so an older one is left from a deleted source, and must not be packed. */
function removeOlderThan(folder, time) {
  for (const name of readdirSync(join(ROOT, folder), { recursive: true })) {
    const path = join(ROOT, folder, name);
    const entry = statSync(path);
    if (entry.isFile() && entry.mtimeMs < time) rmSync(path);
  }
}

/** Runs `compile`, which fills the folder of `stamp`, and then writes the stamp. */
function buildStamped(stamp, compile) {
  // The stamp has the time of the start, so that a source which is edited meanwhile still counts as new.
  const begun = `${stamp}-begun`;
  mkdirSync(join(ROOT, dirname(stamp)), { recursive: true });
  rmSync(join(ROOT, stamp), { force: true });
  writeFileSync(join(ROOT, begun), '');
  compile();
  removeOlderThan(dirname(stamp), changedAt(begun));
  renameSync(join(ROOT, begun), join(ROOT, stamp));
}

export function build() {
  console.error('Building Factloom');
  buildStamped(STAMP, () => {
    run(process.execPath, [TSC, '-p', 'tsconfig.json']);
    run(process.execPath, ['scripts/bundle-programs.mjs']);
    run(process.execPath, ['scripts/copy-graphiql.mjs']);
    run(process.execPath, ['node_modules/vite/bin/vite.js', 'build', 'web']);
    // npx and `npm link` make it executable only when they first link it.
    chmodSync(join(ROOT, 'dist/cli/main.js'), 0o755);
  });
}

/** An installed package has no src/, and needs neither step. */
export function bringUpToDate() {
  if (!existsSync(join(ROOT, 'src'))) return;
  if (!isInstalled() || !hasCompiler()) {
    console.error('Installing the dependencies');
    // Windows starts npm through a shell only.
    run(`npm ${INSTALL}`, [], { shell: true });
  }
  if (!isUpToDate(STAMP, SOURCE_FOLDERS, BUILD_SETTINGS)) build();
}

/** Also compiles bench/ and stress/ to build/. It skips their type check, which is slow and which .ci/run does. */
export function bringBenchUpToDate() {
  bringUpToDate();
  if (isUpToDate(BENCH_STAMP, ['bench', 'stress'], ['tsconfig.json'])) return;
  console.error('Building the benchmarks');
  buildStamped(BENCH_STAMP, () => run(process.execPath, [TSC, '-p', 'bench', '--noCheck']));
}
