import type { Element } from 'domhandler';
import { DomUtils } from 'htmlparser2';
import { bottom, type Box, right } from '../../../domain/box.js';
import { boxBetween, type Entry, numberOf, transcriptOpener } from './transcript.js';

const WORD = /\bocrx?_word\b/i;
/** Tesseract names a line after its role. */
const LINE = /\bocrx?_(?:line|header|footer|caption|textfloat)\b/i;

const is = (element: Element, kind: RegExp): boolean => kind.test(element.attribs.class ?? '');
const all = (parent: Element, kind: RegExp): Element[] => DomUtils.findAll((child) => is(child, kind), parent.children);

/** The numbers of one property in an element's title, as in "bbox 0 0 800 1095; x_wconf 71". */
function property({ attribs }: Element, name: string): number[] {
  const properties = attribs.title
    ?.toLowerCase()
    .split(';')
    .map((part) => part.trim().split(/\s+/));
  return (
    properties
      ?.find(([key]) => key === name)
      ?.slice(1)
      .map(numberOf) ?? []
  );
}

const boxOf = (element: Element): Box | undefined => boxBetween(...property(element, 'bbox'));

function entryOf(element: Element): Entry {
  const text = DomUtils.textContent(element);
  return {
    // A word whose letters have boxes of their own has line breaks between them.
    text: text.replace(/\s*\n\s*/g, is(element, WORD) ? '' : ' '),
    box: boxOf(element),
    confidence: (property(element, 'x_wconf')[0] ?? 100) / 100,
  };
}

/** hOCR 1.2. Lines may lack words, and words may stand outside any line. */
export const openHocr = transcriptOpener({
  name: 'hOCR',
  xml: false,
  isPage: (element) => is(element, /\bocr_page\b/i),
  transcribe(page) {
    const loose = new Set(all(page, WORD));
    const lines = all(page, LINE)
      .filter((line) => all(line, LINE).length === 0)
      .map((line) => {
        const words = all(line, WORD);
        for (const word of words) loose.delete(word);
        return { box: boxOf(line), entries: (words.length > 0 ? words : [line]).map(entryOf) };
      });
    const size = boxOf(page);
    return {
      width: size ? right(size) : NaN,
      height: size ? bottom(size) : NaN,
      lines: [...lines, ...[...loose].map((word) => ({ box: undefined, entries: [entryOf(word)] }))],
      rules: all(page, /\bocr_separator\b/i).map(boxOf),
    };
  },
});
