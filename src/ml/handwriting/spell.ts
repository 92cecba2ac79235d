import { ctcBeamSearch, probabilityOf } from '../ctc-beam-search.js';
import { ALPHABET } from './alphabet.js';
import type { Lexicon } from './lexicon.js';

export interface Reading {
  text: string;
  /** From 0 to 1: this spelling's share among all that the frames allow. */
  confidence: number;
}

const BEAM = { alphabet: ALPHABET, width: 48, minProbability: 2e-4 };
// Both were tuned on the held-out writers. The bonus for each letter offsets the lexicon's bias towards short words.
const [LEXICON_WEIGHT, LETTER_BONUS] = [0.8, 1.2];

/** Reads a word from its frames' letter probabilities. The lexicon only weighs spellings: an unlisted name can win. */
export function spell(probabilities: Float32Array, lexicon?: Lexicon): Reading {
  // An unlikely blank is ignored too, or the lexicon could double a letter that the image shows once.
  const likely = probabilities.map((probability) => (probability < BEAM.minProbability ? 0 : probability));
  const spellings = ctcBeamSearch(likely, BEAM);
  const weights = spellings.map((spelling) => {
    const { text } = spelling;
    const prior = lexicon ? LEXICON_WEIGHT * lexicon.logProbability(text) + LETTER_BONUS * text.length : 0;
    return text ? probabilityOf(spelling) * Math.exp(prior) : 0;
  });
  const best = Math.max(...weights);
  if (!best) return { text: '', confidence: 0 };
  // The probability that fell out of the beam lowers the confidence: a scrawl has more spellings than the beam holds.
  const inBeam = spellings.reduce((sum, spelling) => sum + probabilityOf(spelling), 0);
  return {
    text: spellings[weights.indexOf(best)]!.text,
    confidence: (Math.min(1, inBeam) * best) / weights.reduce((sum, weight) => sum + weight, 0),
  };
}
