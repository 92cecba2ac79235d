import { expect, test } from '@jest/globals';
import { basename, dirname } from 'node:path';
import { findTruths } from '../../src/pipeline/examples.js';
import { PERMIT } from '../extract/forms.js';
import { scratchFolder } from '../ingest/formats/fixtures.js';

const { write } = scratchFolder();
let folders = 0;

async function read(table, documentClass = PERMIT, others = {}) {
  const folder = `case${++folders}`;
  for (const [name, content] of Object.entries({ 'a.txt': 'A', 'b.txt': 'B', ...others }))
    write(`${folder}/${name}`, content);
  const truths = await findTruths([dirname(write(`${folder}/truth.csv`, table))], [documentClass]);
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
  ['file,expiry\na,45310', /line 2: "45310" is no value of expiry/],
  ['file,number\na,1.23457E+11', /line 2: A spreadsheet has rounded/],
  ['file,fees\na,1', /line 2: "fees" is no label of permit/],
  ['file,holder\na,Reed, Ann', /line 2: "Ann" is under no heading/],
  ['file,fee\na,1\nc,2', /line 3: there is no document "c"/],
  ['file,fee\na,1\na.txt,2', /line 3: .* already has its truth in .*line 2/],
  ['file,fee,Fee\na,1,2', /line 1: two columns/],
  ['file,holder\na,"Reed', /Check its quotes/],
  [Buffer.from('file,holder\na,Müller', 'latin1'), /Save it as "CSV UTF-8"/],
  ['a,1', /No document .* has a truth/],
])('a table that is unclear is refused with the cause: %#', async (table, message) => {
  await expect(read(table)).rejects.toThrow(message);
});

test('a name that fits two documents is refused', async () => {
  await expect(read('file,fee\na,1', PERMIT, { 'old/a.txt': 'C' })).rejects.toThrow(/several documents are called "a"/);
});
