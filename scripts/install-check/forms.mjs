import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT } from '../checkout.mjs';

const QUIETLY = ['--no-audit', '--no-fund'];
const KILOBYTES_IN_MB = 1024;

/** A clone of the last commit, built and packed. It is also what the installations are compared with. */
export async function freshCheckout(user) {
  const root = join(user.folder, 'checkout');
  execFileSync('git', ['clone', '--quiet', '--depth=1', pathToFileURL(ROOT).href, root], { stdio: 'pipe' });
  user.takeOwnership(root);
  const installing = await user.run('npm', ['ci', ...QUIETLY], root);
  const packing = await user.run('npm', ['pack', '--json', '--pack-destination', user.folder], root);
  const builds = (installing.stderr + packing.stderr).match(/^Building Factloom$/gm);
  assert.equal(builds?.length, 1, '`npm ci` and `npm pack` together must build once');
  const tarball = join(user.folder, Object.values(JSON.parse(packing.stdout))[0].filename);
  return {
    root,
    tarball,
    program: join(root, 'dist/cli/main.js'),
    commit: await user.output('git', ['rev-parse', '--short', 'HEAD'], root),
    tarballMegabytes: Math.round(statSync(tarball).size / 1024 / KILOBYTES_IN_MB),
  };
}

async function newProject(user, name) {
  const project = await user.newFolder(name);
  await user.run('npm', ['init', '--yes'], project);
  return project;
}

async function describeInstallation(user, project, modules, program) {
  const kilobytes = parseInt(await user.output('du', ['-sk', modules]));
  return { project, program, root: join(modules, 'factloom'), megabytes: Math.round(kilobytes / KILOBYTES_IN_MB) };
}

async function intoProject(user, name, ...args) {
  const project = await newProject(user, name);
  await user.run('npm', ['install', ...QUIETLY, ...args], project);
  const modules = join(project, 'node_modules');
  return describeInstallation(user, project, modules, join(modules, '.bin/factloom'));
}

/**
 * The ways to install. Each returns the `project` folder to work in, the `program`, the package's `root` and its size
 * with dependencies.
 */
export const FORMS = {
  tarball: (user, { tarball }) => intoProject(user, 'from-tarball', tarball),

  /** Read-only, as an installation by root is to other users, and with no install script run. */
  async global(user, { tarball }) {
    const prefix = await user.newFolder('prefix');
    await user.run('npm', ['install', '--global', '--prefix', prefix, '--ignore-scripts', ...QUIETLY, tarball]);
    await user.run('chmod', ['-R', 'a-w', prefix]);
    const [project, modules] = [await newProject(user, 'from-global'), join(prefix, 'lib/node_modules')];
    await user.run('ln', ['-s', modules, 'node_modules'], project);
    return describeInstallation(user, project, modules, join(prefix, 'bin/factloom'));
  },

  git: (user, { root }) => intoProject(user, 'from-git', '--allow-git=root', `git+file://${root}`),
};
