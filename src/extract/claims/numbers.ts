import { asDigits } from '../../values/digits.js';
import { matchesIn } from '../../values/span.js';

/** The number with which a claim begins. */
export interface ClaimNumber {
  first: number;
  /** Above `first` only for cancelled claims, as in "1-15. (canceled)". */
  last: number;
  /** Where the claim's text begins. */
  end: number;
  /** OCR gave a letter for a digit. */
  misread: boolean;
}

/** Specks, a line number that layout left in, and the bracket with which a reissue deletes a claim. */
const BEFORE = String.raw`(?:[.,·•'"‘:;*-]{1,2} ?)?(?:(?:5|\d{1,2}[05]) (?=\d+ ?\. ?\p{Lu}))?(?:[[【] ?)?`;
/** Some text layers print 11 as "1 1". */
const DIGITS = String.raw`[1-9]\d{0,3}|[1-9] \d|[lI|][\dlIO]?|[1-9][lIO]`;
const STOP = String.raw`(?:st|nd|rd|th|d|°)? ?(?:[.．、][-:,]?(?!\d)|[,:)/](?= \p{Lu})|[-–] (?=\p{Lu}))`;
const NAMED = String.raw`(?:Claim|CLAIM|Anspruch|Revendication|請求項|청구항) ?(?<named>\d{1,4})(?: ?[.:\]】]|$| (?=\p{Lu}|\(|\p{sc=Hangul}))`;
const NUMBER = new RegExp(String.raw`^${BEFORE}(?:${NAMED}|(?<digits>${DIGITS})${STOP}) ?`, 'u');

/** OCR misreads its l, and splits it. */
const CANCELLED_WORD = String.raw`(?:claims? )?(?:c ?a ?n ?c ?e ?[l1I|](?: ?[l1I|])?(?: ?e ?d)?|deleted|gestrichen|entfällt|supprimées?|annulées?|削除|删除|삭제)(?: without prejudice[\p{L} ]{0,20}| herein)?`;
const CANCELLED = String.raw`(?:(?:is|are|ha(?:s|ve) been) )?[([]? ?${CANCELLED_WORD}\.? ?[)\]]?\.?`;
const RANGE = new RegExp(
  String.raw`^(?:Claims? )?(\d{1,4})\.?(?: ?(?:[-–—]|to|through|([,&]|and)) ?(\d{1,4})\.?)? ?[.:)]? ?(?=${CANCELLED}$)`,
  'iu',
);
const ONLY_CANCELLED = new RegExp(`^${CANCELLED}$`, 'iu');
const MARKED_CANCELLED = new RegExp(String.raw`^[([] ?${CANCELLED_WORD} ?[)\]]`, 'iu');

/** Whether a claim's whole text is a word such as "(canceled)". */
export const saysCancelled = (text: string): boolean => ONLY_CANCELLED.test(text);

/** A reissue deletes a claim by putting all of it in brackets. */
const BRACKETED = /^(?:\[ ?\d+\.|\d+\. ?\[)((?:[^[\]]|\[[^[\]]*\])*)\]\.?$/;

/** A claim's text after its number, which ends at `end`. Some cancelled claims keep their text. */
export function claimText(printed: string, end: number): { text: string; cancelled: boolean } {
  const bracketed = BRACKETED.exec(printed)?.[1];
  const text = (bracketed ?? printed.slice(end)).trim();
  return { text, cancelled: bracketed !== undefined || saysCancelled(text) || MARKED_CANCELLED.test(text) };
}

export function claimNumberIn(printed: string): ClaimNumber | undefined {
  const text = printed.replace(/[０-９]/g, (digit) => digit.normalize('NFKC'));
  const range = RANGE.exec(text);
  if (range) {
    const [first, last] = [Number(range[1]), Number(range[3] ?? range[1])];
    // "3 and 7" says nothing of those between.
    return {
      first,
      last: range[2] && last !== first + 1 ? first : Math.max(first, last),
      end: range[0].length,
      misread: false,
    };
  }
  const match = NUMBER.exec(text);
  if (!match) return undefined;
  const digits = (match.groups!.named ?? match.groups!.digits!).replace(' ', '');
  const number = Number(asDigits(digits));
  return { first: number, last: number, end: match[0].length, misread: /\D/.test(digits) };
}

/** "2 The latch" and "(2) The latch". Line numbers and steps look the same, so only the context identifies a claim. */
const BARE = /^(?:\((\d{1,3})\)\.?|(\d{1,3})) (?=\p{Lu}\p{Ll}* \p{L})/u;

export function bareNumberIn(text: string): ClaimNumber | undefined {
  const match = BARE.exec(text);
  const number = Number(match?.[1] ?? match?.[2]);
  return match ? { first: number, last: number, end: match[0].length, misread: false } : undefined;
}

/** Where layout has merged two claims: after a sentence or "(canceled)", or before a claim that refers back. */
const WITHIN =
  /(?:\. (?<!\b(?:FIGS?|[Ff]igs?|N[Oo]s?|Nr|Ex|Pat|Ser)\. )|ed\) |。 ?)(?=(?:\d{1,2}[05] )?\d{1,3}(?:\.?[-–]\d{1,3})? ?[.．、] ?(?:\p{Lu}[\p{L} ]|\p{sc=Han}|\(\p{L}{3}))|[。. ](?=【請求項|\[Claim \d)|(?<= \p{Ll}+|[,;)%])(?<!claims?| or| to| and) (?=\d{1,3}\. (?:The|An?) [^.]{1,80} claims? \d)/gu;

/** The places inside a paragraph at which a claim may begin. */
export const claimStartsWithin = (paragraph: string): number[] =>
  matchesIn(paragraph, WITHIN).map(({ 0: before, index }) => index + before.length);
