import type { ParameterKey, RecordKind } from '../domain/document-class.js';
import { keysOf } from '../domain/record.js';
import { AddedKeys } from '../extract/extension/added-keys.js';
import { withKeys } from '../extract/extension/merged-class.js';
import type { RecordModel } from '../extract/records/record-model.js';
import { folded } from '../values/folding.js';
import type { KeyedRow } from './key-examples.js';

/** A shipped kind of parameter, and the keys that a user's file adds to it. */
export interface KeySetup {
  shipped: RecordKind;
  added: readonly ParameterKey[];
  model: RecordModel;
}

/** The rows with the keys that the extractor gives them when `learned` is added to the user's keys. */
export function withAssignedKeys(
  { shipped, added, model }: KeySetup,
  learned: ParameterKey[],
  rows: KeyedRow[],
): KeyedRow[] {
  const keys = new AddedKeys(shipped, withKeys(added, learned), model);
  const records = keys.applyTo(rows.map(({ record }) => record));
  return rows.map((row, i) => ({ ...row, record: records[i]! }));
}

const isMistaken = ({ record, key, holds }: KeyedRow): boolean => keysOf(record).includes(key) !== holds;
const textOf = ({ record }: KeyedRow, column: 'name' | 'symbol' | 'unit'): string =>
  String(record.columns[column] ?? '');

/** The distinct texts of some rows, but for those that would also fit one of the `contrary` rows. */
function distinctiveTexts(rows: KeyedRow[], contrary: KeyedRow[], column: 'name' | 'symbol'): string[] {
  const others = contrary.map((row) => folded(textOf(row, column)));
  const texts = new Map(rows.map((row) => [folded(textOf(row, column)), textOf(row, column)]));
  const fits = (text: string): boolean =>
    others.some((other) => (column === 'name' ? other.includes(text) : other === text));
  return [...texts].flatMap(([text, printed]) => (text && !fits(text) ? printed : []));
}

/**
 * Learns aliases from examples. A row that should have had a key gives it its name and symbol. Then a row that wrongly
 * gets a key gives it a look-alike (`unlike`). The network is not retrained, since all other keys share it.
 */
export function learnKeys(setup: KeySetup, rows: KeyedRow[]): ParameterKey[] {
  const names = [...new Set(rows.map(({ key }) => key))];
  const among = (some: KeyedRow[], name: string, holds: boolean): KeyedRow[] =>
    some.filter((row) => row.key === name && row.holds === holds);

  const atFirst = withAssignedKeys(setup, [], rows).filter(isMistaken);
  const widened = names.map((name) => {
    const missed = among(atFirst, name, true);
    // Rows in other units cannot be confused with these.
    const units = missed.map((row) => textOf(row, 'unit'));
    const contrary = among(rows, name, false).filter((row) => units.includes(textOf(row, 'unit')));
    const [aliases, symbols] = [
      distinctiveTexts(missed, contrary, 'name'),
      distinctiveTexts(missed, contrary, 'symbol'),
    ];
    return { name, aliases, symbols, unlike: [], units: [] };
  });

  const thereafter = withAssignedKeys(setup, widened, rows).filter(isMistaken);
  return widened
    .map((key) => ({
      ...key,
      unlike: distinctiveTexts(among(thereafter, key.name, false), among(rows, key.name, true), 'name'),
    }))
    .filter(({ aliases, symbols, unlike }) => aliases.length + symbols.length + unlike.length > 0);
}
