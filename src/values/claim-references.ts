import { asDigits } from './digits.js';
import { withPlainDashes } from './folding.js';
import { matchesIn } from './span.js';

export interface ClaimReferences {
  /** In ascending order, and never the claim itself. */
  dependsOn: number[];
  /** A reference was misread or not wholly understood, or it points to the claim itself or a later one. */
  doubtful: boolean;
  /** It refers to a claim whose number could not be read. */
  unnumbered?: true;
}

/** OCR drops the space in "of claim", so no word boundary comes before it. It also splits the word, and reads "cl" as d. */
const CLAIM = String.raw`(?:(?<!dis|re|pro|ac)(?:[ce][l1i]a[il]?(?:m|rn)|c ?l ?a ?i ?m|dai(?:m|rn))(?:s|\(s\))?|anspr(?:uchs?|(?:ü|ue|u)chen?|\.)|revendications?|reivindicaci(?:[oó]n|ones)|rivendicazion[ei]|conclusies?|权利要求|請求項|청구항)`;
const NUMBER = String.raw`\d{1,4}(?!\d)`;
/** A number that OCR read as letters. They must not be the start of a word. */
const MISREAD = String.raw`\d?[lI|SOB]{1,2}\d?(?![\p{L}\d])`;
const THROUGH = String.raw`-|~|〜|(?:up |through )?to(?: and including)?|through|thru|until|till|bis(?: einschließlich)?|(?:jusqu['’])?à|a|al|tot(?: en met)?|至|到|乃至|から|내지`;
const OR = String.raw`and ?/ ?or|und ?/ ?oder|et ?/ ?ou|or|and|oder|und|sowie|(?:bzw|od|u)\.|ou|et|/|o|y|e|of|en|&|或|和|又は|または|또는`;
const NUMBER_SIGN = String.raw`(?:Nos?|Nr)\.|n ?[°o](?= ?\d)|#`;
const ONE_OF = String.raw`(?:(?:to |in |of |nach |selon )?(?:any |either |any one |one |einem |l'une |l’une )?(?:of |der |des |la |the )?${CLAIM} ?)`;

const OPENING = new RegExp(
  String.raw`${CLAIM}(?: ?(?:${NUMBER_SIGN})| numbers?| (?:from|von|de|da)(?= \d+ ?(?:${THROUGH}) ?\d))?[ -]?|제 ?(?=\d+ ?항)`,
  'giu',
);
const FIRST = new RegExp(String.raw`\(?(?:(?<misread>${MISREAD})|(?<digits>${NUMBER}))\)?`, 'uy');
const NEXT = new RegExp(
  String.raw`항?(?: ?(?<through>${THROUGH}) ?| ?[,;、] ?(?:(?:${OR}) )?| ?(?:${OR}) ?)(?<named>${ONE_OF}|(?:${NUMBER_SIGN}|제) ?)?(?<digits>${NUMBER})`,
  'iuy',
);
/** In "claim 1, 5 to 10% of …" and "claim 3 and 2-butanol" the later number is no claim's. */
const MEASURE =
  /^(?:[.,]\d+)?(?: ?(?:to|-|bis|à) ?[\d.]+)? ?(?:[%°]|(?:wt|mol|vol|parts?|ppm|[mµμnck]?[gmlLM])(?!\p{L})|Gew)|^[.,]\d+-\p{L}|^\.\d|^-\p{L}{3}|^ or (?:more|less)\b/u;

/** "Claim 1 oder einem der folgenden" and "3 ff." run up to the claim itself. */
const AND_THOSE_AFTER = /^ (?:ff\b|et seq|(?:oder|und) (?:einem der )?(?:nach)?folgenden|(?:ou|et) suivantes)/;
/** The list goes on in words that are not understood, as in "claim 5 or any claim dependent thereon". */
const GOES_ON = /^,? (?:or|and\/or|oder|ou) (?:any|one|einem|l['’]une) |^ (?:\p{L}+ ){0,5}avec la \d/u;
const EXCEPTED = /\b(?:except(?:ing| for)?|other than|excluding|but not|außer|ausgenommen|sauf(?: la| les)?) $/i;

/** The first group occurs only in references. The second needs context: insurers have "previous claims" too. */
const [DRAFTERS_WORDS, EVERYDAY_WORDS] = [
  'pre(?:- ?)?cee?d(?:ing|ent)|proceeding|a?fore?going|afore[- ]?(?:mentioned|said)|antecedent',
  'previous(?:ly)?|above|prior|earlier|former',
];
const EARLIER = new RegExp(
  [
    String.raw`(?:${DRAFTERS_WORDS}|(?<everyday>${EVERYDAY_WORDS}))(?:[- ](?!claim)(?:\p{L}+ed|(?<sort>\p{L}+)))? ?claims?|claims? (?:above|hereinbefore|preceding)(?! ?\d)`,
    String.raw`(?:vor(?:her|an|aus)?(?:ge(?:hend|gang(?:en)?|nannt)|stehend|ig)|obig|bisherig|(?:zuvor|oben|vor\p{L}+end) (?:genannt|erwähnt))e[nmr]? \p{L}{0,14}anspr(?:ü|ue?)ch\p{L}*`,
    String.raw`revendications?(?: \p{L}+)?? (?:pr[ée]c[ée]dentes?|qui pr[ée]c[èe]de(?:nt)?|ci-dessus|antérieures?)|pr[ée]c[ée]dentes? revendications?`,
    String.raw`reivindicaci\p{L}+ (?:anterior|precedente)\p{L}*|rivendicazion[ei] precedent[ei]|voorgaande conclusies?`,
  ].join('|'),
  'giu',
);
const PLURAL = /claims|anspr(?:ü|ue|u)che|revendications|ciones|zioni|conclusies/i;
/** "Any preceding claim" means all of them, and "the preceding claim" the last. */
const ANY = /\b(?:any|an?|one|each|every|either|(?:irgend)?einem|une|quelconque|quelle)(?: \p{L}+){0,3} ?$/iu;
/** "The two preceding claims", and so on from three. */
const LAST_FEW = [/\b(?:two|beiden|zwei|deux) $/i, /\b(?:three|drei|trois) $/i, /\b(?:four|vier|quatre) $/i];
/** How many characters before or after a reference can qualify it. */
const CONTEXT_LENGTH = 60;

/** Words that introduce a reference anywhere in a claim. */
const CITES =
  /(?:according to|accordance with|\bas (?:per|in|\p{L}+(?: forth)? (?:in|by))|\b(?:of|to|in) (?:any|one)|\bnach|gemäß|selon|suivant)(?: [\p{L}'’-]+){0,6} ?$/iu;
/** The end of a claim's preamble. Within the preamble, "the latch of claim" is a reference too. */
const BODY = /[,:;]|\b(?:compris|wherein|includ)/i;
const OF = /(?:of|\bto|\bin)(?: the(?: \p{L}+)?)? ?$/iu;
/** What can follow a reference. In "a method of claim processing", "claim" is just a word. */
const AFTER_REFERENCE =
  /^ ?(?:[^\p{L} ]|$|(?:where|in |further|characteri|compris|having|includ|which|with|herein|between|dadurch|wobei|caractéris|dans|one|two|three)|[IVX]+\b)/u;
/** A reissue or an amendment keeps deleted text in brackets: "of claim [1] 2". */
const DELETED_TEXT = /\[+(?:claims? )?\d[\d ,or-]*\]+ ?(?=(?:claims? )?\d)/gi;
/** In "The latch of 3, wherein" the drafter has left out the word. */
const WORD_LEFT_OUT =
  /^The [^,;:]{1,80}? (?:of|according to|as in|recited in) (?=\d[\d ,-]*(?:(?:to|or) \d+)?,? (?:wherein|where|in which|further|characteri[sz]ed)\b)/;

/** The integers from `first` to `last`, both included. */
export const numbersFrom = (first: number, last: number): number[] =>
  Array.from({ length: Math.max(0, last - first + 1) }, (_, i) => first + i);

function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

/** The list of numbers that begins at `start`, such as "1 to 3 or 5". */
function listAt(text: string, start: number, own: number): { numbers: number[]; doubtful: boolean } | undefined {
  const first = matchAt(FIRST, text, start);
  if (!first) return undefined;
  const { digits, misread } = first.groups!;
  let end = start + first[0].length;
  /** Some text layers print 11 as "1 1". */
  function whole(printed: string): number {
    const rest = /^ \d(?![\d%]|\.\d)/.exec(text.slice(end, end + 4))?.[0] ?? '';
    if (!rest || Number(printed + rest.trim()) >= own) return Number(printed);
    end += rest.length;
    return Number(printed + rest.trim());
  }
  const numbers = [whole(digits ?? asDigits(misread!))];
  for (let next; (next = matchAt(NEXT, text, end));) {
    end += next[0].length;
    const [{ through, named }, last] = [next.groups!, numbers.at(-1)!];
    const number = whole(next.groups!.digits!);
    if (!named && (MEASURE.test(text.slice(end, end + CONTEXT_LENGTH)) || (!through && number > own))) break;
    // A range that includes the claim itself, or later ones, is a mistake for the claims before it.
    numbers.push(...(through ? numbersFrom(last + 1, Math.min(number, own)) : [number]));
  }
  const rest = text.slice(end, end + CONTEXT_LENGTH);
  if (AND_THOSE_AFTER.test(rest))
    return { numbers: [...numbers, ...numbersFrom(numbers.at(-1)! + 1, own - 1)], doubtful: false };
  const isUnfinished = GOES_ON.test(rest) && !/\d/.test(rest.replace(/[,;].*|avec la \d.*/, ''));
  return { numbers, doubtful: misread !== undefined || isUnfinished };
}

const textBefore = (text: string, index: number): string => text.slice(Math.max(0, index - CONTEXT_LENGTH), index);

/** Whether the words before `index` introduce a reference. Without a number, only they rule out an insurance claim. */
const isCiting = (text: string, index: number): boolean =>
  CITES.test(textBefore(text, index)) || (OF.test(textBefore(text, index)) && !BODY.test(text.slice(0, index)));

function earlierOnes(text: string, { 0: phrase, index, groups }: RegExpExecArray, own: number): number[] {
  const rest = text.slice(index + phrase.length, index + phrase.length + CONTEXT_LENGTH);
  // In "any of the preceding claims 1 to 5" the numbers say which.
  if (/^ ?\(?\d/.test(rest) || (groups!.everyday && !isCiting(text, index))) return [];
  const before = textBefore(text, index);
  const few = LAST_FEW.findIndex((words) => words.test(before));
  const count = few >= 0 ? few + 2 : PLURAL.test(phrase) || ANY.test(before) ? own : 1;
  return numbersFrom(Math.max(1, own - count), own - 1);
}

/** Reads "claim 1 or 2", "any one of claims 1 to 3" and "any preceding claim" in the text of the claim numbered `own`. */
export function claimReferences(printed: string, own: number): ClaimReferences {
  const text = withPlainDashes(printed.normalize('NFKC')).replace(/\s+/g, ' ').replace(DELETED_TEXT, '');
  const found = new Set<number>();
  let doubtful = false;
  for (const match of matchesIn(text, EARLIER)) {
    const numbers = earlierOnes(text, match, own);
    for (const number of numbers) found.add(number);
    // "Any preceding method claim" means only some of them.
    doubtful ||= numbers.length > 1 && match.groups!.sort !== undefined;
  }
  let unknown: string | undefined;
  for (const { 0: word, index } of matchesIn(text, OPENING)) {
    const [before, end] = [textBefore(text, index), index + word.length];
    const list = listAt(text, end, own);
    for (const number of list?.numbers ?? []) found[EXCEPTED.test(before) ? 'delete' : 'add'](number);
    doubtful ||= list?.doubtful === true;
    if (!list && own > 1 && isCiting(text, index) && AFTER_REFERENCE.test(text.slice(end, end + CONTEXT_LENGTH)))
      unknown ??= before;
  }
  const opening = found.size === 0 ? WORD_LEFT_OUT.exec(text) : null;
  for (const number of opening ? listAt(text, opening[0].length, own)!.numbers : []) {
    if (number < own) found.add(number);
    doubtful = true;
  }
  // A reference that was not understood must not make the claim look independent.
  if (unknown !== undefined && found.size === 0)
    return /\b(?:any|one|einem|une)\b/i.test(unknown)
      ? { dependsOn: numbersFrom(1, own - 1), doubtful: true }
      : { dependsOn: [], doubtful: true, unnumbered: true };
  const dependsOn = [...found].filter((number) => number > 0 && number !== own).sort((a, b) => a - b);
  const isInvalid = dependsOn.length < found.size || dependsOn.some((number) => number > own);
  return { dependsOn, doubtful: doubtful || isInvalid };
}

/** A list of claims as a person types it, such as "1-3, 5". */
export function readClaimNumbers(printed: string): number[] | undefined {
  const ranges = withPlainDashes(printed)
    .split(/[,;]/)
    .map((item) => /^\s*([1-9]\d{0,3})(?:\s*(?:-|to)\s*([1-9]\d{0,3}))?\s*$/.exec(item));
  const lists = ranges.map((range) => (range ? numbersFrom(Number(range[1]), Number(range[2] ?? range[1])) : []));
  return lists.every(({ length }) => length) ? [...new Set(lists.flat())].sort((a, b) => a - b) : undefined;
}
