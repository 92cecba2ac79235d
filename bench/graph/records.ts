// The generated documents of bench/graph/documents.ts, with what the explorer's other views need: claims, parameters, pins and tables.
import { Random } from '#dist/domain/random.js';
import type { ColumnValue, DocumentRecord, TestCondition } from '#dist/domain/record.js';
import type { Table } from '#dist/domain/table.js';
import { loadClasses } from '#dist/extract/model-file.js';
import { Vocabulary } from '#dist/parametric/vocabulary.js';
import { generatedDocument, type GeneratedDocument } from './documents.js';

/** A fifth of the datasheets each: about 8,000 parts in 100,000 documents. */
const HEADLINES: Record<string, string[]> = {
  mosfet: ['N-Channel MOSFET', 'P-Channel MOSFET'],
  diode: ['Schottky Diode', 'Fast Rectifier'],
  bjt: ['NPN Transistor', 'PNP Transistor'],
  'linear-regulator': ['Fixed LDO Regulator', 'Adjustable LDO Regulator'],
  amplifier: ['Dual Operational Amplifier', 'Quad Comparator'],
};
/** A whole patent has as many claims as a real one, and the others give the graph its size. Every datasheet has all its rows. */
const [CLAIMS, ROWS] = [
  { whole: 20, short: 3 },
  { whole: 100, short: 100 },
];
const GATE_VOLTAGES = [10, 4.5];
const USUAL_FIGURES: Record<string, number> = {
  on_resistance: 0.05,
  drain_source_voltage: 60,
  gate_charge: 2e-8,
  supply_current: 1e-4,
};

const vocabulary = new Vocabulary(loadClasses());
const boxAt = (i: number) => ({ x: 0.1, y: 0.05 + (i % 60) * 0.015, width: 0.8, height: 0.012 });

interface RecordContent {
  columns: Record<string, ColumnValue>;
  label?: string;
  testConditions?: TestCondition[];
}

const scored = (random: Random, kind: string, list: RecordContent[]): DocumentRecord[] =>
  list.map(({ columns, label = kind, testConditions }, i) => ({
    ...{ kind, label, columns, testConditions, text: Object.values(columns).join(' ') },
    ...{
      score: 3,
      confidence: 1 - 0.5 * random.next() ** 6,
      rank: i + 1,
      status: 'accepted' as const,
      page: 1,
      box: boxAt(i),
    },
  }));

function claimsOf(random: Random, { pages }: GeneratedDocument, count: number) {
  const claims = Array.from({ length: count }, (_, i) => ({
    number: i + 1,
    text: Array.from({ length: 30 }, () => random.pick(pages[0]!.words).text).join(' '),
    dependsOn: i % 10 === 0 ? [] : [random.integer(i - (i % 10) + 1, i)],
  }));
  return scored(
    random,
    'claims',
    claims.map((columns) => ({ columns })),
  );
}

/** The category's main keys come first, at two gate voltages. One in ten is missing, as where it was not read. */
function parametersOf(random: Random, category: string, count: number) {
  const main = vocabulary.categories.get(category)!.main.filter(() => random.chance(0.9));
  return Array.from({ length: count }, (_, i) => {
    const [key, gate] = [main[i >> 1], GATE_VOLTAGES[i % 2]!];
    const max = Number(((USUAL_FIGURES[key ?? ''] ?? 1) * 10 ** random.between(-1, 1)).toPrecision(2));
    const unit = key ? vocabulary.key(key).units[0] : 'V';
    const columns = {
      ...{ section: 'characteristics', name: `Row ${i + 1}`, symbol: `X${i + 1}`, conditions: `VGS = ${gate} V` },
      ...{ min: max / 4, typ: max / 2, max, ...(unit && { unit }), ...(key && { keys: [key] }) },
    };
    return { columns, label: key, testConditions: [{ symbol: 'VGS', quantity: { min: gate, max: gate, unit: 'V' } }] };
  });
}

const tableOf = (parameters: ReturnType<typeof parametersOf>): Table => ({
  ...{ page: 1, box: { x: 0.1, y: 0.05, width: 0.8, height: 0.9 }, headerRows: 0, title: 'Characteristics' },
  cells: parameters.flatMap(({ columns: { name, conditions, max } }, row) =>
    [name, conditions, String(max)].map((text, column) => ({
      row,
      column,
      rowSpan: 1,
      columnSpan: 1,
      text,
      box: boxAt(row),
    })),
  ),
});

function withDatasheetRecords(random: Random, document: GeneratedDocument, size: keyof typeof ROWS) {
  const valuesOf = (wanted: string) =>
    document.facts.filter(({ label, status }) => label === wanted && status === 'accepted');
  const [parts, outline, headline] = [valuesOf('model'), valuesOf('case')[0]!, valuesOf('type')[0]!];
  // Neighbouring numbers share datasheets, and so a category.
  const series = Math.floor(Number(/\d+/.exec(parts[0]!.value)) / 20);
  const category = Object.keys(HEADLINES)[series % Object.keys(HEADLINES).length]!;
  const value = HEADLINES[category]![series % 2]!;
  const stated = (label: string, text: string) => ({ ...headline, label, value: text, text });
  const facts = document.facts.map((fact) => (fact === headline ? stated('type', value) : fact));
  const parameters = parametersOf(random, category, ROWS[size]);
  const pins = ['G', 'S', 'D'].map((name, i) => ({ columns: { number: `${i + 1}`, name } }));
  const orderables = parts.map((part) => ({
    columns: { number: `${part.value}-TR`, part: part.value, package: outline.value },
  }));
  return {
    ...document,
    facts: [...facts, stated('category', category), stated('revision', `${random.integer(1, 9)}`)],
    records: Object.entries({ parameters, pins, orderables }).flatMap(([kind, list]) => scored(random, kind, list)),
    tables: size === 'whole' ? [tableOf(parameters)] : [],
  };
}

export function documentWithRecords(index: number, whole: boolean): GeneratedDocument {
  const [document, random] = [generatedDocument(index, whole), new Random(index + 1)];
  const size = whole ? 'whole' : 'short';
  if (document.class === 'datasheet') return withDatasheetRecords(random, document, size);
  return { ...document, records: claimsOf(random, document, CLAIMS[size]) };
}
