import { z } from 'zod';
import { parseUnit, withAngleSpelled } from '../values/unit.js';

export const IS_RESERVED = 'this name is reserved; choose another';

export const name = z
  .string('give a name')
  .regex(/^[a-z][a-z0-9_-]*$/, 'use lower-case letters, digits, "_" and "-", starting with a letter');

export const oneOf = <const T extends readonly string[]>(choices: T) =>
  z.enum(choices, `use one of ${choices.join(', ')}`);

/** The JSON schema allows numbers because an editor reads `54` as one. Factloom reads every scalar as text. */
const phrase = z
  .string('give a text, in quotes if it has a colon')
  .trim()
  .regex(/[^\s!-/:-@[-`{-~]/, 'give a text with a letter or a digit')
  .regex(/^[^;]*$/, 'part the items of a list by commas, not semicolons')
  .meta({ type: ['string', 'number'] });
export const phrases = (description: string) =>
  z.array(phrase, 'give a list, such as [First, Second]').default([]).describe(description);

/** Any spelling of a unit stands for its base unit: mV and Volts for V. */
export const unit = z
  .string('give a unit')
  .refine(
    (text) => parseUnit(withAngleSpelled(text)),
    'this unit is not known; use symbols such as V, mA, dB, % or V/µs',
  )
  .transform((text) => parseUnit(withAngleSpelled(text))!.base);

/** A map of definitions as a list, in the file's order. */
export const namedList = <T>(definitions: Record<string, T>): ({ name: string } & T)[] =>
  Object.entries(definitions).map(([name, definition]) => ({ name, ...definition }));
