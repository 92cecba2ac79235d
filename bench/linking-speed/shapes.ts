// Collections in which one name or one number gathers thousands of documents.
import { Random } from '#dist/domain/random.js';
import { capital, word } from '../graph/documents.js';

const ONSETS = 'b ch d f g h j k l m n p q r s sh t w x y z zh'.split(' ');
const RHYMES = 'ai an ang ao ei en eng i ian iao in ing ong ou u ua ui un'.split(' ');
const HUB = 'Norvane Technologies Co., Ltd.';

const syllable = (random: Random) => random.pick(ONSETS) + random.pick(RHYMES);
const person = (number: number) => `${capital(word(number + 7, 3))} ${capital(word(number, 5))}`;
const company = (number: number) => `${capital(word(number))} Systems, Inc.`;
const wang = (random: Random) => `${capital(syllable(random) + syllable(random))} Wang`;
/** Some of a staff that grows with the collection, as a real one does. */
const team = (random: Random, i: number, size = 2) => [
  ...new Set(Array.from({ length: size }, () => person(random.integer(0, 20 + (i >> 1))))),
];
const serial = (i: number) => `12/${(1e6 + i).toLocaleString('en-US').slice(2)}`;

/** The values of the `i`-th document, by label. */
export type Shape = (random: Random, i: number) => Record<string, string | string[]>;

export const SHAPES: Record<string, Shape> = {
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
