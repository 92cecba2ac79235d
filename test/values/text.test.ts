import { expect, test } from '@jest/globals';
import { name } from '../../src/values/name.js';
import { joinLines } from '../../src/values/text.js';

test.each([
  [['a fabri-', 'cation of'], 'a fabrication of'],
  [['SEMICON-', 'DUCTOR'], 'SEMICONDUCTOR'],
  [['Burton-', 'Wilcock'], 'Burton-Wilcock'],
  [['Dreh-', 'und Schwenkarm'], 'Dreh- und Schwenkarm'],
  [['充电', '系统'], '充电系统'],
])('the lines %j read %s', (lines, text) => expect(joinLines(lines)).toBe(text));

test('names agree in any order and under any legal form', () => {
  expect(name.same('MEIER, Hans', 'Hans Meier')).toBe(true);
  expect(name.same('Norvane Co., Ltd.', 'NORVANE')).toBe(true);
  expect(name.same('Hans Meier, Baden', 'Hans Meier')).toBe(false);
});
