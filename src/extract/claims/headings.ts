import { folded } from '../../values/folding.js';

/** The heading of a set of claims. */
export interface ClaimsHeading {
  /** Where it ends in its paragraph. The first claim may follow at once. */
  end: number;
  set?: 'amended' | 'alternative';
}

// These patterns are matched against letters and digits alone, since OCR is careless with spaces and signs.
const TITLE =
  '(?:(?:in)?the|patent|listof|listingof)?c[l1i]aims?(?:are|\\d{1,3}(?<=s\\d+))?|(?:neue)?(?:patent|schutz)?anspr(?:uch|uche|ueche)|revendications?|reivindicaciones|reivindicacoes|rivendicazioni|conclusies|patentkrav|权利要求书?|特許請求の範囲|実用新案登録請求の範囲';
const PLAIN = new RegExp(`^(?:57|\\d|[ivx]{1,4})?(?:${TITLE}|${folded('청구범위')}|${folded('특허청구의범위')})$`);
const AMENDED =
  /^(?:amendedclaims|claimsamendedunder|geanderte(?:patent)?anspruche|revendicationsmodifiees)(?:$|in|under|received|gemass|gemaß|beim|conformement|recues|art|rule|pct)/;
const FOR_SOME_STATES =
  /^(?:claims?forthefollowingcontracting|patentanspr\w+furfolgende|revendications?pourl\w{1,5}etats?contractant)/;
/** "What is claimed is:", "We claim:", and the like, at the end of a sentence. */
const DECLARATION = new RegExp(
  [
    '(?:what|which|that|invention|it|following)(?:is)?(?:hereby|now|therefore|being)?[ce][l1i]aimed(?:herein)?(?:is|are)?(?:asfollows)?$',
    '(?:what|which)(?:is|i|we)[ce][l1i]aim(?:ed)?.{0,130}(?:is|are|follows|following|claims)$',
    '(?:^|invention|same|what|now|therefore|accordingly)(?:i|1|l|i?we|applicants?)(?:hereby)?[ce][l1i]aims?(?:as.{0,110}|and.{0,90}|is|thefollowing)?$',
    'what(?:is|i|we)desire.{0,30}letterspatent.{0,25}is$|^thefollowingclaims.{0,40}$',
    '(?:claimed|invention)(?:is|are)(?:defined)?asfollows$',
    '^(?:the)?(?:claimedinvention|inventionclaimed)is$|^claimed(?:is|are)$|^whatisclaimed|^eswirdbeansprucht$',
  ].join('|'),
);
/** In characters. The International Bureau lists the amendments, and old patents recite the Letters Patent. */
const [LONGEST_TITLE, LONGEST_DECLARATION] = [500, 320];
/** The first claim, where it follows such a title in the same paragraph. */
const FIRST_CLAIM = /(?<=[.\])\p{Lu}]) (?=\d{1,3} ?\. ?(?:\p{Lu}\p{Ll}|A |\(\p{L}))/u;
const MAY_BE_HEADING =
  /[l1i]\s?a\s?i\s?m|spr|vendica|vindica|conclusies|krav|权\s*利|請求|청\s*구|as follows|Letters Patent/i;
/** The first claim may follow in the same paragraph, after a colon or a dash. */
const LEADS_ON = /[:—】]|(?= 1 ?\. ?\p{Lu})|$/u;

/** Layout may join it to the last paragraph of the description. */
export const DECLARATION_WITHIN =
  /\. (?=(?:What is claimed|What (?:we|I) claim|(?:We|I) claim|It is claimed|The invention claimed)\b)/;

export function claimsHeadingIn(paragraph: string): ClaimsHeading | undefined {
  const opening = paragraph.slice(0, LONGEST_DECLARATION);
  if (!MAY_BE_HEADING.test(opening)) return undefined;
  const title = paragraph.slice(0, FIRST_CLAIM.exec(paragraph)?.index);
  if (title.length <= LONGEST_TITLE) {
    if (AMENDED.test(folded(title.split(':')[0]!))) return { end: title.length, set: 'amended' };
    if (FOR_SOME_STATES.test(folded(title))) return { end: title.length, set: 'alternative' };
  }
  const { 0: sign, index } = LEADS_ON.exec(opening)!;
  if (index === LONGEST_DECLARATION) return undefined;
  const letters = folded(opening.slice(0, index));
  // A line of a table, or of a search report's form, may be the one word "claims".
  const isTitle = PLAIN.test(letters) && !/^\p{Ll}/u.test(paragraph);
  return isTitle || DECLARATION.test(letters) ? { end: index + sign.length } : undefined;
}

/** The row of stars with which the USPTO ends a patent, and what followed an old patent's claims. */
const CLOSING =
  /^(?:[*∗•:x+#]\s*){3,9}$|^\W*In (?:testimony|witness) whereof|^\W*References Cited|^No references cited|^The following references are of record/i;
const NEXT_PART =
  /^(?:57)?(?:abstract(?:ofthedisclosure)?|zusammenfassung|abrege|description|beschreibung|drawings?|sequencelisting|发明名称|说明书|発明の詳細な説明)$|^(?:international|european|europaischer|internationaler)(?:searchreport|recherchenbericht)|^rapportderecherche|^statementunderart|^(?:references|zitate|inderbeschreibung).{0,25}(?:description|beschreibung|dokumente)$|^esfolg(?:t|en).{0,20}zeichnung|^hierzu.{0,20}zeichnung/;
const LONGEST_PART_TITLE = 90;

/** Whether a paragraph is one that offices print right after the claims, and nowhere else. */
export const closesClaims = (paragraph: string): boolean => CLOSING.test(paragraph);

/** Whether a paragraph is the title of another part of a patent. */
export const opensNextPart = (paragraph: string): boolean =>
  paragraph.length <= LONGEST_PART_TITLE && !/^\p{Ll}/u.test(paragraph) && NEXT_PART.test(folded(paragraph));
