import type { InferenceSession } from 'onnxruntime-node';
import type { WordTags } from '../../domain/handwriting.js';
import { tf } from '../backend.js';
import { openSession } from '../onnx-session.js';
import { ALPHABET } from './alphabet.js';
import { entityPath } from './entity-path.js';
import type { UprightInk } from './ink.js';
import { Lexicon } from './lexicon.js';
import { lexiconFile, loadNetwork, runOnStrips } from './model-files.js';
import { SEQUENCE_WORDS, WordNetwork } from './network.js';
import { weightsIn } from './onnx-export.js';
import { type Reading, spell } from './spell.js';
import { FRAME_WIDTH, framesFor, packWords, wordAtInputSize } from './strips.js';
import { ENTITY_TAGS, POS_TAGS } from './tags.js';
import { Weights } from './weights.js';
import { wordFeatures } from './word-features.js';

export interface TaggedWord extends Reading {
  tags: WordTags;
  /** The probability of each letter in each of the word's frames. */
  letters: Float32Array;
}

/** A long text is read in overlapping sequences, so that every word has this many others on each side. */
const CONTEXT_WORDS = 12;

/** Reads and tags word images. The trunk runs in ONNX Runtime, whose convolutions are far faster than WASM's. */
export class WordModel {
  constructor(
    private readonly trunk: InferenceSession,
    private readonly network: WordNetwork,
    private readonly lexicon: Lexicon,
  ) {}

  /** Loads a model into the TensorFlow.js back end that is in use. */
  static load(folder: string): Promise<WordModel> {
    return loadNetwork(folder, 'words', async (onnx) => {
      const stored = weightsIn(onnx);
      const network = new WordNetwork(new Weights(stored), stored.has('sequence/lstm.0/recurrent'));
      return new WordModel(await openSession(onnx), network, await Lexicon.read(lexiconFile(folder)));
    });
  }

  /** `words` are one text, in reading order. */
  async read(words: readonly UprightInk[]): Promise<TaggedWord[]> {
    const read: TaggedWord[] = [];
    while (read.length < words.length) {
      const start = Math.max(0, read.length - CONTEXT_WORDS);
      const sequence = await this.readSequence(words.slice(start, start + SEQUENCE_WORDS));
      const isLast = start + SEQUENCE_WORDS >= words.length;
      read.push(...sequence.slice(read.length - start, isLast ? undefined : -CONTEXT_WORDS));
    }
    return read;
  }

  private async readSequence(words: readonly UprightInk[]): Promise<TaggedWord[]> {
    const images = words.map((word) => wordAtInputSize(word));
    const columns = FRAME_WIDTH * images.reduce((sum, image) => sum + framesFor(image), 0);
    const { strips, ranges } = packWords(images, columns);
    const { values, shape } = await runOnStrips(this.trunk, strips);
    const outputs = tf.tidy(() => {
      const frames = tf.tensor(values, shape);
      const letters = tf.softmax(this.network.letters.apply(frames));
      const { pos, entity } = this.network.tag(wordFeatures(frames, letters, ranges));
      return [letters, tf.softmax(pos), tf.softmax(entity)];
    });
    const [allLetters, allPos, entities] = await Promise.all(outputs.map((output) => output.data<'float32'>()));
    tf.dispose(outputs);

    const path = entityPath(entities!);
    return ranges.map(({ start, frames }, word) => {
      const letters = allLetters!.subarray(start * ALPHABET.length, (start + frames) * ALPHABET.length);
      const pos = allPos!.subarray(word * POS_TAGS.length, (word + 1) * POS_TAGS.length);
      const posConfidence = Math.max(...pos);
      const entity = ENTITY_TAGS[path[word]!]!;
      const tags = {
        pos: POS_TAGS[pos.indexOf(posConfidence)]!,
        posConfidence,
        ...(entity !== 'NONE' && { entity }),
        entityConfidence: entities![word * ENTITY_TAGS.length + path[word]!]!,
      };
      return { ...spell(letters, this.lexicon), tags, letters };
    });
  }
}
