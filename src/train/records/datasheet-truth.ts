import type { DocumentRecord } from '../../domain/record.js';
import { LIMITS } from '../../extract/records/parameter-limits.js';
import { folded, similarity } from '../../values/folding.js';
import { inBaseUnit } from '../../values/quantity.js';
import { unitAsPrinted } from '../../values/unit.js';

/**
 * A parameter as a truth file lists it. `value` is a figure printed under no limit, and `defaults` are the conditions
 * of its whole table.
 */
export interface TrueParameter extends Partial<Record<'min' | 'typ' | 'max' | 'value', number | string>> {
  page: number;
  section: string;
  name: string;
  symbol?: string;
  conditions?: string;
  defaults?: string;
  unit?: string;
  parts?: string[];
  keys?: string[];
  /** The limits that are printed with ±. */
  eitherSign?: string[];
}

/** Every parameter and pin on some pages of a datasheet. */
export interface DatasheetTruth {
  pages: number[];
  fields?: { model?: string[] };
  parameters?: TrueParameter[];
  /** The keys that the labelling covered. For any other key the truth is unknown. */
  labelledKeys?: ReadonlySet<string>;
  pins?: { page: number; number: string; name: string }[];
}

type Row = Pick<DocumentRecord, 'columns' | 'page'>;

/** Two names agree if their letters, or their words, are at least this similar. */
const [SAME_LETTERS, SAME_WORDS] = [0.8, 0.65];

export const wordsOf = (text: string): string[] => text.toLowerCase().match(/\p{Lo}|\p{L}{2,}/gu) ?? [];
export const numbersIn = (text = ''): number[] => (text.match(/(?<![\p{L}\d.])\d*\.?\d+/gu) ?? []).map(Number);

function namesAgree(read: string, truth: string): boolean {
  const [ours, theirs] = [wordsOf(read), wordsOf(truth)];
  const shared = ours.filter((word) => theirs.includes(word)).length;
  return (
    (!!folded(read) && similarity(folded(read), folded(truth)) >= SAME_LETTERS) ||
    2 * shared > SAME_WORDS * (ours.length + theirs.length)
  );
}

function statesFigures({ columns }: Row, truth: TrueParameter): boolean {
  const unit = unitAsPrinted(truth.unit ?? '');
  const figures = LIMITS.filter((limit) => typeof columns[limit] === 'number');
  const equals = (limit: string, figure: unknown, sign = 1): boolean =>
    typeof figure === 'number' && inBaseUnit(sign * figure, unit) === columns[limit];
  const isStated = (limit: (typeof LIMITS)[number]): boolean =>
    equals(limit, truth[limit]) ||
    equals(limit, truth.value) ||
    (limit === 'min' && equals(limit, truth.max ?? truth.value, -1));
  const sameFormulas = figures.length > 0 || LIMITS.some((limit) => typeof truth[limit] === 'string');
  return folded(String(columns.unit ?? '')) === folded(unit.base) && sameFormulas && figures.every(isStated);
}

/** The true parameters that have a row's figures, and its name or symbol. */
export const parametersLike = (row: Row, { parameters = [] }: DatasheetTruth): TrueParameter[] =>
  parameters.filter(
    (truth) =>
      truth.page === row.page &&
      statesFigures(row, truth) &&
      ((!!truth.symbol && folded(truth.symbol) === folded(String(row.columns.symbol ?? ''))) ||
        namesAgree(String(row.columns.name ?? ''), truth.name)),
  );

/** Whether a row also has a true row's conditions, and its parts. */
export function hasContextOf({ columns }: Row, truth: TrueParameter, { fields }: DatasheetTruth): boolean {
  const read = numbersIn(columns.conditions as string | undefined);
  const allowed = [truth.conditions, truth.defaults, truth.name].flatMap(numbersIn);
  const parts = ((columns.parts ?? []) as string[]).map(folded);
  const isNamed = (part: string): boolean =>
    parts.some((own) => own.includes(folded(part)) || folded(part).includes(own));
  return (
    numbersIn(truth.conditions).every((number) => [...read, ...numbersIn(columns.name as string)].includes(number)) &&
    read.every((number) => allowed.includes(number)) &&
    (truth.parts?.every(isNamed) ?? (!parts.length || (fields?.model ?? []).every(isNamed)))
  );
}

export const isTruePin = ({ columns, page }: Row, { pins = [] }: DatasheetTruth): boolean =>
  pins.some(
    (pin) => pin.page === page && pin.number === columns.number && folded(pin.name) === folded(String(columns.name)),
  );
