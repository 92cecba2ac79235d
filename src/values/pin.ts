import { withPlainDashes } from './folding.js';

/** No package has a longer run of pins with one name. */
const LONGEST_RUN = 64;
/** A number, or a ball such as B12. */
const PIN = /^(?:\d{1,3}|[AB]?[A-Z]\d{1,2})$/i;
const PAD =
  /(?<![\p{L}\d])(?:(?:(?:exposed|thermal|power|center|die|bottom|heat|ground|GND) ?){1,3}(?:pad(?:dle)?|tab|slug)|E-?PAD|EP|DAP|PAD(?:DLE)?|TAB|mb|(?:底部|散热|裸露){1,2}(?:焊盘|片))(?![\p{L}\d])/giu;
const LIST_SIGN = /\s*(?:[,;&、，]|\band\b)\s*/;
const RANGE_SIGN = /\s*(?:-|~|～|\.{2,3}|…|\bto\b|\bthru\b|\bthrough\b)\s*/;

function runOf(first: number, last: number): number[] | undefined {
  const length = Math.abs(last - first) + 1;
  return length > LONGEST_RUN + 1 ? undefined : Array.from({ length }, (_, i) => first + i * Math.sign(last - first));
}

/** Whether a text names the metal under a package, or its tab, and nothing else. */
export const isPad = (text: string): boolean => /\p{L}/u.test(text) && !/[\p{L}\d]/u.test(text.replace(PAD, ''));

/** The pins that a cell lists: "3", "1, 2, 3", "4-7", "9 to 12 and 15", "B1-B4", "8, Thermal pad". */
export function pinNumbers(printed: string): string[] | undefined {
  const pads = printed.match(PAD) ?? [];
  if (!pads.length && !/\d/.test(printed)) return undefined;
  const text = withPlainDashes(printed.replace(PAD, ' '))
    .replace(/\(\s*\)|[*†‡]|^\s*pins?\s*(?=\d)|(?<=\d)\.\s*$/gi, '')
    .replace(/ ?(?:-|~|～|\.{2,3}|…|to|thru|through) ?(?=[A-Z]{0,2}\d)/g, '-');
  const pins = text.split(/[\s,;&/、，]+|\band\b/).flatMap((item) => {
    const [, row, first, last] = /^([A-Z]{0,2})(\d{1,3})-\1(\d{1,3})$/.exec(item) ?? [];
    return (first && runOf(Number(first), Number(last))?.map((number) => `${row}${number}`)) || item || [];
  });
  if (!pins.every((pin) => PIN.test(pin)) || pins.length + pads.length === 0) return undefined;
  // "9 (EP)" is one pin under two names.
  return [...pins.map((pin) => pin.replace(/^0+(?=\d)/, '')), ...(pins.length && /\(/.test(printed) ? [] : pads)];
}

/** "Q0 to Q7", "1A - 4A", "OUTA-OUTD" and "D[7:0]" spelled out. Ends that differ in more than one place are no range. */
function namesInRange(text: string): string[] | undefined {
  const [, bus, from, to] = /^(.+?) ?[[<(]?(\d+) ?(?::|\.\.) ?(\d+)[\]>)]$/.exec(text) ?? [];
  if (bus) return runOf(Number(from), Number(to))?.map((number) => `${bus}${number}`);
  const [first, last, more] = text.split(RANGE_SIGN);
  if (!first || !last || more !== undefined) return undefined;
  const short = /^\d+$/.test(last) && /\D\d+$/.test(first) ? first.replace(/\d+$/, last) : last;
  const piecesOf = (end: string): string[] => end.replace(/ /g, '').match(/\d+|\D/g) ?? [];
  const [a, b] = [piecesOf(first), piecesOf(short)];
  const [place, other] = a.flatMap((piece, i) => (piece === b[i] ? [] : i));
  if (a.length !== b.length || place === undefined || other !== undefined) return undefined;
  const ends = `${a[place]} ${b[place]}`;
  const run = /^[A-Z] [A-Z]$/.test(ends)
    ? runOf(ends.charCodeAt(0), ends.charCodeAt(2))?.map((code) => String.fromCharCode(code))
    : /^\d+ \d+$/.test(ends) && runOf(Number(a[place]), Number(b[place]));
  return run ? run.map((piece) => a.toSpliced(place, 1, String(piece)).join('')) : undefined;
}

/** The signals that a name lists. A plain name, or one with several functions such as "SS/TR", gives itself. */
export const signalNames = (printed: string): string[] =>
  withPlainDashes(printed)
    .split(LIST_SIGN)
    .flatMap((item) => namesInRange(item) ?? (item || []));
