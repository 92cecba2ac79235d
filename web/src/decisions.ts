import type { Change } from './graphql.ts';
import type { Box, Entity, Fact } from './types.ts';
import { counted, inWords, shortened } from './wording.ts';

/** A runner-up, typed text, or the words in a box. */
export interface ValueInput {
  runnerUp?: string;
  seen?: string;
  text?: string;
  page?: number;
  box?: Box;
}

/** A value for a mutation, with its text for the notice. */
export interface GivenValue {
  input: ValueInput;
  text: string;
}

/** A fact as the user saw it. The server refuses a decision if its value has changed since. */
type SeenFact = Pick<Fact, 'id' | 'label' | 'value'>;

const describe = (facts: SeenFact[]): string =>
  facts.length === 1
    ? `${shortened(facts[0]!.value)} (${inWords(facts[0]!.label)})`
    : `${counted(facts.length, 'value')} (${inWords(facts[0]!.label)})`;

const factVerdict =
  (done: string, mutation: string) =>
  (...facts: SeenFact[]): Change => ({
    mutation,
    variables: { facts: facts.map(({ id, value }) => ({ id, seen: value })) },
    notice: `${done} ${describe(facts)}.`,
  });
const VERDICT_VARIABLES = '$facts: [SeenFact!]!, $reviewVersion: ID';
const VERDICT_SELECTION = '(facts: $facts, reviewVersion: $reviewVersion) { id } decisionsTaken';
export const confirmFacts = factVerdict(
  'Confirmed',
  `mutation (${VERDICT_VARIABLES}) { confirmFacts${VERDICT_SELECTION} }`,
);
export const rejectFacts = factVerdict(
  'Rejected',
  `mutation (${VERDICT_VARIABLES}) { rejectFacts${VERDICT_SELECTION} }`,
);

export const resetFact = (fact: SeenFact): Change => ({
  mutation: `mutation ($id: ID!, $seen: String, $reviewVersion: ID) {
    resetFact(id: $id, seen: $seen, reviewVersion: $reviewVersion) { id } }`,
  variables: { id: fact.id, seen: fact.value },
  notice: `Undid the decision on ${describe([fact])}.`,
});

export const correctFact = (fact: SeenFact, { input, text }: GivenValue): Change => ({
  mutation: `mutation ($id: ID!, $seen: String, $to: ValueInput!, $reviewVersion: ID) {
    correctFact(id: $id, seen: $seen, to: $to, reviewVersion: $reviewVersion) { id } decisionsTaken }`,
  variables: { id: fact.id, seen: fact.value, to: input },
  notice: `Corrected ${describe([fact])} to ${shortened(text)}.`,
});

export const takeRunnerUp = (fact: SeenFact, { id, value }: SeenFact): Change =>
  correctFact(fact, { input: { runnerUp: id, seen: value }, text: value });

export const addFact = (document: string, label: string, { input, text }: GivenValue): Change => ({
  mutation: `mutation ($document: ID!, $label: String!, $value: ValueInput!, $reviewVersion: ID) {
    addFact(document: $document, label: $label, value: $value, reviewVersion: $reviewVersion) { id } decisionsTaken }`,
  variables: { document, label, value: input },
  notice: `Added ${shortened(text)} (${inWords(label)}).`,
});

interface SeenRecord {
  id: string;
  title: string;
}

const recordVerdict =
  (done: string, mutation: string) =>
  ({ id, title }: SeenRecord): Change => ({ mutation, variables: { id }, notice: `${done} ${shortened(title)}.` });
const RECORD = '$id: ID!, $reviewVersion: ID';
const ON_RECORD = '(id: $id, reviewVersion: $reviewVersion) { id }';
export const confirmRecord = recordVerdict(
  'Confirmed',
  `mutation (${RECORD}) { confirmRecord${ON_RECORD} decisionsTaken }`,
);
export const rejectRecord = recordVerdict(
  'Rejected',
  `mutation (${RECORD}) { rejectRecord${ON_RECORD} decisionsTaken }`,
);
export const resetRecord = recordVerdict('Undid the decision on', `mutation (${RECORD}) { resetRecord${ON_RECORD} }`);

export const correctRecord = ({ id, title }: SeenRecord, columns: { name: string; text: string }[]): Change => ({
  mutation: `mutation (${RECORD}, $columns: [ColumnInput!]!) {
    correctRecord(id: $id, columns: $columns, reviewVersion: $reviewVersion) { id } decisionsTaken }`,
  variables: { id, columns },
  notice: `Corrected ${shortened(title)}.`,
});

export interface Classified {
  id: string;
  class: string | null;
  classChosen: boolean;
  reviewVersion: string;
}

const SET_CLASS = `mutation ($document: ID!, $name: String, $reviewVersion: ID) {
  changed: setDocumentClass(document: $document, class: $name, reviewVersion: $reviewVersion) { reviewVersion } }`;
const RESET_CLASS = `mutation ($document: ID!, $reviewVersion: ID) {
  resetDocumentClass(document: $document, reviewVersion: $reviewVersion) { id } }`;

export const setClass = ({ id, reviewVersion, ...former }: Classified, name: string): Change => ({
  mutation: SET_CLASS,
  variables: { document: id, name: name || null, reviewVersion },
  notice: name ? `Changed the class to ${name}.` : 'Took the class away.',
  undo: (answer) => ({
    mutation: former.classChosen ? SET_CLASS : RESET_CLASS,
    variables: { document: id, name: former.class, ...(answer as { changed: { reviewVersion: string } }).changed },
  }),
});

export const deleteDocument = (id: string, name: string): Change => ({
  mutation: 'mutation ($id: ID!) { deleteDocument(id: $id) }',
  variables: { id },
  notice: `Deleted ${name}.`,
});

export const mergePair = (pair: Entity[]): Change => ({
  mutation: 'mutation ($ids: [ID!]!) { mergeEntities(ids: $ids) { id } decisionsTaken }',
  variables: { ids: pair.map(({ id }) => id) },
  notice: `Merged ${pair.map(({ name }) => `“${name}”`).join(' with ')}.`,
});

export const keepApart = (pair: Entity[]): Change => ({
  mutation: 'mutation ($ids: [ID!]!) { keepApart(ids: $ids) { id } decisionsTaken }',
  variables: { ids: pair.map(({ id }) => id) },
  notice: `Kept ${pair.map(({ name }) => `“${name}”`).join(' apart from ')}.`,
});
