import { groupedBy } from '../../../domain/grouped-by.js';
import { extendsPart, familyPattern, orderingStem, partKey } from '../../../values/part-number.js';

/** Fills in a placeholder: MC74HCXXXAN becomes MC74HC240AN for the part MC74HC240A. Other placeholders stay. */
export function filledIn(number: string, models: readonly string[]): string[] {
  const [, head, blank, tail] = /^([^Xx]+)(X{2,}|x{2,})(.*)$/.exec(number) ?? [];
  if (!head) return [number];
  const filled = models.flatMap((model) => {
    const digits = model.startsWith(head) && /^\d+/.exec(model.slice(head.length))?.[0];
    // MC7900 is a family, where 74HC00 is a gate.
    const isFamily = blank!.length === 2 && digits === '00' && !/[57]4[A-Z]+$/.test(head);
    return digits && !isFamily && extendsPart(head + digits + tail, model) ? head + digits + tail : [];
  });
  return filled.length ? [...new Set(filled)] : [number];
}

/** "Part Number-TP", "(Type Number)*-7-F" and "BZX55-series-TR" give a suffix for each of a datasheet's parts. */
const TEMPLATE = /^(?:\(?(?:[Pp]art|[Tt]ype) [Nn](?:umber|o\.)\)?\*?|(\w+)-series)(-[A-Z\d][A-Z\d-]{0,8})$/;

/** The numbers that such a template stands for. The title of a series is not ordered itself. */
export function fromTemplate(text: string, parts: readonly string[]): string[] {
  const [, series = '', suffix] = TEMPLATE.exec(text) ?? [];
  if (!suffix) return [];
  return parts
    .filter((part) => part.startsWith(series) && part !== series && !familyPattern(part))
    .map((part) => part + suffix);
}

/** The start of a number that matches a title part but for its digits: MC7905 in MC7905CT, for MC7900 or MC79XX. */
export function siblingIn(number: string, model: string): string | undefined {
  const form = /^[\w-]*(?:\d|[Xx]{2}|x)/.exec(model)?.[0].replace(/X{2,}|x+|\d/g, (run) => `\\d{${run.length}}`);
  return form && new RegExp(`^${form}(?=[A-Z]{2}|[A-Z]$|-|$)`).exec(number)?.[0];
}

/**
 * Returns a function that finds the part that a number orders. It tries the longest known part that the number extends,
 * the part in its row, a sibling of a title part, and last the number itself, unless that has a placeholder. `tabled`
 * are the parts that have figures of their own.
 */
export function orderedParts(models: readonly string[], tabled: readonly string[]) {
  const known = [...tabled, ...models].filter((part) => !familyPattern(part));
  const parts = groupedBy(known, (part) => orderingStem(part));
  const extended = (number: string): string | undefined => {
    const key = partKey(number);
    const stems = Array.from(key, (_, cut) => key.slice(0, key.length - cut));
    return stems.flatMap((stem) => parts.get(stem)?.at(-1) ?? []).find((part) => extendsPart(number, part));
  };
  return (number: string, named?: string): string | undefined => {
    const part = extended(number) ?? named;
    if (familyPattern(number)) return part ?? models.find((model) => model.startsWith(number.split(/x|XX/)[0]!));
    return part ?? models.map((model) => siblingIn(number, model)).find(Boolean) ?? number;
  };
}
