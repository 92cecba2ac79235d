import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { maker } from '../../src/values/maker.js';
import { findPackageNames, packageKey, packageName, packageType } from '../../src/values/package.js';
import { partKey, partNumber } from '../../src/values/part-number.js';

test.each([
  ['1N4148', '1n 4148', true],
  ['BC337−25', 'BC337-25', true],
  ['1,5KE6,8A', '1.5KE6.8A', true],
  ['1.5KE6.8A', '1.5KE68A', false],
  ['BZX84C2V4', 'BZX84C24', false],
  ['', '', false],
])('parts %s and %s: %s', (a, b, same) => expect(partNumber.same(a, b)).toBe(same));

test('a part number has a digit unless it is short, and keeps its bracketed options', () => {
  expect(partNumber.parse('SMAJ5.0(C)A')).toEqual({ value: 'SMAJ5.0(C)A' });
  expect(partNumber.parse('RECTIFIER')).toBeUndefined();
});

test('spaces and hyphens never change the key of a part', () => {
  const property = fc.property(
    fc.stringMatching(/^[A-Z0-9]{2,12}$/),
    fc.nat(12),
    fc.constantFrom(' ', '-'),
    (part, at, mark) => partKey(part.slice(0, at) + mark + part.slice(at).toLowerCase()) === partKey(part),
  );
  fc.assert(property, { seed: 1 });
});

test.each([
  ['SOT23', 'SOT-23'],
  ['to-236ab', 'SOT-23'],
  ['DO − 204AL', 'DO-41'],
  ['DO-214AC', 'SMA'],
  ['D 2 PAK', 'D2PAK'],
  ['SOD123FL', 'SOD-123FL'],
  ['KBPM', 'KBPM'],
  ['8-Lead Plastic DIP', 'DIP-8'],
  ['PDIP8', 'DIP-8'],
  ['14-pin Ceramic DIP', 'CDIP-14'],
  ['SO8', 'SOIC-8'],
  ['8L-SOIC', 'SOIC-8'],
  ['SOIC (8)', 'SOIC-8'],
  ['SOP-8L', 'SOP-8'],
  ['5-Lead SOT-23', 'SOT-23-5'],
  ['SOT25', 'SOT-23-5'],
  ['SOT23-3L', 'SOT-23'],
  ['5L-SC70', 'SOT-353'],
  ['TO-220-3', 'TO-220'],
  ['PG-TO220-3', 'TO-220'],
  ['Dual-In-Line', 'DIP'],
])('the usual name of %s is %s', (printed, usual) => expect(packageName(printed)).toBe(usual));

test('packages that differ in one character stay apart', () => {
  const names = [
    'SOT-23',
    'SOT-323',
    'SOD-323',
    'SOD-123',
    'SOD-123FL',
    'DO-214AA',
    'DO-214AB',
    'SOT-23-5',
    'SOT-23-6',
    'TSOT-23-5',
    'TO-220',
    'TO-220-5',
  ];
  expect(new Set(names.map(packageKey)).size).toBe(names.length);
});

test('normalizing a package name keeps its key, and is idempotent', () => {
  const property = fc.property(fc.stringMatching(/^(SOT|TO|do|QFN)[- ]{0,2}[0-9]{1,3}[A-Z]{0,2}$/), (printed) => {
    const { value } = packageType.parse(printed);
    return packageKey(value) === packageKey(printed) && packageType.parse(value).value === value;
  });
  fc.assert(property, { seed: 1 });
});

test.each([
  ['Case: JEDEC DO–204AL (DO-41), molded', ['DO-204AL', 'DO-41']],
  ['SOT-23/SOT-143 and TSSOP-14', ['SOT-23', 'SOT-143', 'TSSOP-14']],
  ['VOLTAGE RANGE 0.8V TO 200V', []],
  ['50 TO 1000 VOLTS', []],
  ['FROM 0 TO -15V', []],
  ['in 8-lead PDIP, U-DFN2020-6 and HTSSOP20', ['8-lead PDIP', 'U-DFN2020-6', 'HTSSOP20']],
  ['UFQFPN32, SSOP-B16 or MiniSO8', ['UFQFPN32', 'SSOP-B16', 'MiniSO8']],
  ['LL4148 and SMAJ5.0A', []],
])('the packages in "%s"', (text, names) => expect(findPackageNames(text).map(([name]) => name)).toEqual(names));

test.each([
  ['Norvane Semiconductor Corp.', 'NORVANE', true],
  ['Tessarin Electronics Co., Ltd.', 'Tessarin Electronics', true],
  ['General Semiconductor', 'Central Semiconductor', false],
  ['Semiconductor Corp.', 'Electronics Inc.', false],
])('makers %s and %s: %s', (a, b, same) => expect(maker.same(a, b)).toBe(same));
