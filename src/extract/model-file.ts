import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { DocumentClass } from '../domain/document-class.js';
import { packagePath } from '../domain/package-path.js';
import type { NtnShape } from '../ml/ntn.js';
import type { Scorer } from '../ml/scorer.js';
import { arraysOfScorer, readArrayFile, scorerFrom, writeArrayFile } from './array-file.js';
import type { Calibration } from './calibration.js';
import type { Tally } from './figures.js';
import type { Profile } from './profile.js';

/** A class as it was when it was trained, with all that was learned about it. It holds no example's text. */
export interface ClassModel {
  documentClass: DocumentClass;
  scorer: Scorer;
  calibration: Calibration;
  /** It comes from the pre-trained network, and is recognised by its definition and its profiles. */
  taught?: boolean;
  /** One for each set of examples that it has learned from. */
  profiles?: Profile[];
  /** How it fared on each of its examples while that was held out, by the example's id. */
  validated?: Record<string, Tally>;
}

const FILE_NAME = 'model.ntn';

/** Writes `<folder>/<class>/model.ntn`, and returns its path. */
export function writeModel(folder: string, { scorer, ...header }: ClassModel): string {
  const path = join(folder, header.documentClass.name, FILE_NAME);
  writeArrayFile(path, { ...header, shape: scorer.ntn.shape }, arraysOfScorer(scorer));
  return path;
}

export function readModel(path: string): ClassModel {
  const { header, arrays } = readArrayFile<Omit<ClassModel, 'scorer'> & { shape: NtnShape }>(path);
  const { shape, ...model } = header;
  return { ...model, scorer: scorerFrom(shape, arrays) };
}

/** A class's model in a folder of classes; by default, the shipped one. */
export function modelNamed(name: string, folder = packagePath('models')): ClassModel | undefined {
  const path = join(folder, name, FILE_NAME);
  return existsSync(path) ? readModel(path) : undefined;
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
