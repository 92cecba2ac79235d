import { folded, similarity } from '../../../values/folding.js';

const BANNER = 'unitedstatespatentoffice';
/** The least similarity to the banner. OCR often misreads a few letters of its large, ornate type. */
const LIKE_THE_BANNER = 0.8;

export const isBanner = (text: string): boolean =>
  similarity(folded(text.slice(0, 2 * BANNER.length)).slice(0, BANNER.length), BANNER) >= LIKE_THE_BANNER;

/** Phrases that headings of various eras have, and that drawing sheets and description pages seldom do. */
const SIGNS = [
  /^.{0,3}united\s?states\s?patent\s?off?ice/im,
  /(?:Patented|Reissued) \p{Lu}\p{Ll}+\.? ?\d/u,
  /\b\d\d? Claims?\W{1,4}C[lI1]\b|U\.S\. Cl\. \d|Term of patent/,
  /To all whom it may concern/i,
  /specification (?:of|forming part of) (?:Reissued )?(?:Letters Patent|Design)/i,
  /\bassignors?\b/i,
  /(?:Application|Filed) (?:filed )?\p{Lu}\p{Ll}+\.? \d\d?, 19\d\d[,.]\sSer(?:ial|\.) No/u,
];
const MIN_SIGNS = 2;
/** A page with field codes has no such heading, and a certificate only quotes one. */
const OTHER_PAGE = /^[([] ?(?:54|7[1-6]) ?[)\]] ?(?:\p{Lu}|$)|CERTIFICATE OF CORRECTION|Certificate of Correction/mu;

/** Whether a page's text may open with the heading that US patents had until 1971, in the place of a front page. */
export const mayHaveOldHeading = (text: string): boolean =>
  SIGNS.filter((sign) => sign.test(text)).length >= MIN_SIGNS && !OTHER_PAGE.test(text);

/** Designs, reissues and plant patents are each numbered from 1, and a heading prints the number without a prefix. */
const SERIES = {
  RE: /\bRe\. ?\d|Reissued|for reissue/,
  D: /\bDes\. ?\d|Term of patent|(?:part of|for) Design/,
  PP: /Plant Pat\b/,
};

/** The letters of the series that a heading's own words name, if any. */
export const seriesOf = (heading: string): string | undefined =>
  Object.entries(SERIES).find(([, sign]) => sign.test(heading))?.[0];
