// Rebuilds the pre-trained network and the shipped classes' models in models/. Build first.
// Usage: node scripts/train-models.mjs CORPUS [pretrained] [patent] [datasheet] [receipt]. With no name it rebuilds all.
//
// The corpus's PNG pages are scans from the GHEGA data set, which is for research only, so no model learns from them.
// In their place, the PDFs of the same folders are rendered as rough scans and read by the OCR.
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { evaluationTable } from '../dist/cli/metrics-table.js';
import { readExamples } from '../dist/cli/read-examples.js';
import { packagePath } from '../dist/domain/package-path.js';
import { readClassFile } from '../dist/extract/class-file.js';
import { factPages } from '../dist/extract/documents/later-pages.js';
import { writeModel } from '../dist/extract/model-file.js';
import { writePretrained } from '../dist/extract/pretrained-file.js';
import { Pipeline } from '../dist/pipeline/pipeline.js';
import { evaluationOf } from '../dist/train/metrics.js';
import { pretrainAcross } from '../dist/train/pretrain.js';
import { PRETRAINED_FILE } from '../dist/train/untaught-model.js';
import { trainClass } from '../dist/train/train-class.js';
import { folded } from '../dist/values/folding.js';
import { bringBenchUpToDate } from './checkout.mjs';
import { scanRoughly } from './samples/scanner.mjs';

bringBenchUpToDate();
const { corpusFolder, filesIn, scratchFolder } = await import('../build/bench/harness/files.js');

const SEED = 1;
/** Where a model's training seed differs. Its card says how it was chosen. */
const TRAINING_SEEDS = { patent: 4, datasheet: 4 };
/** In the order of training: the receipt model starts from the pre-trained network. */
const MODELS = ['pretrained', 'patent', 'datasheet', 'receipt'];
/** The corpus's sets that each class learns from. The pre-trained network takes the first set of a class. */
const SETS = { patent: ['patents'], datasheet: ['datasheets', 'transistors', 'parameters'], receipt: ['receipts'] };
const PRETRAINING_CLASSES = ['patent', 'datasheet'];
const SETS_WITH_GHEGA = ['patents', 'datasheets'];
/** Shorter names, such as "TI" or "Diodes", also occur in ordinary text. */
const SHORTEST_MAKER_NAME = 7;

const corpus = corpusFolder();
const wanted = process.argv.length > 3 ? process.argv.slice(3) : MODELS;
const unknown = wanted.find((name) => !MODELS.includes(name));
if (unknown) {
  console.error(`There is no model "${unknown}". Choose among: ${MODELS.join(', ')}.`);
  process.exit(1);
}

const classNamed = (name) => readClassFile(packagePath(`classes/${name}.yaml`));
const byId = (a, b) => (a.id < b.id ? -1 : 1);

/** A scanned copy of each example. It shares its original's truth, and so its issuer and its cross-validation fold. */
async function scansOf(documentClass, examples) {
  const folder = scratchFolder();
  const pipeline = await Pipeline.open();
  const scans = [];
  try {
    for (const { id, name, truth } of examples) {
      const pages = [];
      for await (const tiff of scanRoughly(await readFile(name), SEED + parseInt(id.slice(0, 7), 16))) {
        const file = join(folder, `${id}-${pages.length}.tif`);
        await writeFile(file, tiff);
        const [page] = await pipeline.read(file);
        pages.push({ ...page, number: pages.length + 1 });
      }
      scans.push({ name: `${name}, scanned`, pages: factPages(documentClass, pages), truth });
    }
  } finally {
    await pipeline.close();
  }
  return scans;
}

async function readSet(documentClass, set) {
  const folder = join(corpus, set, 'train');
  if (!SETS_WITH_GHEGA.includes(set)) return { originals: await readExamples(documentClass, [folder], {}), scans: [] };
  const originals = await readExamples(documentClass, filesIn(folder, '.pdf'), {});
  return { originals, scans: await scansOf(documentClass, originals) };
}

const setsRead = new Map();

/** The real examples in some sets, sorted by content as `factloom train` sorts them, and their scanned copies. */
async function examplesIn(documentClass, sets) {
  for (const set of sets) if (!setsRead.has(set)) setsRead.set(set, await readSet(documentClass, set));
  return {
    originals: sets.flatMap((set) => setsRead.get(set).originals).sort(byId),
    scans: sets.flatMap((set) => setsRead.get(set).scans),
  };
}

/**
 * Gives each datasheet's truth an issuer, so that cross-validation holds out whole makers. Only some truths name one.
 * The others take that of their manufacturer or, where that is not labelled, of the known maker that they print most.
 */
function fillInIssuers(datasheets) {
  const issuerByName = new Map();
  const labelled = datasheets.map(({ truth }) => truth).filter((truth) => truth.fields?.manufacturer?.length);
  for (const truth of labelled.sort((a, b) => Number(!a.issuer) - Number(!b.issuer))) {
    const names = truth.fields.manufacturer[0].split(' | ').map(folded);
    truth.issuer ??= names.map((name) => issuerByName.get(name)).find(Boolean) ?? names[0];
    for (const name of names) if (!issuerByName.has(name)) issuerByName.set(name, truth.issuer);
  }
  const names = [...issuerByName.keys()].filter((name) => name.length >= SHORTEST_MAKER_NAME);
  for (const { truth, pages } of datasheets.filter(({ truth }) => !truth.issuer)) {
    const text = folded(pages.map((page) => page.text).join(' '));
    const counts = names.map((name) => text.split(name).length - 1);
    const most = Math.max(...counts);
    truth.issuer = most ? issuerByName.get(names[counts.indexOf(most)]) : 'unknown';
  }
}

async function trainPretrained() {
  const classes = new Map();
  for (const name of PRETRAINING_CLASSES) {
    const documentClass = classNamed(name);
    const { originals, scans } = await examplesIn(documentClass, SETS[name].slice(0, 1));
    classes.set(documentClass, [...originals, ...scans]);
  }
  await writePretrained(PRETRAINED_FILE, await pretrainAcross(classes, SEED));
  return PRETRAINED_FILE;
}

async function trainShippedClass(name) {
  const documentClass = classNamed(name);
  const { originals, scans } = await examplesIn(documentClass, SETS[name]);
  if (name === 'datasheet') fillInIssuers(originals);
  const options = { seed: TRAINING_SEEDS[name] ?? SEED, onStage: console.error };
  const { model, judged } = await trainClass(documentClass, [...originals, ...scans], options);
  for (const [kind, examples] of Object.entries({ documents: originals, 'scanned copies': scans })) {
    const names = new Set(examples.map((example) => example.name));
    const evaluation = evaluationOf(judged.filter(({ document }) => names.has(document)));
    if (names.size) console.log(`Cross-validated on ${names.size} ${kind}:\n${evaluationTable(evaluation)}`);
  }
  return writeModel(packagePath('models'), model);
}

for (const name of MODELS.filter((model) => wanted.includes(model)))
  console.log(`Wrote ${await (name === 'pretrained' ? trainPretrained() : trainShippedClass(name))}`);
