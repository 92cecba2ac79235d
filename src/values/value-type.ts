import type { Value } from '../domain/fact.js';

/** A type that a label's values can have. Each type's file also exports the functions that find it in running text. */
export interface ValueType {
  /** The canonical form of a text that is one whole value, as a person would type it. */
  parse(text: string): Value | undefined;
  /** Whether an extracted canonical value agrees with a truth file's value. */
  same(extracted: string, truth: string): boolean;
}
