import type { Value } from '../domain/fact.js';

/** What every kind of value can do. Its file also exports what finds such values in running text. */
export interface ValueType {
  /** The canonical form of a text that is one whole value, as a person would type it. */
  parse(text: string): Value | undefined;
  /** Whether an extracted canonical value states what a truth file states. */
  same(extracted: string, truth: string): boolean;
}
