import { type Page, typeSize } from '../domain/page.js';
import { bodyTypeSize } from './features/placement.js';

/** In this top share of a first page, type this many times the body's size is the title. */
const [TITLE_DEPTH, TITLE_SIZE] = [0.2, 1.15];
/** Lower down, as on a manual's cover, a title is this many times the body's size, and nearly the largest type. */
const [COVER_SIZE, NEARLY_LARGEST] = [1.6, 0.85];

/** On a page with fewer words, the title may be most of the print. */
const COVER_WORDS = 60;

/** The lines of a first page's title. */
export function titleText(page: Page): string {
  const body = bodyTypeSize(page);
  const worded = page.lines.filter(({ text, words }) => /\p{L}{3}/u.test(text) && !words[0]!.sideways);
  const largest = worded.reduce((most, line) => Math.max(most, typeSize(line)), 0);
  const isCover = page.words.length < COVER_WORDS;
  const isTitle = (line: (typeof worded)[number]): boolean =>
    (line.depth < TITLE_DEPTH && typeSize(line) >= TITLE_SIZE * body) ||
    (typeSize(line) >= NEARLY_LARGEST * largest && (isCover || typeSize(line) >= COVER_SIZE * body));
  return worded
    .filter(isTitle)
    .map(({ text }) => text)
    .join('\n');
}
