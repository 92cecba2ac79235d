import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT } from '../checkout.mjs';

const QUIETLY = ['--no-audit', '--no-fund'];
const KILOBYTES_IN_MB = 1024;

/** A clone of the last commit, built and packed. It is also what the installations are compared with. */
export async function freshCheckout(stranger) {
  const root = join(stranger.folder, 'checkout');
  execFileSync('git', ['clone', '--quiet', '--depth=1', pathToFileURL(ROOT).href, root], { stdio: 'pipe' });
  stranger.receive(root);
  const installing = await stranger.run('npm', ['ci', ...QUIETLY], root);
  const packing = await stranger.run('npm', ['pack', '--json', '--pack-destination', stranger.folder], root);
  const builds = (installing.stderr + packing.stderr).match(/^Building Factloom$/gm);
  assert.equal(builds?.length, 1, '`npm ci` and `npm pack` together must build once');
  const tarball = join(stranger.folder, Object.values(JSON.parse(packing.stdout))[0].filename);
  return {
    root,
    tarball,
    program: join(root, 'dist/cli/main.js'),
    commit: await stranger.output('git', ['rev-parse', '--short', 'HEAD'], root),
    tarballMegabytes: Math.round(statSync(tarball).size / 1024 / KILOBYTES_IN_MB),
  };
}

async function newProject(stranger, name) {
  const project = await stranger.newFolder(name);
  await stranger.run('npm', ['init', '--yes'], project);
  return project;
}

async function described(stranger, project, modules, program) {
  const kilobytes = parseInt(await stranger.output('du', ['-sk', modules]));
  return { project, program, root: join(modules, 'factloom'), megabytes: Math.round(kilobytes / KILOBYTES_IN_MB) };
}

async function intoProject(stranger, name, ...args) {
  const project = await newProject(stranger, name);
  await stranger.run('npm', ['install', ...QUIETLY, ...args], project);
  const modules = join(project, 'node_modules');
  return described(stranger, project, modules, join(modules, '.bin/factloom'));
}

/** Each gives the `project` folder to work in, the `program`, the package's `root` and its size with its dependencies. */
export const FORMS = {
  tarball: (stranger, { tarball }) => intoProject(stranger, 'from-tarball', tarball),

  /** Read-only, as an installation by root is to other users, and with no install script run. */
  async global(stranger, { tarball }) {
    const prefix = await stranger.newFolder('prefix');
    await stranger.run('npm', ['install', '--global', '--prefix', prefix, '--ignore-scripts', ...QUIETLY, tarball]);
    await stranger.run('chmod', ['-R', 'a-w', prefix]);
    const [project, modules] = [await newProject(stranger, 'from-global'), join(prefix, 'lib/node_modules')];
    await stranger.run('ln', ['-s', modules, 'node_modules'], project);
    return described(stranger, project, modules, join(prefix, 'bin/factloom'));
  },

  git: (stranger, { root }) => intoProject(stranger, 'from-git', '--allow-git=root', `git+file://${root}`),
};
