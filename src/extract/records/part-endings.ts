import type { LaidOutCell } from '../../domain/table.js';
import { cellsOf, type Grid } from './grid.js';

const ENDING = /^[\dA-Z][\dA-Z.-]{0,5}$/;
const OVER_PARTS = /^(?:devices?|types?|parts?|models?)(?: n(?:o|umber)s?\.?)?$/i;

/** Expands headers that give only the ends of part numbers: 12, 13 and 14 under "Device" become SS12 to SS14. */
function withWholePartHeaders(grid: Grid, models: readonly string[]): Grid {
  const endings = grid.headers.map((own) =>
    OVER_PARTS.test(own.at(-2) ?? '') && ENDING.test(own.at(-1)!) ? own.at(-1) : undefined,
  );
  const modelOf = (ending?: string): string | undefined =>
    models.find((model) => ending && model !== ending && model.endsWith(ending));
  const known = endings.find(modelOf);
  if (!known) return grid;
  const stem = modelOf(known)!.slice(0, -known.length);
  const headers = endings.map((ending, i) => (ending ? [modelOf(ending) ?? stem + ending] : grid.headers[i]!));
  return { ...grid, headers };
}

/** A shorter ending, such as the 12 of SS12, is as likely a figure. */
const LONG_ENDING = /^(?=.*\d)[\dA-Z]{4,6}$/;
const MIN_ENDINGS = 2;

/** Expands cells likewise, so that they are not read as figures: 4700 becomes HLMP-4700. */
function withWholePartCells(grid: Grid, models: readonly string[]): Grid {
  const modelOf = (text: string): string | undefined =>
    LONG_ENDING.test(text) ? models.find((model) => model !== text && model.endsWith(text)) : undefined;
  const whole = new Map<LaidOutCell | undefined, LaidOutCell>();
  grid.headers.forEach((_, column) => {
    const cells = cellsOf(grid, column);
    const named = cells.flatMap(({ lines }) => lines.map(({ text }) => modelOf(text)));
    if (named.includes(undefined) || new Set(named).size < MIN_ENDINGS) return;
    for (const cell of cells) {
      const lines = cell.lines.map((line) => ({ ...line, text: modelOf(line.text)! }));
      whole.set(cell, { ...cell, lines, text: lines.map(({ text }) => text).join('\n') });
    }
  });
  if (whole.size === 0) return grid;
  const rows = grid.rows.map((row) => ({ ...row, cells: row.cells.map((cell) => whole.get(cell) ?? cell) }));
  return { ...grid, rows };
}

/** A grid with whole part numbers where it prints only their ends. */
export const withWholeParts = (grid: Grid, models: readonly string[]): Grid =>
  withWholePartCells(withWholePartHeaders(grid, models), models);
