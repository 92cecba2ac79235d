import { VECTOR_LENGTH } from '../../domain/document-vector.js';
import { openSession, Tensor } from '../onnx-session.js';
import { readModelFiles } from './model-files.js';
import { WordPieces } from './word-pieces.js';

/** The longest text that the model was trained on, in word pieces. */
const MAX_PIECES = 256;

/** Gives a text's vector, which is not normalised. */
export type Embed = (text: string) => Promise<Float32Array>;

/** A text's vector is the sum of those of its pieces. */
export async function openSentenceModel(folder: string): Promise<Embed> {
  const { vocabulary, network } = await readModelFiles(folder);
  const [pieces, session] = [new WordPieces(vocabulary.toString()), await openSession(network)];
  return async (text) => {
    const ids = pieces.encode(text, MAX_PIECES);
    const tensor = (value: (id: number) => number) =>
      new Tensor(
        'int64',
        BigInt64Array.from(ids, (id) => BigInt(value(id))),
        [1, ids.length],
      );
    const { last_hidden_state: states } = await session.run({
      input_ids: tensor((id) => id),
      attention_mask: tensor(() => 1),
      token_type_ids: tensor(() => 0),
    });
    const sum = new Float32Array(VECTOR_LENGTH);
    (states!.data as Float32Array).forEach((value, i) => (sum[i % VECTOR_LENGTH]! += value));
    return sum;
  };
}
