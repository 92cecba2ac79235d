import { type Box, enclosing, right } from '../../domain/box.js';

/** A stretch of a width that fewer texts cover than to its left and right. */
export interface Valley {
  from: number;
  to: number;
  /** How many texts cover it. */
  depth: number;
  /** The most that cover any place between it and the valley before, and between it and the next. */
  peakBefore: number;
  peakAfter: number;
}

/** The width is sampled at this many places for each height of the type, and at so many in all at most. */
const SAMPLES_A_HEIGHT = 8;
const MOST_SAMPLES = 2048;
/** How many more texts cover each sample than the one before. */
const changes = new Int32Array(MOST_SAMPLES + 3);

/** From the left. */
export function valleysAmong(texts: readonly { box: Box }[], size: number): Valley[] {
  const { x: left, width } = enclosing(texts);
  const step = Math.max(size / SAMPLES_A_HEIGHT, width / MOST_SAMPLES);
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
