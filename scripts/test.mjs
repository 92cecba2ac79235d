// `npm test`. The tests need dist/ as well, because the workers and the CLI run from there.
import { spawnSync } from 'node:child_process';
import { ROOT } from './prepare-checkout.mjs';

const flags = ['--experimental-vm-modules', '--no-warnings'];
const jest = [...flags, 'node_modules/jest/bin/jest.js', ...process.argv.slice(2)];
process.exitCode = spawnSync(process.execPath, jest, { cwd: ROOT, stdio: 'inherit' }).status ?? 1;
