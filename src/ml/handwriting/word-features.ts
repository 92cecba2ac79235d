import type { Tensor } from '@tensorflow/tfjs-core';
import { tf } from '../backend.js';
import { ALPHABET, BLANK, symbolsOf } from './alphabet.js';
import { differentiable } from './differentiable.js';
import type { Slot } from './strips.js';

/** A word's vector is made of parts of this size: one for each letter place, then four of pooled frames. */
export const PART = 64;
const [FROM_START, FROM_END] = [8, 4];
export const LETTER_PARTS = FROM_START + FROM_END;
export const WORD_FEATURES = (LETTER_PARTS + 4) * PART;

/** They bring the few large letter values and the many small frame values to a like weight. */
const [LETTER_GAIN, FRAME_GAIN] = [4, 0.25];

/** A letter lights one channel whatever its case; a capital lights channel 0 as well. Rare signs share the last. */
const CHANNELS = ` abcdefghijklmnopqrstuvwxyz0123456789.,;:!?'"()-/&%$£#*+=@`;
const LIT = ALPHABET.map((letter, symbol) => {
  const small = letter.toLowerCase();
  const own = CHANNELS.includes(small) ? CHANNELS.indexOf(small) : PART - 1;
  return symbol === BLANK ? [] : letter === small ? [own] : [own, 0];
});
const FOLDING = Float32Array.from({ length: ALPHABET.length * PART }, (_, i) =>
  LIT[Math.floor(i / PART)]!.includes(i % PART) ? LETTER_GAIN : 0,
);

/** Adds `share` of the letter places that an image would give, if the reading head saw `text` in it beyond doubt. */
export function addSpelling(features: Float32Array, text: string, share: number): void {
  const symbols = symbolsOf(text);
  for (let place = 0; place < LETTER_PARTS; place++) {
    const symbol = symbols.at(place < FROM_START ? place : FROM_START - 1 - place) ?? BLANK;
    for (const channel of LIT[symbol]!) features[place * PART + channel]! += share * LETTER_GAIN;
  }
}

/**
 * Spreads the reading head's activations over the first and last letter places. Nothing is decoded: a doubtful letter
 * stays a blend, and a letter that may not be there shifts those after it only in part.
 */
function letterPlaces(chances: Tensor, inWord: Tensor): Tensor {
  const [words, frames, symbols] = chances.shape as [number, number, number];
  const earlier = tf.pad(tf.slice(chances, [0, 0, 0], [words, frames - 1, symbols]), [
    [0, 0],
    [1, 0],
    [0, 0],
  ]);
  // A letter that holds for several frames counts once, where it rises.
  const rises = tf.reshape(tf.mul(tf.relu(tf.sub(chances, earlier)), inWord), [-1, symbols]);
  const letters = tf.reshape(tf.matMul(rises, tf.tensor2d(FOLDING, [symbols, PART])), [words, frames, PART]);
  const mass = tf.reshape(tf.sum(tf.slice(rises, [0, 1], [-1, -1]), 1), [words, 1, frames]);
  const upTo = tf.tensor2d(
    Float32Array.from({ length: frames ** 2 }, (_, i) => Number(Math.floor(i / frames) <= i % frames)),
    [frames, frames],
  );
  const fromStart = tf.reshape(tf.matMul(tf.reshape(mass, [words, frames]), upTo), mass.shape);
  const fromEnd = tf.add(tf.sub(tf.sum(mass, 2, true), fromStart), mass);
  const shares = (count: Tensor, places: number): Tensor => {
    const beyond = tf.sub(count, tf.reshape(tf.range(0, places), [1, places, 1]));
    const inPlace = tf.sub(tf.clipByValue(beyond, 0, 1), tf.clipByValue(tf.sub(beyond, mass), 0, 1));
    return tf.div(inPlace, tf.add(mass, 1e-3));
  };
  const places = tf.concat([shares(fromStart, FROM_START), shares(fromEnd, FROM_END)], 1);
  return tf.reshape(tf.matMul(places, letters), [words, LETTER_PARTS * PART]);
}

/**
 * Pools each word's frames into one vector: [sequences, words, features]. The gradient reaches the trunk through the
 * mean of the frames; the reading head learns from its own loss alone.
 */
export function wordFeatures(frames: Tensor, chances: Tensor, slots: readonly Slot[], sequences = 1): Tensor {
  const channels = frames.shape.at(-1)!;
  const longest = Math.ceil(Math.max(...slots.map((slot) => slot.frames)) / 16) * 16;
  const [picks, within] = [new Int32Array(slots.length * longest), new Float32Array(slots.length * longest)];
  const shares = new Float32Array((slots.length * frames.size) / channels);
  slots.forEach(({ start, frames: count }, word) => {
    for (let t = 0; t < count; t++) picks[word * longest + t] = start + t;
    within.fill(1, word * longest, word * longest + count);
    const first = (word * frames.size) / channels + start;
    shares.fill(FRAME_GAIN / count, first, first + count);
  });

  return differentiable([frames], () => {
    const [indices, inWord] = [tf.tensor1d(picks, 'int32'), tf.tensor3d(within, [slots.length, longest, 1])];
    const pooling = tf.tensor2d(shares, [slots.length, frames.size / channels]);
    const mean = tf.matMul(pooling, tf.reshape(frames, [-1, channels]));
    const byWord = tf.gather(tf.reshape(chances, [-1, ALPHABET.length]), indices);
    const letters = letterPlaces(tf.reshape(byWord, [slots.length, longest, -1]), inWord);
    return {
      value: tf.reshape(tf.concat([letters, mean], 1), [sequences, -1, WORD_FEATURES]),
      kept: [pooling],
      back(dy, [by]) {
        const dMean = tf.slice(tf.reshape(dy, [-1, WORD_FEATURES]), [0, LETTER_PARTS * PART], [-1, -1]);
        return [tf.reshape(tf.matMul(tf.transpose(by), dMean), frames.shape)];
      },
    };
  });
}
