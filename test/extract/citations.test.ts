import { expect, test } from '@jest/globals';
import { withCitations } from '../../src/extract/citations/with-citations.js';
import { sourcePage } from '../../src/extract/documents/source-page.js';
import { loadClasses } from '../../src/extract/model-file.js';
import { pageOf } from '../layout/pages.js';
import { listed } from './patent-pages.js';

const PATENT = loadClasses().find(({ name }) => name === 'patent');
const read = (pages, facts = []) =>
  withCitations(
    facts,
    PATENT,
    pages.map((words, i) => sourcePage(pageOf(words, { number: i + 1 }))),
  );
const outline = (...pages) =>
  read(pages)
    .map(
      ({ value, confidence, qualifiers }) =>
        value + (confidence < 0.9 ? '?' : '') + (qualifiers ? ` (${qualifiers.condition})` : ''),
    )
    .join(' ');

const HOME = 'U.S. PATENT DOCUMENTS';
const ENTRIES = ['4,310,101 A\t1/1982\tOakes', '4,312,202 A *\t2/1982\tFrance et al.', '4,318,303 A\t3/1982\tPell'];

test('a US list is read in three columns and over pages', () => {
  const numbers = Array.from({ length: 360 }, (_, i) => 5_380_000 + 37 * i);
  const rows = numbers.map((number) => `${number.toLocaleString('en')} A\t1/1995\tOakes et al.`);
  const page = (from) =>
    [0, 1, 2].flatMap((i) => listed(rows.slice(from + 40 * i, from + 40 * i + 40), 30 + 185 * i, 120, [0, 62, 100]));
  const facts = read([[...listed([HOME], 60, 105), ...page(0)], page(120), page(240)]);
  expect(facts.map(({ value }) => value)).toEqual(numbers.map((number) => `US${number}A`));
  expect(facts.at(-1)).toEqual({
    ...{
      label: 'cited_patent',
      value: 'US5393283A',
      text: '5,393,283 A',
      entityType: 'Patent',
      status: 'accepted',
      rank: 360,
    },
    ...{ score: 5.2933, confidence: 0.995, page: 3, box: { x: 0.6667, y: 0.6863, width: 0.0733, height: 0.0112 } },
  });
});

test('foreign patents have a code before them or a country after, and literature is left out', () => {
  const foreign = [
    'EP\t0 456 101 A2\t11/1991',
    'JP\t2003-123456\t4/2003',
    '\t2004-123457\t4/2004',
    'JP\t2005-123458\t5/2005',
    'WO\tWO/93/04101\t3/1993',
    '2412345\t9/1975\tFed. Rep. of Germany',
  ];
  const literature = [
    'OTHER PUBLICATIONS',
    'Abstract of JP 2001-654321, May 3, 2002.',
    'U.S. Appl. No. 12/345,678, filed Jan. 5, 2009.',
  ];
  expect(
    outline(
      listed(
        [
          HOME,
          'D401,101 S\t11/1998\tPell',
          '2009/0012345 A1\t1/2009\tOakes',
          'FOREIGN PATENT DOCUMENTS',
          ...foreign,
          ...literature,
        ],
        60,
        120,
        [0, 85, 160],
      ),
    ),
  ).toBe('USD401101S US20090012345A1 EP0456101A2 JP2003123456 JP2004123457? JP2005123458 WO1993004101 DE2412345');
});

test('an address in the column to the left is not taken for an office', () =>
  expect(outline([...listed(['', 'Ann Pell, San Jose, CA'], 60, 120), ...listed([HOME, ENTRIES[0]], 300, 120)])).toBe(
    'US4310101A',
  ));

test('an old patent lists them on its last page', () => {
  const rows = [
    'References Cited in the file of this patent',
    'UNITED STATES PATENTS',
    '1,395,101\tOakes\tOct. 25, 1921',
    'FOREIGN PATENTS',
    '12,101\tGreat Britain\tof 1905',
    '456,101\tFrance\tJune 9, 1913',
  ];
  expect(outline([], listed(rows, 300, 120, [0, 60, 150]))).toBe('US1395101 GB12101 FR456101');
});

test.each([
  ['its year', '4,312,202 A\t2/1992\tFrance', 'US4312202A?'],
  ['its neighbours', '4,319,202 A\t2/1982\tFrance', 'US4319202A?'],
  ['OCR’s confidence', '4,312,208~ A\t2/1982\tFrance', 'US4312208A?'],
])('a misread digit is detected from %s', (_, entry, expected) =>
  expect(outline(listed([HOME, ...ENTRIES.with(1, entry), '4,318,404 A\t3/1982\tPell'], 60, 120)).split(' ')[1]).toBe(
    expected,
  ),
);

test('a number that fits neither is only a candidate', () =>
  expect(read([listed([HOME, '4,910,101 A\t1/1982\tOakes', ...ENTRIES], 60, 120)]).at(-1)).toMatchObject({
    value: 'US4910101A',
    status: 'candidate',
    rank: 4,
  }));

test('a search report gives its documents and their categories, but not their families', () => {
  const report = [
    'DOCUMENTS CONSIDERED TO BE RELEVANT',
    'X,D\tEP 2 034 101 A1 (OAKES AG [CH])\t1-4',
    '\t11 March 2009 (2009-03-11)',
    '\t& US 2009/0061101 A1 (OAKES)',
    'A\tUS, A, 4,310,101 (PELL)\t5',
    'Y\tUS 2016/291101 A l (PELL)\t2',
    '\t6 October 2016',
    'Y\tWO 2012/044101 A2 (PELL)\t2',
    '\t5 April 2017',
  ];
  const annex = ['ANNEX TO THE EUROPEAN SEARCH REPORT', 'EP 2034101 A1\t11-03-2009\tCN 101381101 A'];
  expect(outline(listed(report, 60, 120, [0, 50, 300]), listed(annex, 60, 120))).toBe(
    'EP2034101A1 (search report: X,D) US4310101A (search report: A) US20160291101A1 (search report: Y) WO2012044101A2? (search report: Y)',
  );
});

test.each([
  ['JP H07 45101 A (OAKES KK)', 'JPH0745101A'],
  ['JP S58 3101 A (OAKES KK)', 'JPS583101A'],
  ['KR 2012 0012101 A (OAKES CO)', 'KR20120012101A'],
  ['US 2005/0123101 A1 to Pell et al.', 'US20050123101A1'],
  ['US 6,123,101 B1 [PELL]', 'US6123101B1'],
  ['US 7,123,101 B2, PELL, 3 May 2006', 'US7123101B2'],
])('a search report may cite %s', (entry, value) =>
  expect(outline(listed(['DOCUMENTS CONSIDERED TO BE RELEVANT', `X\t${entry}\t1`], 60, 120, [0, 50, 300]))).toBe(
    `${value} (search report: X)`,
  ),
);

test.each([
  ['JP\tA-7-45101\t2/1995', 'JPH0745101A'],
  ['JP\tA 2005-123101\t5/2005', 'JP2005123101A'],
  ['JP\tB2-58-3101\t01/1983', 'JPS583101B2'],
  ['JP\tB2-3456101\t10/2003', 'JP3456101B2'],
  ['JP\tU-5-12101\t2/1993', 'JPH0512101U'],
  ['H1101 H\t9/1992\tPell', 'USH1101H'],
  ['20020012101 A1\t1/2002\tPell', 'US20020012101A1'],
])('a US list may cite %j', (entry, value) =>
  expect(
    outline(listed([entry.startsWith('JP') ? 'FOREIGN PATENT DOCUMENTS' : HOME, entry], 60, 120, [0, 85, 170])),
  ).toBe(value),
);

test('the list of what a description cites has applications too, which are left out', () => {
  const rows = [
    '• US 98310107 P [0001]\t• WO 9304101 A [0040]',
    '• US 9813101 W [0002]\t• US 6797101 B, Pell [0007] [0008]',
    '• EP 05101101 A [0002]',
  ];
  expect(outline(listed(['Patent documents cited in the description', ...rows], 60, 120, [0, 250]))).toBe(
    'WO1993004101A (description) US6797101B (description)',
  );
});

test('the network’s facts are kept on a page of references, with lower confidence beside a list', () => {
  const found = {
    label: 'cited_patent',
    value: 'EP1000000',
    page: 1,
    status: 'accepted',
    confidence: 1,
    box: { x: 0.8, y: 0.8, width: 0.1, height: 0.01 },
  };
  const confidences = (rows) =>
    read([listed(rows, 60, 120)], [found]).flatMap(({ value, confidence }) =>
      value === found.value ? confidence : [],
    );
  expect([['(56) Entgegenhaltungen'], [HOME, ...ENTRIES], ['Description of the Related Art']].map(confidences)).toEqual(
    [[1], [0.6], []],
  );
});
