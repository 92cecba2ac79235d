import { type Box, centreX, centreY, enclosing, overlapY, right } from '../domain/box.js';
import { groupedBy, groupsOf } from '../domain/grouped-by.js';
import type { PinDrawing, RawPage, Word } from '../domain/page.js';
import { withOverbar } from './overbars.js';

// Distances are in heights of a number's type.
const [WIDEST_PITCH, WIDEST_BODY, FARTHEST_LABEL, WORD_GAP, CAPTION_REACH] = [6, 30, 5, 0.6, 5];
/** With only two pins on each side, any four numbers could pass for a package. */
const MIN_A_SIDE = 3;
/** Bounds the search. A page on which "1" occurs more often holds a truth table or a graph. */
const MAX_STARTS = 60;

const isLevel = (a: Box, b: Box, share: number): boolean => Math.abs(centreY(a) - centreY(b)) < share * a.height;

/** The evenly spaced numbers 1, 2, 3 … that run downwards from `first`. */
function runDownFrom(first: Word, numbers: ReadonlyMap<string, Word[]>): Word[] {
  const run = [first];
  for (;;) {
    const { box } = run.at(-1)!;
    const pitch = run[1] && run[1].box.y - first.box.y;
    const next = numbers.get(String(run.length + 1))?.find((word) => {
      const step = word.box.y - box.y;
      const isEven = pitch
        ? Math.abs(step - pitch) < 0.25 * pitch
        : step > 0.7 * box.height && step < WIDEST_PITCH * box.height;
      return isEven && Math.abs(centreX(word.box) - centreX(box)) < box.height;
    });
    if (!next) return run;
    run.push(next);
  }
}

/** The adjacent words to the left (-1) or right (1) of a pin's number. */
function labelBeside({ box }: Word, side: number, pitch: number, words: readonly Word[]): Word[] {
  const gapTo = (from: Box, to: Box): number => (side > 0 ? to.x - right(from) : from.x - right(to));
  const beside = words
    .filter((word) => Math.abs(centreY(word.box) - centreY(box)) < 0.45 * pitch && gapTo(box, word.box) > -1)
    .sort((a, b) => gapTo(box, a.box) - gapTo(box, b.box));
  const end = beside.findIndex(
    (word, i) => gapTo(beside[i - 1]?.box ?? box, word.box) > (i ? WORD_GAP : FARTHEST_LABEL) * box.height,
  );
  return beside.slice(0, end < 0 ? undefined : end).sort((a, b) => a.box.x - b.box.x);
}

/** A subscript is smaller than the letter that it belongs to, and has no space before it. */
const textOf = (label: readonly Word[], spell: (word: Word) => string): string =>
  label
    .map(
      (word, i) =>
        (i &&
        word.box.height > 0.9 * label[i - 1]!.box.height &&
        word.box.x - right(label[i - 1]!.box) > 0.15 * word.box.height
          ? ' '
          : '') + spell(word),
    )
    .join('');

/**
 * Finds top views of packages with two rows of labelled pins. The numbers must run down the left and up the right
 * without a gap, so a drawing is read either completely or not at all.
 */
export function findPinDrawings(page: RawPage): PinDrawing[] {
  const upright = page.words.filter(({ sideways }) => !sideways);
  const numbers = groupedBy(
    upright.filter(({ text }) => /^\d\d?$/.test(text)),
    ({ text }) => text,
  );
  const tallest = upright.reduce((most, { box }) => Math.max(most, box.height), 0);
  return (numbers.get('1') ?? []).slice(0, MAX_STARTS).flatMap((first) => {
    const left = runDownFrom(first, numbers);
    const across = left.flatMap(({ box }, i) =>
      (numbers.get(String(2 * left.length - i)) ?? [])
        .filter(
          (word) =>
            isLevel(box, word.box, 0.5) && word.box.x > right(box) && word.box.x < box.x + WIDEST_BODY * box.height,
        )
        .sort((a, b) => a.box.x - b.box.x)
        .slice(0, 1),
    );
    if (left.length < MIN_A_SIDE || across.length < left.length) return [];
    if (across.some(({ box }) => Math.abs(centreX(box) - centreX(across[0]!.box)) > 1.5 * box.height)) return [];
    const all = [...left, ...across.reverse()];
    const pitch = left[1]!.box.y - first.box.y;
    const reach = CAPTION_REACH * first.box.height;
    // Labels lie level with the numbers, and captions within `reach` of the labels.
    const band = enclosing(all);
    const others = upright.filter(
      (word) =>
        overlapY(word.box, band) > -(pitch + reach + tallest) &&
        !all.includes(word) &&
        /[\p{L}\p{N}+\p{Pd}−/]/u.test(word.text),
    );
    // The labels are all outside the numbers, or all between them.
    const labels = [1, -1]
      .map((out) => all.map((number, i) => labelBeside(number, i < left.length ? -out : out, pitch, others)))
      .find(
        (own) =>
          own.every((label) => label.some(({ text }) => /\p{L}/u.test(text))) &&
          new Set(own.flat()).size === own.flat().length,
      );
    if (!labels) return [];
    const box = enclosing([...all, ...labels.flat()]);
    const labelled = new Set(labels.flat());
    const caption = others.filter(
      (word) =>
        centreX(word.box) > box.x &&
        centreX(word.box) < right(box) &&
        Math.abs(centreY(word.box) - centreY(box)) < box.height / 2 + reach &&
        !labelled.has(word),
    );
    return {
      captions: groupsOf(caption, (word) => Math.round(centreY(word.box) / first.box.height))
        .sort((a, b) => Math.abs(centreY(a[0]!.box) - centreY(box)) - Math.abs(centreY(b[0]!.box) - centreY(box)))
        .map((line) => line.map(({ text }) => text).join(' ')),
      pins: all.map((number, i) => ({
        number: number.text,
        label: textOf(labels[i]!, ({ text }) => text),
        barred: textOf(labels[i]!, (word) => withOverbar(word, page)),
        words: [number, ...labels[i]!],
      })),
    };
  });
}
