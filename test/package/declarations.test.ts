import { expect, test } from '@jest/globals';
import typescript from 'typescript';
import { packagePath } from '../../src/domain/package-path.js';

test("the library's declarations compile in a project without @types/node", () => {
  const options = {
    strict: true,
    exactOptionalPropertyTypes: true,
    module: typescript.ModuleKind.NodeNext,
    target: typescript.ScriptTarget.ES2022,
    types: [],
    skipDefaultLibCheck: true,
  };
  // This checkout has @types/node, which a dependency's declarations could pull in, so the compiler must not see it.
  const host = typescript.createCompilerHost(options);
  host.fileExists = (path) => !path.includes('/node_modules/@types/') && typescript.sys.fileExists(path);
  const program = typescript.createProgram([packagePath('dist/index.d.ts')], options, host);
  expect(typescript.formatDiagnostics(typescript.getPreEmitDiagnostics(program), host)).toBe('');
});
