// Scores a handwriting model on word images: IAM's test writers, and CoNLL-2000's test sentences in fonts.
//
//   npm run bench -- handwriting-words CORPUS [--model FOLDER] [--fonts FOLDER] [--tesseract WORDS]
import { execFileSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import sharp from 'sharp';
import { packagePath } from '#dist/domain/package-path.js';
import { Random } from '#dist/domain/random.js';
import { useInferenceBackend } from '#dist/ml/backend.js';
import { spell } from '#dist/ml/handwriting/spell.js';
import { WordModel } from '#dist/ml/handwriting/word-model.js';
import { Font } from '#dist/train/handwriting/fonts.js';
import { type IamWordImage, loadWordImages, readForms } from '#dist/train/handwriting/iam.js';
import { characterErrorRate, scoresOf } from '#dist/train/handwriting/scores.js';
import { RenderPool } from '#dist/train/handwriting/render-pool.js';
import { readConll } from '#dist/train/handwriting/texts.js';
import { renderInOneFont } from '#dist/train/handwriting/word-batches.js';
import { corpusFolder, scratchFolder } from './harness/files.js';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    model: { type: 'string', default: packagePath('models/handwriting') },
    fonts: { type: 'string' },
    tesseract: { type: 'string' },
  },
});
const corpus = positionals[0] ?? corpusFolder();
const SYNTHETIC_SENTENCES = 500;

const print = (name: string, scores: object) =>
  console.log(
    name,
    JSON.stringify(scores, (_, value) => (typeof value === 'number' ? Number(value.toFixed(4)) : value)),
  );

await useInferenceBackend();
const model = await WordModel.load(options.model);
const outcomes = async <Word extends { upright: Parameters<typeof model.read>[0][number] }>(words: Word[]) =>
  (await model.read(words.map(({ upright }) => upright))).map((read, i) => ({ read, truth: words[i]! }));
const testForms = () => readForms(join(corpus, 'iam'), 'test');

type Outcome = Awaited<ReturnType<typeof outcomes<IamWordImage>>>[number];

async function onTestWriters() {
  const studio = new RenderPool([]);
  const forms: Outcome[][] = [];
  for await (const words of studio.each('picture', await testForms())) forms.push(await outcomes(words));
  await studio.close();
  const ofKind = (test: (source: string) => boolean) =>
    forms.map((form) => form.filter(({ truth }) => test(truth.source)));
  print('all', scoresOf(forms));
  print('word images', scoresOf(ofKind((source) => source === 'word')));
  print('cut from lines', scoresOf(ofKind((source) => source !== 'word')));
  const unaided = forms.flat().map(({ truth, read }) => ({ truth: truth.text, read: spell(read.letters).text }));
  print('without the lexicon', { characterErrorRate: characterErrorRate(unaided) });
}

/** One font a sentence, and five sentences a sequence. */
async function onFonts(folder: string) {
  const fonts = await Promise.all(readdirSync(folder).map((name) => Font.load(join(folder, name))));
  const random = new Random(1);
  const sentences = (await readConll(corpus, 'test')).slice(0, SYNTHETIC_SENTENCES).map((sentence) => {
    const images = renderInOneFont(
      sentence.map(({ text }) => text),
      fonts,
      random,
    );
    return sentence.map((token, i) => ({ ...token, upright: images[i]! }));
  });
  const texts = [];
  while (sentences.length) texts.push(await outcomes(sentences.splice(0, 5).flat()));
  const { words, posWeightedF1, characterErrorRate } = scoresOf(texts);
  print('fonts', { words, posWeightedF1, characterErrorRate });
}

/** Whole forms are drawn until there are enough words. Tesseract gets each at its size on the page, as one word. */
async function besideTesseract(count: number) {
  const sample: Outcome[] = [];
  for (const form of new Random(1).shuffled(await testForms())) {
    if (sample.length < count) sample.push(...(await outcomes(await loadWordImages(form))));
  }
  const folder = scratchFolder();
  const files = sample.map((_, i) => join(folder, `${i}.png`));
  for (const [i, { truth }] of sample.entries()) {
    const { ink, box } = truth.piece;
    await sharp(
      ink.pixels.map((value) => 255 - value),
      { raw: { ...ink, channels: 1 } },
    )
      .resize(box.width, box.height, { fit: 'fill' })
      .extend({ top: 16, bottom: 16, left: 16, right: 16, background: 'white' })
      .toFile(files[i]!);
  }
  writeFileSync(join(folder, 'list.txt'), files.join('\n'));
  const rate = (texts: string[]) =>
    characterErrorRate(sample.map(({ truth }, i) => ({ truth: truth.text, read: texts[i]! })));
  const tesseract = (mode: string) =>
    execFileSync('tesseract', [join(folder, 'list.txt'), '-', '--psm', mode], {
      env: { ...process.env, OMP_THREAD_LIMIT: '1' },
      stdio: ['ignore', 'pipe', 'ignore'],
    })
      .toString()
      .split('\f')
      .map((text) => text.replace(/\s/g, ''));
  print('character error rate', {
    words: sample.length,
    factloom: rate(sample.map(({ read }) => read.text)),
    tesseractAsLine: rate(tesseract('7')),
    tesseractAsWord: rate(tesseract('8')),
  });
}

if (options.fonts) await onFonts(options.fonts);
else if (options.tesseract) await besideTesseract(Number(options.tesseract));
else await onTestWriters();
