import { enclosing } from '../../../domain/box.js';
import type { Column } from '../../../domain/document-class.js';
import { groupsOf } from '../../../domain/grouped-by.js';
import type { CellLine, LaidOutTable } from '../../../domain/table.js';
import { isPad, pinNumbers } from '../../../values/pin.js';
import { joinLines } from '../../../values/text.js';
import { COLUMN_TYPES } from '../column-types.js';
import { type Cells, printedText } from '../grid.js';
import { lowestConfidence } from '../record-fields.js';
import { saysPin } from './headers.js';
import type { ColumnSet } from './pin-columns.js';
import { isEmpty, numbersIn, type PinTable, textOf } from './pin-tables.js';
import { narrowest, type ScopeReader } from './scope.js';
import { hasScope, NO_SCOPE, type PinListing, type PinScope, tidyName, TYPICAL_PIN_NAME } from './pin-listing.js';

/** What a pad is called where the table gives it no number. */
const EXPOSED_PAD = 'EP';
/** Factors on a row's probability: for a number that is not printed, and for a name that looks like prose or noise. */
const [UNNUMBERED, ODD_NAME] = [0.85, 0.6];

interface Entry {
  numbers: string[];
  numberLines: readonly CellLine[];
  nameLines: readonly CellLine[];
  descriptionLines: readonly CellLine[];
  cells: Cells;
}

/** A line that is a name by itself, and not a piece of one that wraps. */
const standsAlone = (text: string): boolean =>
  TYPICAL_PIN_NAME.test(text) || !/\p{Ll}{4}|^\(|[/_]$| to$| -$/u.test(text);
const isLevel = (a: CellLine, b: CellLine): boolean => Math.abs(a.level - b.level) < 0.5;

/** The lines of a description that belong to one of several stacked names. All of them, if it is one shared text. */
function descriptionAt(place: number, names: readonly CellLine[], lines: readonly CellLine[]): readonly CellLine[] {
  const starts = names.map((name) => lines.findIndex((line) => isLevel(line, name)));
  const isSplit = starts.every((start) => start >= 0 && (names.length > 2 || !/^\p{Ll}/u.test(lines[start]!.text)));
  return isSplit ? lines.slice(starts[place], starts[place + 1]) : lines;
}

/** The pins of the rows that share a name's cell. If names and numbers are both stacked, each line is one pin. */
function entriesOf(rows: readonly Cells[], { number, name, description = -1 }: ColumnSet): Entry[] {
  const nameLines = rows[0]![name]!.lines;
  const own = rows.filter((cells, i) => !i || cells[number] !== rows[i - 1]![number]);
  const stacked = own.flatMap(
    (cells) => cells[number]?.lines.map((line) => ({ cells, line, text: printedText(line) })) ?? [],
  );
  const places = stacked.map(({ line }, i) =>
    stacked.length === nameLines.length ? i : nameLines.findIndex((other) => isLevel(line, other)),
  );
  const isStack =
    stacked.length > 1 &&
    nameLines.length > 1 &&
    !places.includes(-1) &&
    (nameLines.every((line) => standsAlone(printedText(line))) ||
      (stacked.length > 2 && stacked.length === nameLines.length && stacked.every(({ text }) => /^\d+$/.test(text)))) &&
    stacked.every(({ text }) => isEmpty(text) || (pinNumbers(text) && !/,.+,$/.test(text)));
  if (isStack) {
    const lines = [...new Set(rows.flatMap((cells) => cells[description]?.lines ?? []))];
    return stacked.map(({ cells, line, text }, i) => ({
      numbers: pinNumbers(text) ?? [],
      numberLines: [line],
      nameLines: [nameLines[places[i]!]!],
      descriptionLines: descriptionAt(places[i]!, nameLines, lines),
      cells,
    }));
  }
  return own.map((cells) => ({
    numbers: numbersIn(cells[number]) ?? [],
    numberLines: cells[number]?.lines ?? [],
    nameLines,
    descriptionLines: [
      ...new Set(rows.flatMap((other) => (other[number] === cells[number] && other[description]?.lines) || [])),
    ],
    cells,
  }));
}

/** Removes a footnote mark that was not detected as raised, as in "D1 a" and "GND (1)". */
function withoutMark(name: string, { footnotes = [] }: LaidOutTable): string {
  const [mark, ...signs] = / ([a-z])$| ?\((\d)\)$| \[(\d)\]$|(\*+)$/.exec(name) ?? [];
  return footnotes.some((note) => signs.includes(note.mark)) ? name.slice(0, -mark!.length) : name;
}

/** Under "Pin | Description", "collector; connected to mounting base" names the collector. */
function nameAndRemark(printed: string, isOnlyText: boolean): { name: string; remark?: string } {
  const [, first] = /^([^,;]+)[,;] .*\p{Ll}{2} \p{L}/u.exec(printed) ?? [];
  return isOnlyText && first ? { name: first, remark: printed } : { name: printed };
}

function listingOf(entry: Entry, set: ColumnSet, table: LaidOutTable): Omit<PinListing, keyof PinScope> | undefined {
  const { numberLines, nameLines, descriptionLines, cells } = entry;
  const printed = withoutMark(tidyName(joinLines(nameLines.map(printedText))), table);
  const { name, remark } = nameAndRemark(printed, set.description === undefined);
  const isUnnumbered = !entry.numbers.length && isPad(name) && !set.oneOfSeveral;
  const numbers = isUnnumbered ? [EXPOSED_PAD] : entry.numbers;
  const isOneCell = cells[set.number] === cells[set.name];
  if (!numbers.length || isEmpty(name) || (isOneCell && !isPad(name))) return undefined;
  const isOdd =
    name.split(/[, ]+/).length > Math.max(5, 2 * numbers.length) ||
    !/\p{L}/u.test(name) ||
    descriptionLines.includes(nameLines[0]!) ||
    (numberLines.length > 1 && nameLines.length > 1 && !/[,-]|to/.test(numberLines[0]!.text));
  const lines = [...new Set([...numberLines, ...nameLines, ...descriptionLines])];
  return {
    numbers,
    name,
    ...(nameLines.some(({ barred }) => barred) && {
      barred: tidyName(joinLines(nameLines.map((line) => line.barred ?? printedText(line)))),
    }),
    description: joinLines(descriptionLines.map(printedText)) || remark,
    probability: set.probability * (isUnnumbered ? UNNUMBERED : 1) * (isOdd ? ODD_NAME : 1),
    ocrConfidence: lowestConfidence([...numberLines, ...nameLines]),
    text: joinLines(lines.map(({ text }) => text)),
    page: table.page,
    box: enclosing(lines),
  };
}

/** The text of a row that heads the pins after it. A drawing may stand beside it. */
function headingIn(cells: Cells, sets: readonly ColumnSet[]): string {
  const [only, other] = new Set(sets.flatMap(({ number, name }) => [cells[number] ?? [], cells[name] ?? []].flat()));
  return only && !other && only.text.length < 60 && !numbersIn(only) ? textOf(only) : '';
}

/** The pins of a table with a row for each. `extraColumns` are the other columns that the class defines, by index. */
export function pinsInRows(
  pinTable: PinTable,
  sets: readonly ColumnSet[],
  extraColumns: ReadonlyMap<number, Column>,
  scopes: ScopeReader,
): PinListing[] {
  const { table, headers, rows, title } = pinTable;
  const headerScopes = sets.map((set) => {
    const column = set[set.oneOfSeveral ?? 'number'];
    const scope = narrowest(
      ...headers[column]!.toReversed().map((header) => scopes.of(header, set.oneOfSeveral === 'number')),
    );
    // Fall back on the header as the package's name. With no scope, these numbers would apply to all packages.
    return set.oneOfSeveral !== 'number' || hasScope(scope)
      ? scope
      : { ...scope, packages: headers[column]!.slice(-1) };
  });
  const ofTitle = saysPin(title) ? scopes.of(title) : NO_SCOPE;
  let ofHeading = NO_SCOPE;
  const headings = new Map(
    rows.map((cells) => {
      const named = scopes.of(headingIn(cells, sets));
      if (hasScope(named)) ofHeading = named;
      return [cells, ofHeading];
    }),
  );
  const found = sets.flatMap((set, i) =>
    groupsOf(
      rows.filter((cells) => cells[set.name]),
      (cells) => cells[set.name],
    )
      .flatMap((same) => entriesOf(same, set))
      .flatMap((entry) => {
        const listing = listingOf(entry, set, table);
        if (!listing) return [];
        const { package: packageName, ...added } = Object.fromEntries(
          [...extraColumns].flatMap(([column, { name, type }]) => {
            const text = textOf(entry.cells[column]);
            const value = isEmpty(text) ? undefined : COLUMN_TYPES[type]!(text);
            return value === undefined || Array.isArray(value) ? [] : [[name, value] as const];
          }),
        );
        const ofRow = scopes.of(String(packageName ?? ''), true);
        const scope = narrowest(ofRow, headerScopes[i]!, headings.get(entry.cells)!, ofTitle);
        // Columns for several packages are read row by row, but side-by-side halves one after the other.
        return { listing: { ...listing, ...scope, added }, place: set.oneOfSeveral ? entry.nameLines[0]!.level : i };
      }),
  );
  return found.sort((a, b) => a.place - b.place).map(({ listing }) => listing);
}
