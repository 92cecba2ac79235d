// A patent's parents, national phase, earlier publication and CPC symbols, against labels/patent-relatives.json.
//
//   npm run bench -- patent-relatives CORPUS
import { applicationNumber } from '#dist/values/application-number.js';
import { patentNumber } from '#dist/values/patent-number.js';
import { corpusFolder, readLabels } from './harness/files.js';
import { matchField, printFieldScores } from './scores/fields.js';

const equal = (a: string, b: string) => a === b;
/** The labels whose values are plain texts, each with how two of them are compared. */
const COMPARISONS = {
  parent_patent: patentNumber.same,
  international_application: applicationNumber.same,
  international_publication: patentNumber.same,
  national_entry_date: equal,
  earlier_publication: patentNumber.same,
  earlier_publication_date: equal,
  cpc_classification: equal,
};
type PlainLabel = keyof typeof COMPARISONS;
type Truth = Partial<Record<PlainLabel, string[]>> & {
  parent_application?: { number: string; date?: string; kinship?: string }[];
};

const plainFields = (Object.keys(COMPARISONS) as PlainLabel[]).map(
  (label) =>
    [
      label,
      matchField(
        label,
        (truth: Truth) => truth[label] ?? [],
        ({ value }, item) => COMPARISONS[label](value, item),
      ),
    ] as const,
);

printFieldScores(corpusFolder(), readLabels<{ documents: Record<string, Truth> }>('patent-relatives').documents, {
  'parent_application with date and kinship': matchField(
    'parent_application',
    (truth: Truth) => truth.parent_application ?? [],
    ({ value, qualifiers }, { number, date, kinship }) =>
      applicationNumber.same(value, number) && qualifiers?.date === date && qualifiers?.condition === kinship,
  ),
  ...Object.fromEntries(plainFields),
});
