import { describe, expect, test } from '@jest/globals';
import { pageText } from '../../src/domain/page.js';
import { readClassFile } from '../../src/extract/class-file.js';
import { extractorOf, openExtractor } from '../../src/extract/extractor.js';
import { parseValue } from '../../src/extract/given-value.js';
import { layOut } from '../../src/layout/lay-out.js';
import { Typesetter } from '../../src/train/generate/typesetter.js';
import { untaughtModel } from '../../src/train/untaught-model.js';
import { nameWithPins, packageName } from '../../src/values/package.js';
import { scratchFolder } from '../ingest/formats/fixtures.js';

const extractor = openExtractor();

/** Each row is its y, its size, and its texts, which stand in columns. */
function page(number, rows, unprinted = {}) {
  const sheet = new Typesetter();
  for (const [y, size, ...texts] of rows)
    texts.forEach((text, i) => sheet.place(text, 40 + 150 * i, y, { size, bold: size > 9 }));
  return layOut({ ...sheet.page(number), ...unprinted });
}

const titleRows = (headline = 'Low Dropout Regulator') => [
  [40, 20, 'NV4410'],
  [70, 15, headline],
  [180, 12, 'Features'],
  [200, 9, '• Supply voltage from 2.5 V to 5.5 V'],
  [213, 9, '• Protected against short circuits and heat'],
  [226, 9, '• Suits any microcontroller or sensor'],
  [300, 12, 'Absolute Maximum Ratings'],
  [320, 9, 'Parameter', 'Symbol', 'Value', 'Unit'],
  [335, 9, 'Storage temperature', 'Tstg', '-65 to 150', '°C'],
  [350, 9, 'Power dissipation', 'PD', '500', 'mW'],
];
const FILLER = [[300, 9, 'The NV4410 needs a small capacitor close to its output.']];

/** A sheet of these first and last pages, with more pages between them than the extractor lays out. */
function read(first, last = [], unprinted = {}) {
  const between = Array.from({ length: last.length ? extractor.pagesNeeded : 0 }, () => FILLER);
  const pages = [first, ...between, ...last].map((rows, i) => page(i + 1, rows, i ? {} : unprinted));
  const later = pages
    .splice(extractor.pagesNeeded)
    .map((each) => ({ text: pageText(each), raw: () => each, laidOut: () => each }));
  const found = extractor.extract(pages, undefined, [], later);
  const factsOf = (label) => found.facts.filter((fact) => fact.label === label && fact.status === 'accepted');
  return { class: found.class, factsOf, valuesOf: (label) => factsOf(label).map(({ value }) => value) };
}

test.each([
  ['Low Dropout Regulator', 'linear-regulator'],
  ['Step-Down Regulator with Integrated MOSFET', 'switching-regulator'],
  ['White LED Driver', 'power-management'],
  ['Voltage Regulator Diodes', 'diode'],
  ['Temperature Sensor with EEPROM', 'sensor'],
  ['同步降压转换器', 'switching-regulator'],
])('a "%s" is of the category %s', (headline, category) =>
  expect(read(titleRows(headline)).valuesOf('category')).toEqual([category]),
);

describe('the revision', () => {
  test('is the datasheet’s own, and not the one that it supersedes', () => {
    const sheet = read([...titleRows(), [100, 8, 'Rev. 4 — March 2019'], [112, 8, 'Supersedes data of 12 May 2011']]);
    expect(sheet.valuesOf('revision')).toEqual(['4']);
    expect(sheet.factsOf('revision_date')).toMatchObject([
      { value: '2019-03', date: '2019-03-01', text: 'March 2019' },
    ]);
  });

  test('is not that of an appended outline or notice', () => {
    const appendix = [
      [40, 12, 'Package Option Addendum'],
      [800, 8, 'Rev. K, 18-Sep-2028'],
    ];
    const revisionOf = (rows) => ['revision', 'revision_date'].flatMap(read(rows, [appendix]).valuesOf);
    expect(revisionOf([...titleRows(), [800, 8, 'August, 2021 − Rev. 12']])).toEqual(['12', '2021-08']);
    expect(revisionOf(titleRows())).toEqual([]);
  });

  test('is the latest in a history on the last page', () => {
    const history = [
      [200, 12, 'Revision history'],
      [225, 9, 'Date', 'Revision', 'Changes'],
      [240, 9, '14-Feb-2011', '1', 'First release'],
      [255, 9, '23-Oct-2016', '2', 'New figure'],
    ];
    const sheet = read(titleRows(), [history]);
    expect([sheet.valuesOf('revision'), sheet.valuesOf('revision_date')]).toEqual([['2'], ['2016-10-23']]);
  });
});

describe('packages', () => {
  const namesOf = (sheet) => sheet.factsOf('case').map((fact) => packageName(nameWithPins(fact)));

  test('are one fact each, under whatever names they are printed', () => {
    const rows = [
      [239, 9, '• Available in 8-Lead SOIC and 14-Lead TSSOP packages'],
      [400, 9, 'SO-8 package', 'TSSOP package'],
    ];
    expect(namesOf(read([...titleRows(), ...rows]))).toEqual(['SOIC-8', 'TSSOP-14']);
  });

  test('are found in a late ordering table, with the pins that it counts apart', () => {
    const table = [
      [200, 12, 'Ordering Information'],
      [225, 9, 'Part Number', 'Package', 'Packing'],
      [240, 9, 'NV4410D', 'WSON (6)', 'Reel'],
      [255, 9, 'NV4410N', 'PDIP (8)', 'Tube'],
    ];
    const sheet = read(titleRows(), [table, FILLER, FILLER]);
    expect(sheet.factsOf('case')[0]).toMatchObject({ value: 'WSON', qualifiers: { condition: '6 pins' }, page: 10 });
    expect(namesOf(sheet)).toEqual(['WSON-6', 'DIP-8']);
  });
});

test('a later note on soldering, a standard’s number and a list of related parts add no package', () => {
  const outline = [
    [60, 12, 'Package Outline'],
    [200, 9, 'Falls within JEDEC MS-013'],
    [300, 9, 'Do not use wave soldering for packages with many leads, such as TSSOP56 and larger'],
    [500, 12, 'Related Parts'],
    [520, 9, 'NV5510', 'MSOP-8 package'],
  ];
  const sheet = read([...titleRows(), [239, 9, '• Available in a SOIC-8 package']], [outline]);
  expect(sheet.valuesOf('case')).toEqual(['SOIC-8']);
});

describe('a maker that the first page does not name', () => {
  test('is found in the notice on the last page', () => {
    const notice = [[400, 8, 'Although Korvex Semiconductor Corp. takes care, it assumes no liability for errors.']];
    expect(read(titleRows(), [notice]).valuesOf('manufacturer')).toEqual(['Korvex Semiconductor Corp.']);
  });

  test.each([
    [{ author: 'Korvex Microelectronics Ltd' }, ['Korvex Microelectronics Ltd']],
    [{ linkedHosts: ['products.korvex.com.tw'] }, ['Korvex']],
    [{ author: 'Jane Miller' }, []],
    [{ author: 'Mouser Electronics', linkedHosts: ['www.alldatasheet.com', 'www.digchip.com'] }, []],
  ])('of a file with %j is %j', (unprinted, names) =>
    expect(read(titleRows(), [], unprinted).valuesOf('manufacturer')).toEqual(names),
  );

  test.each(['Preliminary', 'VDD', 'Inc', 'XHCONNECTOR'])('is not "%s", however large', (word) =>
    expect(read([[8, 28, word], ...titleRows()]).valuesOf('manufacturer')).toEqual([]),
  );
});

describe('the class', () => {
  test.each(['Regulator Evaluation Board', "User's Guide", 'Application Note 12'])('of a "%s" is none', (title) =>
    expect(read(titleRows(title)).class).toBeNull(),
  );

  test('of a datasheet with a section on its evaluation board is datasheet', () => {
    expect(read([...titleRows(), [450, 12, 'Evaluation Board']]).class).toBe('datasheet');
  });

  test('of a datasheet that opens with a title page and its versions is datasheet', () => {
    const pages = [[[200, 20, 'NV4410']], [[100, 9, 'Changed the address']], titleRows()];
    expect(extractor.extract(pages.map((rows, i) => page(i + 1, rows))).class).toBe('datasheet');
  });

  test('of a Chinese datasheet is datasheet', () => {
    const rows = [
      [40, 20, 'NV4410'],
      ...['概述', '特点', '典型应用', '管脚', '极限参数'].map((text, i) => [100 + 60 * i, 9, text]),
    ];
    expect(read(rows).class).toBe('datasheet');
  });
});

describe('a choice in a user’s class', () => {
  const { write } = scratchFolder();
  const yaml = `name: ticket
labels:
  priority:
    type: choice
    aliases: [Priority]
    choices:
      high: { aliases: [high, urgent] }
      low: {}
`;
  const ticket = readClassFile(write('ticket.yaml', yaml));

  test('is read from its caption, with no examples', () => {
    const own = extractorOf([untaughtModel(ticket)]);
    const rows = [
      [60, 9, 'Subject:', 'Toner is low, paper is low, ink is low, all is low'],
      [90, 9, 'Priority:', 'Urgent'],
    ];
    const [first] = own.extract([page(1, rows)], 'ticket').facts;
    expect(first).toMatchObject({ value: 'high', text: 'Urgent', status: 'accepted' });
  });

  test('is typed by its name or an alias, and by nothing else', () => {
    const typed = (text) => parseValue(ticket.labels[0], text, ticket).value;
    expect(['LOW', 'urgent'].map(typed)).toEqual(['low', 'high']);
    expect(() => typed('medium')).toThrow('"medium" cannot be the priority. Use one of high, low.');
  });
});
