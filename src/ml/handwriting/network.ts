import type { Tensor } from '@tensorflow/tfjs-core';
import { ALPHABET } from './alphabet.js';
import { sum } from './differentiable.js';
import { FINDER } from './finder-model.js';
import { BidirectionalLstm, Dense, type TrainingMode } from './layers.js';
import type { Strips } from './strips.js';
import { ENTITY_TAGS, POS_TAGS } from './tags.js';
import { Trunk } from './trunk.js';
import type { Weights } from './weights.js';
import { WORD_FEATURES } from './word-features.js';

/** The longest sequence that the LSTM layers see. The paper cited below found this length best. */
export const SEQUENCE_WORDS = 128;
const [WORD_HIDDEN, WORD_WIDTH, SHARED_WIDTH, BRANCH_WIDTH] = [768, 384, 256, 128];

/**
 * The network of Rowtula, Krishnan and Jawahar, "POS Tagging and Named Entity Recognition on Handwritten Documents",
 * with a reading head on its trunk. The word encoder has 35 layers: 33 convolutions and two dense ones.
 */
export class WordNetwork {
  private readonly trunk: Trunk;
  /** The reading head: the logits of each frame's letter. */
  readonly letters: Dense;
  private readonly encoder: Dense[];
  private readonly lstms: BidirectionalLstm[];
  private readonly shared: Dense;
  private readonly pos: Dense;
  private readonly entity: [Dense, Dense];

  constructor(weights: Weights, withLstm: boolean) {
    this.trunk = new Trunk(weights, 'reader/trunk', { width: 32, blocks: [3, 4, 6, 3], span: 3 });
    this.letters = new Dense(weights, 'reader/letters', this.trunk.channels, ALPHABET.length, 'linear');
    this.encoder = [
      new Dense(weights, 'sequence/word.0', WORD_FEATURES, WORD_HIDDEN, 'relu'),
      new Dense(weights, 'sequence/word.1', WORD_HIDDEN, WORD_WIDTH, 'relu'),
    ];
    this.lstms = (withLstm ? [0, 1] : []).map((i) => new BidirectionalLstm(weights, `sequence/lstm.${i}`, WORD_WIDTH));
    this.shared = new Dense(weights, 'sequence/shared', WORD_WIDTH, SHARED_WIDTH, 'relu');
    this.pos = new Dense(weights, 'pos', SHARED_WIDTH, POS_TAGS.length, 'linear');
    this.entity = [
      new Dense(weights, 'entity/branch', SHARED_WIDTH, BRANCH_WIDTH, 'relu'),
      new Dense(weights, 'entity/head', BRANCH_WIDTH, ENTITY_TAGS.length, 'linear'),
    ];
  }

  /** The trunk's frames, and the logits of each frame's letter. */
  read(strips: Strips, training?: TrainingMode): { frames: Tensor; letters: Tensor } {
    const frames = this.trunk.apply(strips, training);
    return { frames, letters: this.letters.apply(training?.dropout(frames) ?? frames) };
  }

  /** From word features, [sequences, words, features], to the logits of each word's tags. */
  tag(features: Tensor, training?: TrainingMode): { pos: Tensor; entity: Tensor } {
    const dropout = (x: Tensor): Tensor => training?.dropout(x) ?? x;
    const words = this.encoder.reduce((x, layer) => dropout(layer.apply(x)), features);
    const inContext = this.lstms.reduce((x, lstm) => sum(x, dropout(lstm.apply(x))), words);
    const shared = this.shared.apply(inContext);
    return { pos: this.pos.apply(shared), entity: this.entity[1].apply(this.entity[0].apply(shared)) };
  }
}

/** A small trunk that looks at whole lines, to tell handwriting from print and to find its words. */
export class FinderNetwork {
  private readonly trunk: Trunk;
  private readonly head: Dense;

  constructor(weights: Weights) {
    this.trunk = new Trunk(weights, 'finder/trunk', { width: 16, blocks: [1, 2, 2, 4], span: 5 });
    this.head = new Dense(weights, 'finder/head', this.trunk.channels, FINDER.outputs, 'linear');
  }

  /** Logits: [strips, 1, frames, outputs]. */
  apply(strips: Strips, training?: TrainingMode): Tensor {
    return this.head.apply(this.trunk.apply(strips, training));
  }
}
