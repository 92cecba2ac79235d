import type { Element } from 'domhandler';
import type { Box } from '../../../domain/box.js';
import { boxBetween, descendants, type Entry, localName, transcriptOpener } from './transcript.js';

function boxOf({ attribs }: Element): Box | undefined {
  const [x, y] = [Number(attribs.HPOS), Number(attribs.VPOS)];
  return boxBetween(x, y, x + Number(attribs.WIDTH), y + Number(attribs.HEIGHT));
}

function entriesOf(line: Element): Entry[] {
  const entries = descendants(line, 'String').map((word) => ({
    text: word.attribs.CONTENT ?? '',
    box: boxOf(word),
    confidence: Number(word.attribs.WC),
  }));
  const last = entries.at(-1);
  if (last && descendants(line, 'HYP').length > 0) last.text += '-';
  return entries;
}

/** ALTO 1 to 4 (Library of Congress). */
export const openAlto = transcriptOpener({
  name: 'ALTO',
  xml: true,
  isPage: (element) => localName(element) === 'Page',
  transcribe: (page) => ({
    width: Number(page.attribs.WIDTH),
    height: Number(page.attribs.HEIGHT),
    lines: descendants(page, 'TextLine').map((line) => ({ box: boxOf(line), entries: entriesOf(line) })),
    rules: descendants(page, 'GraphicalElement').map(boxOf),
  }),
});
