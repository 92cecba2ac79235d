import type { AllowedValue } from '../../domain/document-class.js';
import type { Page, PlacedLine } from '../../domain/page.js';
import { rememberedWith } from '../../domain/remembered.js';
import { unaccented } from '../../values/folding.js';
import { matchesIn, type Span } from '../../values/span.js';

/** A place where an alias or a sign of a choice is printed. One that wraps is placed on its last line. */
export interface Mention extends Span {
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

const indexOf = rememberedWith((choices: readonly AllowedValue[]) => {
  const meanings = new Map<string, Pick<Mention, 'choice' | 'list'>[]>();
  const beginnings = new Set<string>();
  for (const { name, aliases, signs } of choices) {
    for (const [list, phrases] of [
      ['aliases', aliases.length ? aliases : [name]] as const,
      ['signs', signs] as const,
    ]) {
      for (const phrase of phrases) {
        const letters = (phrase.match(WORD) ?? []).map(singular).join('');
        meanings.set(letters, [...(meanings.get(letters) ?? []), { choice: name, list }]);
        for (let end = 1; end <= letters.length; end++) beginnings.add(letters.slice(0, end));
      }
    }
  }
  return { meanings, beginnings };
});

/** In reading order, whatever the case, spacing and plural. The longest phrase counts: an "LED driver" is no LED. */
export function mentionsOn(page: Page, choices: readonly AllowedValue[]): Mention[] {
  const { meanings, beginnings } = indexOf(choices);
  const words: (Span & { letters: string; line: PlacedLine })[] = [];
  for (const line of page.lines) {
    for (const { 0: word, index: start } of matchesIn(line.text, WORD))
      words.push({ start, end: start + word.length, letters: singular(word), line });
  }
  const mentions: Mention[] = [];
  for (let first = 0; first < words.length; first++) {
    let longest: { phrase: string; last: number } | undefined;
    for (let last = first, phrase = ''; words[last] && beginnings.has((phrase += words[last]!.letters)); last++)
      if (meanings.has(phrase)) longest = { phrase, last };
    if (!longest) continue;
    const { line, end } = words[longest.last]!;
    const start = words[first]!.line === line ? words[first]!.start : 0;
    for (const { choice, list } of meanings.get(longest.phrase)!)
      mentions.push({ choice, list, phrase: longest.phrase, page, line, start, end });
    first = longest.last;
  }
  return mentions;
}
