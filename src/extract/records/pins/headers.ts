import type { RecordKind } from '../../../domain/document-class.js';
import { memoized } from '../../../domain/memoize.js';
import { mapNonAscii, unaccented } from '../../../values/folding.js';

const withIdeographsApart = mapNonAscii((stretch) =>
  stretch.replace(/\p{Script=Han}|(\P{L})/gu, (character, other?: string) => (other ? ' ' : ` ${character} `)),
);

/** A text's words between spaces, so that a phrase is found only whole. Each ideograph is a word. */
function paddedWords(text: string): string {
  const words = withIdeographsApart(unaccented(text.replace(/#/g, ' no '))).match(/[a-z\x80-\uffff]+/g) ?? [];
  return ` ${words.map((word) => (word.length > 3 && word.endsWith('s') ? word.slice(0, -1) : word)).join(' ')} `;
}

/** A longer text is a sentence, in which any word may stand. */
const LONGEST_HEADER = 60;

/** Matches headers and titles against the class file's words for pins. */
export class PinWords {
  private readonly aliases: { role: string; words: string }[];
  private readonly titles: string[];

  constructor({ columns, titles = [] }: RecordKind) {
    this.aliases = columns.flatMap(({ name, aliases = [] }) =>
      [name, ...aliases].map((alias) => ({ role: name, words: paddedWords(alias) })),
    );
    this.titles = titles.map(paddedWords);
  }

  /** A header's last noun gives the role: "Pin name" is a name, and "Name and function" a description. */
  roleOf(header: string): string | undefined {
    return header.length > LONGEST_HEADER || !/[#A-Za-z\x80-\uffff]/.test(header) ? undefined : this.lastNoun(header);
  }

  private readonly lastNoun = memoized((header): string | undefined => {
    const text = paddedWords(header.replace(/(?<=\p{L}.*)\(.*/u, ''));
    const found = this.aliases
      .filter(({ words }) => text.includes(words))
      .map(({ role, words }) => ({ role, length: words.length, end: text.lastIndexOf(words) + words.length }));
    return found.sort((a, b) => b.end - a.end || b.length - a.length)[0]?.role;
  });

  isTitle(text: string): boolean {
    const words = paddedWords(text);
    return this.titles.some((title) => words.includes(title));
  }
}

export const saysPin = (text: string): boolean =>
  /\b(?:pin|terminal|ball|bump)s?(?:\b|no|ning|out)|脚|端子/i.test(text);
