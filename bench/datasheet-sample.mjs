// Checks `current`, `cited_patent` and the ratings' conditions, for which the corpus has no truth, on a labelled sample.
//
//   node bench/datasheet-sample.mjs CORPUS
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { corpusFolder, factloom, jsonLines, timed } from './measure.mjs';

const { documents } = JSON.parse(readFileSync(new URL('labels/datasheets.json', import.meta.url), 'utf8'));
const files = Object.keys(documents).map((name) => join(corpusFolder(), 'datasheets/train', name));
const tallies = Object.fromEntries(
  ['current', 'cited_patent', 'condition'].map((field) => [field, { right: 0, wrong: 0, missed: 0 }]),
);

function count(field, result, name, detail) {
  tallies[field][result]++;
  if (result !== 'right') console.log([name, field, result, detail].join('\t'));
}

for (const { file, facts = [] } of jsonLines(timed(factloom('extract', '--json', ...files)).stdout)) {
  const name = basename(file);
  const truth = documents[name];
  for (const label of ['current', 'cited_patent']) {
    const values = facts.filter((fact) => fact.label === label).map((fact) => fact.value);
    for (const value of values) count(label, truth[label].includes(value) ? 'right' : 'wrong', name, value);
    for (const value of truth[label]) if (!values.includes(value)) count(label, 'missed', name, value);
  }
  // A condition is judged where its rating was found. It may say more than the labelled one.
  for (const [value, condition] of Object.entries(truth.conditions)) {
    const fact = facts.find((other) => other.value === value);
    const stated = fact?.qualifiers?.condition;
    if (fact)
      count(
        'condition',
        !stated ? 'missed' : stated.includes(condition) ? 'right' : 'wrong',
        name,
        `${value}: ${stated ?? condition}`,
      );
  }
}
console.table(tallies);
