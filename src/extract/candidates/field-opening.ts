import type { DocumentClass, Label } from '../../domain/document-class.js';
import { findDates } from '../../values/date.js';
import { asDigits } from '../../values/digits.js';
import { type Caption, captionAtStart } from './captions.js';

/** What a field begins with: codes, a caption, or both. */
export interface FieldOpening {
  /** The codes that could be read, such as ["71", "72"]. */
  codes: string[];
  /** How the codes are printed: in both brackets, with a bracket missing, illegibly, or not at all. */
  mark: 'bracketed' | 'bare' | 'smudged' | 'none';
  /** Where the codes end in the text. */
  markEnd: number;
  /** A caption that the class knows. Its end counts from the start of the text. */
  caption?: Caption;
}

// WIPO ST.9 has its codes printed in parentheses, in square brackets or in circles.
const BRACKETED = /^(?:[*'"‘·•.|_-] ?)?[([{]\s?([1-9SIl] ?[\dOoSIlB])\s?[)\]}](?:,(?=\s?[([]))?\s*/;
const BARE =
  /^(?:[([{]([1-9S][\dOlI])[-1Jjl]?|[1Il]?([1-9][\dO])[)\]}]|[1Il]?([1-9]\d)[1J]?|([㉑-㉟㊱-㊿⑩-⑳]))(?:\s+|$|(?=\p{Lu}\p{Ll}))/u;
/** What OCR makes of a circled number, and the asterisks of uncoded notes. */
const SMUDGE = /^(?:[([]\s?[*\s]+[)\]]|(?=\S{0,3}[\d@®©()[\]{}&€§⊕○①-⑨])(?!\S*\p{L}{3})\S{1,4}|[OQG])(?:\s+|$)/u;
/** A caption's plural in brackets, its edition mark and its full stop: "Applicant(s)", "Int. Cl.⁷". */
const CAPTION_TAIL = /^(?:\s?\(\p{Ll}{1,3}\)|\/\p{L}+|\.|[⁰-⁹¹²³?*°'’®”]|(?<=[Cl1I]\.? ?)\d(?![\d,./]))*/u;
const CAPTION_STOP = /^\s?(?:[:：—–】]+|-+(?=\s?\p{Lu}))/u;
/** A caption may run on to its colon: "Applicant (for all designated States except US):". */
const UP_TO_COLON = /^(?:[^:\d\n]{0,70}\n){0,2}[^:\d\n]{0,70}:/;

/** East Asian pages print a caption after every code, so a short word there is a caption even if misread. */
const EAST_ASIAN_CAPTION = /^(?:\S?[\p{sc=Han}\p{sc=Hangul}]{2,7}(?: 명\p{Lo})?|【?\p{Lo}{2,6}】)(?=\s)/u;

/** "Abstract/Abrégé:" is a caption, but "Abstract A pump comprises:" is a caption and its text. */
const LONGEST_PROSE_QUALIFIER = 12;
const LONGEST_DATE = 30;

function readCodes(text: string): Omit<FieldOpening, 'caption'> {
  const codes: string[] = [];
  let markEnd = 0;
  for (let match; (match = BRACKETED.exec(text.slice(markEnd))); markEnd += match[0].length) {
    codes.push(asDigits(match[1]!.replace(' ', '')));
  }
  if (markEnd) return { codes, mark: 'bracketed', markEnd };
  const bare = BARE.exec(text);
  if (/^\d/.test(text) && findDates(text.slice(0, LONGEST_DATE))[0]?.start === 0)
    return { codes, mark: 'none', markEnd };
  if (bare)
    return { codes: [asDigits(bare.slice(1).join('').normalize('NFKC'))], mark: 'bare', markEnd: bare[0].length };
  const smudge = SMUDGE.exec(text);
  return { codes, mark: smudge ? 'smudged' : 'none', markEnd: smudge?.[0].length ?? 0 };
}

export const usesCodes = ({ labels }: DocumentClass): boolean => labels.some((label) => label.codes.length);

export const hasCode = (label: Label, codes: readonly string[]): boolean =>
  label.codes.some((code) => codes.includes(code));

const anyHasCode = (labels: readonly Label[], codes: readonly string[]): boolean =>
  labels.some((label) => hasCode(label, codes));

const isProse = ({ type }: Label): boolean => /^(text|line|paragraph)$/.test(type);

const isProseCode = ({ labels }: DocumentClass, codes: readonly string[]): boolean =>
  labels.some((label) => isProse(label) && hasCode(label, codes));

/** How a text begins. Whether that opens a field depends on where it stands. */
export function openingOf(text: string, documentClass: DocumentClass): FieldOpening {
  const opening: FieldOpening = usesCodes(documentClass) ? readCodes(text) : { codes: [], mark: 'none', markEnd: 0 };
  const rest = text.slice(opening.markEnd);
  const caption = /^(?:[\p{Lu}\p{Lo}\d【]|lnt|assignor)/u.test(rest) ? captionAtStart(rest, documentClass) : undefined;
  if (!caption) return opening;
  let end = caption.end + CAPTION_TAIL.exec(rest.slice(caption.end))![0].length;
  const after = rest.slice(end);
  const agrees = anyHasCode(caption.labels, opening.codes);
  const stop = CAPTION_STOP.exec(after);
  const qualified =
    (opening.mark !== 'none' || /^\s?[(/]|^ (?:of|de[rs]?|du|del|and|und|et)\b/.test(after)) && UP_TO_COLON.exec(after);
  // "AGENT FOR TREATING…" under (54) is a title: an alias is a caption only where a value, not a sentence, goes on.
  const standsApart = /^(?:[\t\n\p{Lu}]| \p{Lo}|$| ?\S{0,5} ?\d)/u.test(after) || rest[end - 1] === ')';
  const runsOn =
    qualified &&
    (agrees
      ? !caption.labels.some(isProse) || qualified[0].length < LONGEST_PROSE_QUALIFIER
      : !isProseCode(documentClass, opening.codes));
  if (stop) end += stop[0].length;
  else if (runsOn) end += qualified[0].length;
  else if (!agrees && !standsApart && (opening.mark === 'none' || anyHasCode(documentClass.labels, opening.codes)))
    return opening;
  // If a half-legible code contradicts the caption, the caption wins.
  const misread =
    opening.mark === 'bare' &&
    !agrees &&
    (caption.labels.length > 0 || anyHasCode(documentClass.labels, opening.codes));
  return {
    ...opening,
    ...(misread && { codes: [], mark: 'smudged' }),
    caption: { labels: caption.labels, end: opening.markEnd + end },
  };
}

/** Where a field's value begins: after a known caption, or else after a few words and a colon. */
export function bodyStart(text: string, opening: FieldOpening, documentClass: DocumentClass): number {
  const { codes, markEnd, caption } = opening;
  const unknown = (isProseCode(documentClass, codes) ? /^(?:[^\s:]+ ?){1,2}:/ : UP_TO_COLON).exec(text.slice(markEnd));
  const misread = codes.length ? EAST_ASIAN_CAPTION.exec(text.slice(markEnd)) : null;
  const end = caption?.end ?? markEnd + (markEnd ? ((misread ?? unknown)?.[0].length ?? 0) : 0);
  return end + /^[\s:;]*/.exec(text.slice(end))![0].length;
}
