/** The characters that the reading head can output: printable ASCII and £. The space stands for CTC's blank. */
export const ALPHABET = [' ', ...Array.from({ length: 94 }, (_, i) => String.fromCharCode(33 + i)), '£'];

const SYMBOLS = new Map(ALPHABET.map((letter, symbol) => [letter, symbol]));

export const symbolsOf = (text: string): number[] => [...text].map((letter) => SYMBOLS.get(letter)!);

/** The nearest spelling within the alphabet: accents, spaces and anything else outside it are left out. */
export function inAlphabet(text: string): string {
  const plain = text.normalize('NFD').replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/[–—]/g, '-');
  return [...plain].filter((letter) => SYMBOLS.get(letter)).join('');
}

export const isPunctuation = (text: string): boolean => /^[.,;:!?'"()-]+$/.test(text);
