import { expect, test } from '@jest/globals';
import { readFileSync } from 'node:fs';
import { Random } from '../../src/domain/random.js';
import { findLines } from '../../src/layout/lines.js';
import { RuleIndex } from '../../src/layout/rule-index.js';
import { findTables } from '../../src/layout/tables/find-tables.js';
import { modelFile, shippedClassifier } from '../../src/layout/tables/classifier.js';
import { decodeTrees, encodeTrees, logOdds } from '../../src/layout/tables/trees.js';
import { boost } from '../../src/train/tables/boosting.js';
import { generatePage } from '../../src/train/tables/generate/page.js';
import { trueAnswer } from '../../src/train/tables/true-answers.js';

test('boosted trees learn a rule that no single feature shows, repeatably, and survive their file', () => {
  const random = new Random(1);
  const examples = Array.from({ length: 2500 }, () => {
    const features = Float32Array.from({ length: 5 }, () => random.next());
    return { features, answer: features[0] + features[3] > 1 };
  });
  // Trees are evaluated in fours, and this number leaves one over.
  const train = () => encodeTrees(boost(examples.slice(500), { trees: 41, depth: 3 }, new Random(2)));
  const trees = decodeTrees(train());
  const right = examples.slice(0, 500).filter(({ features, answer }) => logOdds(trees, [...features]) > 0 === answer);
  expect(right.length).toBeGreaterThan(470);
  expect(encodeTrees(trees).equals(train())).toBe(true);
});

test('a seed gives the same page', () => {
  expect(generatePage(new Random(3))).toEqual(generatePage(new Random(3)));
});

test('the shipped models fit the features that they are given, and answer well on new pages', () => {
  const random = new Random(99);
  const tallies = new Map();
  for (let count = 0; count < 25; count++) {
    const { page, tables } = generatePage(random);
    findTables(page, findLines(page, new RuleIndex(page)), (question, features, place, other) => {
      if (!tallies.has(question)) tallies.set(question, { inputs: new Set(), right: 0, asked: 0, unsound: 0 });
      const [tally, score] = [tallies.get(question), shippedClassifier(question, features, place, other)];
      const answer = trueAnswer(tables, question, place, other);
      tally.inputs.add(features.length);
      tally.unsound += Number(features.some(Number.isNaN));
      tally.asked += Number(answer !== undefined);
      tally.right += Number(answer === score > 0);
      return score;
    });
  }
  expect(tallies.size).toBe(9);
  for (const [question, { inputs, right, asked, unsound }] of tallies) {
    expect([question, [...inputs], unsound]).toEqual([
      question,
      [decodeTrees(readFileSync(modelFile(question))).inputs],
      0,
    ]);
    expect(right / asked).toBeGreaterThan(0.9);
  }
});
