import type { ExtractionReport, ReportedFact, ReportedRecord } from '../pipeline/extraction-report.js';
import { counted } from './terminal.js';
import { documentName } from '../domain/origin.js';
import { printable } from '../domain/printable.js';

/** A longer value, such as a title, overflows its column instead of widening it for all rows. */
const MAX_COLUMN_WIDTH = 44;
const MAX_ITEMS_SHOWN = 3;
/** A claim can fill a page. `--json` gives it whole. */
const MAX_CELL_LENGTH = 120;

const truncate = (cell: string): string =>
  cell.length > MAX_CELL_LENGTH ? `${cell.slice(0, MAX_CELL_LENGTH - 1)}…` : cell;

function shortList(items: readonly unknown[]): string {
  const more = items.length - MAX_ITEMS_SHOWN;
  return items.slice(0, MAX_ITEMS_SHOWN).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

const notesOn = ({ parts = [], packages = [], qualifiers, ambiguous }: ReportedFact): string =>
  [shortList(parts), shortList(packages), ...Object.values(qualifiers ?? {}), ambiguous && 'ambiguous']
    .filter(Boolean)
    .join('; ');

function alignColumns(cells: readonly string[][]): string[] {
  const rows = cells.map((row) => row.map(printable));
  const widths = rows[0]!.map((_, column) =>
    Math.min(
      MAX_COLUMN_WIDTH,
      rows.reduce((most, row) => Math.max(most, row[column]!.length), 0),
    ),
  );
  return rows.map((row) => `  ${row.map((cell, column) => cell.padEnd(widths[column]!)).join('  ')}`.trimEnd());
}

const HIDDEN_COLUMNS = ['testConditions', 'score', 'confidence', 'page', 'box'];
/** These columns come first, in this order, so that a parameter's figures precede its conditions. */
const FIRST_COLUMNS = [
  'set',
  'section',
  'number',
  'language',
  'dependsOn',
  'name',
  'symbol',
  'min',
  'typ',
  'max',
  'unit',
];

function recordLines([kind, records]: [string, ReportedRecord[]]): string[] {
  const present = new Set(records.flatMap(Object.keys).filter((name) => !HIDDEN_COLUMNS.includes(name)));
  const columns = [...new Set([...FIRST_COLUMNS.filter((name) => present.has(name)), ...present])];
  const rows = records.map((record) => [
    record.confidence.toFixed(2),
    String(record.page),
    ...columns.map((name) => truncate(shortList([record[name] ?? []].flat()))),
  ]);
  return ['', `  ${kind}: ${records.length}`, ...alignColumns([['Confidence', 'Page', ...columns], ...rows])];
}

/** One document's facts and records for a person to read. */
export function factTable({ file, origin, class: className, pages, facts, records }: ExtractionReport): string {
  const heading = printable(
    `${documentName(file, origin)}: ${className ?? 'no known class'}, ${counted(pages.length, 'page')}, ${counted(facts.length, 'fact')}`,
  );
  const rows = facts.map((fact) => [
    fact.label,
    fact.confidence.toFixed(2),
    String(fact.page),
    fact.value,
    notesOn(fact),
  ]);
  const lines = rows.length ? alignColumns([['Label', 'Confidence', 'Page', 'Value', ''], ...rows]) : [];
  return [heading, ...lines, ...Object.entries(records).flatMap(recordLines), ''].join('\n');
}
