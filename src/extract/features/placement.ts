import { bodyTypeSize as measureBodyType } from '../../domain/page.js';
import { memoizedByObject } from '../../domain/memoize.js';
import type { Candidate } from '../candidate.js';
import { stepCues } from './cues.js';

export const bodyTypeSize = memoizedByObject(measureBodyType);

export function positionFeatures({ page, words }: Candidate): string[] {
  const box = words[0]?.box;
  if (!box) return [];
  return [
    ...stepCues('down', box.y / page.height, [0.06, 0.12, 0.2, 0.35, 0.6, 0.9]),
    ...stepCues('across', box.x / page.width, [0.25, 0.5, 0.7]),
  ];
}

export function printFeatures({ page, words }: Candidate): string[] {
  const size = words.reduce((sum, word) => sum + word.box.height, 0) / words.length / bodyTypeSize(page);
  return [
    ...stepCues('page', page.number, [2, 3, 4]),
    ...stepCues('size', size, [0.85, 1.15, 1.4, 1.8, 2.5]),
    ...stepCues('doubt', 1 - worstWordConfidence(words), [0.2, 0.5]),
    `bold ${words.every((word) => word.bold)}`,
  ];
}

export const worstWordConfidence = (words: Candidate['words']): number =>
  words.reduce((least, word) => Math.min(least, word.confidence), 1);
