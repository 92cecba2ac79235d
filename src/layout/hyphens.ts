import { COMPOUNDING_WORDS, PREFIXES } from './compounding-words.js';

/** Text layers mark a break with a soft hyphen, and some with the sign that OCR programs use for one. */
const SOFT_HYPHEN = /(?<=\p{L})[¬\u00ad]$/u;
const HYPHEN = /(?<=\S)[-‐‑]$/;
/** A word with its hyphens. One that is broken over lines keeps its line feed, so it never counts as a spelling. */
const WORD = /\p{L}+(?:(?:[-‐‑¬\u00ad]\n|-)\p{L}+)*/gu;
/** In "Dreh- und Schwenkarm" and "p- or n-type" the hyphen stands for a word. */
const CONJUNCTION = /^(?:and|or|to|und|oder|bzw|sowie|et|ou)(?![\p{L}-])/u;
/** Chinese and Japanese, which have no spaces and break a line anywhere. */
export const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\u3000-\u303f\uff00-\uffefー]/u;
/** Parts that keep their hyphen beside any word: "self-driving", "lead-free", "pin-to-pin". */
const ALWAYS_HYPHENED = /(?:^(?:self|non|well)|-to|-by)-\p{L}{3,}$|-(?:free|based|shaped|containing)$/u;
/** A shorter piece is as likely a syllable as a word. */
const SHORTEST_WORD = 4;

const bare = (text: string): string => text.replace(/^\P{L}+|\P{L}+$/gu, '').toLowerCase();

export const endsInHyphen = (text: string): boolean => /\p{L}[-‐‑¬\u00ad]$/u.test(text);

/** Whether both sides of the join are in a script that has no spaces. */
export const joinWithoutSpace = (before: string, after: string): boolean =>
  UNSPACED.test(before.slice(-1)) && UNSPACED.test(after.slice(0, 1));

/** Joins printed lines. A hyphen at a line's end is kept or dropped by how the rest of the text spells the word. */
export class LineJoiner {
  private spellings?: Set<string>;

  /** `rows` are the text's printed rows, in order. */
  constructor(private readonly rows: readonly string[]) {}

  join(before: string, after: string): string {
    const tail = before.slice(-2);
    if (SOFT_HYPHEN.test(tail)) return before.slice(0, -1) + after;
    if (!HYPHEN.test(tail)) return joinWithoutSpace(before, after) ? before + after : `${before} ${after}`;
    const [first, second] = [before.slice(before.lastIndexOf(' ') + 1, -1), after.split(' ', 1)[0]!];
    if (CONJUNCTION.test(second) && !this.occurs(bare(first + second))) return `${before} ${after}`;
    return (this.isSplitWord(first, second) ? before.slice(0, -1) : before) + after;
  }

  private isSplitWord(first: string, second: string): boolean {
    const [start, end] = [/\p{L}*$/u.exec(first)![0], /^\p{L}*/u.exec(second)![0]];
    // A word is broken between letters of one case, and leaves two or more on each line.
    if (!/\p{L}\p{Ll}-\p{Ll}{2}|\p{Lu}{2}-\p{Lu}{2}/u.test(`${start}-${end}`)) return false;
    if (/\d\p{L}*$/u.test(first) && /\p{Lu}$/u.test(first)) return false;
    const [a, b] = [start.toLowerCase(), end.toLowerCase()];
    if (this.occurs(`${a}-${b}`)) return false;
    if (this.occurs(a + b) || PREFIXES.has(a)) return true;
    return !ALWAYS_HYPHENED.test(`${first.toLowerCase()}-${b}`) && !(this.isWord(a) && this.isWord(b));
  }

  private isWord(piece: string): boolean {
    const known = COMPOUNDING_WORDS.has(piece) || COMPOUNDING_WORDS.has(piece.replace(/s$/, ''));
    return known || (piece.length >= SHORTEST_WORD && this.occurs(piece));
  }

  /** Whether a word or a hyphenated pair occurs unbroken anywhere in the text. */
  private occurs(spelling: string): boolean {
    if (!this.spellings) {
      const words = this.rows.join('\n').toLowerCase().match(WORD) ?? [];
      this.spellings = new Set(words);
      for (const word of words.filter((each) => each.includes('-') && !each.includes('\n'))) {
        const pieces = word.split('-');
        for (let i = 1; i < pieces.length; i++)
          this.spellings
            .add(pieces[i - 1]!)
            .add(pieces[i]!)
            .add(`${pieces[i - 1]}-${pieces[i]}`);
      }
    }
    return this.spellings.has(spelling);
  }
}
