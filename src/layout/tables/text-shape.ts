export enum TextStart {
  LowerCase,
  Bracket,
  Capital,
  Other,
  Digit,
  /** A list's number or letter, such as "2." or "(a)". */
  Numbering,
  Bullet,
}

export enum TextEnd {
  Plain,
  FullStop,
  Colon,
  /** A comma, a hyphen or a word such as "and". */
  Open,
}

/** The kind of caption that a text starts. */
export enum Caption {
  None,
  Table,
  Drawing,
  Note,
}

const FIGURE =
  /^(?:[-–—−+±<>≤≥~$€£(*†‡#.\s]*\d[-–—−+±~\d.,:/%()*†‡\s]*(?:to\s[-–−+]?[\d.]+\s?)?[\p{L}°/]{0,3}\)?|[-–—−─_*†‡#.…]{1,3}|n\.?\/?a\.?)$/iu;
const BULLET = /^(?:[•●·♦◆■□▪◦○►➢✓❑\p{Co}]|[-–*o]\s\p{L})/u;
const NUMBERING = /^(?:\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})[.)]|\[\d{1,4}\]|\d{1,2}(?:\.\d{1,2}){2,}\.?)(?:\s|$)/i;
const OPEN_ENDING = /(?:[,;/&=+]|\p{L}-|\s(?:of|and|or|to|the|in|for|with|by|per|at|on|from|a))$/u;
const HEADING =
  /^(?:(?:min|typ|max|nom)(?:imum|ical|inal)?|(?:test )?conditions?|(?:parameter|characteristic|symbol|unit|value|rating|limit|description|function|name|pin|type|item|package|total|year)s?|最小值?|典型值?|最大值?|单位|符号|参数)\.?(?:\s?\(.{1,6}\))?$/i;
const UNIT = /^\(?(?:[pnµμumkKMG]?(?:[VAWΩΩFHsSJ]|Hz)(?:dc|rms)?|dB|%|[°º]C|℃|K|ppm|mm)(?:\/\S{1,4})?\)?$/u;
const AMOUNT = /\d\s?(?:[pnµμumkKMG]?(?:[VAWΩΩFs]|Hz)(?:dc|DC)?|[°º]\s?C(?:\/W)?|℃|%|dB)\)?$/u;
/** The caption of a table, of a drawing, or a note. The groups are numbered as `Caption` is. */
const CAPTION =
  /^(?:((?:tab(?:le|elle|leau|la|\.)|exhibit|表)\s?[\dA-Z])|((?:fig(?:ure|\.)?|chart|graph|abb\.|图)\s?\d)|((?:notes?|sources?)\s?\d{0,2}\s?[:.]|notes$|注))/i;

// For ASCII character codes.
const isDigit = (code: number): boolean => code >= 48 && code <= 57;
const isCapital = (code: number): boolean => code >= 65 && code <= 90;
const isSmall = (code: number): boolean => code >= 97 && code <= 122;

function textStartOf(text: string): TextStart {
  if (BULLET.test(text)) return TextStart.Bullet;
  if (NUMBERING.test(text)) return TextStart.Numbering;
  const code = text.charCodeAt(0);
  if (isDigit(code)) return TextStart.Digit;
  if (isCapital(code)) return TextStart.Capital;
  if (isSmall(code)) return TextStart.LowerCase;
  const first = text[0]!;
  if (first === '(' || first === '[') return TextStart.Bracket;
  if (first !== first.toLowerCase()) return TextStart.Capital;
  return first === first.toUpperCase() ? TextStart.Other : TextStart.LowerCase;
}

/** No figure, unit or column header is longer, so longer texts skip those patterns. */
const LONGEST_LABEL = 24;
/** The letters at a text's end that tell how it ends. */
const TAIL = 7;

function textEndOf(tail: string): TextEnd {
  const last = tail[tail.length - 1];
  if (last === '.' || last === '。') return TextEnd.FullStop;
  if (last === ':') return TextEnd.Colon;
  return OPEN_ENDING.test(tail) ? TextEnd.Open : TextEnd.Plain;
}

/** What the models know of a text. They never see its words, so that they serve any subject. */
export class TextShape {
  readonly length: number;
  /** A number, a range or a placeholder such as a dash, with at most a short unit. */
  readonly figure: boolean;
  /** The share of its characters that are digits. */
  readonly digits: number;
  /** The share of its letters that are capitals. */
  readonly capitals: number;
  readonly start: TextStart;
  readonly end: TextEnd;
  /** It has an equals sign or the like, as a test condition does. */
  readonly equation: boolean;
  /** A word that heads columns, such as "Max". */
  readonly heading: boolean;
  readonly unit: boolean;
  /** It ends in a number with its unit. */
  readonly amount: boolean;
  readonly caption: Caption;

  constructor(text: string) {
    const { length } = text;
    let digits = 0;
    let capitals = 0;
    let small = 0;
    for (let index = 0; index < length; index++) {
      const code = text.charCodeAt(index);
      if (isSmall(code)) small++;
      else if (isCapital(code)) capitals++;
      else if (isDigit(code)) digits++;
    }
    const figure = length <= LONGEST_LABEL && FIGURE.test(text);
    const label = length <= LONGEST_LABEL && !figure;
    const tail = text.slice(-TAIL);
    this.length = length;
    this.figure = figure;
    this.digits = digits / length;
    this.capitals = capitals && capitals / (capitals + small);
    this.start = textStartOf(text);
    this.end = textEndOf(tail);
    this.equation = /[=≤≥]/.test(text);
    this.heading = label && HEADING.test(text);
    this.unit = label && UNIT.test(text);
    this.amount = digits > 0 && AMOUNT.test(tail);
    this.caption = (!figure && CAPTION.exec(text)?.findLastIndex(Boolean)) || Caption.None;
  }
}

/** A figure, a unit or both: nothing that is broken over two lines. */
export const isValue = ({ figure, unit, amount, equation, length }: TextShape): boolean =>
  figure || unit || (amount && !equation && length <= LONGEST_LABEL);

export const isYear = (text: string): boolean => /^(?:19|20)\d\d\b/.test(text);

/** What kind of label or value a text is, as one feature. */
export const kindOf = ({ figure, amount, unit, heading, digits }: TextShape): number =>
  heading ? -2 : unit ? -1 : amount ? 2 + digits : Number(figure) + digits;
