import { distance } from 'fastest-levenshtein';
import type { DocumentClass, Label } from '../../domain/document-class.js';
import { memoizedByObject } from '../../domain/memoize.js';
import { folded } from '../../values/folding.js';
import { matchesIn } from '../../values/span.js';

/** One of a class's aliases or look-alikes at the start of a text. */
export interface Caption {
  /** Where it ends in the text. */
  end: number;
  /** The labels that it names; none for a look-alike. */
  labels: Label[];
}

/** OCR may have misread up to this share of a caption's letters. */
const MAX_MISREAD = 0.17;
/** Plural endings, as in "Inventors" and "Inventor(es)", are no longer than this. */
const LONGEST_ENDING = 2;
const LONGEST_CAPTION = 100;
const KEY_LENGTH = 3;
/** A capital after lower case starts a word, as OCR drops the dash of "Examiner—Lee". So does a Han or Hangul sign. */
const WORD = /[\p{sc=Han}\p{sc=Hangul}]|[\p{L}\p{M}]+?(?:(?<=\p{Ll}{3})(?=\p{Lu})|(?![\p{L}\p{M}]))|\d+/gu;

/** A caption is looked up by its first letters, and by the next ones in case those are misread. */
const keysOf = (letters: string): string[] => [letters.slice(0, 2), `+${letters.slice(KEY_LENGTH, 2 * KEY_LENGTH)}`];

class CaptionIndex {
  private readonly labelsOf = new Map<string, Label[]>();
  private readonly byKey = new Map<string, string[]>();

  constructor(labels: readonly Label[]) {
    for (const label of labels) for (const phrase of label.unlike) this.labelsOf.set(folded(phrase), []);
    for (const label of labels) {
      for (const letters of label.aliases.map(folded))
        this.labelsOf.set(letters, [...(this.labelsOf.get(letters) ?? []), label]);
    }
    for (const letters of this.labelsOf.keys()) {
      for (const key of keysOf(letters))
        if (key !== '+') this.byKey.set(key, [...(this.byKey.get(key) ?? []), letters]);
    }
  }

  find(text: string): Caption | undefined {
    const opening = folded(text.slice(0, 4 * KEY_LENGTH));
    const phrases = keysOf(opening).flatMap((key) => this.byKey.get(key) ?? []);
    if (!phrases.length) return undefined;
    let best: Caption | undefined;
    let [letters, mostAgreeing] = ['', 0];
    for (const word of matchesIn(text.slice(0, LONGEST_CAPTION), WORD)) {
      letters += folded(word[0]);
      for (const phrase of phrases) {
        const allowed = Math.floor(phrase.length * MAX_MISREAD);
        const excess = letters.length - phrase.length;
        if (excess < -allowed || excess > Math.max(allowed, LONGEST_ENDING)) continue;
        const inflected = phrase.length > KEY_LENGTH + 1 && letters.startsWith(phrase) && excess <= LONGEST_ENDING;
        const edits = inflected
          ? 0
          : distance(phrase, letters.replace(/^l(?=n)/, 'i').replace(/(?<=^(?:int|us)c)[i1]$/, 'l'));
        const agreeing = phrase.length - 2 * edits - excess / 10;
        if (edits > allowed || agreeing <= mostAgreeing) continue;
        [best, mostAgreeing] = [{ end: word.index + word[0].length, labels: this.labelsOf.get(phrase)! }, agreeing];
      }
    }
    return best;
  }
}

const indexOf = memoizedByObject(({ labels }: DocumentClass) => new CaptionIndex(labels));

/** The longest of a class's captions that starts a text, ignoring case, accents, spacing and small OCR errors. */
export const captionAtStart = (text: string, documentClass: DocumentClass): Caption | undefined =>
  indexOf(documentClass).find(text);
