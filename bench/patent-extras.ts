// The patent fields that the corpus has no truth for, against labels/patents.json.
//
//   npm run bench -- patent-extras CORPUS
import { join } from 'node:path';
import { folded, similarity } from '#dist/values/folding.js';
import { patentKey } from '#dist/values/patent-key.js';
import { readPatentNumber } from '#dist/values/patent-number.js';
import { corpusFolder, readLabels } from './harness/files.js';
import { matchField, printFieldScores } from './scores/fields.js';

/** The first and last words of an abstract may have a letter or two misread. */
const ALIKE = 0.85;

interface Ends {
  begins: string;
  ends: string;
}
interface Truth {
  /** One for each language. */
  abstract: Ends[];
  priority: { number: string; office: string; date: string }[];
  cited_patent: string[];
}

const alike = (a: string, b: string) => similarity(a, b) >= ALIKE;
const spans = (text: string, { begins, ends }: Ends) =>
  alike(text.slice(0, folded(begins).length), folded(begins)) && alike(text.slice(-folded(ends).length), folded(ends));
function keyOf(number: string) {
  const patent = readPatentNumber(number);
  return patent ? patentKey({ ...patent, kind: '' }) : number;
}

printFieldScores(
  join(corpusFolder(), 'patents'),
  readLabels<{ documents: Record<string, Truth> }>('patents').documents,
  {
    abstract: matchField(
      'abstract',
      ({ abstract }: Truth) => (abstract.length ? [abstract] : []),
      ({ value }, languages) => languages.some((ends) => spans(folded(value), ends)),
    ),
    'priority with office and date': matchField(
      'priority',
      ({ priority }: Truth) => priority,
      ({ value, qualifiers }, { number, office, date }) =>
        folded(value) === folded(number) && qualifiers?.office === office && qualifiers.date === date,
    ),
    cited_patent: matchField(
      'cited_patent',
      ({ cited_patent }: Truth) => cited_patent,
      ({ value }, number) => keyOf(value) === keyOf(number),
    ),
  },
);
