import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { DocumentClass } from '../domain/document-class.js';
import { FactloomError } from '../domain/errors.js';
import { packagePath } from '../domain/package-path.js';
import type { NtnShape } from '../ml/ntn.js';
import type { Scorer } from '../ml/scorer.js';
import type { Calibration } from './calibration.js';

/** A class as it was when it was trained, with all that was learned about it. */
export interface ClassModel {
  documentClass: DocumentClass;
  scorer: Scorer;
  calibration: Calibration;
}

/** Raised whenever the file's layout or the meaning of a feature changes. */
const FORMAT = 1;
const FILE_NAME = 'model.ntn';

interface Header {
  format: number;
  documentClass: DocumentClass;
  calibration: Calibration;
  shape: NtnShape;
  /** The number of 32-bit items in each array that follows: feature hashes, their vectors, label vectors, weights. */
  lengths: number[];
}

/** Writes `<folder>/<class>/model.ntn` in one step: a line of JSON, then little-endian arrays. Returns its path. */
export function writeModel(
  folder: string,
  { documentClass, scorer: { embeddings, ntn }, calibration }: ClassModel,
): string {
  const arrays = [Int32Array.from(embeddings.rows.keys()), embeddings.vectors, ntn.labels, ntn.weights];
  const header: Header = {
    format: FORMAT,
    documentClass,
    calibration,
    shape: ntn.shape,
    lengths: arrays.map((array) => array.length),
  };
  const path = join(folder, documentClass.name, FILE_NAME);
  const draft = `${path}.${randomUUID()}`;
  mkdirSync(join(folder, documentClass.name), { recursive: true, mode: 0o700 });
  writeFileSync(
    draft,
    Buffer.concat([Buffer.from(`${JSON.stringify(header)}\n`), ...arrays.map((array) => Buffer.from(array.buffer))]),
  );
  renameSync(draft, path);
  return path;
}

export function readModel(path: string): ClassModel {
  const refusal = (cause: string): FactloomError => new FactloomError('INVALID_MODEL', `The model ${path} ${cause}.`);
  const damaged = 'is damaged. Train its class again, or delete it';
  const bytes = readFileSync(path);
  let offset = bytes.indexOf('\n') + 1;
  let header: Header;
  try {
    header = JSON.parse(bytes.toString('utf8', 0, offset)) as Header;
  } catch {
    throw refusal(damaged);
  }
  if (header.format !== FORMAT)
    throw refusal(`has format ${header.format}, and this Factloom reads ${FORMAT}. Upgrade Factloom`);
  const [hashes, vectors, labels, weights] = header.lengths.map(
    (length) => new Uint8Array(bytes.subarray(offset, (offset += 4 * length))).buffer,
  );
  if (offset !== bytes.length) throw refusal(damaged);
  const { documentClass, calibration, shape } = header;
  const rows = new Map<number, number>();
  new Int32Array(hashes!).forEach((hash, row) => rows.set(hash, row));
  const embeddings = { size: shape.valueSize, rows, vectors: new Float32Array(vectors!) };
  return {
    documentClass,
    calibration,
    scorer: { embeddings, ntn: { shape, labels: new Float32Array(labels!), weights: new Float32Array(weights!) } },
  };
}

/** The shipped classes and those trained into `classesFolder`, which replace shipped ones of the same name. */
export function loadModels(classesFolder?: string): ClassModel[] {
  const paths = new Map<string, string>();
  for (const folder of [packagePath('models'), classesFolder]) {
    if (folder === undefined || !existsSync(folder)) continue;
    for (const name of readdirSync(folder).sort())
      if (existsSync(join(folder, name, FILE_NAME))) paths.set(name, join(folder, name, FILE_NAME));
  }
  return [...paths.values()].map(readModel);
}

export const loadClasses = (classesFolder?: string): DocumentClass[] =>
  loadModels(classesFolder).map((model) => model.documentClass);
