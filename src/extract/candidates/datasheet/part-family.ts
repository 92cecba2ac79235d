import { familyPattern, partKey } from '../../../values/part-number.js';

/** Boards and kits are named after the part that they carry. */
const BOARD = /^(?:EVAL|EVB|DEMO|STEVAL)|EV[MBK]|EVAL|DEMO|KIT|(?<=\d[A-Z]{0,3})-?(?:EBZ?|EK|DK|SDZ)$/;

export const isBoard = (name: string): boolean => BOARD.test(name.toUpperCase());

/** The letters and the first digit, which the members of a series share: "SP3" of SP3485, "1N4" of 1N4001. */
const seriesOf = (key: string): string => /^\d{0,2}(?:\.\d)?[A-Z]+\d/.exec(key)?.[0] ?? key;
/** Makers and grades change the letters of a part and keep its number: NCP1402 and NCV1402, 1N4728 and DL4728. */
const numberOf = (key: string): string | undefined => /\d{3,}/.exec(key)?.[0];

/** Whether a name is in the family of one of a datasheet's parts. A recommended inductor or a board is not. */
export function isInFamily(name: string, parts: readonly string[]): boolean {
  const key = partKey(name);
  const isLike = (part: string): boolean =>
    key.startsWith(seriesOf(part)) || key.includes(part) || (numberOf(part) ?? '') === numberOf(key);
  return !isBoard(name) && parts.some((part) => isLike(partKey(part)) || familyPattern(part)?.test(name));
}
