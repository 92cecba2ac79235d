import { expect, test } from '@jest/globals';
import { sourcePage } from '../../src/extract/documents/source-page.js';
import { openExtractor } from '../../src/extract/extractor.js';
import { layOut } from '../../src/layout/lay-out.js';
import { drawingSheet, oldPage, valuesOf } from './first-pages.js';

const extractor = openExtractor();

const read = (heading, options?) => valuesOf(extractor.extract([layOut(oldPage(heading, options))]));
const GREETING = 'To all whom it may concern:\t';
const IN_1940S = { head: 'Patented July 15, 1947\t2,424,036', banner: 'UNITED STATES PATENT OFFICE' };
const IN_1960S = { head: '\tPatented Oct. 8, 1968', banner: 'United States Patent Office', inColumn: true };
const withParties = (parties) => [
  '2,424,036',
  'GATE LATCH',
  parties,
  'Application April 17, 1943, Serial No. 483,466',
  '4 Claims. (Cl. 292—21)',
];

test('an early patent has a short number, and names no application', () =>
  expect(
    read([
      'ELIAS THORNE, JR., OF CAMBRIDGE, MASSACHUSETTS.',
      'IMPROVEMENT IN GATE-LATCHES.',
      'Specification forming part of Letters Patent No. 4,751, dated September 10, 1846; antedated March 2, 1846.',
      GREETING,
    ]),
  ).toEqual({
    title: ['IMPROVEMENT IN GATE-LATCHES'],
    inventor: ['ELIAS THORNE, JR.'],
    publication_date: ['1846-09-10'],
    publication_number: ['US4751'],
  }));

test('around 1868 the title follows the number', () =>
  expect(
    read([
      'HORACE PELL, OF TROY, NEW YORK, ASSIGNOR TO HIMSELF AND WILLIAM H. TRASK, OF SAME PLACE.',
      'Letters Patent No. 79,266, dated June 23, 1868.',
      'IMPROVEMENT IN GATE-LATCHES.',
      'The Schedule referred to in these Letters Patent and making part of the same.',
      GREETING,
    ]),
  ).toEqual({
    title: ['IMPROVEMENT IN GATE-LATCHES'],
    applicant: ['WILLIAM H. TRASK'],
    inventor: ['HORACE PELL'],
    publication_date: ['1868-06-23'],
    publication_number: ['US79266'],
  }));

test('patents that were granted abroad are no priorities', () =>
  expect(
    read([
      'NIKOLA TOMIC, OF NEW YORK, N. Y., ASSIGNOR OF ONE-HALF TO CHARLES F. PECK, OF ENGLEWOOD, NEW JERSEY.',
      'GATE-LATCH.',
      'SPECIFICATION forming part of Letters Patent No. 381,969, dated May 1, 1888.',
      'Application filed October 12, 1887. Serial No. 252,132. (No model.) Patented in England March 3, 1886, No. 3,012, and in France April 2, 1886, No. 175,201.',
      GREETING,
    ]),
  ).toEqual({
    title: ['GATE-LATCH'],
    applicant: ['CHARLES F. PECK'],
    inventor: ['NIKOLA TOMIC'],
    filing_date: ['1887-10-12'],
    application_number: ['252,132'],
    publication_date: ['1888-05-01'],
    publication_number: ['US381969'],
  }));

test('a heading of the 1960s has its parent and its priority', () =>
  expect(
    read(
      [
        '3,405,283',
        'GATE LATCH',
        'Reona Esaka, Tokyo, and Yuriko Kurose, Yokohama-shi, Japan, assignors to Aoba Corporation, Tokyo, Japan, a corporation of Japan',
        'Continuation of application Ser. No. 120,333, June 28, 1961. This application Nov. 15, 1965, Ser. No. 509,059',
        'Claims priority, application Japan, July 17, 1960, 35/31,799',
        '7 Claims. (Cl. 292—234)',
      ],
      IN_1960S,
    ),
  ).toEqual({
    title: ['GATE LATCH'],
    applicant: ['Aoba Corporation'],
    inventor: ['Reona Esaka', 'Yuriko Kurose'],
    filing_date: ['1965-11-15'],
    application_number: ['509,059'],
    publication_date: ['1968-10-08'],
    publication_number: ['US3405283'],
    priority: ['35/31,799'],
    parent_application: ['120,333'],
  }));

test.each([
  ['Hedy Marlow, Los Angeles, and George Anthes, Santa Fe, N. Mex.', ['Hedy Marlow', 'George Anthes'], undefined],
  [
    'John Barden, Summit, and Walter H. Bratt, Morristown, N. J., assignors, by mesne assignments, to Elm Laboratories, Incorporated, New York, N. Y., a corporation of New York',
    ['John Barden', 'Walter H. Bratt'],
    ['Elm Laboratories, Incorporated'],
  ],
  [
    'Frank Whitt, Rugby, England, assignor to Swift Gates (Research and Development) Limited, London, England, a British company',
    ['Frank Whitt'],
    ['Swift Gates (Research and Development) Limited'],
  ],
  [
    'Max Webb, Chicago, Ill., assignor of one-third to Otto Kahn and one-third to Fred L. Ames, both of Chicago, Ill.',
    ['Max Webb'],
    ['Otto Kahn', 'Fred L. Ames'],
  ],
  ['Mary A. Keene, Boston, Mass., administratrix of John B. Keene, deceased', ['John B. Keene'], undefined],
  [
    'Hans Roosen, Berlin, Germany; vested in the Alien Property Custodian',
    ['Hans Roosen'],
    ['the Alien Property Custodian'],
  ],
])('inventors and owners: %s', (parties, inventors, owners) => {
  const { inventor, applicant } = read(withParties(parties), IN_1940S);
  expect([inventor, applicant]).toEqual([inventors, owners]);
});

test.each([
  ['Application April 17, 1943, Serial No. 133,466', 'Term of patent 14 years', '155,565', 'USD155565'],
  [
    'Original No. 2,100,200, dated May 4, 1937. Application for reissue April 17, 1943, Serial No. 483,466',
    '4 Claims. (Cl. 292—21)',
    '23,170',
    'USRE23170',
  ],
])('a bare number is of the series that the heading speaks of: %s', (application, last, number, expected) => {
  const heading = [number, 'GATE LATCH', 'Dora M. Acker, New York, N. Y.', application, last];
  expect(read(heading, { ...IN_1940S, head: 'Patented July 15, 1947\t' }).publication_number).toEqual([expected]);
});

test('the patent’s number does not stand in for an illegible serial number', () =>
  expect(read(withParties('Dora M. Acker, New York, N. Y.').with(3, 'No Drawing. Anlestiesn 4'), IN_1940S)).toEqual({
    title: ['GATE LATCH'],
    inventor: ['Dora M. Acker'],
    publication_date: ['1947-07-15'],
    publication_number: ['US2424036'],
  }));

test('the heading is found after any number of drawings, which belong to its document', () => {
  const heading = oldPage(withParties('Dora Acker, Troy, N. Y., assignor to Elm Company, Troy, N. Y.'), IN_1940S);
  const pages = [...Array.from({ length: 14 }, (_, i) => drawingSheet(i + 1)), { ...heading, number: 15 }].map((page) =>
    layOut(page),
  );
  const [first, later] = [pages.slice(0, extractor.pagesNeeded), pages.slice(extractor.pagesNeeded).map(sourcePage)];
  const { facts } = extractor.extract(first, undefined, [], later);
  expect(facts.find(({ label }) => label === 'applicant')).toMatchObject({ value: 'Elm Company', page: 15 });
  expect(extractor.divide(pages.map(sourcePage), layOut).map(({ length }) => length)).toEqual([15]);
});
