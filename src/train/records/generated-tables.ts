import type { RecordKind } from '../../domain/document-class.js';
import type { Random } from '../../domain/random.js';
import type { LaidOutCell } from '../../domain/table.js';
import { type Grid, gridsOf } from '../../extract/records/grid.js';
import type { Draft } from '../../extract/records/draft.js';
import type { Field, Subject } from './table-subjects.js';
import { repeated } from '../generate/wording.js';

export interface GeneratedTable {
  grid: Grid;
  /** By column. */
  fields: Field[];
  isRecord(draft: Draft): boolean;
}

const SUMS = [
  'Subtotal',
  'Total',
  'VAT',
  'Total due',
  'Carried forward',
  'Net total',
  'Tax 20%',
  'Amount payable',
  'Total goods',
  'Balance',
  'Summe',
];

/** A grid made straight from texts, with no page. A cell's box is its position in the grid. */
export function gridOfTexts(header: string[][], body: string[][], title?: string): Grid {
  const cells = [...header, ...body].flatMap((texts, row) =>
    texts.flatMap((text, column): LaidOutCell | [] => {
      const box = { x: column, y: row, width: 1, height: 1 };
      const lines = [{ text, box, confidence: 1, level: row, start: column, end: column + 1 }];
      return text ? { row, column, rowSpan: 1, columnSpan: 1, text, box, lines } : [];
    }),
  );
  return gridsOf([{ page: 1, box: cells[0]!.box, cells, headerRows: header.length, title }])[0]!;
}

export function generateTable(random: Random, { fields: all, usual, titles, sums }: Subject): GeneratedTable {
  const chosen = all.filter((_, i) => i < usual || random.chance(0.55));
  const fields = random.chance(0.3)
    ? random.shuffled(chosen)
    : sums
      ? [chosen[0]!, ...chosen.slice(1).reverse()]
      : chosen;
  const style = random.chance(0.25) ? (text: string) => text.toUpperCase() : (text: string) => text;
  const header = random.chance(0.94) ? [fields.map(({ headers }) => style(random.pick(headers)))] : [];
  const body = repeated(random.integer(1, 9), (row) =>
    fields.map((field) => (all.indexOf(field) >= usual && random.chance(0.06) ? '' : field.cell(random, row))),
  );
  const amount = fields.indexOf(all[1]!);
  const caption = random.pick([0, Math.max(0, amount - 1)]);
  const foot = repeated(sums && amount ? random.integer(0, 3) : 0, () =>
    fields.map((field, column) =>
      column === caption
        ? random.pick(SUMS)
        : column === amount || (field.type === 'number' && random.chance(0.4))
          ? field.cell(random, 0)
          : '',
    ),
  );
  const title = random.chance(0.6) ? random.pick(titles) : undefined;
  return {
    grid: gridOfTexts(header, [...body, ...foot], title),
    fields,
    isRecord: ({ box }) => box.y < header.length + body.length,
  };
}

/** A kind of record as a user might declare it: with some of a subject's fields, and some of their headers. */
export function generateKind(
  random: Random,
  { name, fields, usual, titles }: Subject,
): { kind: RecordKind; roles: Map<Field, string> } {
  const declared = fields.filter((_, i) => i < usual || random.chance(0.6));
  const roles = new Map(declared.map((field) => [field, random.pick(field.names)]));
  const columns = declared.map((field, i) => ({
    name: roles.get(field)!,
    type: field.type,
    aliases: random.shuffled(field.headers).slice(0, random.integer(0, 5)),
    required: i < usual && random.chance(0.4),
  }));
  return { kind: { name, titles: titles.filter(() => random.chance(0.3)), columns }, roles };
}
