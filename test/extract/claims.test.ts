import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { readClaims } from '../../src/extract/claims/read-claims.js';
import { sourcePage } from '../../src/extract/documents/source-page.js';
import { loadClasses } from '../../src/extract/model-file.js';
import { column, pageOf, set } from '../layout/pages.js';
import { givenPages } from './patent-pages.js';

const PATENT = loadClasses().find(({ name }) => name === 'patent');
const read = (...pages) => readClaims(PATENT, givenPages(...pages));
/** Such as "2<1" for a claim and its parent, with a question mark where it is in doubt. */
const outline = (...pages) =>
  read(...pages)
    .map(({ columns: { set, language, number, dependsOn }, confidence }) =>
      [set && `${set}:${language}:`, number, dependsOn.length ? `<${dependsOn}` : '', confidence < 0.9 ? '?' : ''].join(
        '',
      ),
    )
    .join(' ');

const FIRST = '1. A latch for a gate, comprising a bar.';
const dependent = (number, parent = 1) => `${number}. The latch of claim ${parent}, wherein the bar is of steel.`;
const TWO = [FIRST, dependent(2)];

test('a claim whose reference has lost its number goes under the last independent one, in doubt', () =>
  expect(outline(['Claims', ...TWO, '3. A gate with a hinge.', dependent(4, 3), dependent(5, '')])).toBe(
    '1 2<1 3 4<3 5<3?',
  ));

test.each([
  ['have no full stop', ['1 A latch with a bar.', '2 The latch of claim 1, of steel.', '3 A gate.'], '1 2<1 3'],
  [
    'are in brackets',
    ['(1) A latch with:', '(1) A bar; and', '(2) A knob.', '(2) The latch of claim 1, of tin.'],
    '1 2<1',
  ],
  ['lose the last full stop', [...TWO, '3 The latch of claim 2, of tin.'], '1 2<1 3<2'],
  ['are followed by a stray number', [...TWO, '3 Sheets of drawings follow.'], '1 2<1'],
])('numbers that %s', (_, claims, expected) =>
  expect(outline(['Having described the invention, it is now claimed:', ...claims])).toBe(expected),
);

test.each([
  '2. (canceIed)',
  '2. (Canceled without prejudice)',
  '2. [Cancelled]',
  `2. (Cancelled) A latch of tin.`,
  'Claim 2 is cancelled.',
  '[ 2. A latch of tin. ]',
])('"%s" is not among the main claims', (cancelled) =>
  expect(outline(['Claims', FIRST, cancelled, dependent(3)])).toBe('1 3<1 cancelled:en:2'),
);

test('claims that run together without a full stop are split', () =>
  expect(outline(['Claims', FIRST, `2. The latch of claim 1, of steel ${dependent(3, 2)}`])).toBe('1 2<1? 3<2'));

test.each([
  [`Amended claims in accordance with Rule 86(2) EPC. ${FIRST}`],
  [`AMENDED CLAIMS [received by the International Bureau; ${'original claim 2 amended; '.repeat(9)}(2 pages)]`, FIRST],
])('an amended set is kept separate after "%s"', (...opening) =>
  expect(outline(['Claims', ...TWO], [...opening, dependent(2)])).toBe('1 2<1 amended:en:1 amended:en:2<1'),
);

test.each(['What is desired to be secured by Letters Patent is:', 'Accordingly, we claim:', 'The claims are:'])(
  '"%s" announces even a sole claim',
  (heading) => expect(outline(['The description ends here.', heading, FIRST])).toBe('1'),
);

test.each(['CERTIFICATE OF CORRECTION', '(12) EX PARTE REEXAMINATION CERTIFICATE (9101st)'])(
  'the claims that a %s quotes are not the patent’s',
  (title) => expect(outline([...TWO, '* * * * *'], [title, '1. A latch with a rod.', dependent(3)])).toBe('1 2<1'),
);

test('a claim is whole over columns and pages, without heads and line numbers', () => {
  const left = [
    ...Array.from({ length: 15 }, (_, i) => `the description goes on in its row ${i} and`),
    'ends here.',
    '\tWhat is claimed is:',
    '\t1. A latch for a gate which has a bar that',
    'slides in two guides and has a spring that',
    'urges the bar into a keeper that is moun-',
  ];
  const right = [
    'ted on a post of the gate and has a roller',
    ...Array(19).fill('and a pin that holds a further roller on it'),
  ];
  const numbers = ['5', '10', '15', '20'].flatMap((text, i) => set(text, 275, 134 + 55 * i));
  const head = set('US 9,955,101 B2', 250, 55);
  const last = column(['and a knob.', '\t2. The latch of claim 1, made of brass.'], 100, 90, 170);
  const pages = [
    pageOf([...head, ...column(left, 100, 90, 170), ...numbers, ...column(right, 288, 90, 170)], { number: 4 }),
    pageOf([...head, ...last], { number: 5 }),
  ];
  const [first, second] = readClaims(PATENT, pages.map(sourcePage));
  const text = `${left.slice(17).join(' ').slice(4, -1)}${right.join(' ')} and a knob.`;
  expect(first).toEqual({
    ...{ kind: 'claims', label: 'claims', text: `1. ${text}`, rank: 1, status: 'accepted', page: 4 },
    columns: { number: 1, text, dependsOn: [], language: 'en' },
    ...{ score: 4.5951, confidence: 0.99, box: { x: 0.1667, y: 0.3463, width: 0.2833, height: 0.0387 } },
  });
  expect(second).toMatchObject({ page: 5, columns: { number: 2, dependsOn: [1] } });
});

test.each([
  'Claims',
  'C L A I M S',
  'WHAT IS CLAIMED IS:',
  'What we claim is:—',
  'We claim:',
  'I/We claim:',
  'The invention claimed is:',
  'Having thus described my invention, I claim:',
  'What I claim as new, and desire to secure by Letters Patent, is—',
  'The embodiments of the invention in which an exclusive property or privilege is claimed are defined as follows:',
  'THE CLAIMS DEFINING THE INVENTION ARE AS FOLLOWS:',
  'Other gates fall within the scope of the invention. What is claimed is:',
  `${'Other gates and other latches fall within the scope of the invention. '.repeat(6)}We claim:`,
  'Patentansprüche',
  'REVENDICATIONS',
])('"%s" opens claims', (heading) => expect(outline([heading, FIRST])).toBe('1'));

describe('the numbers', () => {
  test.each([
    ['1 . A latch with a bar.', '2 . The latch of claim 1.'],
    ['1) A latch with a bar.', '2) The latch of claim 1.'],
    ['Claim 1. A latch with a bar.', 'Claim 2: The latch of claim 1.'],
    ['[Claim 1]', 'A latch with a bar.', '[Claim 2]', 'The latch of claim 1.'],
    ['1.', 'A latch with a bar.', '2.', 'The latch of claim 1.'],
    ['1.\tA latch with a bar.', '5 2. The latch of claim 1.'],
    ['1. A latch with a bar. 2. The latch of claim 1.'],
    ['1. (Original) A latch with a bar.', '2. (Currently amended) The latch of claim 1.'],
    ['1. 2-Methylbutane of a purity of 99%.', '2. A fuel with the compound of claim 1.'],
  ])('may be printed as in "%s"', (...claims) => expect(outline(['Claims', ...claims])).toBe('1 2<1'));

  test('may follow the heading in its paragraph, or be Japanese', () => {
    expect(outline([`We claim: ${FIRST}`, dependent(2)])).toBe('1 2<1');
    expect(
      outline([
        '【特許請求の範囲】',
        '【請求項１】',
        '棒を備える掛け金。',
        '【請求項２】請求項１に記載の掛け金。',
        '【発明の詳細な説明】',
      ]),
    ).toBe('1 2<1');
  });

  test('of steps and of references open no claim', () => {
    const steps = ['1. A method comprising:', '1. Lifting a bar;', '2. Opening a gate; and', '3. Dropping the bar.'];
    const claims = read(['Claims', ...steps, dependent(2), '3. A gate with the latch of claim', '2.', dependent(4)]);
    expect(claims.map(({ columns }) => columns.text)).toEqual([
      steps.join(' ').slice(3),
      dependent(2).slice(3),
      'A gate with the latch of claim 2.',
      dependent(4).slice(3),
    ]);
  });

  test('lower the confidence if they are corrected or missing', () => {
    expect(outline(['Claims', ...TWO, dependent(8), dependent(4)])).toBe('1 2<1 3<1? 4<1');
    expect(outline(['Claims', ...TWO, dependent('S'), dependent(4)])).toBe('1 2<1 3<1? 4<1');
    expect(outline(['Claims', ...TWO, dependent(5), dependent(6)])).toBe('1 2<1? 5<1? 6<1');
    expect(outline(['Claims', FIRST.slice(3), dependent(2)])).toBe('1 2<1');
  });

  test('are all found, wherever the pages break', () =>
    fc.assert(
      fc.property(fc.array(fc.tuple(fc.nat(), fc.boolean(), fc.boolean()), { maxLength: 25 }), (choices) => {
        const pages = [['We claim:', FIRST]];
        const expected = choices.map(([pick, before, within], i) => {
          const [opening, rest] = dependent(i + 2, (pick % (i + 1)) + 1).split(' wherein');
          for (const [text, breaks] of [
            [opening, before],
            [`wherein${rest}`, within],
          ])
            if (breaks) pages.push([text]);
            else pages.at(-1).push(text);
          return `${i + 2}<${(pick % (i + 1)) + 1}`;
        });
        expect(outline(...pages)).toBe(['1', ...expected].join(' '));
      }),
      { seed: 1, numRuns: 30 },
    ));
});

describe('the sets', () => {
  test('cancelled claims are kept separate, also without a heading', () =>
    expect(
      outline(['1.-2. (canceled)', '3. A latch with a bar.', '4. (canceled) 5. (Cancelled)', dependent(6, 3)]),
    ).toBe('3 6<3 cancelled:en:1 cancelled:en:2 cancelled:en:4 cancelled:en:5'));

  test('a reissue cancels the claims in brackets', () =>
    expect(outline(['I claim:', `[${FIRST}]`, '2. A latch with two bars.'])).toBe('2 cancelled:en:1'));

  test('the English claims of a grant count, wherever they stand', () => {
    const german = ['Patentansprüche', '1. Riegel mit einer Stange.', '2. Riegel nach Anspruch 1.'];
    const french = ['Revendications', '1. Loquet avec une barre.', '2. Loquet selon la revendication 1.'];
    expect(outline([...german, 'Claims', ...TWO], french)).toBe(
      '1 2<1 translation:de:1 translation:de:2<1 translation:fr:1 translation:fr:2<1',
    );
    expect(read(german).map(({ kind }) => kind)).toEqual(['claims', 'claims']);
  });

  test.each([
    [
      ['# AMENDED CLAIMS', 'received by the International Bureau on 3 May 2019 (03.05.2019)', 'What is claimed is:'],
      'amended',
    ],
    [['Amended claims in accordance with Rule 137(2) EPC.'], 'amended'],
    [['Claims for the following Contracting State(s): ES'], 'alternative'],
  ])('those under %j are kept separate', (heading, set) =>
    expect(outline(['Claims', ...TWO], [...heading, ...TWO, 'AMENDED SHEET (ARTICLE 19)'])).toBe(
      `1 2<1 ${set}:en:1 ${set}:en:2<1`,
    ),
  );

  test('a heading at the top of each page begins no new one', () =>
    expect(outline(['CLAIMS', ...TWO], ['CLAIMS', dependent(3)])).toBe('1 2<1 3<1'));

  test.each(['The ornamental design for a latch, as shown and described.', 'A latch having a bar of steel.'])(
    '"%s" is a sole claim',
    (text) =>
      expect(read(['# CLAIM', text, '# DESCRIPTION', 'FIG. 1 is a view.'])).toMatchObject([
        { columns: { number: 1, text } },
      ]),
  );
});

describe('text that is not a claim', () => {
  const clauses = [
    'The invention is set out in these clauses:',
    FIRST,
    '2. The latch of clause 1.',
    '3. The latch of any preceding clause.',
  ];

  test('numbered clauses, embodiments and headings', () => {
    expect(outline(['1. Field of the Invention', 'It relates to gates.', '2. Prior Art', ...clauses])).toBe('');
    expect(outline([...clauses, 'Claims', '1. A gate.'])).toBe('1');
    expect(outline([...clauses, ...TWO])).toBe('1 2<1');
  });

  test('the first claim on a front page', () =>
    expect(outline(['(57) Claim', FIRST], ['Claims', ...TWO])).toBe('1 2<1'));

  test('a parent’s claims in the description', () =>
    expect(outline([...TWO, dependent(3)], ['Claims', ...TWO])).toBe('1 2<1'));

  test.each([
    [['*\t*\t*\t*\t*'], ['CERTIFICATE OF CORRECTION']],
    [['JOHN SMITH.', 'Witnesses:']],
    [['# ABSTRACT', 'A latch has a bar.']],
    [[], ['FIG. 1', '12\t14'], ['INTERNATIONAL SEARCH REPORT', '3. Claims Nos.: because they are dependent claims']],
  ])('what follows the last: %j', (rest, ...later) =>
    expect(read(['Claims', ...TWO, ...rest], ...later).map(({ text }) => text)).toEqual(TWO),
  );

  test('the column "Claims" of a form, or the count on a front page', () =>
    expect(outline(['Claims', '1-12', '20 Claims, 3 Drawing Sheets'], ['Claims', 'Yes', 'Novelty of the claims'])).toBe(
      '',
    ));
});

test('poor OCR, a table and a missing end lower the confidence', () =>
  expect(
    outline(['Claims', '1. A latch with~ a~ bar~.', '2. A glass of:', 'lime\t5%', 'sand\t95%.', '3. A gate with a']),
  ).toBe('1? 2? 3?'));

test('thousands of claims take no longer each than a few', () => {
  const pages = Array.from({ length: 100 }, (_, page) =>
    Array.from({ length: 30 }, (_, i) => dependent(30 * page + i + 2)),
  );
  expect(read(['Claims', FIRST], ...pages)).toHaveLength(3001);
});
