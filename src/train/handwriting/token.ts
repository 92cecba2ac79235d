import type { EntityTag } from '../../ml/handwriting/tags.js';

/** A word of a training text. A tag that its source does not give is absent, and adds nothing to the loss. */
export interface Token {
  text: string;
  pos?: string;
  entity?: EntityTag;
  /** The index of its own handwritten image, where it has one. */
  image?: number;
}

export type Sentence = Token[];
