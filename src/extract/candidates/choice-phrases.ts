import type { AllowedValue } from '../../domain/document-class.js';
import type { Page, PlacedLine } from '../../domain/page.js';
import { memoizedByObject } from '../../domain/memoize.js';
import { unaccented } from '../../values/folding.js';
import { matchesIn, type Span } from '../../values/span.js';

/** A place where an alias or a sign of a choice is printed. If it wraps, this is its last line. */
export interface ChoiceHit extends Span {
  choice: string;
  list: 'aliases' | 'signs';
  /** The same for all spellings of one phrase. */
  phrase: string;
  page: Page;
  line: PlacedLine;
}

/** Chinese has no spaces, so each of its characters is a word. */
const WORD = /\p{Lo}|[\p{Lu}\p{Ll}\p{M}\d]+/gu;

function singular(word: string): string {
  const plain = unaccented(word);
  return plain.endsWith('s') ? plain.replace(/(?<=ch)es$|(?<=\p{L}{2}[^s])s$/u, '') : plain;
}

const indexOf = memoizedByObject((choices: readonly AllowedValue[]) => {
  const meanings = new Map<string, Pick<ChoiceHit, 'choice' | 'list'>[]>();
  const beginnings = new Set<string>();
  for (const { name, aliases, signs } of choices) {
    const lists = { aliases: aliases.length ? aliases : [name], signs };
    for (const list of ['aliases', 'signs'] as const) {
      for (const phrase of lists[list]) {
        const letters = (phrase.match(WORD) ?? []).map(singular).join('');
        meanings.set(letters, [...(meanings.get(letters) ?? []), { choice: name, list }]);
        for (let end = 1; end <= letters.length; end++) beginnings.add(letters.slice(0, end));
      }
    }
  }
  return { meanings, beginnings };
});

/** Hits in reading order, ignoring case, spacing and plurals. The longest phrase wins: "LED driver" is not "LED". */
export function choiceHitsOn(page: Page, choices: readonly AllowedValue[]): ChoiceHit[] {
  const { meanings, beginnings } = indexOf(choices);
  const words: (Span & { letters: string; line: PlacedLine })[] = [];
  for (const line of page.lines) {
    for (const { 0: word, index: start } of matchesIn(line.text, WORD))
      words.push({ start, end: start + word.length, letters: singular(word), line });
  }
  const hits: ChoiceHit[] = [];
  for (let first = 0; first < words.length; first++) {
    let longest: { phrase: string; last: number } | undefined;
    for (let last = first, phrase = ''; words[last] && beginnings.has((phrase += words[last]!.letters)); last++)
      if (meanings.has(phrase)) longest = { phrase, last };
    if (!longest) continue;
    const { line, end } = words[longest.last]!;
    const start = words[first]!.line === line ? words[first]!.start : 0;
    for (const { choice, list } of meanings.get(longest.phrase)!)
      hits.push({ choice, list, phrase: longest.phrase, page, line, start, end });
    first = longest.last;
  }
  return hits;
}
