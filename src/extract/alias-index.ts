import type { Label } from '../domain/document-class.js';
import { memoized } from '../domain/memoize.js';
import { hashOf } from '../ml/bags.js';
import { isAscii, unaccented } from '../values/folding.js';
import { editsWithin } from './edits-within.js';

/** How well a phrase matches an alias. */
export interface Resemblance {
  /** From 0 to 1: how much of the alias is there. */
  likeness: number;
  /** Grows with the number of matching letters, so that "peak reverse voltage" outweighs "voltage". */
  strength: number;
  /** From 0 to 1: how much of the phrase the alias accounts for. */
  coverage: number;
}

/** By label index, the best match among its `aliases` and the best among its `unlike` phrases. */
export interface Resemblances {
  aliases: (Resemblance | undefined)[];
  unlike: (Resemblance | undefined)[];
}

interface IndexedAlias {
  label: number;
  list: keyof Resemblances;
  letters: string;
  words: string[];
  trigrams: number;
  /** A scratch counter: how many of its trigrams the current phrase has. It is 0 between searches. */
  shared: number;
}

/** Up to this length an alias is a symbol, such as Tstg, and must stand as a word of its own. */
const LONGEST_SYMBOL = 5;
/** An alias with a fifth of its letters misread keeps about this share of its trigrams. */
const MIN_TRIGRAMS = 0.4;
const MIN_LIKENESS = 0.7;
/** The likeness of a phrase that has all the words of an alias, but reordered or with others between them. */
const SCATTERED_LIKENESS = 0.9;
/** A longer phrase is cut down to its start and its end, which is where a caption would be. */
const LONGEST_PHRASE = 160;

/** Chinese and Japanese have no spaces, so each of their characters counts as a word. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}])+/gu;
const wordsOf = (text: string): string[] => unaccented(text).match(isAscii(text) ? /[a-z\d]+/g : WORD) ?? [];

/** Trigrams are kept as hashes, which are cheaper to make and to look up than strings. */
function trigramsOf(letters: string): Set<number> {
  const trigrams = new Set<number>();
  for (let i = 3; i <= letters.length; i++) trigrams.add(hashOf(letters, undefined, i - 3, i));
  return trigrams;
}

function addTo<Key>(index: Map<Key, IndexedAlias[]>, key: Key, entry: IndexedAlias): void {
  if (!index.get(key)?.push(entry)) index.set(key, [entry]);
}

function likenessOf(alias: IndexedAlias, letters: string): number {
  if (letters.includes(alias.letters)) return 1;
  if (alias.words.length > 1 && alias.words.every((word) => word.length > 2 && letters.includes(word)))
    return SCATTERED_LIKENESS;
  return 1 - editsWithin(alias.letters, letters) / alias.letters.length;
}

/** Finds a class's aliases in phrases, ignoring case, accents, spacing and small OCR errors. */
export class AliasIndex {
  private readonly symbols = new Map<string, IndexedAlias[]>();
  private readonly byTrigram = new Map<number, IndexedAlias[]>();

  constructor(labels: readonly Pick<Label, keyof Resemblances>[]) {
    labels.forEach((definition, label) => {
      for (const list of ['aliases', 'unlike'] as const)
        for (const alias of definition[list]) this.add(label, list, wordsOf(alias));
    });
  }

  readonly resemblances = memoized((phrase): Resemblances => {
    const half = LONGEST_PHRASE / 2;
    return this.search(
      wordsOf(phrase.length > LONGEST_PHRASE ? `${phrase.slice(0, half)} ${phrase.slice(-half)}` : phrase),
    );
  });

  private add(label: number, list: keyof Resemblances, words: string[]): void {
    const letters = words.join('');
    const trigrams = trigramsOf(letters);
    const entry = { label, list, letters, words, trigrams: trigrams.size, shared: 0 };
    if (letters.length <= LONGEST_SYMBOL) addTo(this.symbols, letters, entry);
    else for (const trigram of trigrams) addTo(this.byTrigram, trigram, entry);
  }

  private search(words: string[]): Resemblances {
    const letters = words.join('');
    const found: Resemblances = { aliases: [], unlike: [] };
    const strengthToBeat = (alias: IndexedAlias): number => found[alias.list][alias.label]?.strength ?? 0;
    const offer = (alias: IndexedAlias, likeness: number): void => {
      const strength = alias.letters.length * likeness ** 4;
      if (likeness < MIN_LIKENESS || strength <= strengthToBeat(alias)) return;
      found[alias.list][alias.label] = {
        likeness,
        strength,
        coverage: Math.min(1, alias.letters.length / letters.length),
      };
    };
    // A symbol is often printed in pieces: V CEO, R th (j-a).
    for (let first = 0; first < words.length; first++) {
      for (
        let last = first, symbol = '';
        last < words.length && (symbol += words[last]).length <= LONGEST_SYMBOL;
        last++
      ) {
        for (const alias of this.symbols.get(symbol) ?? []) offer(alias, 1);
      }
    }
    const touched: IndexedAlias[] = [];
    for (const trigram of trigramsOf(letters)) {
      for (const alias of this.byTrigram.get(trigram) ?? []) if (alias.shared++ === 0) touched.push(alias);
    }
    for (const alias of touched) {
      const { length } = alias.letters;
      const near = alias.shared >= MIN_TRIGRAMS * alias.trigrams && letters.length >= MIN_LIKENESS * length;
      if (near && length > strengthToBeat(alias)) offer(alias, likenessOf(alias, letters));
      alias.shared = 0;
    }
    return found;
  }
}
