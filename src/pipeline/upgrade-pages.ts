import { right } from '../domain/box.js';
import type { DocumentState, StoredPage } from '../domain/document-graph.js';
import { isRightToLeft, type Word } from '../domain/page.js';

/** The first version of the layout rules whose stored words have `inOrder`. */
const MARKS_ORDER = 2;
/** The formats that may give a line one box, which its words then share by their lengths. */
const TRANSCRIPTS = ['application/alto+xml', 'application/vnd.prima.page+xml', 'text/vnd.hocr+html'];
/** In points. Stored boxes are rounded to a hundredth. */
const ROUNDING = 0.03;

const pitchOf = ({ text, box }: Word): number => box.width / text.length;

/** Whether two words were cut from one line box: they have the same pitch, and the gap is a whole number of spaces. */
function shareOneBox(first: Word | undefined, second: Word | undefined): boolean {
  if (!first || !second || first.box.y !== second.box.y) return false;
  const [pitch, gap] = [pitchOf(first), second.box.x - right(first.box)];
  const spaces = Math.round(gap / pitch);
  return spaces > 0 && Math.abs(pitchOf(second) - pitch) < ROUNDING && Math.abs(gap / spaces - pitch) < ROUNDING;
}

/** A document's stored pages, with `inOrder` set on the words where older versions of Factloom did not set it. */
export function upgradedPages(
  { mediaType, versions }: Pick<DocumentState, 'mediaType' | 'versions'>,
  pages: readonly StoredPage[],
): readonly StoredPage[] {
  const isPlain = mediaType === 'text/plain';
  if (!versions || versions.layout >= MARKS_ORDER || !(isPlain || TRANSCRIPTS.includes(mediaType))) return pages;
  const marked = (word: Word, i: number, words: Word[]): Word =>
    isRightToLeft(word.text) && (isPlain || shareOneBox(words[i - 1], word) || shareOneBox(word, words[i + 1]))
      ? { ...word, inOrder: true }
      : word;
  return pages.map((page) => ({ ...page, words: page.words.map(marked) }));
}
