import type { Random } from '../../domain/random.js';
import { sigmoid } from '../../ml/choice-loss.js';
import { addScaled } from '../../ml/embeddings.js';

// word2vec's usual settings, but for the epochs: a few hundred pages are a small corpus.
const WINDOW = 5;
const NEGATIVES = 5;
const RATE = 0.05;
const EPOCHS = 10;
const NOISE_POWER = 0.75;

export type WordVectors = Map<string, Float32Array>;

export function randomWordVectors(sentences: readonly string[][], size: number, random: Random): WordVectors {
  const vectorOf = (): Float32Array => Float32Array.from({ length: size }, () => random.between(-0.5, 0.5) / size);
  return new Map([...new Set(sentences.flat())].map((word) => [word, vectorOf()]));
}

/** Continuous bag-of-words with negative sampling (Mikolov et al., 2013): a word is predicted from those around it. */
export function trainCbow(sentences: readonly string[][], size: number, random: Random): WordVectors {
  const inputs = randomWordVectors(sentences, size, random);
  const outputs = new Map([...inputs.keys()].map((word) => [word, new Float32Array(size)]));
  const counts = new Map<string, number>();
  for (const word of sentences.flat()) counts.set(word, (counts.get(word) ?? 0) + 1);
  const noise = [...counts].flatMap(([word, count]) => Array<string>(Math.round(count ** NOISE_POWER)).fill(word));
  const [mean, correction] = [new Float32Array(size), new Float32Array(size)];

  function predict(word: string, context: Float32Array[], rate: number): void {
    mean.fill(0);
    correction.fill(0);
    for (const vector of context) addScaled(mean, 0, vector, 0, size, 1 / context.length);
    for (let draw = 0; draw <= NEGATIVES; draw++) {
      const guess = draw ? random.pick(noise) : word;
      const output = outputs.get(guess)!;
      let product = 0;
      for (let i = 0; i < size; i++) product += mean[i]! * output[i]!;
      const step = rate * (Number(guess === word) - sigmoid(product));
      addScaled(correction, 0, output, 0, size, step);
      addScaled(output, 0, mean, 0, size, step);
    }
    for (const vector of context) addScaled(vector, 0, correction, 0, size, 1);
  }

  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const words of random.shuffled(sentences)) {
      words.forEach((word, at) => {
        const reach = random.integer(1, WINDOW);
        const around = [...words.slice(Math.max(0, at - reach), at), ...words.slice(at + 1, at + 1 + reach)];
        const context = around.map((other) => inputs.get(other)!);
        if (context.length) predict(word, context, RATE * (1 - epoch / EPOCHS));
      });
    }
  }
  return inputs;
}
