/** `escape_formulas` misses a formula after white space, which a spreadsheet may trim and then run. */
const escapeIndentedFormula = (text: string): string => (/^\s+[=+\-@]/.test(text) ? `'${text}` : text);

export const CSV_OPTIONS = {
  record_delimiter: 'windows',
  // A spreadsheet runs text that starts like a formula. It gets an apostrophe in front; numbers stay numbers.
  escape_formulas: true,
  // Quote semicolons and tabs, at which a spreadsheet splits cells in some locales.
  quoted_match: /[;\t\r\n]/,
  cast: {
    string: escapeIndentedFormula,
    object: (list: object) => escapeIndentedFormula((list as string[]).join('; ')),
  },
} as const;

/** A signed number, with any dash that is typeset for a minus, or a lone hyphen. Neither is a formula. */
const SIGNED_NUMBER = /^(?:[-+−–]\s?(?:\d[\d.,]*|\.\d+)(?:e[-+]?\d+)?%?|-)$/i;

/** For tables that hold numbers as text. An amount of -9.00 is not escaped, so that a spreadsheet can add it up. */
export const SIGNED_NUMBER_OPTIONS = {
  ...CSV_OPTIONS,
  cast: {
    ...CSV_OPTIONS.cast,
    string: (text: string) =>
      SIGNED_NUMBER.test(text)
        ? { value: text.replace(/^[−–]/, '-').replace(/\s/, ''), escape_formulas: false }
        : CSV_OPTIONS.cast.string(text),
  },
};
