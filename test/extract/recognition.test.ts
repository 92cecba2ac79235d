import { expect, test } from '@jest/globals';
import { openExtractor } from '../../src/extract/extractor.js';
import { Typesetter } from '../../src/train/generate/typesetter.js';
import { layOut } from '../../src/layout/lay-out.js';

const PROSE =
  `We describe a general method for the control of small machines, and show that it needs less power than those
in use today. It has three modes of operation, each of which may be chosen while the machine runs.`.replace('\n', ' ');

const extractor = openExtractor();

function article(...lines) {
  const sheet = new Typesetter(595, 842);
  sheet.place('A GENERAL METHOD FOR THE CONTROL OF SMALL MACHINES', 60, 70, { size: 15, bold: true });
  [...lines, 'Abstract'].forEach((line, i) => sheet.place(line, 60, 110 + 22 * i, { size: 10 }));
  sheet.paragraph(PROSE, 60, 110 + 22 * (lines.length + 1), 470, { size: 10 });
  return [layOut(sheet.page(1))];
}

test.each([
  ['a report that was filed', 'Ada Lindqvist; Bruno Keller', 'Filed: March 3, 2004', 'No. 231308-003'],
  ['a profile of an inventor', 'Inventor: Ada Lindqvist', 'Filed: March 3, 2004'],
  ['a brochure', 'Features', 'Weight: 120 g', 'Norvane Ltd'],
])('%s is of no class, and gets no facts', (_, ...lines) => {
  expect(extractor.extract(article(...lines))).toEqual({ class: null, facts: [] });
});

test('the same page with the captions of a patent is one', () => {
  const pages = article('(72) Inventor: Ada Lindqvist', '(21) Appl. No.: 10/792,114', '(22) Filed: March 3, 2004');
  expect(extractor.extract(pages).class).toBe('patent');
});
