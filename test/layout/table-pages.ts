import { layOut } from '../../src/layout/lay-out.js';
import { Typesetter } from '../../src/train/generate/typesetter.js';

export const SIZE = 9;
export const STEP = 14;

export const PROSE =
  'The device is meant for use in switching supplies and in portable equipment, where its low drop and its small ' +
  'package save both power and room. It needs no heat sink at the rated current, and it is protected against faults. ';

export const RATINGS = [
  'Parameter | Symbol | Value | Unit',
  'Reverse voltage | VR | 40 | V',
  'Forward current | IF | 200 | mA',
  'Power dissipation | PD | 350 | mW',
  'Junction temperature | TJ | -55 to 150 | °C',
];
export const BORDERS = [60, 220, 300, 400, 460];

/** Sets rows such as "a | b | c" from `top`, with each column's text at its x. Header rows are bold. */
export function setRows(sheet, rows, xs, top, { header = 1, right = [], step = STEP } = {}) {
  rows.forEach((row, index) =>
    row.split('|').forEach((text, column) => {
      const align = right.includes(column) ? 'right' : 'left';
      sheet.place(text.trim(), xs[column], top + index * step + 2.5, { size: SIZE, bold: index < header, align });
    }),
  );
  return top + rows.length * step;
}

/** Sets rows in a full grid, whose vertical rules stand at `borders`. */
export function setGrid(sheet, rows, borders, top, header = 1) {
  const end = setRows(
    sheet,
    rows,
    borders.map((x) => x + 4),
    top,
    { header },
  );
  for (let y = top; y <= end; y += STEP) sheet.rule(borders[0], y, borders.at(-1), y);
  for (const x of borders) sheet.rule(x, top, x, end);
  return end;
}

/** The tables of a page that `draw` sets. */
export function tablesOf(draw, number = 1) {
  const sheet = new Typesetter();
  draw(sheet);
  return layOut(sheet.page(number)).tables;
}

/** A table's rows as "a | b | c". A merged cell shows its text once, and then "^" below and "<" beside. */
export function rowsOf({ cells }) {
  const columns = Math.max(...cells.map(({ column, columnSpan }) => column + columnSpan));
  const rows = [];
  for (const { row, column, rowSpan, columnSpan, text } of cells) {
    for (let down = 0; down < rowSpan; down++) {
      for (let across = 0; across < columnSpan; across++)
        (rows[row + down] ??= Array(columns).fill(''))[column + across] = down ? '^' : across ? '<' : text;
    }
  }
  return rows.map((row) => row.join(' | '));
}
