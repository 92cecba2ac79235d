import { expect, test } from '@jest/globals';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { describeLoadFailure } from '../../src/domain/native-modules.js';
import { packagePath } from '../../src/domain/package-path.js';
import { asPicture, scratchFolder } from '../ingest/formats/fixtures.js';

const { folder, write } = scratchFolder();
const page = write(
  'page.png',
  await asPicture({ width: 8, height: 8, pixels: Buffer.alloc(64) })
    .png()
    .toBuffer(),
);

test.each([
  ['onnxruntime', ['extract', page]],
  ['sharp', ['extract', page]],
  ['libsql', ['ingest', '--data', join(folder, 'data'), page]],
])('%s that cannot be loaded is TOOL_MISSING, and is not blamed on the file', (name, command) => {
  // The system's loader is handed a file that is no library, so that the error is Node's own.
  const hook = write(
    `${name}.cjs`,
    `const { dlopen } = process;
    process.dlopen = (module, file) => dlopen(module, file.includes('${name}') ? __filename : file);`,
  );
  const env = { ...process.env, NODE_OPTIONS: `--require ${JSON.stringify(hook)}` };
  const { status, stderr } = spawnSync(process.execPath, [packagePath('dist/cli/main.js'), ...command], { env });
  expect([status, String(stderr)]).toEqual([1, expect.stringMatching(/TOOL_MISSING: The native part of .* again/)]);
});

test('on Windows the remedy is the Visual C++ runtime', () => {
  const error = Object.assign(new Error('The specified module could not be found.\r\nonnxruntime_binding.node'), {
    code: 'ERR_DLOPEN_FAILED',
  });
  expect(describeLoadFailure(error, 'win32')).toMatch(/onnxruntime .* Visual C\+\+ Redistributable/);
  expect(describeLoadFailure(new Error('onnxruntime: bad model'), 'win32')).toBeUndefined();
});
