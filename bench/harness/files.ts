// The corpus, the labels in bench/labels, and temporary folders.
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packagePath } from '#dist/domain/package-path.js';

export function corpusFolder(): string {
  if (process.argv[2]) return process.argv[2];
  console.error('Give the corpus folder as the first argument.');
  process.exit(1);
}

/** A folder that is removed when the program ends. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'factloom-bench-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

export const filesIn = (folder: string, extension: string) =>
  readdirSync(folder)
    .filter((name) => name.endsWith(extension))
    .sort()
    .map((name) => join(folder, name));

/** Takes `count` items at even intervals, since neighbours in a folder come from one issuer. */
export const spread = <T>(items: readonly T[], count: number) =>
  Array.from({ length: count }, (_, i) => items[Math.floor(((i + 0.5) * items.length) / count)]!);

/** Scanned pages of patents and datasheets. There are 126. */
export const trainingScans = (corpus: string, count: number) =>
  spread(
    ['patents', 'datasheets'].flatMap((set) => filesIn(join(corpus, set, 'train'), '.png')),
    count,
  );

export const readJson = <T>(path: string): T => JSON.parse(readFileSync(path, 'utf8'));
export const readLabels = <T>(name: string) => readJson<T>(packagePath(`bench/labels/${name}.json`));
/** The corpus keeps a document's truth in a JSON file beside it. */
export const truthPathOf = (document: string) => document.replace(/\.\w+$/, '.json');
export const readTruth = <T>(document: string) => readJson<T>(truthPathOf(document));
