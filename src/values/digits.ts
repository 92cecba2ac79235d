const LOOK_ALIKES: Record<string, string> = {
  O: '0',
  o: '0',
  Q: '0',
  I: '1',
  l: '1',
  i: '1',
  '|': '1',
  S: '5',
  B: '8',
};

/** A pattern for one digit, or a letter that OCR prints in its place. */
export const DIGIT_LIKE = '[\\dOoQIli|SB]';

/** Replaces letters with the digits that OCR confuses them with. Use it only where no letter can occur. */
export const asDigits = (text: string): string => text.replace(/[OoQIli|SB]/g, (letter) => LOOK_ALIKES[letter]!);

/** Corrects O and l inside a number, as in "2OO9" and "l999". The text keeps its length, so offsets stay valid. */
export const fixOcrDigits = (text: string): string =>
  text.replace(
    /(?<=\d[,./]?)[OoIl]+(?=[,./]?\d)|(?<=\d\d)[Ol](?![\p{L}\d])|(?<![\p{L}\d])[Ol](?=\d\d|[,.]\d{3})/gu,
    asDigits,
  );

/** The digits of a text, without leading zeros. */
export const significantDigits = (text: string): string => text.replace(/\D/g, '').replace(/^0+/, '');
