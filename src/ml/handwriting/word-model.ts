import { join } from 'node:path';
import type { Tensor } from '@tensorflow/tfjs-core';
import type { WordTags } from '../../domain/handwriting.js';
import { tf } from '../backend.js';
import { ALPHABET } from './alphabet.js';
import { CompiledTrunk } from './compiled-trunk.js';
import { entityPath } from './entity-path.js';
import type { Upright } from './ink.js';
import { Lexicon } from './lexicon.js';
import { SEQUENCE_WORDS, WordNetwork } from './network.js';
import { type Reading, spell } from './spell.js';
import { FRAME, framesFor, packWords, wordAtInputSize } from './strips.js';
import { ENTITY_TAGS, POS_TAGS } from './tags.js';
import { readWeights } from './weight-file.js';
import { Weights } from './weights.js';
import { wordFeatures } from './word-features.js';

export const WORDS_FILE = 'words.bin';
export const LEXICON_FILE = 'lexicon.br';

export interface ReadWord extends Reading {
  tags: WordTags;
  /** The chance of each letter in each of the word's frames. */
  letters: Float32Array;
}

/** A long text is read in overlapping sequences, so that every word has this many others on each side. */
const CONTEXT = 12;

/** Reads and tags word images. */
export class WordModel {
  private constructor(
    private readonly network: WordNetwork,
    private readonly trunk: CompiledTrunk,
    private readonly lexicon: Lexicon,
  ) {}

  /** Loads a model into the back end that is in use. */
  static async load(folder: string): Promise<WordModel> {
    const weights = new Weights((await readWeights(join(folder, WORDS_FILE))).weights);
    const network = new WordNetwork(weights, weights.has('sequence/lstm.0/recurrent'));
    return WordModel.of(network, await Lexicon.read(join(folder, LEXICON_FILE)));
  }

  static async of(network: WordNetwork, lexicon: Lexicon): Promise<WordModel> {
    return new WordModel(network, await CompiledTrunk.of(network.trunk), lexicon);
  }

  /** `words` are one text, in reading order. */
  async read(words: readonly Upright[]): Promise<ReadWord[]> {
    const read: ReadWord[] = [];
    while (read.length < words.length) {
      const start = Math.max(0, read.length - CONTEXT);
      const sequence = await this.readSequence(words.slice(start, start + SEQUENCE_WORDS));
      read.push(...sequence.slice(read.length - start, start + SEQUENCE_WORDS < words.length ? -CONTEXT : undefined));
    }
    return read;
  }

  private async readSequence(words: readonly Upright[]): Promise<ReadWord[]> {
    const images = words.map((word) => wordAtInputSize(word));
    const columns = FRAME * images.reduce((sum, image) => sum + framesFor(image), 0);
    const { strips, slots } = packWords(images, columns);
    const outputs = await this.trunk.apply(strips, (frames): Tensor[] => {
      const chances = tf.softmax(this.network.letters.apply(frames));
      const { pos, entity } = this.network.tag(wordFeatures(frames, chances, slots));
      return [chances, tf.softmax(pos), tf.softmax(entity)];
    });
    const [chances, parts, entities] = await Promise.all(outputs.map((output) => output.data<'float32'>()));
    tf.dispose(outputs);

    const path = entityPath(entities!);
    return slots.map(({ start, frames }, word) => {
      const letters = chances!.subarray(start * ALPHABET.length, (start + frames) * ALPHABET.length);
      const ownParts = parts!.subarray(word * POS_TAGS.length, (word + 1) * POS_TAGS.length);
      const posConfidence = Math.max(...ownParts);
      const [entity, entityConfidence] = [
        ENTITY_TAGS[path[word]!]!,
        entities![word * ENTITY_TAGS.length + path[word]!]!,
      ];
      const tags = {
        pos: POS_TAGS[ownParts.indexOf(posConfidence)]!,
        posConfidence,
        ...(entity !== 'NONE' && { entity }),
        entityConfidence,
      };
      return { ...spell(letters, this.lexicon), tags, letters };
    });
  }
}
