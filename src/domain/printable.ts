/** Control characters, unpaired surrogates (from file names that are not UTF-8), line separators and bidi controls. */
const UNSAFE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/gu;

/** Makes text safe for a terminal by escaping unsafe characters as JSON does. Valid JSON stays valid. */
export const printable = (text: string): string =>
  text.replace(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
