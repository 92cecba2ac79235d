import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { join } from 'node:path';
import { openSqliteStore } from '../../src/graph/sqlite/sqlite-store.js';
import { identify } from '../../src/pipeline/files.js';
import { KnowledgeGraph } from '../../src/pipeline/knowledge-graph.js';
import { Pipeline } from '../../src/pipeline/pipeline.js';
import { pdf, scratchFolder, text } from '../ingest/formats/fixtures.js';
import { grants, id, uspto } from '../ingest/formats/office-fixtures.js';
import { lines, patent, receipt, receiptHead, receiptTail, sheet, SHOPS } from './bundles.js';

const { folder, write } = scratchFolder();
let pipeline;
beforeAll(async () => void (pipeline = await Pipeline.open({ jobs: 1 })));
afterAll(() => pipeline.close());

const read = (...pages) => pipeline.extract(write('bundle.pdf', pdf(pages)));
const valuesOf = ({ facts }, ...labels) =>
  labels.flatMap((label) =>
    facts.filter((fact) => fact.label === label && fact.status === 'accepted').map(({ value }) => value),
  );
/** Each document as its page numbers and some of its values. */
const summary = async (labels, ...pages) =>
  (await read(...pages)).map((each) =>
    [each.pages.map(({ number }) => number).join(), ...valuesOf(each, ...labels)].join(' | '),
  );

const PROSE = lines(['The bar rests in a keeper on the post, and a spring returns it there.']);
const FAX = lines(['FAX COVER SHEET', 'To: Marlin Accounts Ltd', 'From: Front desk', 'Date: 30/04/2024', 'Pages: 2']);
const LETTER = lines([
  'Marlin Accounts Ltd',
  '3 Quay Street',
  'Hull HU1 3DX',
  'Dear Ms Reed,',
  'Here is what you asked for.',
]);
const [NORVANE, TESSARIN] = ['Norvane Semiconductor, Inc.', 'Tessarin Electronics Ltd.'];

test('each patent keeps its own owner and pages, and its facts name the file’s pages', async () => {
  const documents = await read(
    patent('9,111,222', 'Oriel Gates, Inc.'),
    PROSE,
    '',
    patent('9,333,444', 'Pellam Locks Corp.'),
    PROSE,
  );
  const file = documents[0].id;
  expect(documents).toMatchObject([
    { name: 'bundle.pdf (1 of 2)', origin: { file, index: 1, count: 2, firstPage: 1 }, pages: { length: 3 } },
    { name: 'bundle.pdf (2 of 2)', origin: { file, index: 2, count: 2, firstPage: 4 }, pages: { length: 2 } },
  ]);
  expect(documents.map((each) => valuesOf(each, 'applicant'))).toEqual([['Oriel Gates, Inc.'], ['Pellam Locks Corp.']]);
  expect(new Set(documents[1].facts.map(({ page }) => page))).toEqual(new Set([4]));
});

test('a reexamination certificate and a certificate of correction stay with their patent', async () => {
  const correction = lines([
    'UNITED STATES PATENT AND TRADEMARK OFFICE',
    'CERTIFICATE OF CORRECTION',
    'Patent No.: 9,111,222 B2',
    'Application No.: 14/111,222',
    'Inventor: Mirela Oakhurst',
    '(73) Assignee: Oriel Gates, Inc.',
    '(72) Inventor: Mirela Oakhurst',
  ]);
  const documents = await read(
    patent('9,111,222', 'Oriel Gates, Inc.'),
    correction,
    patent('9,111,222', 'Oriel Gates, Inc.', 'C1'),
  );
  expect(documents).toEqual([expect.not.objectContaining({ origin: expect.anything() })]);
});

test.each([
  ['of one maker', sheet(NORVANE, 'NR4107', 400), sheet(NORVANE, 'NR5822', 650)],
  ['whose numbers begin alike', sheet(NORVANE, 'NR4107', 400), sheet(NORVANE, 'NR4107W', 650)],
  ['of one part by two makers', sheet(NORVANE, 'NR4107', 400), sheet(TESSARIN, 'NR4107', 650)],
  ['that were numbered through', sheet(NORVANE, 'NR4107', 400, 'Page 1'), sheet(NORVANE, 'NR5822', 650, 'Page 2')],
])('two sheets %s are two', async (_, ...pages) => {
  expect(await summary(['voltage'], ...pages)).toEqual(['1 | 400 V', '2 | 650 V']);
});

test('a datasheet’s title page goes with it, and a page under its running head is no new datasheet', async () => {
  const title =
    text('NR5822', 200, 400, { size: 30 }) + lines(['Product data sheet', 'March 2022', 'Discrete devices']);
  const pages = [
    sheet(NORVANE, 'NR4107', 400, 'Page 1'),
    sheet(NORVANE, 'NR4107', 400, 'Page 2'),
    title,
    sheet(NORVANE, 'NR5822', 650),
  ];
  expect(await summary(['voltage'], ...pages)).toEqual(['1,2 | 400 V', '3,4 | 650 V']);
});

test('a title page that abbreviates its parts is no datasheet of its own', async () => {
  const title =
    text('74HC/HCT595', 60, 500, { size: 24 }) +
    text('8-bit shift register', 60, 470, { size: 24 }) +
    lines(['INTEGRATED CIRCUITS', 'DATA SHEET', 'CMOS logic family', 'Package outlines', NORVANE, '1998 Jun 04']);
  expect(await summary([], title, sheet(NORVANE, '74HC/HCT595', 400))).toEqual(['1,2']);
});

test('classes may be mixed, and a cover sheet goes with what follows it', async () => {
  const documents = await read(
    receipt(0, 14, '7.56'),
    FAX,
    sheet(NORVANE, 'NR4107', 400),
    patent('9,111,222', 'Oriel Gates, Inc.'),
  );
  expect(documents.map((each) => [each.class, each.origin.firstPage])).toEqual([
    ['receipt', 1],
    ['datasheet', 2],
    ['patent', 4],
  ]);
});

test('receipts of one shop are told apart, even on one day', async () => {
  const totals = Array.from({ length: 12 }, (_, i) => `${10 + i}.50`);
  const documents = await read(...totals.map((total, i) => receipt(0, 13 + (i >> 1), total)));
  expect(documents.flatMap((each) => valuesOf(each, 'total'))).toEqual(totals);
  expect(documents[1].name).toBe('bundle.pdf (02 of 12)');
});

test('receipts that lie in a grid on one page are cut apart, and their boxes stay in place', async () => {
  const page =
    receipt(0, 14, '7.56', 40) +
    receipt(1, 15, '8.10', 330) +
    receipt(2, 16, '9.45', 40, 420) +
    receipt(0, 17, '6.93', 330, 400);
  const documents = await read(page);
  expect(documents.map((each) => valuesOf(each, 'company', 'total'))).toEqual([
    [SHOPS[0][0], '7.56'],
    [SHOPS[2][0], '9.45'],
    [SHOPS[1][0], '8.10'],
    [SHOPS[0][0], '6.93'],
  ]);
  const { box } = documents[3].facts.find(({ label }) => label === 'company');
  expect([box.x, box.y + box.height]).toEqual([expect.closeTo(330 / 600, 2), expect.closeTo(0.5, 2)]);
  expect(documents[3].pages[0].text).not.toContain('Birch');
});

test('terms of sale on the next page are part of a receipt', async () => {
  const terms = lines([
    'Terms and Conditions',
    'A fee of 5.00 applies. Valid from 01/01/2023.',
    'Issued by Greenway Holdings plc',
  ]);
  expect(await summary(['company', 'total'], receipt(0, 14, '7.56'), terms)).toEqual([`1,2 | ${SHOPS[0][0]} | 7.56`]);
});

test('a card slip under a receipt is part of it', async () => {
  const slip = lines([...SHOPS[0], 'Date: 14/03/2024', 'VISA ending 4402', 'TOTAL\t7.56', 'Customer Copy'], 60, 480);
  expect(await summary(['total'], receipt(0, 14, '7.56') + slip)).toEqual(['1 | 7.56']);
});

test.each([
  ['a fax cover sheet', [FAX]],
  ['a letter', [LETTER]],
  ['blank pages', ['', '', '', '', '', '', '', '', '', lines(['This page intentionally left blank'])]],
  ['a cover, a blank page and a letter', [FAX, '', LETTER]],
])('nothing is hidden or lent by %s', async (_, covers) => {
  const [first, ...others] = await read(...covers, receipt(1, 14, '7.56'));
  expect([first.class, ...valuesOf(first, 'company', 'date', 'total'), others]).toEqual([
    'receipt',
    SHOPS[1][0],
    '2024-03-14',
    '7.56',
    [],
  ]);
  expect(await summary(['manufacturer', 'model'], ...covers, sheet(NORVANE, 'NR4107', 400))).toEqual([
    expect.stringMatching(/^[\d,]+ \| Norvane Semiconductor, Inc. \| NR4107$/),
  ]);
});

test('a letter is a cover even where the class is given', async () => {
  const file = await identify(
    write('named.pdf', pdf([LETTER + lines(['Date: 30/04/2024'], 60, 640), receipt(1, 14, '7.56')])),
  );
  const documents = await pipeline.extractIdentified(file, { className: 'receipt' });
  expect(documents.map((each) => valuesOf(each, 'company', 'total'))).toEqual([[SHOPS[1][0], '7.56']]);
});

test('the line that a fax machine adds gives no fact, and its page count joins no receipts', async () => {
  const header = (page) =>
    lines([`30/04/2024 09:41 Marlin Accounts Ltd FAX 0148 2200\t\tP.00${page}/002`], 20, 785, 230);
  expect(
    await summary(['company', 'date'], header(1) + receipt(0, 14, '7.56'), header(2) + receipt(0, 14, '8.10')),
  ).toEqual([`1 | ${SHOPS[0][0]} | 2024-03-14`, `2 | ${SHOPS[0][0]} | 2024-03-14`]);
});

test('a total on the second page is found, with or without a second letterhead', async () => {
  const pages = [
    lines(receiptHead(0, 14)),
    lines(receiptTail('7.56')),
    lines([...receiptHead(1, 15), 'Carried forward\t6.30']),
    lines([...receiptHead(1, 15), ...receiptTail('15.12')]),
    lines(receiptHead(2, 16)),
    lines([...receiptTail('9.45'), 'Returns until 16/04/2024']),
  ];
  expect(await summary(['company', 'date', 'total'], ...pages)).toEqual([
    `1,2 | ${SHOPS[0][0]} | 2024-03-14 | 7.56`,
    `3,4 | ${SHOPS[1][0]} | 2024-03-15 | 15.12`,
    `5,6 | ${SHOPS[2][0]} | 2024-03-16 | 9.45`,
  ]);
});

test('a total is found after any number of pages of items', async () => {
  const items = Array(9).fill(lines(['Brass hooks\t4.10', 'Garden twine\t2.20']));
  const [document, ...others] = await read(lines(receiptHead(0, 14)), ...items, lines(receiptTail('75.60')));
  expect(others).toEqual([]);
  expect(document.facts).toContainEqual(expect.objectContaining({ label: 'total', value: '75.60', page: 11 }));
});

test('a document of no class lends no facts to the one before it, while that one’s own pages do', async () => {
  const titled = (title, ...rows) => text(title, 60, 765, { font: 'B', size: 16 }) + lines(rows);
  const rows = ['The hall is to be painted in the spring.', 'Weight: 12 grams'];
  const weightWith = (page) => summary(['weight'], sheet(NORVANE, 'NR4107', 400), page);
  expect(await weightWith(titled('Minutes of the meeting', ...rows))).toEqual(['1,2']);
  expect(await weightWith(titled('Handling', ...rows, 'NR4107'))).toEqual(['1,2 | 12 g']);
  expect(await weightWith(lines(rows))).toEqual(['1,2 | 12 g']);
});

test('a file that was stored as one document gives way to its documents, unless a person has worked on it', async () => {
  const documents = await read(patent('9,111,222', 'Oriel Gates, Inc.'), patent('9,333,444', 'Pellam Locks Corp.'));
  const store = await openSqliteStore(join(folder, 'graph.db'));
  const graph = await KnowledgeGraph.open(store);
  const whole = {
    ...documents[0],
    name: 'bundle.pdf',
    origin: undefined,
    pages: documents.flatMap(({ pages }) => pages),
  };
  await graph.addDocument(whole);
  const [[state], [pages]] = await Promise.all([store.documentStates([whole.id]), store.pagesOf([whole.id])]);
  const divided = await pipeline.divideStored({ ...state, pages });
  const names = async () => (await store.documents(documents.map(({ id }) => id))).map((each) => each?.name);

  await graph.reviseDocuments([whole.id], (stored) => ({
    ...stored,
    review: { class: 'patent', rulings: [], extracted: [] },
  }));
  expect([await graph.replaceUnreviewed(whole.id, divided), await names()]).toEqual([false, ['bundle.pdf', undefined]]);
  await graph.reviseDocuments([whole.id], (stored) => ({ ...stored, review: undefined }));
  expect([await graph.replaceUnreviewed(whole.id, divided), await names()]).toEqual([
    true,
    documents.map(({ name }) => name),
  ]);
  expect(await graph.entitiesNamed('Pellam Locks Corp.')).toHaveLength(1);
  await store.close();
});

const withTotal = (printed) =>
  lines([...receiptHead(0, 14), 'Subtotal\t6.30', 'TOTAL', 'Thank you for shopping with us', 'Customer Copy']) +
  printed;

test.each([
  ['raised cents', text('$7', 210, 605, { size: 13 }) + text('56', 225, 609, { size: 8 }), '7.56 $'],
  ['raised cents after thousands', text('1.207', 210, 605) + text('56', 235.5, 608, { size: 6 }), '1207.56'],
  ['a credit mark', text('7.56 CR', 210, 605), '-7.56'],
  ['a credit mark in its own column', text('7.56', 210, 605) + text('Cr', 290, 605), '-7.56'],
])('a total with %s is read', async (_, printed, total) => {
  expect(await summary(['total'], withTotal(printed))).toEqual([`1 | ${total}`]);
});

test('a subtotal in large type is not the total', async () => {
  const large = text('Subtotal', 60, 615, { size: 15 }) + text('6.30', 210, 615, { size: 15 });
  const page = lines(receiptHead(0, 14)) + large + lines(receiptTail('7.56').slice(1), 60, 595);
  expect(await summary(['total'], page)).toEqual(['1 | 7.56']);
});

test('a weekly file gives its documents in order between other files, and a damaged one fails alone', async () => {
  const documents = grants(70).with(32, grants(1)[0].replace('</abstract>', ''));
  const paths = [write('week.xml', documents.join('')), write('one.xml', documents[0])];
  const found = [];
  for await (const { error, origin, documents: [document] = [] } of pipeline.extractAll(paths))
    found.push(error ? [origin.index, error.code] : [document.origin?.index, document.facts[0].value]);
  const titles = documents.map((_, i) => [i + 1, `Latch ${i + 1}`]);
  expect(found).toEqual([...titles.with(32, [33, 'CORRUPT_FILE']), [undefined, 'Latch 1']]);
});

test('an office’s XML mentions the patents of its description, and not the dates of its citations', async () => {
  const data = `<references-cited><citation><patcit>${id('WO', '2004037001', 'A2', '20040500')}</patcit></citation></references-cited>`;
  const description = '<p>A bolt is known from U.S. Pat. No. 6,460,001.</p>';
  const [{ facts }] = await pipeline.extract(write('grant.xml', uspto({ data, description })));
  expect(facts.filter(({ label }) => label === 'mention_patent')).toMatchObject([{ value: 'US6460001', page: 2 }]);
});
