import type { Column } from '../../domain/document-class.js';
import { memoized } from '../../domain/memoize.js';
import { findPackageNames } from '../../values/package.js';
import { parseUnit } from '../../values/unit.js';
import type { AliasIndex } from '../alias-index.js';
import { findPartNames } from '../candidates/datasheet/part-names.js';
import { namingStrength } from '../features/alias-features.js';
import type { PhraseBagWriter } from '../features/phrase-bags.js';
import { stepCues, upTo } from '../features/cues.js';
import { COLUMN_TYPES } from './column-types.js';
import { cellsOf, type Grid, printedText } from './grid.js';
import { isPlaceholder, printedFigure, withLimitApart } from './printed-figure.js';

/** This many of a column's lines are sampled. */
const SAMPLE = 16;
const SHARES = [0.15, 0.5, 0.85];

/** What a line looks like, whatever the kind of record. */
export const shapeOf = memoized((text): string => {
  const figure = printedFigure(text);
  if (figure?.ends.some((end) => 'number' in end)) {
    if (figure.ends.length > 1) return 'range';
    return 'unit' in figure.ends[0] ? 'measure' : /^\d\d?$/.test(text) ? 'small number' : 'number';
  }
  if (/[=≤≥<>]/.test(text)) return 'equation';
  if (parseUnit(withLimitApart(text).text)) return 'unit';
  if (findPackageNames(text).length) return 'package';
  if (findPartNames(text)[0]?.start === 0) return 'part';
  if (!/\p{L}/u.test(text)) return 'marks';
  if (text.length <= 10 && !/\p{Ll}{4}|\p{L}{3} \p{L}{3}|\p{Lo}/u.test(text)) return 'symbol';
  return text.length > 45 ? 'prose' : 'words';
});

/** The features of a column that do not depend on the role being scored. */
export interface ColumnProfile {
  lines: string[];
  /** The shape that most of its lines have. */
  shape: string;
  bags: number[];
}

function sampleOf(grid: Grid, column: number): { lines: string[]; filled: number } {
  const cells = cellsOf(grid, column).filter(({ text }) => !isPlaceholder(text));
  const lines = cells.flatMap((cell) => cell.lines.map(printedText)).filter((text) => !isPlaceholder(text));
  const step = Math.ceil(lines.length / SAMPLE);
  return { lines: lines.filter((_, i) => i % step === 0), filled: cells.length / grid.rows.length };
}

export function profileColumns(writer: PhraseBagWriter, grid: Grid): ColumnProfile[] {
  const columns = grid.headers.map((_, column) => {
    const { lines, filled } = sampleOf(grid, column);
    const counts = new Map<string, number>();
    for (const shape of lines.map(shapeOf)) counts.set(shape, (counts.get(shape) ?? 0) + 1);
    const shape = [...counts].sort((a, b) => b[1] - a[1])[0]?.[0] ?? 'empty';
    return { lines, filled, counts, shape };
  });
  const shapes = [...new Set(columns.map(({ shape }) => shape))].sort();
  // The columns of a family's parts or packages look alike, and have one role.
  const likeness = columns.map(({ shape }, column) =>
    [shape, ...grid.headers[column]!.map(shapeOf).slice(0, 1), grid.headers[column]!.length].join(),
  );
  const isTwin = (column: number, other: number): boolean => likeness[column] === likeness[other];
  return columns.map(({ lines, filled, counts, shape }, column) => {
    const headers = grid.headers[column]!;
    const cues = [
      `column of ${shape}`,
      `${shape}, headed ${headers.length > 0}`,
      `header of ${headers.length ? shapeOf(headers.at(-1)!) : 'none'}`,
      ...[...counts].flatMap(([each, count]) => stepCues(`share of ${each}`, count / lines.length, SHARES)),
      ...stepCues('filled', filled, SHARES),
      ...stepCues('distinct', new Set(lines).size / lines.length, SHARES),
      ...stepCues('rows', grid.rows.length, [2, 4]),
      ...shapes.map((other) => `table has ${other}`),
    ];
    const place = [
      `column ${upTo(column, 3)}`,
      `column ${upTo(columns.length - 1 - column, 3)} from the end`,
      `${shape} after ${columns[column - 1]?.shape}`,
      `${shape} before ${columns[column + 1]?.shape}`,
      `${shape}, twin ${[column - 1, column + 1].filter((other) => isTwin(column, other)).length}`,
      `first of ${shape} ${columns.findIndex((other) => other.shape === shape) === column}`,
    ];
    const bags = [
      writer.bagOf('cue', cues),
      writer.bagOf('form', place),
      writer.words('ownWords', 'header', headers.at(-1) ?? ''),
      writer.words('ownWords', 'cells', lines.slice(0, 4).join(' ')),
      writer.words('neighbourWords', 'title', grid.title),
    ];
    return { lines, shape, bags };
  });
}

/** The aliases of a kind's columns, and of its titles. */
export interface KindAliases {
  columns: AliasIndex;
  titles: AliasIndex;
}

/** Per role and then per column of a grid, the features of (role, is, column). */
export function roleFeatures(
  writer: PhraseBagWriter,
  grid: Grid,
  profiles: readonly ColumnProfile[],
  roles: readonly Column[],
  aliases: KindAliases,
): number[][][] {
  const lowest = grid.headers.map((headers) => aliases.columns.resemblances(headers.at(-1) ?? ''));
  const all = grid.headers.map((headers) => aliases.columns.resemblances(headers.join(' ')));
  const strengths = roles.map((_, role) => all.map((header) => namingStrength(header, role)));
  const isNamed = strengths.map((own) => own.some(Boolean));
  const table = writer.bagOf('alias', [
    ...stepCues('roles named', isNamed.filter(Boolean).length, [1, 2, 3, 4]),
    ...stepCues('headers named', all.filter((_, i) => strengths.some((own) => own[i])).length / all.length, SHARES),
    `required named ${roles.some(({ required }) => required) ? roles.every((role, i) => !role.required || isNamed[i]) : 'none'}`,
    `title ${namingStrength(aliases.titles.resemblances(grid.title), 0) > 0}`,
  ]);
  // Cached by type: most roles share one, and most are named by no header.
  const fitsOf = memoized((type) =>
    profiles.map(({ lines, shape }) => {
      const fitting = lines.filter((line) => COLUMN_TYPES[type]!(line) !== undefined).length / lines.length;
      const cues = [`${type} in ${shape}`, ...stepCues('fits type', fitting, SHARES)];
      return { cues, bags: new Map<string, number>() };
    }),
  );
  return roles.map(({ type }, role) => {
    const strongest = Math.max(...strengths[role]!);
    return fitsOf(type).map(({ cues, bags }, column) => {
      const strength = strengths[role]![column];
      const standing = strength ? `named best ${strength === strongest}` : `named elsewhere ${strongest > 0}`;
      if (!bags.has(standing)) bags.set(standing, writer.bagOf('cue', [standing, ...cues]));
      return [
        ...profiles[column]!.bags,
        table,
        writer.naming('header', lowest[column]!, role),
        writer.naming('headers', all[column]!, role),
        bags.get(standing)!,
      ];
    });
  });
}
