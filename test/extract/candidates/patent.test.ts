import { describe, expect, test } from '@jest/globals';
import { packagePath } from '../../../src/domain/package-path.js';
import { Random } from '../../../src/domain/random.js';
import { fieldsOf } from '../../../src/extract/candidates/fields.js';
import { readClassFile } from '../../../src/extract/class-file.js';
import { findCandidates } from '../../../src/extract/find-candidates.js';
import { generatePatent } from '../../../src/train/generate/patent.js';
import { Typesetter } from '../../../src/train/generate/typesetter.js';
import { matchTruth } from '../../../src/train/targets.js';
import { layOut } from '../../../src/layout/lay-out.js';

const patent = readClassFile(packagePath('classes/patent.yaml'));

/** A page of one column or two. A row that starts with a space is indented, and a tab leaves a wide gap. */
function pageOf(columns, number = 1) {
  const page = new Typesetter();
  for (const [column, rows] of columns.entries()) {
    for (const [i, row] of rows.entries()) {
      let x = 50 + 260 * column + (row.startsWith(' ') ? 22 : 0);
      for (const cell of row.split('\t')) x += page.place(cell, x, 60 + 10 * i, { size: 8 }).width + 20;
    }
  }
  return layOut(page.page(number));
}

const fieldsIn = (...pages) =>
  fieldsOf(pages, patent).map(({ codes, passage, body }) => [codes.join(), passage.text.slice(body)]);

const candidatesOf = (label, ...columns) =>
  findCandidates(patent, [pageOf(columns)])[patent.labels.findIndex(({ name }) => name === label)];
const valuesOf = (label, ...columns) => candidatesOf(label, ...columns).map(({ value }) => value.value);

describe('fields', () => {
  test('a field runs from the foot of one column into the next', () => {
    const left = [
      '(21) Application number: 09100030.7',
      '(22) Date of filing: 12.01.2009',
      '(72) Inventors: Meier, Hans',
      ' 5400 Baden (CH)',
    ];
    const right = [
      ' Keller, Ruth Elisabeth',
      ' 8400 Winterthur (CH)',
      '(74) Representative: Roth & Partner',
      ' 8001 Zürich (CH)',
    ];
    expect(fieldsIn(pageOf([left, right])).slice(2)).toEqual([
      ['72', 'Meier, Hans\n5400 Baden (CH)\nKeller, Ruth Elisabeth\n8400 Winterthur (CH)'],
      ['74', 'Roth & Partner\n8001 Zürich (CH)'],
    ]);
  });

  test('a field that is marked as continued goes on at the head of the next page', () => {
    const pages = [
      pageOf([['(72) Inventors: MEIER, Hans; Baden (CH).', ' [Continued on next page]']]),
      pageOf([['KELLER, Ruth; Bern (CH).']], 2),
    ];
    expect(fieldsIn(...pages).at(-1)).toEqual(['72', 'KELLER, Ruth; Bern (CH).']);
  });

  test('reference numerals in an abstract are no codes', () => {
    const abstract = [
      '(57) A pump has a housing and a shaft',
      '(22) that turns a rotor in a sealed chamber',
      '(21). The rotor has vanes of a light',
      '(30) PTFE compound.',
    ];
    expect(fieldsIn(pageOf([abstract])).map(([codes]) => codes)).toEqual(['57']);
  });

  test('damaged codes are read, and a caption replaces a lost code', () => {
    const rows = [
      '*(S4) ROTARY PUMP',
      '[21} Appl. No.: 234,259',
      '22) Filed: Mar. 13, 1972',
      '@ Erfinder: Meier, Hans',
      '11 Anmelder: Roth AG',
    ];
    const fields = fieldsOf([pageOf([rows])], patent);
    expect(fields.map(({ codes, named }) => [codes.join(), named[0]?.name])).toEqual([
      ['54', undefined],
      ['21', 'application_number'],
      ['22', 'filing_date'],
      ['', 'inventor'],
      ['', 'applicant'],
    ]);
  });

  test('a caption whose dash is lost still opens a field', () =>
    expect(fieldsIn(pageOf([['Primary ExaminerAnn Lee', 'Attorney, Agent, or FirmTom Ray']]))).toEqual([
      ['', 'Ann Lee'],
      ['', 'Tom Ray'],
    ]));

  test('a value in larger type belongs to the code beside it, though it stands higher', () => {
    const page = new Typesetter();
    page.place('(12) PATENT', 50, 60, { size: 8 });
    page.place('(51) Int. Cl.:', 50, 90, { size: 8 });
    page.place('A47J 31/06', 130, 86, { size: 11 });
    expect(fieldsIn(layOut(page.page(1))).at(-1)).toEqual(['51', 'A47J 31/06']);
  });

  test('captions own the values that stand far to their right', () => {
    const captions = [
      '(21) Application number:',
      '(22) Date of filing:',
      '(30) Priority Data:',
      '(73) Name of Applicant:',
    ];
    const values = ['PCT/EP2001/012345', '29 November 2001', '01.12.2000 IT 40431/00', 'Norvane S.p.A., Napoli'];
    expect(fieldsIn(pageOf([captions, values])).map(([, text]) => text)).toEqual(values);
  });

  test('a caption owns a distant value even below a value that began beside its caption', () => {
    const captions = [
      '(71) Applicant: Norvane Instruments Canada Incorporated, a corporation of the city of North',
      '',
      '(72) Name of Inventor:',
      '(21) Application number:',
      '(22) Date of filing:',
    ];
    const values = ['', 'York, Ontario (CA)', 'Ann B. Lee, Halifax (CA)', 'PCT/EP2001/012345', '29 November 2001'];
    expect(fieldsIn(pageOf([captions, values])).slice(-3)).toEqual([
      ['72', values[2]],
      ['21', values[3]],
      ['22', values[4]],
    ]);
  });

  test('a day of the month is not read as a code', () =>
    expect(fieldsIn(pageOf([['(43) Publication Date', '31 January 2019']]))).toEqual([['43', '31 January 2019']]));

  test('a title that begins like a caption is whole', () =>
    expect(fieldsIn(pageOf([['(54) AGENT FOR TREATING SKIN: A GEL']]))).toEqual([
      ['54', 'AGENT FOR TREATING SKIN: A GEL'],
    ]));

  test('an unfinished caption shares the next field', () =>
    expect(fieldsIn(pageOf([['(71) Applicant and', '(72) Inventor: MEIER, Hans']])).at(-1)).toEqual([
      '71,72',
      'MEIER, Hans',
    ]));
});

describe('candidates', () => {
  test('a name is offered with and without its tail, and never across an entry', () => {
    const values = valuesOf('inventor', ['[75] Inventors: Ann B. Lee, Jr., Austin; Tom Ray, both of Tex.']);
    expect(values).toEqual(
      expect.arrayContaining(['Ann B. Lee', 'Ann B. Lee, Jr.', 'Ann B. Lee, Jr., Austin', 'Tom Ray']),
    );
    expect(values.filter((value) => value.includes(';'))).toEqual([]);
  });

  test.each([
    ['(72) Erfinder: Dr.-Ing. Hans Meier, 5400 Baden (CH)', 'Hans Meier'],
    ['(74) Agent: ROTH, Eva et al.; Roth & Co., 1 Elm Road', 'ROTH, Eva'],
    ['(71) Applicant: 山田工业 (YAMADA KOGYO) [JP/JP]; Osaka', 'YAMADA KOGYO'],
    ['(73) Proprietor: Norvane (UK) Limited, Leeds', 'Norvane (UK) Limited'],
    ['(72) Inventors: Lee, Ann;Ray, Tom', 'Ray, Tom'],
  ])('%s offers %s', (row, name) => expect(valuesOf('inventor', [row])).toContain(name));

  test('Chinese names on rows of their own are not joined', () =>
    expect(
      valuesOf('inventor', [
        '(72) 发明人 王茂华',
        ' 刘勇',
        '(54) A title long enough to show where the margin is',
        '(57) An abstract that is every bit as long as that title',
      ]),
    ).toEqual(['王茂华', '刘勇']));

  test('a title is offered at each length', () =>
    expect(
      valuesOf('title', [
        '(54) ROTARY PUMP FOR VIS-',
        ' COUS FLUIDS',
        '(21) Appl. No.: 234,259',
        '(22) Filed: Mar. 13, 1972',
      ]),
    ).toEqual(expect.arrayContaining(['ROTARY PUMP FOR VIS-', 'ROTARY PUMP FOR VISCOUS FLUIDS'])));

  test('an abstract leaves out the labels of a drawing beside it', () => {
    const rows = [
      '(57) A pump has a housing and a long shaft\t12',
      'that turns a rotor in a sealed chamber, and',
      'the rotor has vanes of a light and a hard\tFIG. 1',
      'compound.',
    ];
    expect(valuesOf('abstract', rows)).toContain(
      'A pump has a housing and a long shaft that turns a rotor in a sealed chamber, and the rotor has vanes of a light and a hard compound.',
    );
  });

  test.each([
    [['(30) Priority: 30.07.2001 CH 2283/01', ' 02.08.2001 DE 10137912']],
    [['(30) Priority Data:', ' 2283/01\t30 July 2001 (30.07.2001)\tCH', ' 10137912\t2 August 2001 (02.08.2001)\tDE']],
    [
      [
        '[30] Foreign Application Priority Data',
        ' Jul. 30, 2001\tSwitzerland ....... 2283/01',
        ' Aug. 2, 2001\tGermany ....... 10137912',
      ],
    ],
    [['(31) Number: 2283/01', ' 10137912', '(32) Date: 30.07.2001', ' 02.08.2001', '(33) Country: CH', ' DE']],
    [['(30) Priorität: 30.07.2001 CH 2283/01; 02.08.2001 DE 10137912']],
  ])('priorities carry their office and date: %j', (rows) =>
    expect(candidatesOf('priority', rows).map(({ value, qualifiers }) => ({ ...value, ...qualifiers }))).toEqual([
      { value: '2283/01', office: 'CH', date: '2001-07-30' },
      { value: '10137912', office: 'DE', date: '2001-08-02' },
    ]),
  );

  test('a cited patent has the office of its row, or of its form', () => {
    const rows = [
      'United States Patent',
      '[56] References Cited',
      ' 3,550,097\t12/1970\tFrance\t307/279',
      ' 2345678\t3/1975\tFrance',
      ' JP\t9-330230\t12/1997',
    ];
    expect(valuesOf('cited_patent', rows)).toEqual(['US3550097', 'FR2345678', 'JPH09330230']);
  });

  test('a number does not take the office of the document or of a neighbour', () => {
    const rows = [
      'United States Patent',
      '(56) References Cited',
      ' U.S. PATENT DOCUMENTS',
      ' 3550097\t12/1970\tFrance',
      ' FOREIGN PATENT DOCUMENTS',
      ' 512,345\t9/1939\tGreat Britain',
      ' 0 627 699 A2\t12/1994\t(EP)',
      ' 1,234,567\t5/1970\tAtlantis',
      ' BR\tMU 8001234-5 U2\t1/2002',
      ' TW\tM412345 U\t9/2011',
      ' KE\t3456 A\t9/1984',
      ' QQ\t2012000123 A1\t9/2013',
      ' DE\t60123456 D1\t11/2006',
    ];
    expect(valuesOf('cited_patent', rows)).toEqual([
      ...['US3550097', 'GB512345', 'EP0627699A2', '1234567', 'BRMU8001234U2', 'TWM412345U', 'KE3456A'],
      ...['2012000123A1', 'DE60123456D1'],
    ]);
  });

  test('prose names the office of a number, and a journal’s numbers are no patents', () => {
    const rows = ['European Patent Office', '(56) References cited', ' Japanese Patent No. 2,996,251 and'];
    expect(valuesOf('cited_patent', [...rows, ' Endocrinology, pages 1338-1344, ISSN 0013-7227'])).toEqual([
      'JP2996251',
    ]);
  });

  test('a patent does not cite itself', () => {
    const rows = [
      '[11] Patent Number: 5,465,058',
      '[56] References Cited',
      ' 3,550,097\t12/1970\tReed',
      ' US005465058A',
    ];
    expect(candidatesOf('cited_patent', rows).map(({ code, value }) => [code, value.value])).toEqual([
      ['11', 'US5465058'],
      ['56', 'US3550097'],
    ]);
  });

  test('the issuing office settles a date, and so does another date; otherwise it is ambiguous', () => {
    const filed = (...rows) => candidatesOf('filing_date', [...rows, '(22) Filed: 03/04/2001']).at(-1);
    expect(filed('United States Patent')).toMatchObject({ value: { date: '2001-03-04' }, ambiguous: undefined });
    expect(filed('Ufficio Italiano Brevetti')).toMatchObject({ value: { date: '2001-04-03' }, ambiguous: undefined });
    expect(filed('(43) Published: 12/25/2002')).toMatchObject({ value: { date: '2001-03-04' }, ambiguous: undefined });
    expect(filed().ambiguous).toBe(true);
  });
});

describe('generated patents', () => {
  test('are the same for the same seed', () =>
    expect(generatePatent(new Random(7))).toEqual(generatePatent(new Random(7))));

  test('have nearly all their true values among the candidates', () => {
    const random = new Random(1);
    let [total, unfound] = [0, 0];
    for (let i = 0; i < 40; i++) {
      const { pages, truth } = generatePatent(random);
      for (const [label, candidates] of findCandidates(patent, pages.map(layOut)).entries()) {
        const match = matchTruth(patent.labels[label], candidates, truth);
        total += match.total;
        unfound += match.unfound.length;
      }
    }
    expect(total).toBeGreaterThan(500);
    expect(unfound / total).toBeLessThan(0.03);
  });
});

describe('parents', () => {
  const head = ['(10) Patent No.: US 9,100,200 B2', '(21) Appl. No.: 14/100,200', '(22) Filed: Jan. 6, 2014'];
  const parentsIn = (label, rows) =>
    candidatesOf(label, [...head, ...rows])
      .filter(({ qualifiers }) => qualifiers?.date || qualifiers?.condition)
      .map(({ value, qualifiers }) => [value.value, qualifiers.condition, qualifiers.date].join(' '));

  test('each has its relationship and date, though lines break inside words and numbers', () => {
    const rows = [
      '(63) Continuation of application No. 13/200,',
      ' 300, filed as application No. PCT/EP2010/',
      ' 051234 on Feb. 2, 2010, now Pat. No.',
      ' 8,300,400, which is a continu-',
      ' ation-in-part of application No. 12/400,500, filed on Mar.',
      ' 3, 2009, now Pat. No. 8,000,100.',
      '(60) Provisional application No. 61/050,600, filed on May 5, 2008.',
    ];
    expect(parentsIn('parent_application', rows)).toEqual([
      '13/200,300 continuation ',
      'PCT/EP2010/051234 international 2010-02-02',
      '12/400,500 continuation-in-part 2009-03-03',
      '61/050,600 provisional 2008-05-05',
    ]);
    expect(parentsIn('parent_patent', rows)).toEqual(['US8300400  2010-02-02', 'US8000100  2009-03-03']);
  });

  test('an old heading dates its parent before the number, and names its own application last', () => {
    const rows = [
      'Original application March 3, 1950, Serial No. 147,100.',
      'Divided and this application May 4, 1952, Serial No. 286,200',
    ];
    expect(
      candidatesOf('parent_application', rows).map(({ value, qualifiers }) => [
        value.value,
        qualifiers.condition,
        qualifiers.date,
      ]),
    ).toEqual([
      ['147,100', 'division', '1950-03-03'],
      ['286,200', undefined, undefined],
    ]);
  });

  test('CPC symbols may touch their caption, be broken over lines, and be of section Y', () =>
    expect(
      valuesOf('cpc_classification', [
        ...head,
        '(52) U.S. Cl.',
        ' CPCG06F 3/016 (2013.01); A61K',
        ' 2039/505 (2013.01); Y02T 10/7055',
      ]),
    ).toEqual(['G06F 3/016', 'A61K 2039/505', 'Y02T 10/7055']));
});
