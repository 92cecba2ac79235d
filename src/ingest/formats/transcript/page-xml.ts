import { type Element, isTag } from 'domhandler';
import { DomUtils } from 'htmlparser2';
import type { Box } from '../../../domain/box.js';
import { boxBetween, descendants, type Entry, localName, numberOf, type Line, transcriptOpener } from './transcript.js';

const children = (parent: Element, name: string): Element[] =>
  parent.children.filter(isTag).filter((element) => localName(element) === name);

/** The box around an outline: an attribute since the 2013 schema, `Point` elements before it. */
function boxOf(element: Element): Box | undefined {
  const [outline] = children(element, 'coords');
  if (!outline) return undefined;
  const points =
    outline.attribs.points
      ?.trim()
      .split(/\s+/)
      .map((point) => point.split(',')) ?? descendants(outline, 'point').map(({ attribs }) => [attribs.x, attribs.y]);
  const [xs, ys] = [points.map(([x]) => numberOf(x)), points.map(([, y]) => numberOf(y))];
  return boxBetween(Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys));
}

/** Of several readings the one with the lowest index is the main one, as the schema says of TextEquiv. */
function mainReading(element: Element): Element | undefined {
  const rank = ({ attribs }: Element): number => Number(attribs.index ?? Number.MAX_SAFE_INTEGER);
  return children(element, 'textequiv').sort((a, b) => rank(a) - rank(b))[0];
}

function entryOf(element: Element): Entry {
  const reading = mainReading(element);
  const unicode = reading && children(reading, 'unicode')[0];
  return {
    text: unicode ? DomUtils.textContent(unicode) : '',
    box: boxOf(element),
    confidence: numberOf(reading?.attribs.conf),
  };
}

function lineOf(line: Element): Line {
  const [whole, words] = [entryOf(line), descendants(line, 'word').map(entryOf)];
  // Editors correct a line's text but leave its words as OCR read them. So where the two differ, the line wins.
  const letters = (entries: Entry[]): string => entries.map(({ text }) => text.replace(/\s/g, '')).join('');
  const agree = !whole.box || letters([whole]) === '' || letters([whole]) === letters(words);
  return { box: whole.box, entries: agree && letters(words) !== '' ? words : [whole] };
}

const hasOnlyOwnText = (region: Element): boolean =>
  descendants(region, 'unicode').every((text) => text.parent?.parent === region || !DomUtils.textContent(text).trim());

/** The lines of a region that was transcribed as a whole. Each gets an equal share of its height. */
function linesOfRegion(region: Element): Line[] {
  const { text, box } = entryOf(region);
  return text.split(/\r?\n/).map((line, index, { length }) => {
    const row = box && { ...box, y: box.y + (index * box.height) / length, height: box.height / length };
    return { box: row, entries: [{ text: line, box: row }] };
  });
}

/** PAGE XML (PRImA), at the finest level that has text. */
export const openPageXml = transcriptOpener({
  name: 'PAGE',
  xml: true,
  isPage: (element) => localName(element) === 'page',
  transcribe: (page) => ({
    width: numberOf(page.attribs.imagewidth),
    height: numberOf(page.attribs.imageheight),
    lines: [
      ...descendants(page, 'textline').map(lineOf),
      ...descendants(page, 'textregion').filter(hasOnlyOwnText).flatMap(linesOfRegion),
    ],
    rules: descendants(page, 'separatorregion').map(boxOf),
  }),
});
