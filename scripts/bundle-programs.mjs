// Replaces the entry module of each program in dist/ by a bundle of Factloom's own code. Node takes about half a
// millisecond to find and link a module, and a program has hundreds. Dependencies and the library stay as they are.
import { basename, dirname, isAbsolute, join } from 'node:path';
import { build } from 'rolldown';
import { ROOT } from './checkout.mjs';

const PROGRAMS = ['cli/main', 'cli/own-worker-process', 'pipeline/worker'];

for (const program of PROGRAMS) {
  await build({
    input: join(ROOT, `dist/${program}.js`),
    platform: 'node',
    external: (id) => !id.startsWith('.') && !isAbsolute(id),
    // packagePath counts on being two folders below the root.
    output: {
      dir: join(ROOT, 'dist', dirname(program)),
      chunkFileNames: `${basename(program)}.[name].js`,
      comments: false,
    },
  });
}
