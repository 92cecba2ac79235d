import type { Span } from '../../values/span.js';

/** A number at one place in a paragraph. */
export interface FoundNumber extends Span {
  /** In canonical form. */
  value: string;
  /** The probability that it names a part or a patent, assuming correct OCR. */
  probability: number;
}

/** Whether nothing but what joins the items of a list stands between two numbers. */
export const isListGap = (gap: string): boolean =>
  gap.length <= 12 && /^(?:[\s,;/&()]|\b(?:and|or|the|an?)\b)+$/.test(gap);

/** Whether a text has enough lower-case words to be a sentence. Tables, titles and drawings have few. */
export const isProse = (text: string): boolean => (text.match(/(?<!\p{L})\p{Ll}{2,}/gu)?.length ?? 0) >= 4;
