import { readFile, writeFile } from 'node:fs/promises';
import { brotliCompressSync, brotliDecompressSync } from 'node:zlib';
import { FactloomError } from '../../domain/errors.js';
import { BLANK } from '../ctc-beam-search.js';
import { ALPHABET, symbolsOf } from './alphabet.js';

/** About the share of a new text's words that a list of this size lacks. */
const UNLISTED = 0.05;
/** The share of a word's count that also counts for its capitalised form, and for its form in capitals. */
const [CAPITALISED, ALL_CAPITALS] = [0.03, 0.003];
/** The weights of trigrams, bigrams and single letters in the spelling model. */
const BLEND = [0.8, 0.17, 0.03] as const;
const SYMBOLS = ALPHABET.length;

/** How likely a spelling is: by its count in the training texts, or else by its letter trigrams. */
export class Lexicon {
  private readonly total: number;
  /** Counts of letter n-grams by order, and of their contexts (all but the last letter). A blank ends each word. */
  private readonly grams = [1, 2, 3].map((order) => new Float32Array(SYMBOLS ** order));
  private readonly contexts = [0, 1, 2].map((order) => new Float32Array(SYMBOLS ** order));

  constructor(private readonly counts: ReadonlyMap<string, number>) {
    let total = 0;
    for (const [word, count] of counts) {
      total += count;
      this.eachGram(word, (order, gram) => {
        this.grams[order]![gram]!++;
        this.contexts[order]![Math.floor(gram / SYMBOLS)]!++;
      });
    }
    this.total = total || 1;
  }

  static async read(file: string): Promise<Lexicon> {
    try {
      const lines = brotliDecompressSync(await readFile(file)).toString();
      return new Lexicon(new Map(lines.split('\n').map((line) => [line.split(' ')[0]!, Number(line.split(' ')[1])])));
    } catch (cause) {
      throw new FactloomError('INVALID_MODEL', `Cannot load ${file}. Reinstall Factloom, or train again.`, { cause });
    }
  }

  write(file: string): Promise<void> {
    const lines = [...this.counts].map(([word, count]) => `${word} ${count}`);
    return writeFile(file, brotliCompressSync(lines.sort().join('\n')));
  }

  logProbability(word: string): number {
    const count = (form: string): number => this.counts.get(form) ?? 0;
    const lower = word.toLowerCase();
    let listed = count(word);
    if (word !== lower && word.slice(1) === lower.slice(1)) listed += CAPITALISED * count(lower);
    else if (word !== lower && word === word.toUpperCase()) {
      listed += ALL_CAPITALS * (count(lower) + count(word[0] + lower.slice(1)));
    }
    let [byTrigrams, byLetter] = [UNLISTED, 0];
    this.eachGram(word, (order, gram) => {
      const seen = this.grams[order]![gram]! + (order ? 0 : 1);
      byLetter += (BLEND[2 - order]! * seen) / (this.contexts[order]![Math.floor(gram / SYMBOLS)]! + 1);
      if (order === 2) [byTrigrams, byLetter] = [byTrigrams * byLetter, 0];
    });
    return Math.log(((1 - UNLISTED) * listed) / this.total + byTrigrams);
  }

  private eachGram(word: string, visit: (order: number, gram: number) => void): void {
    let last = 0;
    for (const symbol of [...symbolsOf(word), BLANK]) {
      last = (last % SYMBOLS ** 2) * SYMBOLS + symbol;
      visit(0, symbol);
      visit(1, last % SYMBOLS ** 2);
      visit(2, last);
    }
  }
}
