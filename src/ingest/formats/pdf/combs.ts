import { centreX, enclosing } from '../../../domain/box.js';
import type { RawPage, Word } from '../../../domain/page.js';
import { holdsCentre } from '../../geometry.js';

/** Digits in boxes may be separate table cells, like a register's bits. Only a date or an amount is safe to join. */
const ONE_VALUE = /^(?:\d{1,4}([-/.])\d\d?\1\d{2,4}|\d+[.,]\d\d)$/;
const CELL = /^[-\d/.,]$/;
/** In type heights. */
const [WIDEST_CELL, PITCH_TOLERANCE] = [3, 0.4];

/** Single characters that follow one another on a line, at one pitch. */
function findRows(words: readonly Word[]): Word[][] {
  const cells = words.filter(({ text, sideways }) => text.length === 1 && !sideways && CELL.test(text));
  const rows: Word[][] = [];
  for (const cell of cells.sort((a, b) => a.box.y - b.box.y || a.box.x - b.box.x)) {
    const row = rows.at(-1) ?? [];
    const last = row.at(-1)?.box;
    const pitch = last?.y === cell.box.y ? centreX(cell.box) - centreX(last) : Infinity;
    const drift = row.length > 1 ? Math.abs(pitch - centreX(row[1]!.box) + centreX(row[0]!.box)) : 0;
    if (pitch < WIDEST_CELL * cell.box.height && drift < PITCH_TOLERANCE * cell.box.height) row.push(cell);
    else rows.push([cell]);
  }
  return rows;
}

/** Joins the characters of comb fields (one box for each character) in a form that was printed or flattened. */
export function withCombsJoined(page: Pick<RawPage, 'words' | 'rules'>): Pick<RawPage, 'words' | 'rules'> {
  const spelling = (row: readonly Word[]): string => row.map(({ text }) => text).join('');
  const combs = findRows(page.words).filter((row) => row.length > 3 && ONE_VALUE.test(spelling(row)));
  if (combs.length === 0) return page;
  const cells = new Set(combs.flat());
  const joined = combs.map((row) => ({ ...row[0]!, text: spelling(row), box: enclosing(row) }));
  return {
    words: [...page.words.filter((word) => !cells.has(word)), ...joined],
    rules: page.rules.filter((rule) => rule.width > rule.height || !joined.some(({ box }) => holdsCentre(box, rule))),
  };
}
