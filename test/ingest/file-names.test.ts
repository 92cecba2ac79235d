import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodeFileName, displayNameOf, toFsPath } from '../../src/ingest/file-names.js';
import { findDocuments, identify } from '../../src/pipeline/files.js';
import { verifiedBytes } from '../../src/pipeline/originals.js';
import { pdf, readFile, scratchFolder, text, wordsOf } from './formats/fixtures.js';

const { folder } = scratchFolder();
/** Other systems refuse to make such a name. */
const onLinux = process.platform === 'linux' ? test : test.skip;
const inLatin1 = (name) => Buffer.concat([Buffer.from(`${folder}/`), Buffer.from(name, 'latin1')]);

onLinux('any file name survives decoding and encoding', () =>
  fc.assert(
    fc.property(fc.uint8Array(), (bytes) => Buffer.from(toFsPath(decodeFileName(Buffer.from(bytes)))).equals(bytes)),
    { seed: 1 },
  ),
);

onLinux('files whose names are not UTF-8 are read, in a folder or named on the command line', async () => {
  mkdirSync(inLatin1('Büro'));
  writeFileSync(inLatin1('Büro/reçu.pdf'), pdf(text('first', 50, 700)));
  writeFileSync(inLatin1('Büro/reéu.pdf'), pdf(text('second', 50, 700)));
  writeFileSync(inLatin1('Büro/ü.txt'), 'third');

  for (const given of [[folder], ['re\ufffdu.pdf', '\ufffd.txt'].map((name) => join(folder, 'B\ufffdro', name))]) {
    const { files } = await findDocuments(given);
    expect(files.map(displayNameOf)).toEqual(['re\ufffdu.pdf', 're\ufffdu.pdf', '\ufffd.txt']);
    const pages = await Promise.all(files.map((file) => readFile(file)));
    expect(pages.flat().flatMap(wordsOf)).toEqual(['first', 'second', 'third']);
    expect(String((await verifiedBytes(await identify(files[2])).next()).value)).toBe('third');
  }
});
