/** A text's letters and digits, in lower case and without accents, as the corpus's own scorers compare them. */
export const lettersAndDigits = (text: string) =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
