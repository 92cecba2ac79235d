import { describe, expect, test } from '@jest/globals';
import { findCandidates } from '../../../src/extract/find-candidates.js';
import { layOut } from '../../../src/layout/lay-out.js';
import { Typesetter } from '../../../src/train/generate/typesetter.js';
import { BODY, candidates, datasheet, values } from './datasheet-page.js';

describe('title blocks', () => {
  test('both ends of a run of parts have words of their own', () => {
    const [first, last] = candidates('model', [[40, 300, ['NR201-NR206', 18]], BODY]);
    expect([first, last].map(({ words }) => words.map(({ text }) => text))).toEqual([['NR201'], ['NR206']]);
    expect(last.words[0].box.x).toBeGreaterThan(first.words[0].box.x + first.words[0].box.width);
  });

  test('the name of a maker’s division is no headline', () => {
    const rows = [[40, 200, ['INTEGRATED CIRCUITS', 16]], [200, 60, ['Quad NAND gate', 18]], BODY];
    expect(values('type', rows)).toEqual(['Quad NAND gate']);
  });

  test('a headline is offered without its part, and with and without its further lines', () => {
    const rows = [
      [40, 300, ['NR201 Fast Recovery', 14]],
      [57, 300, ['Rectifier', 14]],
      [74, 300, ['50 to 600 Volts', 14]],
      BODY,
    ];
    expect(values('type', rows)).toEqual(
      expect.arrayContaining(['Fast Recovery Rectifier', 'Fast Recovery Rectifier 50 to 600 Volts']),
    );
  });

  test.each([
    [
      [[800, 40, '© Copyright 2019 Norvane Microelectronics Co., Ltd. All rights reserved']],
      'Norvane Microelectronics Co., Ltd.',
    ],
    [[[800, 40, 'www.norvanesemi.com']], 'Norvane'],
    [[[30, 40, ['NORVANE', 24]]], 'NORVANE'],
    [
      [
        [30, 40, ['Norvane', 24]],
        [56, 40, ['Semiconductor Corp.', 10]],
      ],
      'Norvane Semiconductor Corp.',
    ],
    [[[800, 40, 'www.ti.com']], 'Texas Instruments'],
    [
      [
        [30, 40, ['NORVANE', 24]],
        [800, 40, 'Unit 4, Longhua Technology Park'],
      ],
      'NORVANE',
    ],
    [[[800, 40, 'norvane integrated technology Inc.']], 'norvane integrated technology'],
    [
      [
        [30, 40, ['NORVANE', 24]],
        [400, 40, 'L1: MURATA LQH3C100'],
      ],
      'NORVANE',
    ],
    [
      [
        [30, 40, ['NORVANE', 24]],
        ...['murata', 'korvex', 'quillon'].map((name, i) => [400 + 12 * i, 40, `www.${name}.com`]),
      ],
      'NORVANE',
    ],
  ])('the maker of %j', (rows, name) =>
    expect(new Set(values('manufacturer', [...rows, BODY]))).toEqual(new Set([name])),
  );

  test('a variant in small print far under the title is none of its parts, nor is a numbered footer', () =>
    expect(values('model', [[40, 300, ['NV340', 18]], [400, 40, 'NV340G'], BODY, [800, 500, 'KVX1']])).toEqual([
      'NV340',
    ]));

  test('a general note on soldering adds no package', () => {
    const packagesWith = (note) => {
      const pages = [['Package: SO16'], [], [], ['Package outlines', ...Array(4).fill(note), 'TSSOP56']].map(
        (texts, i) => {
          const sheet = new Typesetter();
          texts.forEach((text, line) => sheet.place(text, 40, 100 + 40 * line, { size: 8 }));
          return layOut(sheet.page(i + 1));
        },
      );
      const found = findCandidates(datasheet, pages)[datasheet.labels.findIndex(({ name }) => name === 'case')];
      return found.map(({ value }) => value.value);
    };
    expect(['Wave soldering', 'Dimensions'].map(packagesWith)).toEqual([['SO16'], ['SO16', 'TSSOP56']]);
  });

  test('the part, pins, symbols and a maker’s initials are no packages', () => {
    const lone = ['NVW34', 'VOUT', 'GND', 'CSP', 'PGA', 'SMC', 'SOD-123'].map((text, i) => [100 + 40 * i, 400, text]);
    expect(values('case', [...lone, [800, 40, 'www.smc-parts.com']])).toEqual(['SOD-123']);
  });

  test.each([
    [
      [
        [200, 40, 'PART NUMBER', 160, 'PACKAGE', 240, 'BRAND'],
        [215, 40, 'NV520', 160, 'TO-220AB', 240, 'NV520'],
      ],
      ['TO-220AB'],
    ],
    [[[200, 40, 'Two chips in one SMT package']], []],
    [
      [
        [200, 40, 'ROHM : EMT6'],
        [300, 40, 'ROHM : UMT6'],
        [312, 40, 'EIAJ : SC-88'],
      ],
      ['EMT6', 'SC-88'],
    ],
    [
      [
        [200, 40, '80 QFP-1420C'],
        [300, 40, '80 QFP or a bare chip'],
      ],
      ['80 QFP-1420C'],
    ],
    [
      [
        [40, 40, ['NV1, NV52, NV74', 16]],
        [300, 400, 'NV74'],
      ],
      [],
    ],
  ])('the packages of %j', (rows, names) => expect([...new Set(values('case', [...rows, BODY]))]).toEqual(names));

  test('a single sign is no candidate beside a category that is named', () =>
    expect(
      values('category', [
        [200, 40, 'A driver for a dot matrix LCD'],
        [220, 40, 'Programmable duty cycle'],
      ]),
    ).toEqual(['other']));

  test('the notes of a drawing in the footer are no logos', () =>
    expect(values('manufacturer', [BODY, [770, 40, ['MIN', 12], 200, ['DIA', 12], 400, ['Quillon', 12]]])).toEqual([
      'Quillon',
    ]));

  test('the names of one package count as one, and a name of the maker is found by its caption', () => {
    expect(
      values('case', [
        [200, 40, 'Case: DO-204AL (DO41)'],
        [300, 40, 'Package: NV8F molded plastic'],
      ]),
    ).toEqual(['DO-204AL', 'DO-204AL', 'NV8F']);
  });
});
