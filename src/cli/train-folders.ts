import type { DocumentClass } from '../domain/document-class.js';
import { FactloomError } from '../domain/errors.js';
import { mergedClass } from '../extract/extension/merged-class.js';
import { extensionModel, modelNamed, writeModel } from '../extract/model-file.js';
import { classesFolder, publishClass } from '../server/file-stores.js';
import { openStore, type StoreOptions } from '../server/stores.js';
import { compare, shippedStart } from '../train/adoption.js';
import { type TrainingData, withDecisions } from '../train/reviewed-examples.js';
import { trainClass } from '../train/train-class.js';
import { trainExtension } from '../train/train-extension.js';
import { classToTrain } from './class-to-train.js';
import { readExamples } from './read-examples.js';
import type { ReadingOptions } from './reading-options.js';
import { printLine } from './terminal.js';
import { reportComparison, reportTraining } from './training-report.js';

export interface TrainOptions extends ReadingOptions, StoreOptions {
  out?: string;
  force?: boolean;
  replace?: boolean;
  seed: number;
}

/**
 * `merged` is the class with its extension, whose labels a truth may all use. `isStored` says whether the graph holds
 * documents of the class.
 */
async function gatherExamples(
  documentClass: DocumentClass,
  merged: DocumentClass,
  folders: string[],
  options: TrainOptions,
): Promise<TrainingData & { isStored: boolean }> {
  const store = options.out ? undefined : await openStore(options);
  try {
    const examples = folders.length ? await readExamples(merged, folders, options, store) : [];
    if (!store) return { examples, reviewed: 0, counterexamples: [], isStored: false };
    const { items } = await store.findDocuments({ class: documentClass.name }, { first: 1 });
    return { ...(await withDecisions(store, documentClass, examples)), isStored: items.length > 0 };
  } finally {
    await store?.close();
  }
}

export async function trainFolders(classFile: string, folders: string[], options: TrainOptions): Promise<void> {
  const documentClass = classToTrain(classFile, Boolean(options.replace || options.out));
  const { name, base } = documentClass;
  const folder = options.out ?? classesFolder(options.data);
  const own = modelNamed(name, folder);
  const extension = extensionModel(folder, base ?? documentClass);
  const current = base ? extension : (own ?? (options.out ? undefined : modelNamed(name)));
  // One truth file can serve both a class and its extension.
  const merged = mergedClass(base ? documentClass : (extension?.documentClass ?? documentClass));
  const data = await gatherExamples(documentClass, merged, folders, options);
  // Sorted by content hash, so that renaming files or reordering rows does not change the model.
  const examples = data.examples.toSorted((a, b) => (a.id! < b.id! ? -1 : 1));
  const from = options.out || base ? undefined : shippedStart(documentClass, examples);
  if (from) console.error(`Going on from the shipped model of ${name}`);

  const onStage = examples.length ? console.error : undefined;
  const training = { seed: options.seed, from, counterexamples: data.counterexamples, onStage };
  const trained = base
    ? await trainExtension(documentClass, own ?? modelNamed(name)!, examples, training)
    : await trainClass(documentClass, examples, training);
  await reportTraining(data, trained);
  const comparison = current && compare(current, trained, examples, from);
  if (comparison) await reportComparison(comparison);
  const objection = comparison?.objection;
  if (objection && !options.force)
    throw new FactloomError(
      'MODEL_NOT_ADOPTED',
      `${objection}. The current model of ${name} stays; --force replaces it all the same.`,
    );
  if (objection) console.error(`${objection}. It is replaced all the same, because of --force.`);
  const write = (into: string) => writeModel(into, trained.model);
  await printLine(`Wrote ${await (options.out ? write(options.out) : publishClass(options.data, write))}`);
  if (base)
    await printLine(`It adds to ${own ? 'your own' : 'the shipped'} model of ${name}, whose labels stay as they are.`);
  if (data.isStored) console.error('Run "factloom reextract" to apply it to the documents that are stored.');
}
