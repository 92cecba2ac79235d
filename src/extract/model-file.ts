import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { DocumentClass } from '../domain/document-class.js';
import { packagePath } from '../domain/package-path.js';
import type { NtnShape } from '../ml/ntn.js';
import type { Scorer } from '../ml/scorer.js';
import { withArrayFile, writeArrayFile } from './array-file.js';
import type { Calibration } from './calibration.js';
import { extensionOf, mergedClass } from './extension/merged-class.js';
import type { Profile } from './profile.js';
import { arraysOfScorer, scorerFrom } from './scorer-arrays.js';

export type Tally = [right: number, predicted: number, expected: number];

/** A class as it was when it was trained, with all that was learned about it. It holds no example's text. */
export interface ClassModel {
  documentClass: DocumentClass;
  scorer: Scorer;
  calibration: Calibration;
  /** It was fine-tuned from the pre-trained network. Its documents are recognised by its definition and profiles. */
  taught?: boolean;
  /** One for each set of examples that it has learned from. */
  profiles?: Profile[];
  /** Its cross-validation result on each training example, by the example's id. */
  validated?: Record<string, Tally>;
  /** What a user has added to the class. It is a file of its own, so that either can be replaced without the other. */
  extension?: ClassModel;
}

type Header = Omit<ClassModel, 'scorer' | 'extension'> & { shape: NtnShape };

const SHIPPED = packagePath('models');

/** The files that a class's folder can hold. */
export const MODEL_FILES = { whole: 'model.ntn', extension: 'extension.ntn' };

const pathOf = (folder: string, name: string, file = MODEL_FILES.whole): string => join(folder, name, file);

/** Writes a class's model or an extension's, without its base, into `<folder>/<class>`. Returns its path. */
export async function writeModel(folder: string, { scorer, ...header }: ClassModel): Promise<string> {
  const { base, ...documentClass } = header.documentClass;
  const path = pathOf(folder, documentClass.name, base && MODEL_FILES.extension);
  await writeArrayFile(path, { ...header, documentClass, shape: scorer.ntn.shape }, arraysOfScorer(scorer));
  return path;
}

/** A class of format 1 could not declare records. One that replaces a shipped class gets that class's. */
function upgraded(header: Header, format: number): Header {
  if (format > 1) return header;
  const { documentClass } = header;
  const path = pathOf(SHIPPED, documentClass.name);
  const shipped = existsSync(path) ? withArrayFile(path, (own: Header) => own.documentClass) : undefined;
  return { ...header, documentClass: { ...documentClass, records: shipped?.records } };
}

const readHeader = (path: string): Header =>
  withArrayFile(path, (header: Header, _, format) => upgraded(header, format));

const readModel = (path: string): ClassModel =>
  withArrayFile(path, (header: Header, arrays, format) => {
    const { shape, ...model } = upgraded(header, format);
    return { ...model, scorer: scorerFrom(shape, arrays()) };
  });

/** Reads the weights on first use. That is safe only for a shipped model: a trained one may be replaced by then. */
function readShippedModel(path: string): ClassModel {
  let scorer: Scorer | undefined;
  return {
    ...readHeader(path),
    get scorer() {
      return (scorer ??= readModel(path).scorer);
    },
  };
}

/** A class's model in a folder of classes; by default, the shipped one. */
export function modelNamed(name: string, folder = SHIPPED): ClassModel | undefined {
  const path = pathOf(folder, name);
  return existsSync(path) ? readModel(path) : undefined;
}

/** The shipped classes' models and those trained into `classesFolder`, which replace shipped ones of the same name. */
function modelPaths(classesFolder?: string): { path: string; shipped: boolean }[] {
  const models = new Map<string, { path: string; shipped: boolean }>();
  for (const folder of [SHIPPED, classesFolder]) {
    if (folder === undefined || !existsSync(folder)) continue;
    for (const name of readdirSync(folder).sort()) {
      const path = pathOf(folder, name);
      if (existsSync(path)) models.set(name, { path, shipped: folder === SHIPPED });
    }
  }
  return [...models.values()];
}

/** The extension of `base` in a folder of classes, if there is one, as `read` gives it. */
function extensionIn<T extends Pick<ClassModel, 'documentClass'>>(
  folder: string | undefined,
  base: DocumentClass,
  read: (path: string) => T,
): T | undefined {
  const path = folder && pathOf(folder, base.name, MODEL_FILES.extension);
  const stored = path && existsSync(path) ? read(path) : undefined;
  return stored && { ...stored, documentClass: extensionOf(base, stored.documentClass) };
}

export const extensionModel = (folder: string | undefined, base: DocumentClass): ClassModel | undefined =>
  extensionIn(folder, base, readModel);

export const loadModels = (classesFolder?: string): ClassModel[] =>
  modelPaths(classesFolder).map(({ path, shipped }) => {
    const model = shipped ? readShippedModel(path) : readModel(path);
    // Spreading the model would call the getter, and so read a shipped model's weights.
    return Object.assign(model, { extension: extensionModel(classesFolder, model.documentClass) });
  });

/** Each class with all that its extension adds. */
export const loadClasses = (classesFolder?: string): DocumentClass[] =>
  modelPaths(classesFolder).map(({ path }) => {
    const { documentClass } = readHeader(path);
    return mergedClass(extensionIn(classesFolder, documentClass, readHeader)?.documentClass ?? documentClass);
  });
