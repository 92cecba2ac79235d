import { stringify } from 'csv-stringify/sync';
import { MIN_RECORD_CONFIDENCE } from '../../domain/record.js';
import { SIGNED_NUMBER_OPTIONS } from '../export/csv-options.js';
import type { BomFile } from './bom-file.js';

export const BOM_QUERY = `query ($numbers: [String!]!, $makers: [String!]) {
  bom(numbers: $numbers, makers: $makers) {
    number match otherMaker part { name } package packages pins makers { name } nearMisses { number reason }
    mainFigures { key limit text parameter { conditions page confidence } }
    sheets { document { name } ratings { label value quantity { unit } } }
  }
}`;

interface Named {
  name: string;
}

/** One element of the answer to BOM_QUERY. */
export interface ReportedLine {
  number: string;
  match: keyof typeof MATCHES;
  otherMaker: boolean;
  part: Named | null;
  package: string | null;
  packages: string[];
  pins: number | null;
  makers: Named[];
  nearMisses: { number: string; reason: string }[];
  mainFigures: {
    key: string;
    limit: string;
    text: string;
    parameter: { conditions: string | null; page: number; confidence: number };
  }[];
  sheets: { document: Named; ratings: { label: string; value: string; quantity: object | null }[] }[];
}

export const MATCHES = { ORDER_NUMBER: 'order number', PART: 'part', NEAR_MISS: 'near miss', NONE: 'not found' };

/** The main figures of the first datasheet, or its headline ratings if it has none. */
function figuresOf({ mainFigures, sheets: [sheet, ...others] }: ReportedLine): string[] {
  const main = mainFigures.map(({ key, limit, text, parameter: { conditions, page, confidence } }) => {
    const remarks = [
      conditions?.replace(/^\(([^()]*)\)$/, '$1'),
      `page ${page}`,
      confidence < MIN_RECORD_CONFIDENCE && 'unsure',
    ].filter(Boolean);
    return `${key} ${limit.toLowerCase()} ${text} (${remarks.join(', ')})`;
  });
  const ratings = sheet?.ratings.filter(({ quantity }) => quantity) ?? [];
  const figures = main.length ? main : ratings.map(({ label, value }) => `${label} ${value}`);
  return others.length && figures.length ? [`from ${sheet!.document.name}`, ...figures] : figures;
}

export const matchOf = ({ match, otherMaker }: ReportedLine): string =>
  MATCHES[match] + (otherMaker ? ', other maker' : '');

export const packageOf = ({ package: name, packages }: ReportedLine): string =>
  name ?? (packages.length === 1 ? `perhaps ${packages[0]}` : packages.join(' or '));

/** The prefix of the added headings. Without it they would clash with KiCad's fields Datasheet and Package. */
const PREFIX = 'Factloom ';

const COLUMNS: Record<string, (line: ReportedLine) => unknown> = {
  match: matchOf,
  part: ({ part }) => part?.name,
  maker: ({ makers }) => makers.map(({ name }) => name),
  package: packageOf,
  pins: ({ pins }) => pins,
  datasheet: ({ sheets }) => sheets.map(({ document }) => document.name),
  figures: figuresOf,
  'near misses': ({ nearMisses }) => nearMisses.map(({ number, reason }) => `${number} (${reason})`),
};

/** The user's table with columns added for each part number. Columns from an earlier run are replaced. */
export function annotatedCsv({ header, rows, delimiter }: BomFile, lines: ReadonlyMap<string, ReportedLine>): string {
  const added = Object.keys(COLUMNS).map((name) => PREFIX + name);
  const userCells = (cells: string[]): string[] => cells.filter((_, i) => !added.includes(header[i]!));
  const addedCells = (key: string): unknown[] => {
    const line = lines.get(key);
    return Object.values(COLUMNS).map((cell, i) => (line ? cell(line) : key && i === 0 ? MATCHES.NONE : ''));
  };
  return stringify(
    [[...userCells(header), ...added], ...rows.map(({ cells, key }) => [...userCells(cells), ...addedCells(key)])],
    {
      ...SIGNED_NUMBER_OPTIONS,
      delimiter,
      // Quote commas even if the delimiter is another: a spreadsheet may split at them all the same.
      quoted_match: [SIGNED_NUMBER_OPTIONS.quoted_match, /,/],
      bom: true,
    },
  );
}
