import { expect, test } from '@jest/globals';
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { basename, dirname, join } from 'node:path';
import { states } from '../../src/train/judge.js';
import { findTruths } from '../../src/train/find-truths.js';
import { classOf, PERMIT } from '../extract/forms.js';
import { waysToSave } from '../extract/ways-to-save.js';
import { scratchFolder } from '../ingest/formats/fixtures.js';

const { folder: scratch, write } = scratchFolder();
let folders = 0;

async function read(table, documentClass = PERMIT, others = {}) {
  const folder = `case${++folders}`;
  for (const [name, content] of Object.entries({ 'a.txt': 'A', 'b.txt': 'B', ...others }))
    write(`${folder}/${name}`, content);
  const { truths } = await findTruths([dirname(write(`${folder}/truth.csv`, table))], [documentClass]);
  return Object.fromEntries([...truths].map(([file, { fields }]) => [basename(file), fields]));
}

const PLAIN =
  'file,holder,expiry,fee,trade\na.txt,"Müller, Reed & Co",2024-04-03,1234.50,"Roofing\nPaving"\nb.txt,,2024-12-25,?,\n';

test.each([
  ['plain', PLAIN],
  ['with a byte order mark and CRLF', `\ufeff${PLAIN.replaceAll('\n', '\r\n')}`],
  ['as UTF-16', Buffer.from(`\ufeff${PLAIN}`, 'utf16le')],
  [
    'from a German spreadsheet, with a title',
    'sep=;\nPermits;;;;\n;;;;\nFile name;Holder;Expiry;Fee;Trade;Notes;\nA;Müller, Reed & Co;03.04.2024;1.234,5;"Roofing; Paving";checked;\n;;;;\nb;;25.12.2024;?;;;\n',
  ],
  [
    'with tabs, and dates whose order another row proves',
    'holder\tfile\texpiry\tfee\ttrade\nMüller, Reed & Co\t.\\a.txt\t4/3/2024 0:00\t1,234.50\tRoofing;Paving\n\tb.txt\t12/25/2024\t?\t\n',
  ],
])('a table gives the same truths %s', async (_, table) => {
  expect(await read(table)).toEqual({
    'a.txt': { holder: ['Müller, Reed & Co'], expiry: ['2024-04-03'], fee: ['1234.50'], trade: ['Roofing', 'Paving'] },
    'b.txt': { holder: [], expiry: ['2024-12-25'], trade: [] },
  });
});

test('the class settles the order of day and month', async () => {
  expect(await read('file,expiry\na,03/04/2024', { ...PERMIT, dates: 'month-first' })).toEqual({
    'a.txt': { expiry: ['2024-03-04'] },
  });
});

test.each([
  ['file,expiry\na,03/04/2024', /line 2: In "03\/04\/2024", either the day or the month/],
  ['file,expiry\na,45310', /line 2: expiry is "45310". It is a spreadsheet's count of days/],
  ['file,holder\na,#NAME?', /has put an error in its place/],
  ['file,number\na,2-Jan', /has taken it for a date/],
  ['file,fee,notes\na,12,50,', /"12,50" has been cut at its comma/],
  [Buffer.from('file,holder\na,Reed', 'utf16le'), /not UTF-8/],
  ['file,number\na,1.23457E+11', /line 2: .*A spreadsheet has rounded/],
  ['file,fees\na,1', /line 2: "fees" is no label of permit/],
  ['file,holder\na,Reed, Ann', /line 2: "Ann" is under no heading/],
  ['file,fee\na,1\nc,2', /line 3: there is no document "c"/],
  ['file,fee\na,1\na.txt,2', /line 3: .* already has its truth in .*line 2/],
  ['file,fee,Fee\na,1,2', /line 1: two columns/],
  ['file,holder\na,"Reed', /Check its quotes/],
  [Buffer.from('file,holder\na,Müller', 'latin1'), /Windows code page.*"CSV UTF-8"/],
  ['a,1', /No document .* has a truth/],
])('a table that is unclear is refused with the cause: %#', async (table, message) => {
  await expect(read(table)).rejects.toThrow(message);
});

test('a name that fits two documents is refused', async () => {
  await expect(read('file,fee\na,1', PERMIT, { 'old/a.txt': 'C' })).rejects.toThrow(/several documents are called "a"/);
});

const BILL = classOf('bill', {
  paid_to: { type: 'name' },
  day: { type: 'date' },
  total: { type: 'money' },
  load: { type: 'quantity', unit: 'W' },
  code: { type: 'identifier', cardinality: 'many' },
});
const inAnyCase = fc.constantFrom(
  (text) => text,
  (text) => text.toUpperCase(),
  (text) => text.replace(/(?<=^|_)\w/g, (letter) => letter.toUpperCase()).replace('_', ' '),
);
const inAnyForm = fc.constantFrom('NFC', 'NFD');

/** Writes files into a new folder, and gives each document's truth under its name in NFC. */
async function truthsIn(files, classes = [BILL]) {
  const folder = `Reçus ${++folders}`;
  for (const [name, content] of Object.entries(files)) write(`${folder}/${name}`, content);
  const { truths } = await findTruths([join(scratch, folder)], classes);
  return Object.fromEntries([...truths].map(([file, truth]) => [basename(file).normalize(), truth]));
}

const ZOE = {
  paid_to: ['Zoë; "Z" Ltd'],
  day: ['2024-04-03'],
  total: ['1234.50'],
  load: ['1500.5 W'],
  code: ['A1', 'B2'],
};

test('a table gives the same truths whatever its locale, encoding, case, order and empty cells', async () => {
  const locales = fc.constantFrom(
    { delimiter: ',', days: ['4/3/24', '12/25/24'], total: '1,234.50', load: '1,500.5 W' },
    { delimiter: ';', days: ['03.04.2024 00:00', '25.12.2024 00:00'], total: '1.234,5', load: '1.500,5 W' },
    { delimiter: ';', days: ['03/04/2024', '25/12/2024'], total: '1\u202f234,50', load: '1\u00a0500,5 W' },
    { delimiter: '\t', days: ['3-Apr-24', '25-DEC-24'], total: "1'234.50", load: "'1500.5W" },
  );
  const habits = fc.record({
    save: waysToSave,
    locale: locales,
    cased: inAnyCase,
    form: inAnyForm,
    columns: fc.shuffledSubarray([0, 1, 2, 3, 4, 5, 6], { minLength: 7 }),
    quoted: fc.boolean(),
    hint: fc.boolean(),
    reversed: fc.boolean(),
  });
  const property = fc.asyncProperty(habits, async ({ save, locale, cased, form, columns, quoted, hint, reversed }) => {
    const { delimiter, days, total, load } = locale;
    const rows = [
      [cased('zoë 1.txt'), ZOE.paid_to[0], days[0], total, load, 'A1\nB2', ''],
      Array(7).fill(''),
      ['42', '', days[1], '?', '', '="007"', ''],
    ];
    const header = ['file', ...Object.keys(ZOE), ''].map(cased);
    const cells = [header, ...(reversed ? rows.reverse() : rows)].map((row) => columns.map((column) => row[column]));
    const table = (hint ? `sep=${delimiter}\n` : '') + stringify(cells, { delimiter, quoted });
    const files = { ['Zoë 1.txt'.normalize(form)]: 'A', '0042.txt': 'B', [cased('truth.csv')]: save(table) };
    expect(Object.entries(await truthsIn(files)).map(([name, { fields }]) => [name, fields])).toEqual([
      ['0042.txt', { paid_to: [], day: ['2024-12-25'], load: [], code: ['007'] }],
      ['Zoë 1.txt', ZOE],
    ]);
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test('a JSON truth is the same whatever its encoding, its name and the case of its keys', async () => {
  const names = fc.constantFrom('Zoë 1.json', 'ZOË 1.JSON', 'zoë 1.txt.json');
  const property = fc.asyncProperty(waysToSave, inAnyCase, names, inAnyForm, async (save, cased, name, form) => {
    const typed = { ...ZOE, day: '3 April 2024', total: 1234.5 };
    const fields = Object.fromEntries(Object.entries(typed).map(([label, values]) => [cased(label), values]));
    const json = JSON.stringify({ [cased('class')]: cased('bill'), [cased('fields')]: fields }, null, '\t');
    expect(await truthsIn({ 'Zoë 1.txt': 'A', [name.normalize(form)]: save(json) }, [PERMIT, BILL])).toEqual({
      'Zoë 1.txt': { class: 'bill', fields: ZOE },
    });
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test.each([
  ['a.json', Buffer.from('{"fields":{"paid_to":"Zoë"}}', 'latin1'), /a.json is not UTF-8/],
  ['a.json', '{"fields":{"total":12,50}}', /a.json: it is not JSON/],
  ['a.json', '{"fields":{"code":12345678901234567890}}', /fields.code: so long a number/],
  ['a.json', '{"fields":{"total":null}}', /fields.total: give a list/],
  ['a.json', '{"fields":{"total":1,"Total":2}}', /total is given twice/],
  ['a.json', '{"parts":{"X1":{"lode":"1 W"}}}', /a.json: "lode" is no label of bill/],
  ['a.json', '{"parts":{"X1":{"load":200}}}', /"200" cannot be the load.*like "1.5 W"/],
  ['truth.csv', 'file;load\na;1,500 W', /thousands or decimals. Write 1500 or 1.500/],
])('a truth that is unclear is refused with the cause: %#', async (name, content, message) => {
  await expect(truthsIn({ 'a.txt': 'A', [name]: content })).rejects.toThrow(message);
});

test('a folder that is not there is refused, also beside one that is', async () => {
  const good = dirname(write('good/a.json', '{"fields":{}}'));
  write('good/a.txt', 'A');
  await expect(findTruths([good, `${good}s`], [BILL])).rejects.toThrow(/no file or folder .*goods/);
});

test('a number whose leading zeros a spreadsheet dropped still states the printed one, but not the reverse', () => {
  const code = BILL.labels.at(-1);
  expect([states(code, '00123', '123'), states(code, '123', '00123'), states(code, '0A1', 'A1')]).toEqual([
    true,
    false,
    false,
  ]);
});
