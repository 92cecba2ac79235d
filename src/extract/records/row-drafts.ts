import { enclosing } from '../../domain/box.js';
import type { DocumentClass, RecordKind } from '../../domain/document-class.js';
import type { ColumnValue } from '../../domain/record.js';
import type { LaidOutCell } from '../../domain/table.js';
import { findDates } from '../../values/date.js';
import { decimalSignIn } from '../../values/number.js';
import { joinLines } from '../../values/text.js';
import { flagCues, stepCues } from '../features/cues.js';
import { COLUMN_TYPES, KEPT_AS_PRINTED } from './column-types.js';
import type { Grid } from './grid.js';
import type { Draft } from './draft.js';
import { isPlaceholder } from './printed-figure.js';
import { lowestConfidence } from './record-fields.js';

type Roles = readonly (string | undefined)[];

/**
 * The sets of columns that each yield one record per row. A repeated role gives two sets: "Pin, Name, Pin, Name" is two
 * tables side by side, and "SOIC, TSSOP, Name" numbers each pin in two packages.
 */
function columnSetsOf(roles: Roles, { columns }: RecordKind): Map<string, number>[] {
  const places = columns.map(({ name, required }) => {
    const own = roles.flatMap((role, column) => (role === name ? column : []));
    return { name, own, count: required ? own.length : 1 };
  });
  const count = Math.max(...places.map((place) => place.count));
  return Array.from(
    { length: count },
    (_, i) =>
      new Map(
        places.flatMap(({ name, own }) => (own.length ? [[name, own[own.length === count ? i : 0]!] as const] : [])),
      ),
  ).filter((set, i, sets) => !i || [...set.values()].join() !== [...sets[0]!.values()].join());
}

const textOf = (cell: LaidOutCell): string => joinLines(cell.lines.map(({ text }) => text));

/** The order that a table's own dates prove, as 25/04/2024 does. */
function dateOrderIn(texts: readonly string[]): DocumentClass['dates'] {
  const [order, other] = new Set(texts.flatMap((text) => findDates(text).flatMap(({ proves }) => proves ?? [])));
  return other ? undefined : order;
}

const SUM =
  /^(?:(?:sub|grand|net|gross)[- ]?)?(?:totals?|sum(?:me)?|gesamt\p{L}*|zwischensumme|(?:carried|brought) forward)\b\D{0,12}$/iu;

/** The drafts of a grid in which each row is one record, such as a line of an invoice. */
export function rowDrafts(grid: Grid, roles: Roles, kind: RecordKind, dates: DocumentClass['dates']): Draft[] {
  if (!roles.some(Boolean)) return [];
  const sets = columnSetsOf(roles, kind);
  const texts = grid.table.cells.map(textOf);
  const decimals = decimalSignIn(texts);
  const order = kind.columns.some(({ type }) => type === 'date') ? (dateOrderIn(texts) ?? dates) : dates;
  return grid.rows.flatMap(({ cells, group }, row) =>
    sets.flatMap((set) => {
      const sources = [...set.values()].sort((a, b) => a - b);
      const used = [...new Set(sources.flatMap((column) => cells[column] ?? []))];
      const values = new Map<string, ColumnValue>();
      let misfits = 0;
      for (const { name, type } of kind.columns) {
        const cell = cells[set.get(name) ?? -1];
        if (!cell || isPlaceholder(cell.text) || used.length < Math.min(2, set.size)) continue;
        const value = COLUMN_TYPES[type]!(textOf(cell), order, decimals);
        if (value === undefined) misfits++;
        if (value !== undefined || (KEPT_AS_PRINTED.includes(type) && /\d/.test(cell.text)))
          values.set(name, value ?? textOf(cell));
      }
      if (!values.size || kind.columns.some(({ name, required }) => required && !values.has(name))) return [];
      if (row > 0 && sources.every((column) => cells[column] === grid.rows[row - 1]!.cells[column])) return [];
      // A repeated column's header, such as "SOIC", supplies the package if the table has no column for it.
      const repeated = sources.find((column) => sets.some((other) => ![...other.values()].includes(column)));
      for (const { name, type } of kind.columns.filter(({ name, type }) => !set.has(name) && type === 'package')) {
        const header = grid.headers[repeated ?? -1]?.findLast(
          (text) => /\d|^\p{Lu}{2}/u.test(text) && !/^(?:pins?|no\.?|number)$/i.test(text),
        );
        const value = header && COLUMN_TYPES[type]!(header);
        if (value) values.set(name, value);
      }
      const lines = used.flatMap((cell) => cell.lines);
      const draft = {
        text: used.map(textOf).join(' '),
        page: grid.table.page,
        box: enclosing(lines),
        sources,
        group,
        ocrConfidence: lowestConfidence(lines),
        cues: [
          ...stepCues('filled', values.size / set.size, [0.4, 0.6, 0.8, 1]),
          ...stepCues('of its columns', set.size / kind.columns.length, [0.4, 0.6, 1]),
          ...flagCues({
            misfit: misfits,
            'names a sum': used.some(({ text }) => SUM.test(text)),
            'first column empty': !cells[sources[0]!],
            merged: used.some(({ columnSpan }) => columnSpan > 1),
            'near the end': row >= grid.rows.length - 3,
            stacked: used.every((cell) => cell.lines.length > 1),
            repeated: sets.length > 1,
          }),
        ],
      };
      // A cell that lists several, such as the pins "1, 2, 3", gives a record for each.
      const [listName, list] = [...values].find(([, value]) => Array.isArray(value)) ?? [];
      const columns = Object.fromEntries(values);
      return listName
        ? (list as string[]).map((item) => ({ ...draft, columns: { ...columns, [listName]: item } }))
        : { ...draft, columns };
    }),
  );
}
