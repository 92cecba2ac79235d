import { groupedBy } from '../domain/grouped-by.js';
import { circumstancesOf, type ParameterRow } from '../search/parameters/row.js';
import { familyPattern, partKey } from '../values/part-number.js';
import { areModes } from './modes.js';
import type { Vocabulary } from './vocabulary.js';

const subjectOf = ({ columns: { keys, name, symbol } }: ParameterRow): string => keys?.[0] ?? name ?? symbol ?? '';

const isLetter = (character: string): boolean => /\p{L}/u.test(character);

/** Works out which of a datasheet's rows apply to each of its parts. */
export class DatasheetRows {
  private readonly general: ParameterRow[] = [];
  private readonly named = new Map<string, ParameterRow[]>();
  private readonly families = new Map<string, { pattern: RegExp; rows: ParameterRow[] }>();
  private readonly graded = new Map<string, Set<string>>();

  /** `titled` has the keys of the datasheet's own parts. None of them is taken as an abbreviation of another. */
  constructor(
    rows: readonly ParameterRow[],
    private readonly titled: ReadonlySet<string>,
    private readonly vocabulary?: Pick<Vocabulary, 'key'>,
  ) {
    for (const row of rows) {
      const { parts = [] } = row.columns;
      if (parts.length === 0) this.general.push(row);
      for (const name of parts) {
        const [key, pattern] = [partKey(name), familyPattern(name)];
        if (!this.named.get(key)?.push(row)) this.named.set(key, [row]);
        if (pattern) this.families.set(key, { pattern, rows: this.named.get(key)! });
      }
    }
  }

  /**
   * The rows for the part with these names, in reading order. Each parameter takes the rows of the closest name that
   * has any, and the general rows (which name no part) that those do not replace.
   */
  of(names: readonly string[]): ParameterRow[] {
    if (this.named.size === 0) return this.general;
    const keys = [...new Set(names.map(partKey))];
    const closestFirst = [
      keys.flatMap((key) => this.named.get(key) ?? []),
      ...keys.flatMap((key) => this.underShorterNames(key)),
      [...this.families.values()].flatMap(({ pattern, rows }) =>
        names.some((name) => pattern.test(name)) ? rows : [],
      ),
    ];
    if (closestFirst.flat().length === 0) closestFirst.push(keys.flatMap((key) => this.underLongerNames(key)));
    const own = new Map<string, ParameterRow[]>();
    for (const rows of closestFirst)
      for (const [subject, some] of groupedBy(rows, subjectOf)) if (!own.has(subject)) own.set(subject, some);
    const isReplaced = (row: ParameterRow): boolean =>
      own
        .get(subjectOf(row))
        ?.some((other) => circumstancesOf(other) === circumstancesOf(row) && !this.isFurtherMode(other, row)) ?? false;
    const all = new Set([...[...own.values()].flat(), ...this.general.filter((row) => !isReplaced(row))]);
    return [...all].sort((a, b) => a.rank - b.rank);
  }

  /** A part's own supply range adds to the general one, without replacing it, if it is another mode. */
  private isFurtherMode(own: ParameterRow, general: ParameterRow): boolean {
    const key = this.vocabulary?.key(subjectOf(general));
    const isBeside = own.page === general.page && own.columns.name !== general.columns.name;
    return key !== undefined && isBeside && areModes(own, general, key);
  }

  /** The column BC237 applies to BC237B, and LS240 to SN74LS240N. The longest name comes first. */
  private underShorterNames(key: string): ParameterRow[][] {
    const found: ParameterRow[][] = [];
    for (let length = key.length - 1; length > 0; length--) {
      for (let start = 0; start + length <= key.length; start++) {
        const [name, rest] = [key.slice(start, start + length), key.slice(start + length)];
        const rows = this.named.get(name);
        if (!rows || (rest && !isLetter(rest.charAt(0)))) continue;
        const isNumber = length > 1 && /\d/.test(name);
        const isGrade = !rest && isLetter(name.charAt(0)) && /\d/.test(key.charAt(start - 1));
        if ((!isNumber && !isGrade) || (start > 0 && this.titled.has(name))) continue;
        found.push(rest ? rows.filter((row) => !this.gradedUnder(name).has(subjectOf(row))) : rows);
      }
    }
    return found;
  }

  /**
   * Some datasheets head all their characteristics with order numbers, such as OPA134PA for the OPA134. The part then
   * gets the rows of all its suffixes, and the worst counts.
   */
  private underLongerNames(key: string): ParameterRow[] {
    if (this.general.some(({ columns }) => columns.keys && columns.section === 'characteristics')) return [];
    return this.suffixedRows(key);
  }

  private suffixedRows(stem: string): ParameterRow[] {
    const isSuffixed = (name: string): boolean => name.startsWith(stem) && isLetter(name.charAt(stem.length));
    return [...this.named].flatMap(([name, rows]) => (isSuffixed(name) ? rows : []));
  }

  /** The parameters for which some suffix of a stem has rows of its own. For those, the suffix matters. */
  private gradedUnder(stem: string): Set<string> {
    if (!this.graded.has(stem)) this.graded.set(stem, new Set(this.suffixedRows(stem).map(subjectOf)));
    return this.graded.get(stem)!;
  }
}
