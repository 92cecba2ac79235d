import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { writeAtomically } from '../../domain/atomic-write.js';
import { FactloomError } from '../../domain/errors.js';
import { Random } from '../../domain/random.js';
import type { UprightInk } from '../../ml/handwriting/ink.js';
import { Lexicon } from '../../ml/handwriting/lexicon.js';
import { lexiconFile, loadNetwork, NETWORK_NAMES, networkFile } from '../../ml/handwriting/model-files.js';
import { FinderNetwork, WordNetwork } from '../../ml/handwriting/network.js';
import { toOnnx, weightsIn } from '../../ml/handwriting/onnx-export.js';
import { Weights, type WeightValues } from '../../ml/handwriting/weights.js';
import { WordModel } from '../../ml/handwriting/word-model.js';
import { openSession } from '../../ml/onnx-session.js';
import { readCheckpoint, writeCheckpoint } from './checkpoint.js';
import { type Corpus, readCorpus, wordCounts } from './corpus.js';
import { FeatureCache } from './feature-cache.js';
import { Optimiser } from './optimiser.js';
import { Passages } from './passages.js';
import { type Progress, runStage } from './run-stage.js';
import { type Outcome, scoresOf } from './scores.js';
import { STAGE_NAMES, type StageName } from './stage-names.js';
import { STAGES, type StageContext } from './stages.js';
import { RenderPool } from './render-pool.js';

interface TrainingOptions {
  corpus: string;
  fontFiles: string[];
  /** Lines of print, for the finder. */
  printed(): Promise<UprightInk[]>;
  out: string;
  /** The folder of a model to start from. */
  from?: string;
  stages: readonly StageName[];
  lstm: boolean;
  /** False trains on IAM's text only. */
  pretraining: boolean;
  seed: number;
  batch: number;
  /** The share of each stage's usual length. */
  share: number;
  /** Shared among the stages. Loading, caching and scoring come on top. */
  minutes?: number;
  log(line: string): void;
}

const [CHECKPOINT_FILE, FEATURES_FILE] = ['checkpoint.bin', 'features.bin'];
const CHECKPOINT_SECONDS = 120;
const REPORT_SECONDS = 10;
const SCORED_AFTER: StageName[] = ['reading', 'sequence', 'prose', 'entities', 'whole'];

/** The tagger starts afresh whenever its first stage is run, so that an ablation inherits nothing from it. */
async function startingWeights(folder: string, stages: readonly StageName[]): Promise<WeightValues> {
  const networks = await Promise.all(NETWORK_NAMES.map((name) => loadNetwork(folder, name, weightsIn)));
  const isKept = (name: string): boolean => !stages.includes('sequence') || /^(reader|finder)/.test(name);
  return new Map(networks.flatMap((weights) => [...weights]).filter(([name]) => isKept(name)));
}

async function heldOutScores(model: WordModel, { heldOut }: Corpus): Promise<string> {
  const forms: Outcome[][] = [];
  for (const { words } of heldOut) {
    forms.push((await model.read(words.map(({ upright }) => upright))).map((read, i) => ({ read, truth: words[i]! })));
  }
  const tags = scoresOf(forms.filter((_, i) => heldOut[i]!.newText));
  const scores = {
    CER: scoresOf(forms).characterErrorRate,
    POS: tags.posWeightedF1,
    NER: tags.nerMacroF1,
    spans: tags.spanF1,
    ...tags.nerF1,
  };
  return Object.entries(scores)
    .map(([name, value]) => `${name} ${value.toFixed(3)}`)
    .join(', ');
}

/** Trains on the back end that is in use. An interrupted run resumes from its checkpoint in `out`. */
export async function trainHandwriting(options: TrainingOptions): Promise<void> {
  const { out, seed, batch, share, minutes = Infinity, lstm, pretraining, log } = options;
  const stages = STAGE_NAMES.filter((name) => options.stages.includes(name));
  const settings = JSON.stringify({ stages, seed, batch, share, lstm, pretraining });
  const checkpointFile = join(out, CHECKPOINT_FILE);
  const resumed = readCheckpoint(checkpointFile);
  if (resumed && resumed.settings !== settings) {
    const message = `${out} holds an unfinished run with ${resumed.settings}. Use the same, or another folder.`;
    throw new FactloomError('BAD_INPUT', message);
  }
  const stored = resumed?.weights ?? (options.from ? await startingWeights(options.from, stages) : new Map());
  await mkdir(out, { recursive: true });
  // A cache without its checkpoint may be in an earlier version's format, which would stop the run hours from now.
  if (!resumed) await rm(join(out, FEATURES_FILE), { force: true });

  const pool = new RenderPool(options.fontFiles);
  const random = new Random(seed);
  const weights = new Weights(stored, () => random.next());
  const [network, finder] = [new WordNetwork(weights, lstm), new FinderNetwork(weights)];
  let cache: FeatureCache | undefined;
  try {
    const corpus = await readCorpus(options.corpus, (forms) =>
      Promise.all(forms.map((form) => pool.run('picture', form))),
    );
    const { samples, texts } = corpus;
    const sharing = pool.shareSamples(samples);
    const counts = wordCounts(texts);
    const lexicon = new Lexicon(counts);
    await Promise.all([sharing, lexicon.write(lexiconFile(out))]);
    const passages = new Passages(pretraining ? texts : { iam: texts.iam });
    const fill = async () =>
      FeatureCache.fill(join(out, FEATURES_FILE), counts, samples, {
        network,
        weights: await weights.values(),
        pool,
        batchWords: 8 * batch,
        seed,
      });
    const context: StageContext = {
      ...options,
      network,
      finder,
      pool,
      passages,
      samples,
      cache: async () => (cache ??= await fill()),
    };
    log(`${samples.length} word images, ${options.fontFiles.length} fonts, ${corpus.heldOut.length} forms held out`);

    const timeShares = stages.reduce((sum, name) => sum + STAGES[name].timeShare, 0);
    for (const name of stages.slice(resumed ? stages.indexOf(resumed.stage) : 0)) {
      const [stage, resuming] = [STAGES[name], name === resumed?.stage];
      const optimiser = new Optimiser(weights.trainable(...stage.trains), resuming ? stored : new Map());
      const save = async (progress: Progress): Promise<void> => {
        const values = new Map([...(await weights.values()), ...(await optimiser.state.values())]);
        await writeCheckpoint(checkpointFile, { ...progress, settings, stage: name, weights: values });
      };
      const from = resuming ? resumed! : { step: 0, seconds: 0 };
      let [saved, reported] = [from.seconds, from.seconds];
      if (resuming) log(`Resuming ${name} at step ${from.step}`);
      else await save(from);
      await runStage(stage, context, optimiser, {
        seed: seed * STAGE_NAMES.length + STAGE_NAMES.indexOf(name),
        seconds: (60 * minutes * stage.timeShare) / timeShares,
        share,
        from,
        async onProgress(progress, done, loss) {
          if (!Number.isFinite(loss))
            throw new FactloomError('INTERNAL', `Training diverged in ${name}. Try another seed.`);
          if (done === 1 || progress.seconds - reported > REPORT_SECONDS) {
            log(`${name}: step ${progress.step}, ${Math.round(100 * done)}%, loss ${loss.toFixed(3)}`);
            reported = progress.seconds;
          }
          if (done === 1 || progress.seconds - saved < CHECKPOINT_SECONDS) return;
          await save(progress);
          saved = progress.seconds;
        },
      });
      optimiser.state.dispose();
      const values = await weights.values();
      for (const each of NETWORK_NAMES) await writeAtomically(networkFile(out, each), [toOnnx(each, values)]);
      if (SCORED_AFTER.includes(name)) {
        const trunk = await openSession(networkFile(out, 'words'));
        log(`Held-out writers: ${await heldOutScores(new WordModel(trunk, network, lexicon), corpus)}`);
        await trunk.release();
      }
    }
    for (const file of [CHECKPOINT_FILE, FEATURES_FILE]) await rm(join(out, file), { force: true });
  } finally {
    weights.dispose();
    await pool.close();
  }
}
