import { describe, expect, test } from '@jest/globals';
import { sourcePage } from '../../src/extract/documents/source-page.js';
import { loadClasses } from '../../src/extract/model-file.js';
import { textMentions } from '../../src/extract/text-mentions/find-mentions.js';
import { findMentionedParts } from '../../src/extract/text-mentions/parts.js';
import { findMentionedPatents } from '../../src/extract/text-mentions/patents.js';
import { column, pageOf, set } from '../layout/pages.js';
import { datasheet, patent } from '../link/fixtures.js';

const valuesOf = (found) => found.map(({ value }) => value);

test.each<[string, string[]]>([
  ['the MC6800 and a pair of 2N3904s or BC 547B', ['MC6800', '2N3904', 'BC547B']],
  ['D1 is an IN4148, and U2 an SN74LS00N.', ['1N4148', 'SN74LS00N']],
  ['The clamp uses an NV3406A Schottky diode.', ['NV3406A']],
  ['a fast rectifier, such as the NR206, NR204 or QX9001', ['NR206', 'NR204', 'QX9001']],
  ['In this circuit D1 is an NSD340, and the CLK200 signal drives the Norvane NV77401 driver.', ['NSD340', 'NV77401']],
  ['It is pin compatible with the ZK4410.', ['ZK4410']],
  ['the host may be an Intel 8080 or a 6502 microprocessor', ['8080', '6502']],
  ['Transistor Q101, diode D102 and the amplifier AMP201 drive the IC301 chip, such as transistor TR401.', []],
  ['The microprocessor 1100 and a transistor MN101 share the bus 2000A.', []],
  ['The device has a CPU101, a ROM1002 and a TRA101, and when the TRA101 is on, the ECU100 wakes the eNB200.', []],
  ['a CDMA2000 receiver, an ARINC429 driver and the SUS304 sensor housing, such as AC220V for the diode', []],
  ['the input is isolated by a PC817 optocoupler, and the rest is a PT4115.', ['PC817', 'PT4115']],
  ['a layer such as Al2O3, Si3N4, SiO2, H2SO4 or C6H12O6 on the diode', []],
  ['an RS232 transceiver, an IEC60825 sensor, a JESD204 converter and an IEEE1394 controller', []],
  ['a TO220 transistor, a SOT223 regulator and a 100MHZ amplifier', []],
  ['Copyright Motorola 1995. Intel 3065 Bowers Avenue', []],
  ['as any LM78xx regulator, or the MAX232EVKIT', []],
])('the parts in "%s"', (text, parts) => expect(valuesOf(findMentionedParts(text))).toEqual(parts));

test('an article marks a short number only where there are no reference signs', () => {
  const text = 'It operates from the output of the REF193, and needs no other supply.';
  expect([true, false].map((hasSigns) => valuesOf(findMentionedParts(text, hasSigns)))).toEqual([[], ['REF193']]);
});

test('a very long word is skipped', () =>
  expect(valuesOf(findMentionedParts(`${'AB123-'.repeat(30_000)} 1N4148`))).toEqual(['1N4148']));

test.each<[string, string[]]>([
  ['See U.S. Pat. No. 4,296,469 and WO 99/13800.', ['US4296469', 'WO1999013800']],
  [
    'U. S. Pat. Nos. 5, 565, 332; 5,580,717 (Smith), and 5,733,743, 100,000 times',
    ['US5565332', 'US5580717', 'US5733743'],
  ],
  ['U.S. Patent Application Publication No. 2005/0025764', ['US20050025764']],
  ['European Patent No. 0 404 097 or DE 10 2017 204 518 A1', ['EP0404097', 'DE102017204518A1']],
  ['Japanese Laid-open Patent Publication No. 2010-24509', ['JP2010024509A']],
  ['Japanese Patent Application No. 2009-123456, and U.S. application Ser. No. 961,796', []],
  ['US 14/668,215 and PCT/US2009/053990, filed as US 14668215 or US 9813410 W', []],
  ['Santa Clara, CA 95054; Tel. US 1-800-282-9855; an LT1013, AD7524 or MC146818', []],
  ['WO WO 94/10641 11/1994', ['WO1994010641']],
  ['WO 2004037657 A2 (2004-05, cited), WO 2004037658, 2004-05-06', ['WO2004037657A2', 'WO2004037658']],
  [
    'CN 101033114 A, JP 2004-037657 A and GB 2 123 456 A show it [0014] JP 3037878 A',
    ['CN101033114A', 'JP2004037657A', 'GB2123456A'],
  ],
  ['The applications WO 2004/037657 and U.S. Patent Application No. 2004/0037658', ['WO2004037657', 'US20040037658']],
  ['U.S. Pat. No. 821,393, and not US 123,456 or U.S. patent application Ser. No. 961,796', ['US821393']],
  [
    'It cost US 2,500,000. See U.S. Pat. No. 10,000,000 and US 6,123,456, and 1,000,000 cycles',
    ['US10000000', 'US6123456'],
  ],
  ['It sold 4,296,469 units.', []],
])('the patents in "%s"', (text, patents) => expect(valuesOf(findMentionedPatents(text))).toEqual(patents));

describe('in a document', () => {
  const classes = loadClasses();
  const mentionsIn = (document, ...pages) =>
    textMentions(
      pages.map((words, i) => sourcePage(pageOf(words, { number: i + 1 }))),
      document,
      classes,
    );
  const prose = (...lines) => column(lines, 60, 200);

  test('a mention has the box of its first place, and its line as evidence', () => {
    const first = prose('The circuit has a voltage clamp, which is built', 'of a 1N4148 and a resistor.');
    expect(mentionsIn(patent('US9914302', {}), prose('Nothing here.'), first, first)).toEqual([
      {
        label: 'mention_part',
        value: '1N4148',
        text: '1N4148',
        entityType: 'Part',
        score: 3.8918,
        confidence: 0.98,
        rank: 1,
        status: 'accepted',
        page: 2,
        box: { x: 0.1333, y: 0.2638, width: 0.04, height: 0.0112 },
        evidence: { text: 'of a 1N4148 and a resistor.', box: { x: 0.1, y: 0.2638, width: 0.18, height: 0.0112 } },
      },
    ]);
  });

  test('a datasheet mentions neither its own parts in other grades nor its series, but does its complement', () => {
    const words = [
      ...prose('The 2N3904TA and the MMBT3904 are the complement of the 2N3906.'),
      ...set('2N3903', 60, 400),
      ...set('1N916', 60, 500),
    ];
    expect(valuesOf(mentionsIn(datasheet('sheet', { model: '2N3904' }), words))).toEqual(['2N3906', '1N916']);
  });

  test('a patent does not mention itself, and mentions a cited one only outside the list', () => {
    const document = patent('US9914302B2', { cited_patent: ['US6482117B1', 'US5731940A'] });
    const found = mentionsIn(
      document,
      prose('US 6,482,117 B1 and US 5,731,940 A'),
      prose('Unlike US 9,914,302, the ring of U.S. Pat. No. 6,482,117 is shallow.'),
    );
    expect(found.map(({ value, page }) => [value, page])).toEqual([['US6482117', 2]]);
  });

  test('a number is not a part in a text on another subject, or where it may be misread', () => {
    const document = patent('US9914302', {});
    expect(mentionsIn(document, prose('The cells of line BC547 were given antibody LM609.'))).toEqual([]);
    const blurred = prose('The circuit has a diode, which is a 1N4148.').map((word) => ({ ...word, confidence: 0.6 }));
    expect(mentionsIn(document, blurred)).toEqual([]);
  });

  test('a catalogue gives its first 200 numbers', () => {
    const pages = [0, 1, 2, 3, 4, 5].map((page) =>
      column(
        ['A diode for each circuit.', ...Array.from({ length: 50 }, (_, i) => `Use the 1N${4000 + 50 * page + i}.`)],
        60,
        100,
      ),
    );
    const found = mentionsIn({ class: null, facts: [] }, ...pages);
    expect([found.length, found.at(-1).value]).toEqual([200, '1N4199']);
  });
});
