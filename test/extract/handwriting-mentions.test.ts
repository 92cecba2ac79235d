import { expect, test } from '@jest/globals';
import { mentionFacts } from '../../src/extract/handwriting-mentions.js';

/** Words are text/CLASS/confidence, and a bar ends a line. */
const page = (number: number, text: string) => ({
  number,
  toDisplay: [0.01, 0, 0, 0.01, 0, 0],
  words: text.split(' | ').flatMap((words, line) =>
    words.split(' ').map((word, i) => {
      const [text, entity, confidence = 1] = word.split('/');
      const box = { x: 10 * i, y: 10 * line, width: 8, height: 5 };
      return { text, box, confidence: Number(confidence), handwritten: { line, entity, entityConfidence: 0.9 } };
    }),
  ),
});

test('a run of words of one class is one fact, named without its article or possessive', () => {
  expect(mentionFacts([page(2, "see the/ORG Norvane/ORG Group's/ORG diode")])).toEqual([
    {
      label: 'mention_organization',
      value: 'Norvane Group',
      text: "the Norvane Group's",
      entityType: 'Organization',
      score: 2.197,
      confidence: 0.9,
      rank: 1,
      status: 'accepted',
      page: 2,
      box: { x: 0.1, y: 0, width: 0.28, height: 0.05 },
    },
  ]);
});

test('broken words are joined, full dates are parsed, ranks run through the pages, and an unsure word makes a fact ambiguous', () => {
  const pages = [
    page(1, 'Ver-/PERSON | woerd/PERSON on 3/DATE May/DATE ,/DATE 1961/DATE or ,/OTHER'),
    page(2, 'Kay/PERSON/0.6'),
  ];
  expect(mentionFacts(pages).map(({ value, rank, date, ambiguous }) => [value, rank, date, ambiguous])).toEqual([
    ['Verwoerd', 1, undefined, undefined],
    ['1961-05-03', 1, '1961-05-03', undefined],
    ['Kay', 2, undefined, true],
  ]);
});
