import { matchesIn } from '../../../values/span.js';

/** After a slash, this is a part's military grade (MIL-STD-883), not another part. */
const MILITARY_GRADE = /^883[A-C]?$/;

/**
 * Expands a short form that follows a whole part number: B after BC546A, 547 after BC546, 25 after BC337-16, 2 after
 * MCP6001, 168 after ATmega88, ZN4x after SML-Z14x.
 */
export function spelledOut(short: string, previous: string, sign: string): string | undefined {
  // NCP1402/D is the number of that part's datasheet.
  if (/^[A-Z]$/.test(short))
    return short === 'D' && /\d$/.test(previous) ? undefined : previous.replace(/(?<=\d)[A-Z]?$/, short);
  const [, series, rest] = /^([A-Z]+-)([A-Z].+)$/.exec(previous) ?? [];
  if (rest?.length === short.length && rest[0] === short[0] && /\d/.test(short)) return series + short;
  const [, digits, letters] = /^(\d{1,4})([A-Z]{0,2})$/.exec(short) ?? [];
  const [, head, number] = /^(.*?)(\d+)[A-Z]{0,2}$/.exec(previous) ?? [];
  if (!digits || !head || !number || MILITARY_GRADE.test(short)) return undefined;
  // Vishay's -E3/45 is a finish and a packing.
  const fits =
    digits.length === 1
      ? sign === '/' && number.length > 2
      : digits.length <= number.length + Number(sign === '/' && number.length > 1);
  return fits ? head + number.slice(0, -digits.length) + digits + letters : undefined;
}

/** A list of parts that several prefixes share. */
interface SharedPrefixes {
  /** The prefixes as printed, up to the first number. */
  start: number;
  end: number;
  /** Each prefix spelled out. */
  prefixes: string[];
}

/** Logic in two ranges of temperature or two series: SN54/74LS240, 54F/74F00, 74HC/HCT595. */
const LOGIC =
  /(?<![\p{L}\d])[A-Z]{0,3}[57]4[A-Z]{0,5}(?:\/(?:[A-Z]{0,3}[57]4[A-Z]{0,5}|[A-Z]{1,5})){1,3}(?<=[A-Z]|\/[57]4)(?=\d{2})/gu;
/** One chip under a registered number and a maker's own, as in 1N/FDLL 914, or a title of that form. */
const MAKERS =
  /(?<![\p{L}\d])(?:\dN\/[A-Z]{2,4}|[A-Z]{2,4}\/\dN) ?(?=\d{3})|^(?!NPN|PNP|TTL|USB|AC|DC)[A-Z]{2,4}\/(?!RS)[A-Z]{2,4}(?=\d{2}\S{1,6}$)/gu;

/** Each prefix takes from its neighbours the maker, the range and the series that it leaves out. */
function logicPrefixes(printed: string): string[] {
  const pieces = printed.split('/').map((each) => /^(?:([A-Z]*)([57]4))?([A-Z]*)$/.exec(each)!);
  return pieces.map(([, maker, range, series]) =>
    [maker || pieces[0]![1], range ?? pieces[0]![2], series || pieces.at(-1)![3]].join(''),
  );
}

export function sharedPrefixesIn(text: string): SharedPrefixes[] {
  if (!text.includes('/')) return [];
  const found = (pattern: RegExp, read: (printed: string) => string[]): SharedPrefixes[] =>
    matchesIn(text, pattern).map(({ 0: printed, index: start }) => ({
      start,
      end: start + printed.length,
      prefixes: read(printed.trim()),
    }));
  return [...found(LOGIC, logicPrefixes), ...found(MAKERS, (printed) => printed.split('/'))];
}
