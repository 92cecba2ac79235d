import { rowsBelow } from '../../../domain/placement.js';
import type { Figure } from './figures.js';
import { columnParts } from './part-columns.js';
import { besidesParts, findPartNames, stemOf } from './part-names.js';

/** A figure and the parts that it applies to. No parts means the whole datasheet. */
export interface Member {
  figure: Figure;
  parts: string[];
}

/** The figures of one parameter: a single one, or one for each part across a row, in sub-rows or down a column. */
export interface FigureGroup {
  members: Member[];
  shape: 'single' | 'row' | 'subrows' | 'column';
}

/** The rows of one parameter are at most this many lines apart. */
const SUBROW_GAP = 3.6;
/** If this share of a column's figures rises steadily, it is sorted, and those out of order were misread. */
const SORTED_SHARE = 0.8;
const MIN_SORTED = 8;

/** The words that name a figure's parameter, without the parts and conditions that vary from row to row. */
const parameterOf = ({ names }: Figure): string =>
  names
    .map(({ text }) => text.replace(/[(@].*|\S+\s?=.*/, ''))
    .map((name) => besidesParts(name, findPartNames(name)))
    .find(Boolean) ?? '';

function continues({ members, shape }: FigureGroup, { figure, parts }: Member): boolean {
  const last = members.at(-1)!.figure;
  if (last.role !== figure.role || last.cues.includes('min to max') !== figure.cues.includes('min to max'))
    return false;
  const drop = rowsBelow(last.cell, figure.cell);
  if (shape === 'row') return last.page === figure.page && Math.abs(drop) < 0.6;
  if (members.some((member) => member.parts[0] === parts[0])) return false;
  if (shape === 'subrows')
    return (
      last.page === figure.page &&
      drop < SUBROW_GAP &&
      (parameterOf(last) === parameterOf(figure) || sharesCell(last, figure))
    );
  const headers = ({ names }: Figure): string => names.map(({ text }) => text).join();
  return last.names.at(-1) === figure.names.at(-1) || (last.page !== figure.page && headers(last) === headers(figure));
}

/** Two parameters with the same figures may share one ruled row, so that their names stand beside different parts. */
const sharesCell = (a: Figure, b: Figure): boolean =>
  a.rowParts.length > 0 && stemOf(a.rowParts[0]!) === stemOf(b.rowParts[0]!) && a.rowParts[0]! < b.rowParts[0]!;

/** The longest subsequence of members whose figures never fall. */
function rising(members: readonly Member[]): Member[] {
  const size = (i: number): number => Math.abs(members[i]!.figure.range[0] * members[i]!.figure.unit.scale);
  const ends: number[] = [];
  const previous = members.map((_, i) => {
    const length = ends.findLastIndex((end) => size(end) <= size(i)) + 1;
    ends[length] = i;
    return ends[length - 1];
  });
  const run: Member[] = [];
  for (let i = ends.at(-1); i !== undefined; i = previous[i]) run.push(members[i]!);
  return run.reverse();
}

function withoutMisreadings(group: FigureGroup): FigureGroup {
  const { members } = group;
  if (members.length < MIN_SORTED || members[0]!.figure.page.source !== 'ocr') return group;
  const sorted = rising(members);
  return sorted.length >= SORTED_SHARE * members.length ? { ...group, members: sorted } : group;
}

/** Groups the figures that state one parameter for several parts, across a row or down a column. */
export function groupFigures(figures: readonly Figure[]): FigureGroup[] {
  const groups: FigureGroup[] = [];
  const open: FigureGroup[] = [];
  for (const figure of figures) {
    const inColumns = figure.form === 'table' && !figure.rowParts.length ? columnParts(figure) : [];
    const member = { figure, parts: inColumns.length ? inColumns : figure.rowParts };
    const downwards = figure.form === 'transposed' ? 'column' : 'subrows';
    const shape = inColumns.length ? 'row' : member.parts.length ? downwards : 'single';
    const group =
      shape === 'single' ? undefined : open.findLast((other) => other.shape === shape && continues(other, member));
    if (group) group.members.push(member);
    else groups.push({ members: [member], shape });
    if (!group && shape !== 'single') open.push(groups.at(-1)!);
  }
  return groups.map(withoutMisreadings);
}

/**
 * Adds the gain-group variants of some parts: a column for BC846W also applies to BC846AW. `others` are the datasheet's
 * parts that have no figure of their own for this parameter.
 */
export function withVariants(parts: readonly string[], others: readonly string[]): string[] {
  const variants = parts.flatMap((part) => {
    const stem = stemOf(part);
    const suffix = part.slice(stem.length);
    if (!/^[A-Z]{1,2}$/.test(suffix) || /^[A-C]$/.test(suffix)) return [];
    const isGainGroup = (name: string): boolean => /^(?:[A-C]|-\d\d)$/.test(name.slice(stem.length, -suffix.length));
    return others.filter((name) => name.startsWith(stem) && name.endsWith(suffix) && isGainGroup(name));
  });
  return [...new Set([...parts, ...variants])];
}
