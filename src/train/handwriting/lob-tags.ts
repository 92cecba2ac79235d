import { POS_TAGS } from '../../ml/handwriting/tags.js';

/** For each Penn tag, the tags of the LOB corpus (Johansson et al., 1986) that become it. */
const FROM_LOB: Record<string, string> = {
  '``': "*'",
  "''": "**'",
  '.': '! ?',
  ':': '; *- ... YE',
  CD: 'CD1 CDS CD1S CD-CD',
  DT: 'AT ATI DTI DTS DTX ABX ABN',
  FW: '&FW',
  IN: 'INO CS',
  JJ: 'JJB JNP OD AP',
  JJS: 'JJT',
  NN: 'NNU NR PN NC',
  NNP: 'NP NPT NPL NNP ZZ',
  NNPS: 'NPS NPTS NPLS',
  NNS: 'NRS NNUS APS',
  PDT: 'ABL',
  PRP: 'PP1A PP1AS PP1O PP1OS PP2 PP3 PP3A PP3AS PP3O PP3OS PPL PPLS PP$$',
  PRP$: 'PP$',
  RB: 'QL QLP RN RI XNOT CNOT',
  RBS: 'RBT',
  SYM: '&FO',
  VB: 'BE HV DO',
  VBD: 'BED BEDZ HVD DOD',
  VBG: 'BEG HVG',
  VBN: 'BEN HVN',
  VBP: 'BEM BER',
  VBZ: 'BEZ HVZ DOZ',
  WP: 'WPO WPA',
};
const PENN = new Map([
  ...POS_TAGS.map((tag) => [tag, tag] as const),
  ...Object.entries(FROM_LOB).flatMap(([penn, tags]) => tags.split(' ').map((tag) => [tag, penn] as const)),
]);

/** The distinctions that Penn makes and LOB does not, where the word alone decides. */
function byWord(lob: string, word: string): string | undefined {
  const lower = word.toLowerCase();
  if (lower === 'to') return 'TO';
  if (lob === 'WP' && lower === 'that') return 'WDT';
  if (lob === 'WDT' && lower === 'what') return 'WP';
  if (lob === 'NR' && word !== lower && !/^(to|yester)/.test(lower)) return 'NNP';
  if (lob === 'NNU' && /\d/.test(word)) return 'CD';
  if (lob !== 'AP' && lob !== 'QL') return undefined;
  if (/^(more|less|fewer)$/.test(lower)) return lob === 'AP' ? 'JJR' : 'RBR';
  return /^(most|least)$/.test(lower) ? (lob === 'AP' ? 'JJS' : 'RBS') : undefined;
}

/** A tag without the marks of a word broken across lines (NN-, -NN) or of a phrase's part (IN21). */
const baseTag = (lob: string): string => (PENN.has(lob) ? lob : lob.replace(/^-|-+$|[2-4][1-4]$/g, ''));
/** LOB has one tag for "they go" and "to go". It is the present tense after one of these. */
const SUBJECT = /^(NNS|NNPS|NPS|PP1A|PP1AS|PP2|PP3AS|WP|WDT|DTS)$/;

/** The Penn tag of each word of a text. A word with "'s" or "n't" is one image, and takes the tag of its first part. */
export function pennTags(words: readonly { text: string; lob: string }[]): (string | undefined)[] {
  const tags = words.map(({ lob }) => baseTag(lob)).map((lob) => (PENN.has(lob) ? lob : lob.replace(/[$X]$/, '')));
  return tags.map((lob, i) => {
    const penn = byWord(lob, words[i]!.text) ?? PENN.get(lob);
    const before = PENN.get(tags[i - 1] ?? '') === 'RB' ? tags[i - 2] : tags[i - 1];
    return penn === 'VB' && lob !== 'BE' && SUBJECT.test(before ?? '') ? 'VBP' : penn;
  });
}
