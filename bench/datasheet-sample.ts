// Checks `current`, `cited_patent` and the ratings' conditions against labels/datasheets.json. The corpus has no truth
// for them.
//
//   npm run bench -- datasheet-sample CORPUS
import { basename, join } from 'node:path';
import { corpusFolder, readLabels } from './harness/files.js';
import { extractReports } from './harness/measure.js';

interface Labels {
  documents: Record<string, { current: string[]; cited_patent: string[]; conditions: Record<string, string> }>;
}

const { documents } = readLabels<Labels>('datasheets');
const files = Object.keys(documents).map((name) => join(corpusFolder(), 'datasheets/train', name));
const newTally = () => ({ right: 0, wrong: 0, missed: 0 });
const tallies = { current: newTally(), cited_patent: newTally(), condition: newTally() };

function count(field: keyof typeof tallies, result: 'right' | 'wrong' | 'missed', name: string, detail: string) {
  tallies[field][result]++;
  if (result !== 'right') console.log([name, field, result, detail].join('\t'));
}

for (const { file, facts = [] } of extractReports(files)) {
  const name = basename(file);
  const truth = documents[name]!;
  for (const label of ['current', 'cited_patent'] as const) {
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
