import { type Box, centreY, enclosing, transformed } from '../../../domain/box.js';
import type { RawPage, Word } from '../../../domain/page.js';
import { holdsCentre } from '../../geometry.js';
import type { Field } from './form-fields.js';
import type { Frame } from './frame.js';

type Content = Pick<RawPage, 'words' | 'rules'>;

/** In points: the type size to use when a field's appearance has no text. */
const DEFAULT_TYPE_SIZE = 10;
const PADDING = 2;
/** In type heights. */
const [LETTER_WIDTH, LEADING] = [0.55, 1.15];
const PLAIN_NUMBER = /^-?\d+(?:\.\d+)?$/;

const unspaced = (text: string): string => text.normalize('NFKC').replace(/\s/g, '');

/** Whether `shown` could be `value` with signs and separators added, rounded, or as a percentage. */
function isFormatOf(value: string, shown: string): boolean {
  if (!PLAIN_NUMBER.test(value)) {
    const printed = (shown.match(/\d+/g) ?? []).map(Number);
    // Only the digits of a date or a code can be compared. A year may be shown without its century.
    const held = (value.match(/\d+/g) ?? []).flatMap((digits) => [Number(digits), Number(digits) % 100]);
    return shown !== '' && printed.every((number) => held.includes(number) || value.includes(String(number)));
  }
  const digits = Number(shown.replace(/\D/g, '') || NaN);
  return [0, 1, 2, 3, 4, 5, 6].some(
    (decimals) => Math.abs(Math.abs(Number(value)) * 10 ** decimals - digits) <= 0.5001,
  );
}

function agrees({ value, formatted }: Field, words: readonly Word[]): boolean {
  const inOrder = words.toSorted(({ box: a }, { box: b }) =>
    Math.abs(centreY(a) - centreY(b)) > a.height / 2 ? a.y - b.y : a.x - b.x,
  );
  const shown = inOrder.map((word) => word.text).join(' ');
  // A field may be turned, or run from the right.
  const sorted = (text: string): string => unspaced(text.split(/\s+/).sort().join(''));
  return (
    unspaced(shown) === unspaced(value) ||
    sorted(shown) === sorted(value) ||
    (formatted && value !== '' && isFormatOf(value, shown))
  );
}

/** Lays a field's value out as words, starting where the old words did, and condensed if it would not fit. */
function typeset({ value, comb }: Field, box: Box, old: readonly Word[]): Word[] {
  const lines = value.trimEnd().split(/\r\n?|\n/);
  const height = Math.min(old[0]?.box.height ?? DEFAULT_TYPE_SIZE, box.height / lines.length);
  const centred = { x: box.x + PADDING, y: centreY(box) - (height * lines.length) / 2, width: 0 };
  const start = old.length > 0 ? enclosing(old) : centred;
  const longest = lines.reduce((most, line) => Math.max(most, line.length), 1);
  const left = comb || start.x + longest * LETTER_WIDTH * height < box.x + box.width ? start.x : box.x;
  const pitch = Math.min(LETTER_WIDTH * height, (box.x + box.width - left) / longest);
  return lines.flatMap((line, row) =>
    [...line.matchAll(/\S+/g)].map(({ 0: text, index }) => ({
      text: text.normalize('NFC'),
      box: { x: left + index * pitch, y: start.y + row * LEADING * height, width: text.length * pitch, height },
      confidence: 1,
    })),
  );
}

/**
 * Form-filling programs often leave a field's old appearance in place and let the viewer redraw it. So where the
 * appearance disagrees with the value, the value replaces its words. A comb field's characters and dividers always go.
 */
export function withFieldValues(
  { words, rules }: Content,
  frame: Frame,
  fields: readonly Field[],
  typed: { shown: readonly Word[]; hidden: readonly Word[] },
): Content {
  const dropped = new Set<Word | Box>();
  const added = fields.flatMap((field) => {
    const box = transformed(field.box, frame.fromUser);
    const old = typed.shown.filter((word) => holdsCentre(box, word.box));
    const covered = old.length === 0 && typed.hidden.some((word) => holdsCentre(box, word.box));
    if (covered || (!field.comb && agrees(field, old))) return [];
    for (const word of old) dropped.add(word);
    if (field.comb) for (const rule of rules) if (rule.height > rule.width && holdsCentre(box, rule)) dropped.add(rule);
    return typeset(field, box, old);
  });
  return {
    words: [...words.filter((word) => !dropped.has(word)), ...added],
    rules: rules.filter((rule) => !dropped.has(rule)),
  };
}
