import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { pageText } from '../../src/domain/page.js';
import { Random } from '../../src/domain/random.js';
import { LineJoiner } from '../../src/layout/hyphens.js';
import { layOut } from '../../src/layout/lay-out.js';
import { sectionsOf } from '../../src/layout/sections.js';
import { GENERATORS } from '../../src/train/generate/generators.js';
import { column, linesOf, pageOf, set } from './pages.js';

const rolesOf = (page) => page.paragraphs.map(({ role, text }) => [role, text]);
const prose = (name, count) => Array.from({ length: count }, (_, i) => `the ${name} text goes on in its row ${i} and`);

describe('a patent', () => {
  const [left, right] = [prose('first', 20), prose('other', 20)];
  const numbers = (x, texts = ['5', '10', '15', '20']) => texts.flatMap((text, i) => set(text, x, 134 + 55 * i));

  test.each([
    ['legible', ['5', '10', '15', '20']],
    ['partly misread', ['5', 'IO', '15', '20']],
  ])('has two columns, though %s line numbers bridge its gutter', (_, texts) => {
    const head = [...set('US 9,955,101 B2', 250, 55), ...set('3', 180, 72), ...set('4', 370, 72)];
    const words = [...head, ...column(left, 100, 90, 170), ...numbers(275, texts), ...column(right, 288, 90, 170)];
    expect(rolesOf(pageOf(words))).toEqual([
      ['text', [...left, ...right].join(' ')],
      ['head', 'US 9,955,101 B2\n3\n4'],
      ['line-numbers', texts.join(' ')],
    ]);
  });

  test('that is old counts its lines past 100, and a hyphen hangs into its narrow gutter', () => {
    const hanging = set('the first text goes on in its row ten and con-', 100, 200, { width: 178 });
    const first = [...column(left, 100, 90, 170).filter(({ box }) => box.y !== 200), ...hanging];
    const words = [...first, ...column(right, 284, 90, 170), ...numbers(458, ['95', '100', '105', '110'])];
    const [text, counted] = rolesOf(pageOf(words));
    expect(text[1]).toContain(`${left.at(-1)} ${right.join(' ')}`);
    expect(counted).toEqual(['line-numbers', '95 100 105 110']);
  });

  test('has line numbers in its margin, and its page number at the foot', () =>
    expect(rolesOf(pageOf([...numbers(87), ...column(left, 100, 90, 170), ...set('- 7 -', 290, 770)]))).toEqual([
      ['text', left.join(' ')],
      ['foot', '- 7 -'],
      ['line-numbers', '5 10 15 20'],
    ]));

  test('has its first column whole, though a gap splits it below the end of the second', () => {
    const lower = prose('lower', 4);
    const words = [
      ...column(left, 100, 90, 170),
      ...column(lower, 100, 350, 170),
      ...numbers(275),
      ...column(right.slice(0, 4), 288, 90, 170),
    ];
    expect(linesOf(words).slice(0, -1).join(' ')).toBe([...left, ...lower, ...right.slice(0, 4)].join(' '));
  });

  test.each([
    '[0070] At 507 the bar is lifted by a knob',
    'and the bars RB28 to RB31 are then all made of the same steel',
  ])('has no foot where widely spaced text ends in "%s"', (last) => {
    const rows = [...prose('spaced', 29), 'and ends.', last];
    expect(
      pageOf(rows.flatMap((row, i) => set(row, 100, 140 + 20 * i))).paragraphs.map(({ role }) => role),
    ).not.toContain('foot');
  });

  test('keeps its running head first among the lines that finders see', () =>
    expect(pageOf([...set('EP 1 234 567 B1', 250, 40), ...column(left, 100, 90, 170)]).lines[0].text).toBe(
      'EP 1 234 567 B1',
    ));

  const first = [
    ...set('BACKGROUND', 160, 90),
    ...column(
      [
        '[0001] A rectifier has a junction which',
        'conducts in one direction, as shown in FIG.',
        '2. The junction blocks in the other one.',
        '[0002] It is cooled by a tab of copper.',
      ],
      100,
      110,
      175,
    ),
    ...set('CLAIMS', 170, 170),
    ...column(
      [
        '\t1. A rectifier with a junction and a tab',
        'of copper, in which the junction is diffused',
        'into a wafer that is thin and that is sepa-',
      ],
      100,
      190,
      175,
    ),
  ];
  const second = [
    ...set('US 9,955,101 B2', 250, 40),
    ...column(
      [
        'rated from the tab by a layer of solder and',
        'of nickel.',
        '\t2. The rectifier of claim 1, in which the',
        'tab is plated.',
      ],
      100,
      90,
      175,
    ),
  ];

  test('has sections of numbered paragraphs, whole across pages', () => {
    const sections = sectionsOf([pageOf(first), pageOf(second, { number: 3 })]);
    expect(
      sections.map(({ heading, paragraphs }) => [
        heading.text,
        ...paragraphs.map(({ mark, page }) => `${mark} on ${page}`),
      ]),
    ).toEqual([
      ['BACKGROUND', '[0001] on 2', '[0002] on 2'],
      ['CLAIMS', '1. on 2', '2. on 3'],
    ]);
    expect(sections[1].paragraphs[0].text).toMatch(
      /that is separated from the tab by a layer of solder and of nickel\.$/,
    );
  });
});

describe('text outside the flow', () => {
  const body = column(['Forward voltage is low.', 'Leakage is low.'], 60, 120);

  test.each([
    ['a letterhead', 'NV3406 Norvane', 1],
    ['a numbered heading', '6 Ratings of NV3406', 2],
    ['the title of a table', 'Table 4. Sales in 2024', 2],
    ['a sentence', 'In 2024 the plant made more diodes than before.', 2],
    ['the end of a sentence', 'was closed in 2024.', 2],
  ])('%s at the top of a page stays first', (_, text, number) =>
    expect(linesOf([...set(text, 60, 40), ...body], { number })[0]).toBe(text),
  );

  const rule = { x: 60, y: 58, width: 480, height: 1 };

  test.each([
    ['a little larger than the text', set('Norvane Semiconductor', 60, 45, { size: 11 }), []],
    [
      'over a rule and a heading',
      [...set('Norvane', 60, 34, { size: 20, bold: true }), ...set('Ratings', 60, 66, { bold: true })],
      [rule],
    ],
  ])('a running head of words alone, %s, comes last', (_, top, rules) =>
    expect(rolesOf(pageOf([...top, ...body], { rules })).at(-1)).toEqual(['head', expect.stringMatching(/^Norvane/)]),
  );

  test('a heading over a lesser one stays first', () => {
    const headings = [...set('Diagrams', 60, 38, { size: 13, bold: true }), ...set('Top View', 60, 80, { bold: true })];
    expect(linesOf([...headings, ...body])[0]).toBe('Diagrams');
  });

  test.each([
    ['head', 60],
    ['foot', 720],
  ])('a line of widely spaced prose that names a year is not a %s', (margin, top) => {
    const lines = ['The price of silicon rose all through 1997 and so', 'the plant made fewer diodes until 1999 than'];
    const spaced = lines.flatMap((line, i) => set(line, 60, top + 18 * i));
    expect(pageOf([...spaced, ...body]).paragraphs.map(({ role }) => role)).not.toContain(margin);
  });

  test.each([
    ['the items of an order', ['10', '20', '30'], 110],
    ['the supply voltages of a table', ['5', '10', '15'], 12],
  ])('%s are not line numbers', (_, texts, pitch) => {
    const words = texts.flatMap((text, i) => [...set(text, 60, 150 + pitch * i), ...set('Item', 200, 150 + pitch * i)]);
    expect(linesOf(words)).toEqual(texts.flatMap((text) => [text, 'Item']));
  });

  test("a graph's ticks and titles come last, and its caption stays", () => {
    const graph = [
      ...['100', '10', '1', '0.1'].flatMap((text, i) => set(text, 90 - 4 * text.length, 200 + 30 * i)),
      ...['0', '25', '50', '75'].flatMap((text, i) => set(text, 92 + 40 * i, 300)),
      ...set('Typical', 140, 240),
      ...set('Temperature (°C)', 120, 314),
      ...set('Figure 1. Leakage', 120, 335),
    ];
    const { paragraphs } = pageOf([...body, ...graph, ...set('Mind the heat.', 60, 380)]);
    expect(paragraphs.slice(2, 4).map(({ text }) => text)).toEqual(['Figure 1. Leakage', 'Mind the heat.']);
    expect(paragraphs[4]).toMatchObject({
      role: 'label',
      text: '100\n10\nTypical\n1\n0.1\n0\n25\n50\n75\nTemperature (°C)',
    });
  });

  test('a table of rising numbers is not a graph', () => {
    const rows = [1, 2, 3, 4].map((row) => [1, 2, 3, 4].map((cell) => String(row * cell)));
    const words = rows.flatMap((cells, row) => cells.flatMap((text, i) => set(text, 60 + 50 * i, 200 + 30 * row)));
    expect(rolesOf(pageOf(words))).toEqual(rows.map((cells) => ['row', cells.join('\n')]));
  });
});

describe('a datasheet', () => {
  const features = ['• Low forward voltage', '• Guard ring', '• High surge current', '• Lead-free finish'];

  test('has its features before the lettering of the drawing beside them', () => {
    const drawing = [...set('Anode', 300, 205), ...set('Cathode', 380, 222), ...set('DO-41', 340, 229)];
    expect(linesOf([...column(features, 60, 200), ...drawing])).toEqual([...features, 'Anode', 'Cathode', 'DO-41']);
  });

  test('keeps the value of each listed item beside it', () =>
    expect(
      linesOf([...column(features, 60, 200), ...column(['1 V', 'yes', '30 A', 'tin'], 300, 200)]).slice(0, 3),
    ).toEqual([features[0], '1 V', features[1]]));

  test('has a heading that ends in its conditions', () => {
    const heading = [
      ...set('Maximum Ratings', 60, 150, { bold: true }),
      ...set('@ TA = 25 °C unless otherwise noted', 124, 150),
    ];
    expect(pageOf([...heading, ...column(features, 60, 170)]).paragraphs.map(({ role }) => role)).toEqual([
      'heading',
      'text',
      'text',
      'text',
      'text',
    ]);
  });
});

test.each([
  ['a semicon-', 'ductor', '', 'a semiconductor'],
  ['SEMICON-', 'DUCTOR', '', 'SEMICONDUCTOR'],
  ['the collector-', 'emitter voltage', '', 'the collector-emitter voltage'],
  ['in a SOT-', '23 package', '', 'in a SOT-23 package'],
  ['a 10-', 'bit word', '', 'a 10-bit word'],
  ['an n-', 'type layer', '', 'an n-type layer'],
  ['Baden-', 'Württemberg', '', 'Baden-Württemberg'],
  ['Dreh-', 'und Schwenkarm', '', 'Dreh- und Schwenkarm'],
  ['a lead\u00ad', 'frame', '', 'a leadframe'],
  ['an over-', 'voltage', '', 'an overvoltage'],
  ['a flip-', 'flop', 'each flip-flop', 'a flip-flop'],
  ['the band-', 'width', 'its bandwidth', 'the bandwidth'],
  ['a quartz-', 'sand mix', 'quartz or sand', 'a quartz-sand mix'],
  ['半導', '体', '', '半導体'],
])('"%s" and "%s" on a page that says "%s" are "%s"', (before, after, elsewhere, joined) =>
  expect(new LineJoiner([elsewhere, before, after]).join(before, after)).toBe(joined),
);

describe('text that runs from the right', () => {
  // Each line is given as it stands from the left.
  test.each([
    [['עבודה', 'כלי', 'על', 'קבלה'], 'קבלה על כלי עבודה'],
    [['היום', 'Norvane', 'Power', 'Ltd', 'מחברת', '250', 'הוזמנו'], 'הוזמנו 250 מחברת Norvane Power Ltd היום'],
    [['לפחות', 'V', '400', 'מתח'], 'מתח 400 V לפחות'],
    [['المعتمد', 'ISO', '9001', 'معيار'], 'معيار ISO 9001 المعتمد'],
    [['شكرا', ',2024', '15', 'فاتورة'], 'فاتورة 15 2024, شكرا'],
    [['מתח', '\u200eV\u200f', '12', 'עד'], 'עד 12 V מתח'],
    [['The', 'word', 'עולם', 'שלום', 'greets', 'us'], 'The word שלום עולם greets us'],
  ])('%j', (shown, read) => expect(linesOf(set(shown.join(' '), 100, 200))).toEqual([read]));

  test('begins with the right column, and keeps its boxes', () => {
    const rows = (name) => [1, 2, 3, 4].map((row) => `זאת השורה מספר ${row} של הטור ${name} בעמוד`);
    const shown = (name) => rows(name).map((row) => row.split(' ').reverse().join(' '));
    const page = pageOf([...column(shown('השני'), 100, 200, 170), ...column(shown('הראשון'), 300, 200, 170)]);
    expect(pageText(page)).toBe([...rows('הראשון'), ...rows('השני')].join(' '));
    expect(page.lines[0].box).toEqual({ x: expect.closeTo(300), y: 200, width: expect.closeTo(170), height: 9 });
  });

  test('is left alone where the file gave only its order', () =>
    expect(linesOf(set('קבלה על כלי', 100, 200).map((word) => ({ ...word, inOrder: true })))).toEqual(['קבלה על כלי']));
});

test('every letter of a page is in its text once, whatever the order of the words', () => {
  const letters = (text) => [...text.replace(/[^\p{L}\p{N}]/gu, '')].sort().join('');
  const property = fc.property(fc.nat(), fc.constantFrom(...GENERATORS.values()), (seed, generate) => {
    const random = new Random(seed);
    for (const raw of generate(random).pages) {
      const text = pageText(layOut(raw));
      expect(letters(text)).toBe(letters(raw.words.map((word) => word.text).join('')));
      const upright = raw.words.filter((word) => !word.sideways);
      expect(pageText(layOut({ ...raw, words: random.shuffled(upright) }))).toBe(
        pageText(layOut({ ...raw, words: upright })),
      );
    }
  });
  fc.assert(property, { seed: 1, numRuns: 4 });
});

test('words anywhere, of any size, all come out', () => {
  const place = fc.integer({ min: 0, max: 300 });
  const text = fc.constantFrom(
    '5',
    '10',
    '15',
    '•',
    '1.',
    'שלום',
    '....',
    'a-',
    'goes on and on in the middle of a sentence',
  );
  const property = fc.property(
    fc.array(fc.tuple(text, place, place, fc.nat(14)), { maxLength: 80, size: 'max' }),
    (drawn) => {
      const page = pageOf(drawn.flatMap(([words, x, y, size]) => set(words, x, y, { size })));
      const count = (lines) => lines.flatMap(({ words }) => words.map((word) => word.text)).join('').length;
      expect(count(page.paragraphs.flatMap(({ lines }) => lines))).toBe(count([page]));
      expect(page.slots.length).toBeLessThanOrEqual(page.lines.length);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 60 });
});
