import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { AliasIndex } from '../../src/extract/alias-index.js';
import { namingStrength } from '../../src/extract/features/alias-features.js';

const index = new AliasIndex([
  { aliases: ['collector-emitter voltage', 'VCEO'], unlike: ['collector-emitter saturation voltage'] },
  { aliases: ['Date de dépôt', 'Anmeldetag'], unlike: [] },
]);
const named = (phrase) => [0, 1].filter((label) => namingStrength(index.resemblances(phrase), label));

test.each([
  ['COLLECTOR – EMITTER VOLTAGE', [0]],
  ['Col lector-EmitterVoltage', [0]],
  ['Collectar-Emiller Voltage', [0]],
  ['Voltage, collector to emitter', [0]],
  ['V CEO', [0]],
  ['(22) Date de depot :', [1]],
  ['BVCEOX', []],
  ['Collector-Emitter Saturation Voltage', []],
  ['Emitter-Base Voltage', []],
  ['', []],
])('"%s" names the labels %j', (phrase, labels) => expect(named(phrase)).toEqual(labels));

test('an alias is found whatever stands around it', () => {
  const text = fc.string({ maxLength: 40 });
  const property = fc.property(
    text,
    text,
    (before, after) => index.resemblances(`${before} Anmeldetag ${after}`).aliases[1].likeness === 1,
  );
  fc.assert(property, { seed: 1 });
});
