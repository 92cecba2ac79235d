// What limits extraction, and what the NTN adds. It trains on train/ and generated documents, and reports for dev/: the
// share of true values that are among the candidates (the ceiling), F1 of three scorers on those candidates, and F1 on
// each patent office when it is left out of training.
//
//   npm run bench -- ablation CORPUS [patent|datasheet]
import { join } from 'node:path';
import { packagePath } from '#dist/domain/package-path.js';
import { UNCALIBRATED } from '#dist/extract/calibration.js';
import { readClassFile } from '#dist/extract/class-file.js';
import { namingStrength } from '#dist/extract/features/alias-features.js';
import { useTrainingBackend } from '#dist/ml/backend.js';
import { ExampleEncoder, type Example, type PreparedExample } from '#dist/train/example-encoder.js';
import { findTruths } from '#dist/train/find-truths.js';
import { metricsOf } from '#dist/train/metrics.js';
import { prepareTraining } from '#dist/train/train-class.js';
import { type TrainingSetup, type HeldOut, learn, scoreExamples, judgeHeldOut } from '#dist/train/cross-validation.js';
import { corpusFolder } from './harness/files.js';
import { mean, sum } from './harness/numbers.js';
import { readPages } from './harness/read-pages.js';

const SETS = { patent: ['patents'], datasheet: ['datasheets', 'transistors'] };
const SEED = 1;
const [corpus, only] = [corpusFolder(), process.argv[3]];

async function readExamples(folders: string[]) {
  const { truths } = await findTruths(folders, []);
  const examples: Example[] = [];
  for await (const { file, pages } of readPages(truths.keys()))
    examples.push({ name: file, pages, truth: truths.get(file)! });
  return examples;
}

/** A baseline that learns nothing. For each label it takes the first candidates whose field code or neighbours name it best. */
function scoreByAliases({ documentClass, aliases }: TrainingSetup['extractor'], example: PreparedExample): HeldOut {
  const scores = example.prospects.candidates.map((candidates, label) => {
    const { codes, cardinality } = documentClass.labels[label]!;
    const strengths = candidates.map(({ code, text, neighbours: { caption, header, section } }) => {
      const phrases = [text, caption?.text, header?.text, section?.text].filter((phrase) => phrase !== undefined);
      return code !== undefined && codes.includes(code)
        ? 100
        : Math.max(...phrases.map((phrase) => namingStrength(aliases.resemblances(phrase), label)));
    });
    const [best, exclusive] = [Math.max(1, ...strengths), cardinality === 'one'];
    return strengths.map((strength, i) =>
      strength === best && (!exclusive || i === strengths.indexOf(best)) ? 10 : -20,
    );
  });
  return { example, scores };
}

function ceilingOf(examples: PreparedExample[]) {
  const counts = examples.flatMap((example) => example.ceiling);
  return (1 - sum(counts.map(({ unfound }) => unfound.length)) / sum(counts.map(({ total }) => total))).toFixed(3);
}

await useTrainingBackend();
for (const [name, sets] of Object.entries(SETS).filter(([name]) => !only || name === only)) {
  const documentClass = readClassFile(packagePath(`classes/${name}.yaml`));
  const training = await readExamples(sets.map((set) => join(corpus, set, 'train')));
  const { setup, prepared } = prepareTraining(documentClass, training, SEED);
  const f1Of = (scored: HeldOut[]) => metricsOf(judgeHeldOut(setup.extractor, scored, UNCALIBRATED)).f1;
  const ntn = learn({ ...setup, activation: 'tanh' }, prepared);
  const linear = learn({ ...setup, activation: 'identity' }, prepared);
  const rows: Record<string, object> = {};
  let dev: PreparedExample[] = [];
  for (const set of sets) {
    dev = new ExampleEncoder(setup.extractor, SEED).prepare(await readExamples([join(corpus, set, 'dev')]));
    rows[set] = {
      ceiling: ceilingOf(dev),
      NTN: f1Of(scoreExamples(ntn, dev)).toFixed(3),
      linear: f1Of(scoreExamples(linear, dev)).toFixed(3),
      'aliases alone': f1Of(dev.map((example) => scoreByAliases(setup.extractor, example))).toFixed(3),
    };
  }
  console.table(rows);
  if (name !== 'patent') continue;

  const offices = [...new Set(dev.map((example) => example.issuer))].sort().map((office): [string, number] => {
    const others = prepared.filter((example) => example.issuer !== office);
    const scorer = others.length === prepared.length ? ntn : learn(setup, others);
    const ofOffice = dev.filter((example) => example.issuer === office);
    return [office, f1Of(scoreExamples(scorer, ofOffice))];
  });
  offices.push(['mean', mean(offices.map(([, f1]) => f1))]);
  console.table({
    'F1 with the office left out': Object.fromEntries(offices.map(([office, f1]) => [office, f1.toFixed(3)])),
  });
}
