import type { Tensor } from '@tensorflow/tfjs-core';
import { tf } from '../backend.js';
import { BLANK } from '../ctc-beam-search.js';
import { ALPHABET, symbolsOf } from './alphabet.js';
import { differentiable } from './differentiable.js';
import type { FrameRange } from './strips.js';

/** A word's vector has parts of this size: one for each letter position, then four for the mean of its frames. */
export const PART_SIZE = 64;
const [FROM_START, FROM_END] = [8, 4];
export const LETTER_PARTS = FROM_START + FROM_END;
export const WORD_FEATURES = (LETTER_PARTS + 4) * PART_SIZE;

/** These balance the few large letter values against the many lower frame values. */
const [LETTER_GAIN, FRAME_GAIN] = [4, 0.25];

/** A letter sets one channel whatever its case, and a capital also sets channel 0. Rare signs share the last one. */
const CHANNELS = ` abcdefghijklmnopqrstuvwxyz0123456789.,;:!?'"()-/&%$£#*+=@`;
const CHANNELS_OF = ALPHABET.map((letter, symbol) => {
  const lower = letter.toLowerCase();
  const own = CHANNELS.includes(lower) ? CHANNELS.indexOf(lower) : PART_SIZE - 1;
  return symbol === BLANK ? [] : letter === lower ? [own] : [own, 0];
});
const CHANNEL_MATRIX = Float32Array.from({ length: ALPHABET.length * PART_SIZE }, (_, i) =>
  CHANNELS_OF[Math.floor(i / PART_SIZE)]!.includes(i % PART_SIZE) ? LETTER_GAIN : 0,
);

/** Adds `share` of the letter features that a perfectly clear image of `text` would give. */
export function addSpelling(features: Float32Array, text: string, share: number): void {
  const symbols = symbolsOf(text);
  for (let position = 0; position < LETTER_PARTS; position++) {
    const symbol = symbols.at(position < FROM_START ? position : FROM_START - 1 - position) ?? BLANK;
    for (const channel of CHANNELS_OF[symbol]!) features[position * PART_SIZE + channel]! += share * LETTER_GAIN;
  }
}

/**
 * Pools the reading head's output by letter position, for the first and last letters. Nothing is decoded: a doubtful
 * letter stays a blend, and one that may not be there shifts the later ones only in part.
 */
function letterPositions(probabilities: Tensor, inWord: Tensor): Tensor {
  const [words, frames, symbols] = probabilities.shape as [number, number, number];
  const earlier = tf.pad(tf.slice(probabilities, [0, 0, 0], [words, frames - 1, symbols]), [
    [0, 0],
    [1, 0],
    [0, 0],
  ]);
  // A letter that holds for several frames counts once, where it rises.
  const rises = tf.reshape(tf.mul(tf.relu(tf.sub(probabilities, earlier)), inWord), [-1, symbols]);
  const letters = tf.reshape(tf.matMul(rises, tf.tensor2d(CHANNEL_MATRIX, [symbols, PART_SIZE])), [
    words,
    frames,
    PART_SIZE,
  ]);
  const mass = tf.reshape(tf.sum(tf.slice(rises, [0, 1], [-1, -1]), 1), [words, 1, frames]);
  const upTo = tf.tensor2d(
    Float32Array.from({ length: frames ** 2 }, (_, i) => Number(Math.floor(i / frames) <= i % frames)),
    [frames, frames],
  );
  const fromStart = tf.reshape(tf.matMul(tf.reshape(mass, [words, frames]), upTo), mass.shape);
  const fromEnd = tf.add(tf.sub(tf.sum(mass, 2, true), fromStart), mass);
  const shares = (count: Tensor, positions: number): Tensor => {
    const beyond = tf.sub(count, tf.reshape(tf.range(0, positions), [1, positions, 1]));
    const inPosition = tf.sub(tf.clipByValue(beyond, 0, 1), tf.clipByValue(tf.sub(beyond, mass), 0, 1));
    return tf.div(inPosition, tf.add(mass, 1e-3));
  };
  const positions = tf.concat([shares(fromStart, FROM_START), shares(fromEnd, FROM_END)], 1);
  return tf.reshape(tf.matMul(positions, letters), [words, LETTER_PARTS * PART_SIZE]);
}

/**
 * Pools each word's frames into one vector: [sequences, words, features]. The gradient reaches the trunk through the
 * mean of the frames; the reading head learns from its own loss alone.
 */
export function wordFeatures(
  frames: Tensor,
  probabilities: Tensor,
  ranges: readonly FrameRange[],
  sequences = 1,
): Tensor {
  const channels = frames.shape.at(-1)!;
  const longest = Math.ceil(Math.max(...ranges.map((range) => range.frames)) / 16) * 16;
  const [picks, within] = [new Int32Array(ranges.length * longest), new Float32Array(ranges.length * longest)];
  const shares = new Float32Array((ranges.length * frames.size) / channels);
  ranges.forEach(({ start, frames: count }, word) => {
    for (let t = 0; t < count; t++) picks[word * longest + t] = start + t;
    within.fill(1, word * longest, word * longest + count);
    const first = (word * frames.size) / channels + start;
    shares.fill(FRAME_GAIN / count, first, first + count);
  });

  return differentiable([frames], () => {
    const [indices, inWord] = [tf.tensor1d(picks, 'int32'), tf.tensor3d(within, [ranges.length, longest, 1])];
    const pooling = tf.tensor2d(shares, [ranges.length, frames.size / channels]);
    const mean = tf.matMul(pooling, tf.reshape(frames, [-1, channels]));
    const byWord = tf.gather(tf.reshape(probabilities, [-1, ALPHABET.length]), indices);
    const letters = letterPositions(tf.reshape(byWord, [ranges.length, longest, -1]), inWord);
    return {
      value: tf.reshape(tf.concat([letters, mean], 1), [sequences, -1, WORD_FEATURES]),
      kept: [pooling],
      back(dy, [by]) {
        const dMean = tf.slice(tf.reshape(dy, [-1, WORD_FEATURES]), [0, LETTER_PARTS * PART_SIZE], [-1, -1]);
        return [tf.reshape(tf.matMul(tf.transpose(by), dMean), frames.shape)];
      },
    };
  });
}
