import type { ParameterKey, RecordKind } from '../domain/document-class.js';
import { keysOf } from '../domain/record.js';
import { AddedKeys } from '../extract/extension/added-keys.js';
import { withKeys } from '../extract/extension/whole-class.js';
import type { RecordModel } from '../extract/records/record-model.js';
import { folded } from '../values/folding.js';
import type { KeyedRow } from './key-examples.js';

/** A shipped kind of parameter, and the keys that a user's file adds to it. */
export interface KeyCourse {
  shipped: RecordKind;
  added: readonly ParameterKey[];
  model: RecordModel;
}

/** The rows with the keys that they get once `learned` is added too. */
export function keyed({ shipped, added, model }: KeyCourse, learned: ParameterKey[], rows: KeyedRow[]): KeyedRow[] {
  const keys = new AddedKeys(shipped, withKeys(added, learned), model);
  const records = keys.applyTo(rows.map(({ record }) => record));
  return rows.map((row, i) => ({ ...row, record: records[i]! }));
}

const isMistaken = ({ record, key, holds }: KeyedRow): boolean => keysOf(record).includes(key) !== holds;
const textOf = ({ record }: KeyedRow, column: 'name' | 'symbol' | 'unit'): string =>
  String(record.columns[column] ?? '');

/** The distinct texts of some rows, but for those that would also fit one of the `contrary` rows. */
function tellingTexts(rows: KeyedRow[], contrary: KeyedRow[], column: 'name' | 'symbol'): string[] {
  const others = contrary.map((row) => folded(textOf(row, column)));
  const texts = new Map(rows.map((row) => [folded(textOf(row, column)), textOf(row, column)]));
  const fits = (text: string): boolean =>
    others.some((other) => (column === 'name' ? other.includes(text) : other === text));
  return [...texts].flatMap(([text, printed]) => (text && !fits(text) ? printed : []));
}

/**
 * What rows teach about keys. The name and the symbol of a row that is missed become the key's, and then the name of a
 * row that is wrongly given it becomes a look-alike. The network is left as it is, since all other keys share it.
 */
export function learnKeys(course: KeyCourse, rows: KeyedRow[]): ParameterKey[] {
  const names = [...new Set(rows.map(({ key }) => key))];
  const among = (some: KeyedRow[], name: string, holds: boolean): KeyedRow[] =>
    some.filter((row) => row.key === name && row.holds === holds);

  const atFirst = keyed(course, [], rows).filter(isMistaken);
  const widened = names.map((name) => {
    const missed = among(atFirst, name, true);
    // The unit tells the others apart already.
    const units = missed.map((row) => textOf(row, 'unit'));
    const contrary = among(rows, name, false).filter((row) => units.includes(textOf(row, 'unit')));
    const [aliases, symbols] = [tellingTexts(missed, contrary, 'name'), tellingTexts(missed, contrary, 'symbol')];
    return { name, aliases, symbols, unlike: [], units: [] };
  });

  const thereafter = keyed(course, widened, rows).filter(isMistaken);
  return widened
    .map((key) => ({
      ...key,
      unlike: tellingTexts(among(thereafter, key.name, false), among(rows, key.name, true), 'name'),
    }))
    .filter(({ aliases, symbols, unlike }) => aliases.length + symbols.length + unlike.length > 0);
}
