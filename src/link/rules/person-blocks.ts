import type { Spelling } from '../../domain/entity.js';
import { groupedBy } from '../../domain/grouped-by.js';
import { coarseShapeOf, ocrShapeOf } from '../letters.js';
import { memoizedName } from '../memoize-name.js';
import { SYLLABIC_FAMILY_NAMES } from '../words/personal-names.js';
import { compareFamily, familyKey } from './family-name.js';
import { formal, type Reading, readPerson } from './person-name.js';

/** The keys of a name. Each makes a block with each item of a spelling's context. */
interface Keys {
  indexed: string[];
  searched: string[];
}

const SYLLABIC_BY_KEY = groupedBy([...SYLLABIC_FAMILY_NAMES], familyKey);
const ALL_WITH_INITIAL = 'p*';

const isKeyedByGivenName = ({ family, given: [first = ''] }: Reading): boolean =>
  SYLLABIC_FAMILY_NAMES.has(family) && first.length > 1;

/**
 * Most names are blocked by family name and initial. But one company can have thousands of Wangs, whose given names
 * match only if equal, so those are blocked by given name. "W. Wang" searches a block of them all, and they search the
 * block of "W. Wang".
 */
function keysOfReading(reading: Reading): Keys {
  const { family, given } = reading;
  const [first = ''] = given;
  const key = familyKey(family);
  const stem = `${key} ${formal(first).charAt(0)}`;
  const [byInitial, all] = [`p:${stem}`, ALL_WITH_INITIAL + stem];
  if (isKeyedByGivenName(reading)) {
    const own = [first, formal(first)].map((name) => `${byInitial}.${coarseShapeOf(name)}`);
    return { indexed: [...own, all], searched: [...own, byInitial] };
  }
  const isLikeSyllabic = SYLLABIC_BY_KEY.get(key)?.some((other) => compareFamily(family, other));
  return { indexed: [byInitial], searched: isLikeSyllabic ? [byInitial, all] : [byInitial] };
}

const keysOf = memoizedName((text): Keys => {
  const { readings, keys, common } = readPerson(text);
  // "Suggi Liverani Furio" and "Kim Jongmin" have readings that their other printings lack.
  const whole = common || readings.some(isKeyedByGivenName) ? keys.map((key) => `p:${key}`) : [];
  const own = readings.map(keysOfReading);
  const all = (use: keyof Keys): string[] => [...new Set([...whole, ...own.flatMap((each) => each[use])])];
  return { indexed: all('indexed'), searched: all('searched') };
});

function inContext(keys: readonly string[], context: readonly string[]): string[] {
  const blocks: string[] = [];
  for (const key of keys) for (const item of context) blocks.push(`${key} ${item}`);
  return blocks;
}

export const nameBlocks = (text: string): string[] => readPerson(text).keys.map((key) => `p=${key}`);

const withoutContext = memoizedName((text) => {
  const { readings } = readPerson(text);
  const keys = readings.map(
    ({ family, given: [first = ''] }) => `p:${ocrShapeOf(family)} ${ocrShapeOf(formal(first))}`,
  );
  return [...new Set([...keys, ...nameBlocks(text)])];
});

/** Everyone with a common name is also indexed under that name. This serves look-ups, not comparisons. */
export function indexedBlocks({ text, context }: Pick<Spelling, 'text' | 'context'>): string[] {
  if (!context) return withoutContext(text);
  return [...inContext(keysOf(text).indexed, context), ...(readPerson(text).common ? nameBlocks(text) : [])];
}

export const searchedBlocks = ({ text, context }: Pick<Spelling, 'text' | 'context'>): string[] =>
  context ? inContext(keysOf(text).searched, context) : withoutContext(text);

/** A block that spellings with this text and this item of context are indexed in, and also search. */
export const homeBlock = (text: string, item: string): string => `${keysOf(text).indexed[0]} ${item}`;

/** Whether a block may hold thousands of names. */
export const isWide = (block: string): boolean => block.startsWith(ALL_WITH_INITIAL);
