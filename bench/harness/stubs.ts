// For made-up documents whose scores and positions do not matter.
import type { Fact } from '#dist/domain/fact.js';
import type { RawPage } from '#dist/domain/page.js';

export const acceptedFact = (label: string, value: string, more?: Partial<Fact>): Fact => ({
  label,
  value,
  text: value,
  score: 1,
  confidence: 1,
  rank: 1,
  status: 'accepted',
  page: 1,
  box: { x: 0, y: 0, width: 1, height: 1 },
  ...more,
});

export const pageWithoutWords = (text = ''): RawPage & { text: string } => ({
  number: 1,
  width: 1,
  height: 1,
  source: 'text',
  words: [],
  rules: [],
  toDisplay: [1, 0, 0, 1, 0, 0],
  text,
});
