import type { Element } from 'domhandler';
import type { Box } from '../../../domain/box.js';
import { boxBetween, descendants, type Entry, localName, numberOf, transcriptOpener } from './transcript.js';

function boxOf({ attribs }: Element): Box | undefined {
  const [x, y] = [numberOf(attribs.hpos), numberOf(attribs.vpos)];
  return boxBetween(x, y, x + numberOf(attribs.width), y + numberOf(attribs.height));
}

function entriesOf(line: Element): Entry[] {
  const entries = descendants(line, 'string').map((word) => ({
    text: word.attribs.content ?? '',
    box: boxOf(word),
    confidence: numberOf(word.attribs.wc),
  }));
  const last = entries.at(-1);
  if (last && descendants(line, 'hyp').length > 0) last.text += '-';
  return entries;
}

/** ALTO 1 to 4 (Library of Congress). */
export const openAlto = transcriptOpener({
  name: 'ALTO',
  xml: true,
  isPage: (element) => localName(element) === 'page',
  transcribe: (page) => ({
    width: numberOf(page.attribs.width),
    height: numberOf(page.attribs.height),
    lines: descendants(page, 'textline').map((line) => ({ box: boxOf(line), entries: entriesOf(line) })),
    rules: descendants(page, 'graphicalelement').map(boxOf),
  }),
});
