import { type ChildNode, type Element, isTag } from 'domhandler';
import { DomUtils } from 'htmlparser2';
import { bottom, type Box, centreX, overlapY, right } from '../../../domain/box.js';
import { boxBetween, type Entry, numberOf, transcriptOpener } from './transcript.js';

const WORD = /\bocrx?_word\b/i;
/** Tesseract names a line after its role. */
const LINE = /\bocrx?_(?:line|header|footer|caption|textfloat)\b/i;

const hasClass = (element: Element, kind: RegExp): boolean => kind.test(element.attribs.class ?? '');
const findByClass = (parent: Element, kind: RegExp): Element[] =>
  parent.children
    .filter(isTag)
    .flatMap((child) =>
      isAlternative(child) ? [] : [...(hasClass(child, kind) ? [child] : []), ...findByClass(child, kind)],
    );

/** The numbers of one property in an element's title, as in "bbox 0 0 800 1095; x_wconf 71". */
function property({ attribs }: Element, name: string): number[] {
  const properties = (attribs.title ?? '').toLowerCase().split(';');
  const found = properties.map((part) => part.trim().split(/\s+/)).find(([key]) => key === name);
  return found?.slice(1).map(numberOf) ?? [];
}

const boxOf = (element: Element): Box | undefined => boxBetween(...property(element, 'bbox'));

/**
 * Readings that the engine did not choose: hOCR's own `del` among alternatives, and what Tesseract adds
 * for each letter or time step under lstm_choice_mode.
 */
const isAlternative = (element: Element): boolean =>
  element.name === 'del' || /^(?:lstm_choices|timestep|symbol|choice)_/.test(element.attribs.id ?? '');

function mainReading(node: ChildNode): string {
  if (!isTag(node)) return DomUtils.textContent(node);
  if (isAlternative(node)) return '';
  const chosen =
    hasClass(node, /\balternatives\b/i) && node.children.filter(isTag).find((child) => !isAlternative(child));
  return chosen ? mainReading(chosen) : node.children.map(mainReading).join('');
}

/** A word's box at the height of its line's type, which Tesseract states. Specks and descenders do not affect that. */
function typeAt(line: Element, word: Box): Box | undefined {
  const box = boxOf(line);
  if (!box) return undefined;
  const [slope, offset] = property(line, 'baseline');
  const [size] = property(line, 'x_size');
  const [descent] = property(line, 'x_descenders');
  const maxY = bottom(box) + offset! + slope! * (centreX(word) - box.x) + descent!;
  const type = { ...word, y: maxY - size!, height: size! };
  // The line's type says nothing of a word that is much larger, or that lies off it.
  return overlapY(type, word) > word.height / 2 ? type : undefined;
}

function entryOf(element: Element): Entry {
  const text = mainReading(element);
  return {
    // A word whose letters have boxes of their own has line breaks between them.
    text: text.replace(/\s*\n\s*/g, hasClass(element, WORD) ? '' : ' '),
    box: boxOf(element),
    confidence: (property(element, 'x_wconf')[0] ?? 100) / 100,
  };
}

/** hOCR 1.2. Lines may lack words, and words may stand outside any line. */
export const openHocr = transcriptOpener({
  name: 'hOCR',
  xml: false,
  isPage: (element) => hasClass(element, /\bocr_page\b/i),
  transcribe(page) {
    const loose = new Set(findByClass(page, WORD));
    const lines = findByClass(page, LINE)
      .filter((line) => findByClass(line, LINE).length === 0)
      .map((line) => {
        const words = findByClass(line, WORD);
        for (const word of words) loose.delete(word);
        const entries = (words.length > 0 ? words : [line]).map(entryOf);
        return {
          box: boxOf(line),
          entries: entries.map((entry) => ({ ...entry, box: entry.box && (typeAt(line, entry.box) ?? entry.box) })),
        };
      });
    const size = boxOf(page);
    return {
      width: size ? right(size) : NaN,
      height: size ? bottom(size) : NaN,
      lines: [...lines, ...[...loose].map((word) => ({ box: undefined, entries: [entryOf(word)] }))],
      rules: findByClass(page, /\bocr_separator\b/i).map(boxOf),
    };
  },
});
