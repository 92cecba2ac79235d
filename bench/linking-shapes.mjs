// Collections in which one name or one number gathers thousands of documents. Each gives a document's fields from its place.
import { capital, word } from './graph-documents.mjs';

const ONSETS = 'b ch d f g h j k l m n p q r s sh t w x y z zh'.split(' ');
const RHYMES = 'ai an ang ao ei en eng i ian iao in ing ong ou u ua ui un'.split(' ');
const HUB = 'Norvane Technologies Co., Ltd.';

const syllable = (random) => random.pick(ONSETS) + random.pick(RHYMES);
const person = (number) => `${capital(word(number + 7, 3))} ${capital(word(number, 5))}`;
const company = (number) => `${capital(word(number))} Systems, Inc.`;
const wang = (random) => `${capital(syllable(random) + syllable(random))} Wang`;
/** Some of a staff that grows with the collection, as a real one does. */
const team = (random, i, size = 2) => [
  ...new Set(Array.from({ length: size }, () => person(random.integer(0, 20 + (i >> 1))))),
];
const serial = (i) => `12/${(1e6 + i).toLocaleString('en-US').slice(2)}`;

export const SHAPES = {
  'Nothing in common': (random, i) => ({ applicant: company(i >> 2), inventor: [person(i)] }),
  'One Wei Wang at one company': (random, i) => ({ applicant: HUB, inventor: ['Wei Wang', ...team(random, i)] }),
  'Wei Wang at many companies': (random, i) => ({
    applicant: company(random.integer(0, i >> 1)),
    inventor: ['Wei Wang', ...team(random, i, 1)],
  }),
  'Many Wangs at one company': (random) => ({ applicant: HUB, inventor: [wang(random)] }),
  'Wangs with initials': (random, i) => ({
    applicant: HUB,
    inventor: [random.pick(['W. Wang', 'Wei Wang', 'WANG, Wei', wang(random)]), ...team(random, i, 1)],
  }),
  'One inventor in three forms': (random, i) => ({
    applicant: HUB,
    inventor: [random.pick(['Maren Okafor', 'Maren T. Okafor', 'M. Okafor']), ...team(random, i, 1)],
  }),
  'Companies with one first word': (random, i) => ({
    applicant: i ? `Norvane ${capital(word(i))} ${random.pick(['Systems', 'Medical', 'Energy'])} GmbH` : 'Norvane AG',
  }),
  'Universities of something': (random, i) => ({ applicant: `University of ${capital(word(i))}` }),
  'One family, one cited patent': (random, i) => ({
    application_number: serial(i + 1),
    parent_application: [...new Set([serial(0), serial(i)])],
    cited_patent: 'US5000000',
  }),
  'One part series in one package': (random, i) => ({
    manufacturer: HUB,
    model: [`BZX84-C${i}`, 'BZX84-A1'],
    case: random.pick(['SOT-23', 'TO-236AB']),
  }),
};
