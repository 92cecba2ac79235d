import { type Box, enclosing, right } from '../../domain/box.js';

/** A local minimum of the projection profile: a range of x that fewer texts cover than those beside it. */
export interface Valley {
  from: number;
  to: number;
  /** How many texts cover it. */
  depth: number;
  /** The highest cover between this valley and the previous one, and between it and the next. */
  peakBefore: number;
  peakAfter: number;
}

/** The profile's resolution: samples per type height, and the most samples in all. */
const SAMPLES_PER_HEIGHT = 8;
const MAX_SAMPLES = 2048;
/** How many more texts cover each sample than the one before. */
const changes = new Int32Array(MAX_SAMPLES + 3);

/** The valleys in the horizontal projection profile of some phrases, from the left. */
export function valleysAmong(items: readonly { phrase: { box: Box } }[], size: number): Valley[] {
  const texts = items.map(({ phrase }) => phrase);
  const { x: left, width } = enclosing(texts);
  const step = Math.max(size / SAMPLES_PER_HEIGHT, width / MAX_SAMPLES);
  const samples = Math.ceil(width / step) + 2;
  changes.fill(0, 0, samples);
  for (let i = 0; i < texts.length; i++) {
    const { box } = texts[i]!;
    changes[Math.round((box.x - left) / step)]!++;
    changes[Math.round((right(box) - left) / step)]!--;
  }
  const valleys: Valley[] = [];
  let cover = 0;
  let peak = 0;
  let fell = -1;
  for (let at = 0; at < samples; at++) {
    if (changes[at] === 0) continue;
    if (changes[at]! < 0) fell = at;
    else if (fell >= 0) {
      valleys.push({ from: left + fell * step, to: left + at * step, depth: cover, peakBefore: peak, peakAfter: 0 });
      peak = 0;
      fell = -1;
    }
    cover += changes[at]!;
    peak = Math.max(peak, cover);
    if (valleys.length) valleys.at(-1)!.peakAfter = peak;
  }
  return valleys;
}
