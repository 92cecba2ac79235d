import type { DocumentClass } from '../domain/document-class.js';
import { readClassFile } from '../extract/class-file.js';
import { asEditedCopy } from '../extract/extension/edited-copy.js';
import { loadModels } from '../extract/model-file.js';

/**
 * Reads the class or extension in a file. A copy of a shipped class file with additions is treated as an extension,
 * because a user's few examples cannot replace those that the shipped model was trained on. That does not apply to a
 * class that was only fine-tuned, such as `receipt`, which is quick to train again.
 */
export function classToTrain(path: string, trainWhole: boolean): DocumentClass {
  const documentClass = readClassFile(path);
  const { name, base } = documentClass;
  if (base || trainWhole) return documentClass;
  const shipped = loadModels().find((model) => model.documentClass.name === name && !model.taught);
  const copy = shipped && asEditedCopy(documentClass, shipped.documentClass);
  if (!copy) return documentClass;
  console.error(
    `This file is the shipped class ${name} with additions, so only those are trained, as an extension. A file that starts with "extends: ${name}" needs nothing but them.`,
  );
  if (copy.differing.length > 0)
    console.error(
      `These labels stay as they are shipped, although the file differs: ${copy.differing.join(', ')}. --replace trains the whole file instead.`,
    );
  return copy.extension;
}
